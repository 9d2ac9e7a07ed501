"""The built-in names, values and modules of Python 2 that scripts written for Jython rely on."""

import functools
import importlib
import sys
from collections.abc import MappingView
from types import SimpleNamespace

from .java import Text

_RENAMED_MODULES = {
    "StringIO": "io",
    "cStringIO": "io",
    "ConfigParser": "configparser",
    "Queue": "queue",
    "httplib": "http.client",
    "urlparse": "urllib.parse",
}


class _Bytearray(bytearray):
    def __init__(self, source=b"", *encoding):
        super().__init__(source, *(encoding or ["utf-8"] if isinstance(source, str) else []))


class _Unicode(type):
    """Makes text when called, and stands for `str` in `isinstance`."""

    def __call__(cls, value="", *encoding):
        return str(value, *encoding or ["utf-8"]) if isinstance(value, (bytes, bytearray)) else str(value)

    def __instancecheck__(cls, value):
        return isinstance(value, str)


class _Encoded(bytes):
    """What `encode` gives. It is a `str` in Python 2, so it prints, joins and compares as text."""

    __hash__ = bytes.__hash__

    def __str__(self):
        return self.decode()

    def __format__(self, specification):
        return format(str(self), specification)

    def __eq__(self, other):
        return super().__eq__(other.encode() if isinstance(other, str) else other)

    def __ne__(self, other):
        return not self == other

    def __add__(self, other):
        return _Encoded(bytes(self) + (other.encode() if isinstance(other, str) else other))

    def __radd__(self, other):
        return other + (str(self) if isinstance(other, str) else bytes(self))


class _Divisor:
    """Stands to the right of `/`, which rounds down between whole numbers."""

    __slots__ = ("_value",)

    def __init__(self, value):
        self._value = value

    def __rtruediv__(self, dividend):
        return dividend // self._value if isinstance(dividend, int) else dividend / self._value


def _result(value):
    return _Encoded(value) if type(value) is bytes else list(value) if isinstance(value, MappingView) else value


def _round(number, digits=0):
    """Halves go away from zero, and the result is a float."""
    from decimal import ROUND_HALF_UP, Context, Decimal

    exact = Decimal(float(number))
    return float(exact.quantize(Decimal(1).scaleb(-digits), ROUND_HALF_UP, Context(prec=1000)) if exact.is_finite() else exact)


def _eager(function):
    return lambda *args: list(function(*args))


# These change nothing that runs on Python 3.
ADDED_BUILTINS = {
    "basestring": str,
    "bytearray": _Bytearray,
    "cmp": lambda left, right: (left > right) - (left < right),
    "long": int,
    "reduce": functools.reduce,
    "reload": lambda module: module if module is sys else importlib.reload(module),
    "unichr": chr,
    "unicode": _Unicode("unicode", (), {}),
    "xrange": range,
}

# These do, so they are only for a script that shows that it is Jython's.
CHANGED_BUILTINS = {
    "filter": _eager(filter),
    "map": _eager(map),
    "round": _round,
    "zip": _eager(zip),
    "_jython_decodable": lambda value: Text(value) if isinstance(value, str) else value,
    "_jython_divisor": lambda value: _Divisor(value) if isinstance(value, int) else value,
    "_jython_result": _result,
}


def install_modules(imported):
    """Makes those of Python 2's modules importable that are among the `imported` names."""
    sys.setdefaultencoding = lambda encoding: None
    wanted = {name.partition(".")[0] for name in imported}
    sys.modules.update({old: importlib.import_module(new) for old, new in _RENAMED_MODULES.items() if old in wanted})
    if wanted & {"urllib", "urllib2"}:
        _install_old_urllib()


def _install_old_urllib():
    import urllib.parse
    import urllib.request

    def urlopen(request, data=None, *args, **kwargs):
        data = getattr(request, "data", None) if data is None else data
        return urllib.request.urlopen(request, data.encode() if isinstance(data, str) else data, *args, **kwargs)

    names = {**vars(urllib.request), "urlopen": urlopen}
    sys.modules["urllib2"] = SimpleNamespace(**names)
    vars(urllib).update({name: getattr(urllib.parse, name) for name in ("urlencode", "quote", "quote_plus", "unquote")}, urlopen=urlopen)
