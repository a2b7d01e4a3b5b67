"""How kernels are compiled.

A kernel stays a plain Python function, which compiled code can also call. So with
NUMBA_DISABLE_JIT=1 the whole loop runs in Python, and can be stepped through.
"""

import inspect
import uuid
from collections.abc import Callable
from typing import ParamSpec, TypeVar

import numba
import numpy as np
from numba import extending

from approxts.simulation.compiled.cache import keep_on_disk
from approxts.simulation.compiled.fragments import FragmentCompiler
from constructions.numerics import terms
from constructions.numerics.masses import one_arm

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Routines never allocate, so reference counting, which would double a step's cost, is off.
# `_nrt` is private to numba, which is why pyproject.toml bounds its version.
_OPTIONS = {
    "_nrt": False,
    "error_model": "numpy",
    "fastmath": {"contract"},
    "no_cfunc_wrapper": True,
}


def inlined(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Let compiled code call `function`, and copy its body into each caller."""
    return _register(function, forceinline=True)


def subroutine(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Let compiled code call `function`, which is too long or too rare to be worth copying."""
    return _register(function, forceinline=False)


def entry_point(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compile `function` for Python to call, without the GIL, and keep it between runs."""
    if numba.config.DISABLE_JIT:
        return np.errstate(all="ignore")(
            function
        )  # compiled arithmetic wraps and overflows quietly
    _prepare(function, forceinline=False)
    return keep_on_disk(numba.njit(**_OPTIONS, nogil=True)(function))


def _register(
    function: Callable[Arguments, Result], forceinline: bool
) -> Callable[Arguments, Result]:
    _prepare(function, forceinline)
    options = {**_OPTIONS, "forceinline": forceinline, "pipeline_class": FragmentCompiler}
    extending.register_jitable(**options)(function)
    return function


def _prepare(function: Callable[..., object], forceinline: bool) -> None:
    vars(function)["options"] = repr((_OPTIONS, forceinline))  # so that its fingerprint has them
    # numba tells closures of one name apart by a counter. Two that were compiled in different
    # processes could get the same count, and the linker would then run one in the other's place.
    if "<locals>" in function.__qualname__:
        function.__qualname__ += f"_{uuid.uuid4().hex}"


for _module in (terms, one_arm):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            subroutine(_function)
