"""Functions that compiled code replaces with hand-written LLVM.

The Python body of each says what it means, and is what runs when the compiler is off.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core.base import BaseContext
from numba.core.typing import Signature
from numpy.typing import NDArray

Entry = TypeVar("Entry", bound=np.generic)
Function = TypeVar("Function", bound=Callable[..., object])
Values: TypeAlias = Sequence[ir.Value]
Emitter: TypeAlias = Callable[[BaseContext, ir.IRBuilder, Signature, Values], ir.Value | None]

ENTRY_BYTES = 8


def lowered(typer: Callable[..., object], emit: Emitter) -> Callable[[Function], Function]:
    """When compiled, `typer` gives the function's result type or signature, and `emit` its code."""

    def register(function: Function) -> Function:
        extending.type_callable(function)(lambda context: typer)
        extending.lower_builtin(function, types.VarArg(types.Any))(emit)
        vars(function)["lowering"] = (typer, emit)  # so that its fingerprint has them
        return function

    return register


def _emit_unlikely(
    context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: Values
) -> ir.Value:
    bit = ir.IntType(1)
    expect = builder.module.declare_intrinsic(
        "llvm.expect", [bit], ir.FunctionType(bit, [bit, bit])
    )
    return builder.call(expect, [arguments[0], bit(0)])


@lowered(lambda condition: types.boolean(types.boolean), _emit_unlikely)
def unlikely(condition: bool) -> bool:
    """The condition itself, with a hint to keep its branch's costs out of the hot path."""
    return condition


def _type_stack_matrix(like: types.Array, rows: types.Type, columns: types.Type) -> object:
    constant = isinstance(rows, types.IntegerLiteral) and isinstance(columns, types.IntegerLiteral)
    return types.Array(like.dtype, 2, "C") if constant else None


def _emit_stack_matrix(
    context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: Values
) -> ir.Value:
    kind = signature.return_type
    rows = signature.args[1].literal_value
    columns = signature.args[2].literal_value
    entry = context.get_value_type(kind.dtype)
    whole = context.get_value_type(types.intp)
    with builder.goto_entry_block():  # numba's own helper would write zeros at every call
        storage = builder.alloca(ir.ArrayType(entry, rows * columns))
    matrix = context.make_array(kind)(context, builder)
    context.populate_array(
        matrix,
        data=builder.bitcast(storage, entry.as_pointer()),
        shape=[whole(rows), whole(columns)],
        strides=[whole(ENTRY_BYTES * columns), whole(ENTRY_BYTES)],
        itemsize=ENTRY_BYTES,
        meminfo=None,
    )
    return matrix._getvalue()  # numba has no public name for the value of a structure


@lowered(_type_stack_matrix, _emit_stack_matrix)
def stack_matrix(like: NDArray[Entry], rows: int, columns: int) -> NDArray[Entry]:
    """A local matrix of constant shape, with the 8-byte entries of `like`.

    Indexed by constants alone, it lives in registers.
    """
    return np.empty((rows, columns), like.dtype)
