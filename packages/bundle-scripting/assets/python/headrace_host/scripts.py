"""ExecuteScript's Python. Scripts were written for Jython, which is Python 2, so its commonest idioms are accepted."""

import ast
import os
import re
import sys

from nifiapi.properties import ProcessContext
from nifiapi.relationship import Relationship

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
        try:
            return ast.parse("\n".join(lines), source["name"])
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
            before = lines[index]
            for pattern, replacement in _OLD_SYNTAX:
                lines[index] = re.sub(pattern, replacement, lines[index])
            if lines[index] == before:
                raise


def _imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (prefix + alias.name for alias in node.names)


def check(request):
    """Answers with the Java classes that the script imports and that we lack."""
    tree = _parse(request["script"])
    compile(tree, request["script"]["name"], "exec")
    return None, [name for name in _imports(tree) if name.startswith(java.PACKAGES) and not java.has(name)]


class _Script:
    def __init__(self, request):
        source = request["script"]
        folders = [os.path.dirname(path) if path.endswith(".py") else path for path in source["modules"]]
        sys.path.extend(folders)
        errors.own_paths.extend([source["name"], *folders])
        java.install()
        tree = _parse(source)
        defined = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and node.attr not in defined:
                node.attr = _OLD_METHODS.get(node.attr, node.attr)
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
            "REL_SUCCESS": Relationship("success", ""),
            "REL_FAILURE": Relationship("failure", ""),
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
