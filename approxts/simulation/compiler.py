"""How kernels are compiled.

Nothing is cached on disk: numba's cache misses edits to a kernel that the loop calls, and it
fails in a read-only install.
"""

import inspect
from typing import Any

from llvmlite import ir
from numba import extending, njit, types
from numba.core import cgutils

from constructions import terms
from constructions.posteriors import masses

# Kernels never allocate, so reference counting, which would double a step's cost, is off.
_OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "fastmath": {"contract"},
    "no_cfunc_wrapper": True,
}

kernel = extending.register_jitable(**_OPTIONS, forceinline=True)
subroutine = extending.register_jitable(**_OPTIONS)
intrinsic: Any = extending.intrinsic  # its type hints keep the argument that numba supplies
entry_point = njit(**_OPTIONS, nogil=True)

for _module in (terms, masses):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            subroutine(_function)


@intrinsic
def unlikely(typing: Any, condition: Any) -> Any:
    """The condition itself, with a hint to keep its branch's costs out of the hot path."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        bit = ir.IntType(1)
        expect = builder.module.declare_intrinsic(
            "llvm.expect", [bit], ir.FunctionType(bit, [bit] * 2)
        )
        return builder.call(expect, [arguments[0], bit(0)])

    return types.boolean(types.boolean), emit


@intrinsic(prefer_literal=True)
def stack_matrix(typing: Any, like: Any, rows: Any, columns: Any) -> Any:
    """A local matrix of constant shape, with the 8-byte entries of `like`.

    Indexed by constants alone, it lives in registers.
    """
    kind, shape = like.dtype[:, ::1], (rows.literal_value, columns.literal_value)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        entry = context.get_value_type(like.dtype)
        whole = context.get_value_type(types.intp)
        storage = cgutils.alloca_once(builder, ir.ArrayType(entry, shape[0] * shape[1]))
        matrix = context.make_array(kind)(context, builder)
        context.populate_array(
            matrix,
            data=builder.bitcast(storage, entry.as_pointer()),
            shape=[whole(size) for size in shape],
            strides=[whole(8 * shape[1]), whole(8)],
            itemsize=8,
            meminfo=None,
        )
        return matrix._getvalue()

    return kind(like, rows, columns), emit
