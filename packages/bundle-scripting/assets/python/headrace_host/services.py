"""Controller services, whose work the engine does within the flow's transaction, and the log."""

import base64
import decimal

from . import channel
from .streams import bytes_of

_DECODERS = {
    "integer": int,
    "decimal": decimal.Decimal,
    "bytes": base64.b64decode,
    "map": lambda entries: {name: _from_wire(item) for name, item in entries},
}


def _from_wire(wire):
    if isinstance(wire, list):
        return [_from_wire(item) for item in wire]
    return _DECODERS.get(wire["$"], _DECODERS["map"])(wire["value"]) if isinstance(wire, dict) else wire


def _to_wire(value):
    if isinstance(value, (bytes, bytearray)):
        return {"$": "bytes", "value": base64.b64encode(value).decode()}
    if type(value) is int:
        return {"$": "integer", "value": str(value)}
    return value if value is None or isinstance(value, (bool, float)) else str(value)


class Service:
    def __init__(self, identifier):
        self._id = identifier

    def _sql(self, sql, values):
        return channel.call("sql", self._id, sql, [_to_wire(value) for value in values])

    def rows(self, sql, values=()):
        result = self._sql(sql, values)
        return [dict(zip(result["columns"], row)) for row in _from_wire(result["rows"])]

    def execute(self, sql, values=()):
        return self._sql(sql, values)["updateCount"]

    def getConnection(self):
        raise RuntimeError("Python has no JDBC. Use pool.rows(sql, values) or pool.execute(sql, values).")

    def get(self, key):
        is_there, value = channel.call_with_bytes("cacheGet", self._id, key)
        return value.decode() if is_there else None

    def put(self, key, value):
        channel.call("cachePut", self._id, key, data=bytes_of(value))

    def remove(self, key):
        channel.call("cacheRemove", self._id, key)

    def lookup(self, coordinates):
        """The answer is an `Optional`, as in NiFi."""
        pairs = [(key, _to_wire(value)) for key, value in coordinates.items()]
        return Optional(_from_wire(channel.call("lookup", self._id, pairs)))


class Optional:
    def __init__(self, value):
        self._value = value

    def isPresent(self):
        return self._value is not None

    def isEmpty(self):
        return self._value is None

    def orElse(self, otherwise):
        return otherwise if self._value is None else self._value

    def get(self):
        if self._value is None:
            raise LookupError("The lookup found nothing.")
        return self._value


class Logger:
    """NiFi's `ComponentLog`: each `{}` takes a value, and what is left over, such as an error, is appended."""

    def __init__(self, enabled_levels):
        for level in ("trace", "debug", "info", "warn", "error"):
            is_enabled = level in enabled_levels
            setattr(self, level, self._writer(level) if is_enabled else lambda *values, **options: None)
            setattr(self, f"is{level.title()}Enabled", lambda is_enabled=is_enabled: is_enabled)
        self.warning, self.exception = self.warn, self.error

    @staticmethod
    def _writer(level):
        def write(message, *given, **options):
            values = [item for value in given for item in (value if isinstance(value, (list, tuple)) else [value])]
            text, *pieces = str(message).split("{}", len(values))
            text += "".join(f"{value}{piece}" for value, piece in zip(values, pieces))
            channel.note("log", level, " ".join([text, *map(str, values[len(pieces) :])]))

        return write
