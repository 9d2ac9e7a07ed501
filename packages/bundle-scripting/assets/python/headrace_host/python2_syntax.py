"""Reads a script that may be Python 2, as Jython's are, into a tree that Python 3 compiles."""

import ast
import re

from . import java

_OLD_SYNTAX = (
    (r"^(\s*)print[ \t]+(?![(=])(.*?)\s*$", r"\1print(\2)"),
    (r"^(\s*except\s+(?:[\w.]+|\([^)]*\)))\s*,\s*(\w+\s*:)", r"\1 as \2"),
    (r"^(\s*raise\s+[\w.]+)\s*,\s*(.*?)\s*$", r"\1(\2)"),
)
_OLD_METHODS = {"iteritems": "items", "iterkeys": "keys", "itervalues": "values", "has_key": "__contains__"}


def parse(source):
    """Gives the tree, and whether the script shows that it is Jython's: by its syntax, or by importing from Java."""
    tree, was_rewritten = _parse_lines(source)
    is_jython = was_rewritten or any(name.startswith(java.PACKAGES) for name, _ in imports(tree))
    if is_jython:
        tree = ast.fix_missing_locations(_Meaning(tree).visit(tree))
    return _modernized(tree), is_jython


def imports(tree):
    """The full name of each import, and whether the script uses it."""
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    attributes = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield alias.name, alias.asname in names if alias.asname else alias.name.rpartition(".")[2] in names | attributes
        elif isinstance(node, ast.ImportFrom):
            yield from ((f"{node.module}.{alias.name}", alias.name == "*" or (alias.asname or alias.name) in names) for alias in node.names)


def _parse_lines(source):
    """Only a line that Python 3 rejects is rewritten."""
    given = re.split(r"\r\n|\r|\n", source["text"])
    lines = list(given)
    while True:
        before = list(lines)
        try:
            return ast.parse("\n".join(lines), source["name"]), lines != given
        except SyntaxError as error:
            if isinstance(error, TabError):
                lines = [re.sub(r"^\s+", lambda indent: indent[0].expandtabs(), line) for line in lines]
            index = min(error.lineno or 1, len(lines)) - 1
            for pattern, replacement in _OLD_SYNTAX:
                lines[index] = re.sub(pattern, replacement, lines[index])
            if lines == before:
                raise


class _Meaning(ast.NodeTransformer):
    """Passes what Python 3 accepts, but takes to mean something else, through the helpers in `python2_runtime`."""

    def __init__(self, tree):
        self._divides_whole = all(name != "__future__.division" for name, _ in imports(tree))

    @staticmethod
    def _through(helper, node):
        return ast.copy_location(ast.Call(ast.Name(helper, ast.Load()), [node], []), node)

    def _operation(self, node, operand):
        self.generic_visit(node)
        if self._divides_whole and isinstance(node.op, ast.Div):
            setattr(node, operand, self._through("_jython_divisor", getattr(node, operand)))
        return node

    def visit_BinOp(self, node):
        return self._operation(node, "right")

    def visit_AugAssign(self, node):
        return self._operation(node, "value")

    def visit_Call(self, node):
        self.generic_visit(node)
        method = getattr(node.func, "attr", None)
        if method == "decode":
            node.func.value = self._through("_jython_decodable", node.func.value)
        return self._through("_jython_result", node) if method in ("keys", "values", "items", "encode") else node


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
