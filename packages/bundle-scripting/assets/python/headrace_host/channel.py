"""Frames to and from the engine. It takes over the standard streams, so that `print` cannot disturb them."""

import json
import os
import struct
import threading

_input = os.fdopen(os.dup(0), "rb")
_output = os.fdopen(os.dup(1), "wb")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)

_HEAD = struct.Struct(">II")
_lock = threading.RLock()


def send(message, data=b""):
    text = json.dumps(message, separators=(",", ":")).encode()
    with _lock:
        _output.write(_HEAD.pack(len(text), len(data)) + text)
        _output.write(data)
        _output.flush()


def _receive():
    head = _input.read(_HEAD.size)
    if len(head) < _HEAD.size:
        return None
    text_length, data_length = _HEAD.unpack(head)
    return json.loads(_input.read(text_length)), _input.read(data_length)


def requests():
    return iter(_receive, None)


def note(name, *args, data=b""):
    send({"note": name, "args": args}, data)


def call_with_bytes(name, *args, data=b""):
    with _lock:
        send({"call": name, "args": args}, data)
        answer, payload = _receive() or os._exit(1)
    if "error" in answer:
        raise RuntimeError(answer["error"])
    return answer["result"], payload


def call(name, *args, data=b""):
    return call_with_bytes(name, *args, data=data)[0]
