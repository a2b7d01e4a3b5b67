"""Eight floats at a time, for the correlated model's matrix loops.

Left to itself, the compiler spends half of a 50-element loop on overlap checks and remainders.
These lower to whatever vector instructions the processor has.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from approxts.simulation.compiler import intrinsic
from constructions.inputs import Array

WIDTH = 8
_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)


class _LanesType(types.Type):
    pass


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def aligned_copy(matrix: Array) -> Array:
    """A copy that starts on a cache line and shares none, so no load or thread straddles one."""
    buffer = np.empty(matrix.size + 3 * WIDTH)
    start = WIDTH + -buffer.ctypes.data // buffer.itemsize % WIDTH
    copy = buffer[start : start + matrix.size].reshape(matrix.shape)
    copy[:] = matrix
    return copy


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    matrix = context.make_array(signature.args[0])(context, builder, arguments[0])
    entry = cgutils.get_item_pointer(context, builder, signature.args[0], matrix, arguments[1:3])
    return builder.bitcast(entry, _VECTOR.as_pointer())


@intrinsic
def load(typing: Any, matrix: Any, row: Any, column: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=8)

    return _LANES(matrix, types.intp, types.intp), emit


@intrinsic
def store(typing: Any, matrix: Any, row: Any, column: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[3], _address(context, builder, signature, arguments), align=8)

    return types.void(matrix, types.intp, types.intp, _LANES), emit


@intrinsic
def zeros(typing: Any) -> Any:
    return _LANES(), lambda *_: ir.Constant(_VECTOR, None)


@intrinsic
def add_multiple(typing: Any, total: Any, factor: Any, lanes: Any) -> Any:
    """total + factor · lanes"""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        factors = ir.Constant(_VECTOR, None)
        for lane in range(WIDTH):
            factors = builder.insert_element(factors, arguments[1], ir.IntType(32)(lane))
        product = builder.fmul(factors, arguments[2], flags=["contract"])
        return builder.fadd(arguments[0], product, flags=["contract"])

    return _LANES(_LANES, types.float64, _LANES), emit
