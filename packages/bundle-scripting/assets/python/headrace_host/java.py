"""The Java classes that scripts written for Jython commonly import, as far as they use them."""

import codecs
import io
import sys
import time
from types import ModuleType, SimpleNamespace

from nifiapi.componentstate import Scope
from nifiapi.properties import DataUnit, TimeUnit
from nifiapi.relationship import Relationship

from .session import JavaList, JavaMap
from .streams import InputStream

PACKAGES = ("java.", "javax.", "org.apache.", "org.python.")
RELATIONSHIPS = {"REL_SUCCESS": Relationship("success"), "REL_FAILURE": Relationship("failure")}


class Text(str):
    """Python 2's `str` and Java's `String` are text and bytes at once."""

    def decode(self, encoding="UTF-8", errors="strict"):
        # It is decoded already, but for its escapes. A codec that gives no text, such as base64, is refused.
        if codecs.lookup(encoding).name == "unicode-escape":
            return self.encode("latin-1", "backslashreplace").decode(encoding)
        "".encode(encoding)
        return self

    def getBytes(self, charset="UTF-8"):
        return self.encode(charset)


def _text(source, charset="UTF-8"):
    data = source.readAllBytes() if isinstance(source, InputStream) else source
    return Text(data if isinstance(data, str) else bytes(data).decode(charset))


class Reader:
    def __init__(self, stream, charset="UTF-8"):
        self._lines = io.TextIOWrapper(stream.file, charset)

    def readLine(self):
        line = self._lines.readline()
        return Text(line.removesuffix("\n")) if line else None

    def lines(self):
        return JavaList(iter(self.readLine, None))

    def close(self):
        pass

    def __enter__(self):
        return self

    def __exit__(self, *error):
        pass


class LineIterator:
    def __init__(self, source, charset="UTF-8"):
        self._reader = source if isinstance(source, Reader) else Reader(source, charset)
        self._line = self._reader.readLine()
        self.close = self._reader.close

    def hasNext(self):
        return self._line is not None

    def nextLine(self):
        line, self._line = self._line, self._reader.readLine()
        return line

    next = nextLine

    def __iter__(self):
        return iter(self.nextLine, None)


class Writer:
    def __init__(self, stream, charset="UTF-8"):
        self._stream = stream
        self._encoder = codecs.getincrementalencoder(charset)()
        self.flush = self.close = stream.flush

    def write(self, text):
        self._stream.write(self._encoder.encode(text))

    def newLine(self):
        self.write("\n")


def _unwrapped(stream, *size):
    return stream


def _write(data, output, charset="UTF-8"):
    output.write(data.encode(charset) if isinstance(data, str) else data)


CLASSES = {
    "org.apache.nifi.processor.io": {name: type(name, (), {}) for name in ("StreamCallback", "InputStreamCallback", "OutputStreamCallback")},
    "org.apache.nifi.processor.exception": {"ProcessException": type("ProcessException", (Exception,), {})},
    "org.apache.nifi.processor": {"DataUnit": DataUnit},
    "org.apache.nifi.processors.script": {"ExecuteScript": SimpleNamespace(**RELATIONSHIPS)},
    "org.apache.nifi.components.state": {"Scope": Scope},
    "org.apache.nifi.controller": {"ControllerService": object},
    "org.apache.commons.io": {
        "IOUtils": SimpleNamespace(
            toString=_text,
            toByteArray=InputStream.readAllBytes,
            toInputStream=lambda text, charset="UTF-8": InputStream(text.encode(charset)),
            readLines=lambda stream, charset="UTF-8": Reader(stream, charset).lines(),
            lineIterator=LineIterator,
            copy=InputStream.transferTo,
            write=_write,
            closeQuietly=lambda stream: None,
        )
    },
    "org.python.core.util": {
        "StringUtil": SimpleNamespace(toBytes=str.encode, fromBytes=_text),
        "FileUtil": SimpleNamespace(wrap=lambda stream, *mode: getattr(stream, "file", stream)),
    },
    "java.nio.charset": {
        "StandardCharsets": SimpleNamespace(
            **{name.replace("-", "_"): name for name in ("UTF-8", "UTF-16", "UTF-16BE", "UTF-16LE", "US-ASCII", "ISO-8859-1")}
        ),
        "Charset": SimpleNamespace(forName=str, defaultCharset=lambda: "UTF-8"),
    },
    "java.io": {
        "InputStreamReader": Reader,
        "OutputStreamWriter": Writer,
        "IOException": OSError,
        **dict.fromkeys(("BufferedReader", "BufferedWriter", "BufferedInputStream", "BufferedOutputStream"), _unwrapped),
    },
    "java.lang": {
        "String": _text,
        "Exception": Exception,
        "RuntimeException": RuntimeError,
        "System": SimpleNamespace(currentTimeMillis=lambda: int(time.time() * 1000)),
    },
    "java.util": {"ArrayList": JavaList, "HashMap": JavaMap, "LinkedHashMap": JavaMap},
    "java.util.concurrent": {"TimeUnit": TimeUnit},
}


def has(name):
    package, _, simple_name = name.rpartition(".")
    return name in CLASSES or package in CLASSES and simple_name in (*CLASSES[package], "*")


def _module(name):
    if name not in sys.modules:
        sys.modules[name] = ModuleType(name)
        parent, _, child = name.rpartition(".")
        if parent:
            setattr(_module(parent), child, sys.modules[name])
    return sys.modules[name]


def install(unused):
    """`unused` names classes that we lack, but that the script only imports."""
    for name in unused:
        _module(name)
    for package, classes in CLASSES.items():
        vars(_module(package)).update(classes)
        # Jython can import a class as if it were a module.
        sys.modules.update({f"{package}.{name}": value for name, value in classes.items()})
