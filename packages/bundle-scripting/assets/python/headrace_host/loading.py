"""Finds a processor's class, and what it declares."""

import ast
import importlib
import importlib.machinery
import importlib.util
import inspect
import os
import site
import sys

from . import errors


def declared_requirements(request):
    """Read from the source, because the file cannot be imported until they are there."""
    with open(request["file"], "rb") as file:
        tree = ast.parse(file.read(), request["file"])
    body = tree.body
    for name in (request["className"], "ProcessorDetails"):
        body = next((node.body for node in body if isinstance(node, ast.ClassDef) and node.name == name), [])
    for node in body:
        targets = getattr(node, "targets", None) or [getattr(node, "target", None)]
        if any(getattr(target, "id", None) == "dependencies" for target in targets):
            return list(ast.literal_eval(node.value))
    return []


class _StandIns:
    """Supplies any module that the processor's own code imports and that is not installed."""

    def __init__(self):
        self._names = set()

    def find_spec(self, name, path, target=None):
        importer = sys._getframe(1)
        while importer.f_code.co_filename.startswith("<frozen"):
            importer = importer.f_back
        top, _, rest = name.partition(".")
        if not importer.f_code.co_filename.startswith(tuple(errors.own_paths)) or rest and top not in self._names:
            return None
        self._names.add(top)
        return importlib.machinery.ModuleSpec(name, self, is_package=True)

    def create_module(self, spec):
        from unittest.mock import MagicMock

        return MagicMock(__path__=[], __all__=[])

    def exec_module(self, module):
        pass


def _import(request):
    folder, file_name = os.path.split(request["file"])
    errors.own_paths.append(folder + os.sep)
    if os.path.isdir(request["libraries"]):
        sys.path.insert(1, request["libraries"])
        site.addsitedir(request["libraries"])
    sys.path.append(folder)
    if request.get("standIns"):
        sys.meta_path.append(_StandIns())
    name = file_name.removesuffix(".py")
    if request.get("package"):
        # Under a name of our own, so that relative imports work whatever the folder is called.
        package = importlib.machinery.ModuleSpec("headrace_extension", None, is_package=True)
        package.submodule_search_locations.append(folder)
        sys.modules[package.name] = importlib.util.module_from_spec(package)
        name = f"{package.name}.{name}"
    spec = importlib.util.spec_from_file_location(name, request["file"])
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, module)
    spec.loader.exec_module(module)
    return module


def instantiate(request, logger):
    processor_class = getattr(_import(request), request["className"])
    processor_class.logger = logger
    processor_class.identifier = request.get("id")
    parameters = inspect.signature(processor_class).parameters.values()
    takes_jvm = any(each.name == "jvm" or each.kind is each.VAR_KEYWORD for each in parameters)
    return processor_class(jvm=None) if takes_jvm else processor_class()
