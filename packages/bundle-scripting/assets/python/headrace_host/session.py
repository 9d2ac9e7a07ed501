"""NiFi's `ProcessSession`, over one batch of FlowFiles."""

import time

from . import channel
from .streams import PIECE, Held, InputStream, OutputStream, bytes_of, open_content, size_of

_REMOVED = object()
_REPORT_EVERY = 0.2


class JavaList(list):
    size = list.__len__
    get = list.__getitem__
    add = list.append

    def isEmpty(self):
        return not self


class JavaMap(dict):
    size = dict.__len__
    put = dict.__setitem__
    containsKey = has_key = dict.__contains__
    keySet = dict.keys
    putAll = dict.update

    def isEmpty(self):
        return not self


class _Entry:
    """What is to become of one FlowFile. `source` numbers the input that it is, or comes from."""

    __slots__ = ("source", "is_child", "base", "original", "entered", "current", "route", "is_penalized", "error", "uuid")

    def __init__(self, source, is_child, base, original, entered):
        self.source, self.is_child, self.base, self.original, self.entered = source, is_child, base, original, entered
        self.route = self.error = self.uuid = None
        self.is_penalized = False


class FlowFile:
    """One version of a FlowFile. The session always works on the latest, whichever it is given."""

    __slots__ = ("_entry", "_changes", "_content", "_session")

    def __init__(self, session, entry, changes, content):
        self._session, self._entry, self._changes, self._content = session, entry, changes, content
        entry.current = self

    def getAttribute(self, name):
        entry = self._entry
        if name in self._changes:
            return self._changes[name]
        if entry.is_child and (name == "uuid" or name == "filename" and entry.source < 0):
            import uuid

            entry.uuid = entry.uuid or str(uuid.uuid4())
            return entry.uuid
        return entry.base.get(name)

    def getAttributes(self):
        merged = {**self._entry.base, **self._changes, **{name: self.getAttribute(name) for name in ("filename", "uuid")}}
        return JavaMap(item for item in merged.items() if item[1] is not None)

    def getSize(self):
        return size_of(self._content)

    def getContentsAsBytes(self):
        return open_content(self._content).read() if type(self._content) is Held else self._content

    def getContentsAsReader(self):
        from .java import Reader

        return Reader(InputStream(self._content))

    def getEntryDate(self):
        return self._entry.entered

    def isPenalized(self):
        return self._entry.is_penalized

    getLineageStartDate = getEntryDate
    attributes = property(getAttributes)
    size = property(getSize)

    def __repr__(self):
        return f"FlowFile[filename={self.getAttribute('filename')}]"

    def _evaluate(self, text):
        entry = self._entry
        if entry.is_child or self._changes or self._content is not entry.original:
            return None
        return self._session._evaluated(text, entry.source)


class _Ignoring:
    def __getattr__(self, name):
        return lambda *args: None


def _process_of(callback):
    return getattr(callback, "process", callback)


class Session:
    def __init__(self, files, data):
        self._files, self._data = files, data
        self._next = self._first_of_run = 0
        self._entries = []
        self._outputs = []
        self._written = bytearray()
        self._results = {}
        self._is_rolled_back = False

    def _run_all(self, run):
        """Runs until all input is taken, and tells whether it was."""
        report_at = time.monotonic() + _REPORT_EVERY
        while True:
            self._first_of_run = self._next
            run(self)
            if self._is_rolled_back:
                raise RuntimeError("The script rolled its session back.")
            self.commit()
            if self._next == len(self._files) or self._next == self._first_of_run:
                self._emit()
                return self._next == len(self._files)
            if time.monotonic() > report_at:
                self._emit()
                report_at = time.monotonic() + _REPORT_EVERY

    def _emit(self):
        channel.note("emit", self._outputs, data=self._written)
        self._outputs, self._written = [], bytearray()

    def _evaluated(self, text, source):
        """Each result is used once, because the next may differ."""
        if text not in self._results:
            self._results[text] = channel.call("evaluateAll", text)
        results = self._results[text]
        result, results[source] = results[source], None
        return result

    def _add(self, entry, changes, content):
        self._entries.append(entry)
        return FlowFile(self, entry, changes, content)

    def _latest(self, flow_file):
        if not isinstance(flow_file, FlowFile):
            raise TypeError(f"Expected a FlowFile, but got {flow_file!r}.")
        if flow_file._entry.current is None:
            raise RuntimeError(f"{flow_file} has left the session.")
        return flow_file._entry.current

    def _with_content(self, flow_file, content):
        return FlowFile(self, flow_file._entry, self._latest(flow_file)._changes, content)

    def get(self, count=None):
        if count is not None:
            return JavaList(self.get() for _ in range(min(count, len(self._files) - self._next)))
        number = self._next
        if number == len(self._files):
            return None
        self._next += 1
        attributes, size, start, entered = self._files[number]
        content = Held(number, size) if start < 0 else self._data[start : start + size]
        return self._add(_Entry(number, False, attributes, content, entered), {}, content)

    def create(self, parents=None):
        if isinstance(parents, FlowFile):
            return self._with_content(self.clone(parents), b"")
        first, *others = [parent._entry.current.getAttributes() for parent in parents or []] or [{}]
        common = {name: value for name, value in first.items() if all(other.get(name) == value for other in others)}
        created = self._add(_Entry(-1, True, {"path": "./"}, None, int(time.time() * 1000)), {}, b"")
        return self.putAllAttributes(created, common)

    def clone(self, flow_file):
        parent = self._latest(flow_file)
        entry = parent._entry
        changes = parent._changes if entry.source >= 0 else {**parent._changes, "filename": parent.getAttribute("filename")}
        return self._add(_Entry(entry.source, True, entry.base, entry.original, entry.entered), changes, parent._content)

    def putAllAttributes(self, flow_file, attributes):
        latest = self._latest(flow_file)
        changes = dict(latest._changes)
        for name, value in attributes.items():
            changes[str(name)] = value if value is None else value.decode() if isinstance(value, bytes) else str(value)
        changes.pop("uuid", None)
        return FlowFile(self, latest._entry, changes, latest._content)

    def putAttribute(self, flow_file, name, value):
        return self.putAllAttributes(flow_file, {name: value})

    def removeAllAttributes(self, flow_file, names):
        return self.putAllAttributes(flow_file, dict.fromkeys(names))

    def removeAttribute(self, flow_file, name):
        return self.putAttribute(flow_file, name, None)

    def read(self, flow_file, callback=None):
        stream = InputStream(self._latest(flow_file)._content)
        if callback is None:
            return stream
        _process_of(callback)(stream)

    def write(self, flow_file, source):
        """`source` is a callback, text or bytes."""
        return self._write(flow_file, source, OutputStream())

    def append(self, flow_file, source):
        output = OutputStream()
        self.exportTo(flow_file, output)
        return self._write(flow_file, source, output)

    def _write(self, flow_file, source, output):
        process = _process_of(source)
        if not callable(process):
            output.write(bytes_of(source))
        elif process.__code__.co_argcount - hasattr(process, "__self__") == 2:
            process(self.read(flow_file), output)
        else:
            process(output)
        return self._with_content(flow_file, output.finish())

    def exportTo(self, flow_file, output):
        self.read(flow_file).transferTo(output)

    def importFrom(self, stream, flow_file):
        return self.write(flow_file, stream.transferTo)

    def penalize(self, flow_file):
        self._latest(flow_file)._entry.is_penalized = True
        return flow_file

    def transfer(self, flow_files, relationship):
        for flow_file in flow_files if isinstance(flow_files, (list, tuple, set)) else (flow_files,):
            self._latest(flow_file)._entry.route = getattr(relationship, "name", relationship)

    def remove(self, flow_files):
        self.transfer(flow_files, _REMOVED)

    def adjustCounter(self, name, amount, immediate=False):
        channel.note("count", name, amount)

    def getProvenanceReporter(self):
        return _Ignoring()

    def commit(self):
        """Hands what is transferred to the next processors. The flow's transaction commits later."""
        entries, self._entries = self._entries, []
        for entry in entries:
            flow_file, entry.current = entry.current, None
            if entry.route is None:
                raise RuntimeError(f"The script neither transferred nor removed {flow_file}.")
            if entry.route is _REMOVED:
                continue
            content = flow_file._content
            if content is entry.original:
                place = None
            elif type(content) is Held:
                place = content.number
            else:
                place = (len(self._written), len(self._written) + len(content))
                self._written += content
            changes = {**flow_file._changes, "uuid": entry.uuid} if entry.uuid else flow_file._changes
            self._outputs.append((entry.route, entry.source, entry.is_child, changes, place, entry.is_penalized, entry.error))
            if len(self._written) >= PIECE:
                self._emit()

    commitAsync = commit

    def rollback(self, penalize=False):
        self._entries = []
        self._is_rolled_back = self._next > self._first_of_run
