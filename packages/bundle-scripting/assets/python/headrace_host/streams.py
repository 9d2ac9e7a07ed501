"""Content is bytes, or a `Held`: bytes that the engine keeps, and that move in pieces."""

import io
from collections import namedtuple

from . import channel

PIECE = 1 << 20

Held = namedtuple("Held", "number size")


def size_of(content):
    return content.size if type(content) is Held else len(content)


def bytes_of(data):
    return data.encode() if isinstance(data, str) else bytes(data)


class _HeldReader(io.RawIOBase):
    def __init__(self, held):
        self._held = held
        self._position = 0

    def readable(self):
        return True

    def readall(self):
        return b"".join(iter(lambda: self.read(PIECE), b""))

    def readinto(self, target):
        end = min(self._position + min(len(target), PIECE), self._held.size)
        if end == self._position:
            return 0
        data = channel.call_with_bytes("read", self._held.number, self._position, end)[1]
        target[: len(data)] = data
        self._position = end
        return len(data)


def open_content(content):
    return io.BufferedReader(_HeldReader(content), PIECE) if type(content) is Held else io.BytesIO(content)


class InputStream:
    """`java.io.InputStream`. `file` is the same bytes as a Python file."""

    def __init__(self, content):
        self.file = open_content(content)

    def read(self, target=None, offset=0, length=None):
        if target is None:
            byte = self.file.read(1)
            return byte[0] if byte else -1
        data = self.file.read(len(target) - offset if length is None else length)
        target[offset : offset + len(data)] = data
        return len(data) or -1

    def readAllBytes(self):
        return self.file.read()

    def transferTo(self, output):
        total = 0
        for piece in iter(lambda: self.file.read(PIECE), b""):
            output.write(piece)
            total += len(piece)
        return total

    def close(self):
        pass


class OutputStream:
    """`java.io.OutputStream`, which also takes text, as UTF-8."""

    def __init__(self):
        self._buffer = bytearray()
        self._held = None

    def write(self, data, offset=0, length=None):
        data = bytes([data & 0xFF]) if isinstance(data, int) else bytes_of(data)
        self._buffer += data if length is None else data[offset : offset + length]
        if len(self._buffer) >= PIECE:
            self._spill()

    def flush(self):
        pass

    def close(self):
        pass

    def _spill(self):
        number, size = self._held or (channel.call("newContent"), 0)
        for start in range(0, len(self._buffer), PIECE):
            channel.note("write", number, data=self._buffer[start : start + PIECE])
        self._held = Held(number, size + len(self._buffer))
        self._buffer = bytearray()

    def finish(self):
        if self._held is None:
            return bytes(self._buffer)
        self._spill()
        return self._held
