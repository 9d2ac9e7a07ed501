"""ExecuteScript's Python. Scripts were written for Jython, which is Python 2, so its commonest idioms are accepted."""

import ast
import os
import re
import sys
from types import SimpleNamespace

from nifiapi.properties import ProcessContext

from . import errors, java
from .services import Logger
from .session import Session

_OLD_SYNTAX = (
    (r"^(\s*)print[ \t]+(?![(=])(.*?)\s*$", r"\1print(\2)"),
    (r"^(\s*except\s+(?:[\w.]+|\([^)]*\)))\s*,\s*(\w+\s*:)", r"\1 as \2"),
)
_OLD_METHODS = {"iteritems": "items", "iterkeys": "keys", "itervalues": "values", "has_key": "__contains__"}


class _Bytearray(bytearray):
    def __init__(self, source=b"", *encoding):
        super().__init__(source, *(encoding or ["utf-8"] if isinstance(source, str) else []))


_OLD_BUILTINS = {"basestring": str, "long": int, "xrange": range, "unichr": chr, "bytearray": _Bytearray}


class _Unicode(type):
    """Makes text when called, and stands for `str` in `isinstance`."""

    def __call__(cls, value="", *encoding):
        return str(value, *encoding or ["utf-8"]) if isinstance(value, (bytes, bytearray)) else str(value)

    def __instancecheck__(cls, value):
        return isinstance(value, str)


def _parse(source):
    """Only a line that Python 3 rejects is rewritten."""
    lines = re.split(r"\r\n|\r|\n", source["text"])
    while True:
        before = list(lines)
        try:
            return _modernized(ast.parse("\n".join(lines), source["name"]))
        except SyntaxError as error:
            if isinstance(error, TabError):
                lines = [re.sub(r"^\s+", lambda indent: indent[0].expandtabs(), line) for line in lines]
            index = min(error.lineno or 1, len(lines)) - 1
            for pattern, replacement in _OLD_SYNTAX:
                lines[index] = re.sub(pattern, replacement, lines[index])
            if lines == before:
                raise


class _Globals(ast.NodeTransformer):
    """Python 2 lets `global` follow a use of the name, so each moves to the top of its function."""

    def __init__(self):
        self._found = []

    def visit_Global(self, node):
        self._found.append(node)
        return ast.copy_location(ast.Pass(), node)

    def visit_FunctionDef(self, node):
        outer, self._found = self._found, []
        self.generic_visit(node)
        node.body[:0], self._found = self._found, outer
        return node

    visit_ClassDef = visit_AsyncFunctionDef = visit_FunctionDef


def _modernized(tree):
    defined = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and node.attr not in defined:
            node.attr = _OLD_METHODS.get(node.attr, node.attr)
    return _Globals().visit(tree)


def _imports(tree):
    """The full name of each import, and whether the script uses it."""
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, True) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((f"{node.module}.{alias.name}", alias.name == "*" or (alias.asname or alias.name) in used) for alias in node.names)


def _missing_classes(tree, are_used):
    names = [name for name, is_used in _imports(tree) if is_used == are_used]
    return [name for name in names if name.startswith(java.PACKAGES) and not java.has(name)]


def _install_old_urllib():
    import urllib.parse
    import urllib.request

    def urlopen(request, data=None, *args, **kwargs):
        data = getattr(request, "data", None) if data is None else data
        return urllib.request.urlopen(request, data.encode() if isinstance(data, str) else data, *args, **kwargs)

    names = {**vars(urllib.request), "urlopen": urlopen}
    sys.modules.update(urllib2=SimpleNamespace(**names), urlparse=urllib.parse)
    vars(urllib).update({name: getattr(urllib.parse, name) for name in ("urlencode", "quote", "quote_plus", "unquote")}, urlopen=urlopen)


def check(request):
    """Answers with the Java classes that the script uses and that we lack."""
    tree = _parse(request["script"])
    compile(tree, request["script"]["name"], "exec")
    return None, _missing_classes(tree, True)


class _Script:
    def __init__(self, request):
        source = request["script"]
        folders = [os.path.dirname(path) if path.endswith(".py") else path for path in source["modules"]]
        sys.path.extend(folders)
        errors.own_paths.extend([source["name"], *folders])
        tree = _parse(source)
        java.install(_missing_classes(tree, False))
        if any(name.startswith("url") for name, _ in _imports(tree)):
            _install_old_urllib()
        self._code = compile(tree, source["name"], "exec")
        context = ProcessContext(request)
        self._globals = {
            "__name__": "__main__",
            "unicode": _Unicode("unicode", (), {}),
            **_OLD_BUILTINS,
            **java.CLASSES["org.apache.nifi.processor.io"],
            **java.CLASSES["org.apache.nifi.processor.exception"],
            **{name: context.getProperty(name) for name in context.getAllProperties()},
            "context": context,
            "log": Logger(request["logLevels"]),
            **java.RELATIONSHIPS,
        }

    def run(self, files, data):
        return Session(files, data)._run_all(self._run_once)

    def _run_once(self, session):
        self._globals["session"] = session
        try:
            exec(self._code, self._globals)
        except SystemExit as exit:
            if exit.code:
                raise

    def stop(self):
        pass


def script(request):
    return _Script(request), None
