"""Eight floats at a time, for the matrix loops of the correlated and linear models.

Left to itself, the compiler spends half of a 50-element loop on overlap checks and remainders.
These lower to whatever vector instructions the processor has.
"""

import math
from typing import TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing import Signature
from numba.extending import models, register_model

from approxts.simulation.compiled.intrinsics import Values, lowered
from constructions.numerics.inputs import Array

Lanes: TypeAlias = Array
Index: TypeAlias = int | np.uint64

WIDTH = 8  # floats, which fill one cache line
FLOAT_BYTES = 8
_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)


class _LanesType(types.Type):
    """The type that numba gives to `Lanes`."""


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def padded(columns: int) -> int:
    """That many columns, rounded up to whole lanes."""
    return WIDTH * math.ceil(columns / WIDTH)


def aligned_copy(matrix: Array) -> Array:
    """A copy that starts on a cache line and shares none, so no load or thread straddles one."""
    buffer = np.empty(matrix.size + 3 * WIDTH)
    entries_to_next_line = -buffer.ctypes.data // buffer.itemsize % WIDTH
    start = entries_to_next_line + WIDTH
    copy = buffer[start : start + matrix.size].reshape(matrix.shape)
    copy[:] = matrix
    return copy


def _address(
    context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: Values
) -> ir.Value:
    """A pointer to the lanes at the first three arguments: a matrix, a row and a column."""
    matrix = context.make_array(signature.args[0])(context, builder, arguments[0])
    entry = cgutils.get_item_pointer(context, builder, signature.args[0], matrix, arguments[1:3])
    return builder.bitcast(entry, _VECTOR.as_pointer())


def _emit_load(
    context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: Values
) -> ir.Value:
    return builder.load(_address(context, builder, signature, arguments), align=FLOAT_BYTES)


@lowered(lambda matrix, row, column: _LANES(matrix, types.intp, types.intp), _emit_load)
def load(matrix: Array, row: Index, column: int) -> Lanes:
    """The WIDTH entries of a row that start at `column`."""
    return matrix[row, column : column + WIDTH].copy()


def _emit_store(
    context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: Values
) -> None:
    builder.store(arguments[3], _address(context, builder, signature, arguments), align=FLOAT_BYTES)


@lowered(
    lambda matrix, row, column, lanes: types.void(matrix, types.intp, types.intp, _LANES),
    _emit_store,
)
def store(matrix: Array, row: Index, column: int, lanes: Lanes) -> None:
    """Overwrite the WIDTH entries of a row that start at `column`."""
    matrix[row, column : column + WIDTH] = lanes


@lowered(lambda: _LANES, lambda *_: ir.Constant(_VECTOR, None))
def zeros() -> Lanes:
    """Lanes that all hold 0."""
    return np.zeros(WIDTH)


def _emit_add_multiple(
    context: BaseContext, builder: ir.IRBuilder, signature: Signature, arguments: Values
) -> ir.Value:
    total, factor, lanes = arguments
    factors = ir.Constant(_VECTOR, None)
    for lane in range(WIDTH):
        factors = builder.insert_element(factors, factor, ir.IntType(32)(lane))
    product = builder.fmul(factors, lanes, flags=["contract"])
    return builder.fadd(total, product, flags=["contract"])


@lowered(lambda total, factor, lanes: _LANES(_LANES, types.float64, _LANES), _emit_add_multiple)
def add_multiple(total: Lanes, factor: float, lanes: Lanes) -> Lanes:
    """`total` + `factor` × `lanes`, which the processor may round only once."""
    return total + factor * lanes
