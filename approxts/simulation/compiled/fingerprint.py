"""A digest of everything that goes into a compiled function.

numba's own cache looks at one file, so it misses an edit to a routine that the function calls.
This follows every call. It takes each source file, and also the bytecode and constants as they are
in memory, since a file can change after it was imported.
"""

import hashlib
import inspect
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

import numpy as np
from llvmlite import ir
from numba import types

# The cache's key has their versions, so their names are enough here.
LIBRARIES = ("builtins", "math", "numpy", "numba", "llvmlite")


class Opaque(Exception):
    """A value could change without changing its digest, so code that uses it must not be kept."""


def fingerprint(*values: object) -> str:
    """A digest of the values and of all that they reach. It raises `Opaque` if it cannot tell."""
    digest = hashlib.sha256()
    for part in _parts(values, seen=[]):
        encoded = part if isinstance(part, bytes) else part.encode()
        digest.update(hashlib.sha256(encoded).digest())
    return digest.hexdigest()


def _parts(value: object, seen: list[FunctionType]) -> Iterator[str | bytes]:
    """Pieces that together determine `value`. The functions in `seen` are not followed again."""
    if isinstance(value, str | bytes | int | float | np.generic | ir.Type | None) or value is ...:
        yield f"{value!s} of {type(value)}"
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype} {value.shape}"
        yield value.tobytes()
    elif isinstance(value, tuple | list):
        yield f"{len(value)} items {getattr(value, '_fields', '')}"
        for item in value:
            yield from _parts(item, seen)
    elif isinstance(value, types.BaseNamedTuple):  # its name leaves out the order of its fields
        yield from _parts((value.instance_class, *value), seen)
    elif isinstance(value, types.Type):
        yield value.name
    elif isinstance(value, CodeType):
        signature = (value.co_argcount, value.co_varnames, value.co_freevars)
        yield from _parts((signature, value.co_code, value.co_consts, value.co_names), seen)
    elif _is_from_a_library(value):
        yield f"{getattr(value, '__module__', '')} {getattr(value, '__name__', '')}"
    elif isinstance(value, FunctionType):
        yield from _function_parts(value, seen)
    elif isinstance(value, type) and hasattr(value, "_fields"):
        yield f"{value.__module__}.{value.__qualname__}{value._fields}"
    else:
        raise Opaque(repr(value))


def _is_from_a_library(value: object) -> bool:
    if isinstance(value, ModuleType):
        return value.__name__.partition(".")[0] in LIBRARIES
    if inspect.isroutine(value) or isinstance(value, type | np.ufunc):
        module = getattr(value, "__module__", "numpy")  # a ufunc may not name its module
        return module.partition(".")[0] in LIBRARIES
    return False


def _function_parts(function: FunctionType, seen: list[FunctionType]) -> Iterator[str | bytes]:
    if function in seen:
        yield f"function {seen.index(function)}"
        return
    seen.append(function)
    try:
        yield Path(function.__code__.co_filename).read_bytes()
    except OSError as error:
        raise Opaque(str(error)) from None
    names = sorted(_names(function.__code__))
    used = [function.__globals__[name] for name in names if name in function.__globals__]
    used += [cell.cell_contents for cell in function.__closure__ or ()]
    own = (function.__code__, function.__defaults__, list(vars(function).items()))
    reached = [_members(each, names) for each in used]
    yield from _parts((own, reached), seen)


def _names(code: CodeType) -> set[str]:
    """The globals and attributes that the code names, also in the functions nested in it."""
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= _names(constant)
    return names


def _members(value: object, names: list[str]) -> object:
    """A module that is not a library's stands for those of its members that may be used."""
    if isinstance(value, ModuleType) and not _is_from_a_library(value):
        return [(name, vars(value)[name]) for name in names if name in vars(value)]
    return value
