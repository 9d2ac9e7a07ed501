"""One batch of records through a RecordTransform."""

import json
from decimal import Decimal

from .session import JavaList, JavaMap


class _Schema:
    def __init__(self, names):
        self._names = names

    def getFieldNames(self):
        return JavaList(self._names)

    def getFieldCount(self):
        return len(self._names)


class _Attributes:
    def __init__(self, attributes):
        self.getAttribute = attributes.get
        self.getAttributes = lambda: JavaMap(attributes)


class _Precise(float):
    """A number with more digits than a float has. It keeps them, unless the processor computes with it."""

    text: str


def _exact_json(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(str(name))}:{_exact_json(item)}" for name, item in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ",".join(map(_exact_json, value)) + "]"
    return value.text if type(value) is _Precise else json.dumps(value, allow_nan=False)


def transform_records(processor, context, request, data):
    encode = json.JSONEncoder(allow_nan=False).encode

    def parse_float(text):
        nonlocal encode
        if len(text) < 16 or Decimal(text) == Decimal(repr(float(text))):
            return float(text)
        encode = _exact_json
        number = _Precise(text)
        number.text = text
        return number

    schema, attributes = _Schema(request["fields"]), _Attributes(request["attributes"])
    groups = {}
    for record in json.loads(data, parse_float=parse_float):
        result = processor.transform(context, record, schema, attributes)
        if result.record is None:
            continue
        partition = tuple((name, value if isinstance(value, str) else json.dumps(value)) for name, value in sorted((result.partition or {}).items()))
        group = groups.setdefault((result.relationship, partition), [True, bytearray()])
        group[0] = group[0] and result.schema is not None
        group[1] += encode(result.record).encode() + b"\n"
    parts = [(relationship, dict(partition), keeps, len(lines)) for (relationship, partition), (keeps, lines) in groups.items()]
    return parts, b"".join(lines for _, lines in groups.values())
