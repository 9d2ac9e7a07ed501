"""ExecuteScript's Python."""

import os
import sys

from nifiapi.properties import ProcessContext

from . import errors, java, python2_runtime
from .python2_syntax import imports, parse
from .services import Logger
from .session import Session


def _missing_classes(tree, are_used):
    names = [name for name, is_used in imports(tree) if is_used == are_used]
    return [name for name in names if name.startswith(java.PACKAGES) and not java.has(name)]


def check(request):
    """Answers with the Java classes that the script uses and that we lack."""
    tree, _ = parse(request["script"])
    compile(tree, request["script"]["name"], "exec")
    return None, _missing_classes(tree, True)


class _Script:
    def __init__(self, request):
        source = request["script"]
        folders = [os.path.dirname(path) if path.endswith(".py") else path for path in source["modules"]]
        sys.path.extend(folders)
        errors.own_paths.extend([source["name"], *folders])
        tree, is_jython = parse(source)
        java.install(_missing_classes(tree, False))
        python2_runtime.install_modules(name for name, _ in imports(tree))
        self._code = compile(tree, source["name"], "exec")
        context = ProcessContext(request)
        self._globals = {
            "__name__": "__main__",
            **python2_runtime.ADDED_BUILTINS,
            **(python2_runtime.CHANGED_BUILTINS if is_jython else {}),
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
