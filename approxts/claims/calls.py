"""Which of a paper's formulas a check calls, read from its source."""

import ast
import functools
import inspect
import textwrap
from pathlib import Path
from types import FunctionType, ModuleType


def formulas_called(check: FunctionType, formulas: ModuleType) -> dict[str, str]:
    """The source of each formula that `check` calls, by name.

    Calls are followed through the formulas themselves, and through helper functions in and under
    the check's folder, but not into any library.
    """
    folder = Path(check.__code__.co_filename).parent

    def is_formula(function: FunctionType) -> bool:
        return function.__module__ == formulas.__name__

    def is_helper(function: FunctionType) -> bool:
        return Path(function.__code__.co_filename).is_relative_to(folder)

    reached = {check}
    unread = [check]
    while unread:
        for callee in _functions_named(unread.pop()):
            if callee not in reached and (is_formula(callee) or is_helper(callee)):
                reached.add(callee)
                unread.append(callee)
    return {each.__name__: inspect.getsource(each) for each in reached if is_formula(each)}


@functools.cache
def _functions_named(function: FunctionType) -> list[FunctionType]:
    """Those that its source names, as `name` or as `module.name`."""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except (OSError, SyntaxError):  # a lambda in the middle of a line has no source of its own
        return []
    local_names = _local_names(tree)

    def value_of(node: ast.AST) -> object:
        if isinstance(node, ast.Name) and node.id not in local_names:
            return function.__globals__.get(node.id)
        if isinstance(node, ast.Attribute):
            owner = value_of(node.value)
            return vars(owner).get(node.attr) if inspect.ismodule(owner) else None
        return None

    named = [value_of(node) for node in ast.walk(tree)]
    undecorated = [getattr(each, "__wrapped__", each) for each in named if callable(each)]
    return [each for each in undecorated if isinstance(each, FunctionType)]


def _local_names(tree: ast.AST) -> set[str]:
    """The names that a function binds itself, which hide any global of the same name."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.FunctionDef):
            names.add(node.name)
    return names
