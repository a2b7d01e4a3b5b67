"""Rules for arguments given as floats and arrays."""

import math
from typing import SupportsFloat, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from constructions.errors import InputError, NotPositiveDefinite, quoted
from constructions.numerics import listings

Array: TypeAlias = NDArray[np.float64]

# Admits weights typed to ten decimals, such as three of 0.3333333333.
SUM_TOLERANCE = 1e-9


def number(name: str, value: SupportsFloat) -> float:
    try:
        result = math.nan if isinstance(value, np.complexfloating) else float(value)
    except (TypeError, ValueError, OverflowError):
        result = math.nan
    if not math.isfinite(result):
        raise InputError(f"{name} must be a finite number, not {quoted(value)}")
    return result


def positive(name: str, value: SupportsFloat) -> float:
    result = number(name, value)
    if result <= 0:
        raise InputError(f"{name} must be positive, not {quoted(value)}")
    return result


def probability(name: str, value: SupportsFloat) -> float:
    result = number(name, value)
    if not 0 <= result <= 1:
        raise InputError(f"{name} must lie in [0, 1], not {quoted(value)}")
    return result


def arm_index(name: str, value: object, arms: int) -> int:
    if not isinstance(value, int | np.integer) or not 0 <= value < arms:
        raise InputError(f"{name} must be an integer from 0 to {arms - 1}, not {quoted(value)}")
    return int(value)


def count(name: str, value: object) -> int:
    if not isinstance(value, int | np.integer) or value < 0:
        raise InputError(f"{name} must be a non-negative integer, not {quoted(value)}")
    return int(value)


def _floats(name: str, value: object, shape: str) -> Array:
    value = listings.in_order(name, value)
    if isinstance(value, list | tuple) and value and not isinstance(value[0], float | int):
        value = [row if isinstance(row, str) else listings.in_order(name, row) for row in value]
    try:
        if np.ma.is_masked(value) or np.asarray(value).dtype.kind == "c":
            raise ValueError
        return np.array(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must be {shape}, all real and none missing") from None


def _tolerance(value: object, numbers: Array) -> float:
    """How far rounding can move a sum of these, which may have been held in fewer than 64 bits."""
    for kind in (np.float16, np.float32):
        with np.errstate(over="ignore"):
            fits = (numbers.astype(kind) == numbers).all()
        if fits and (kind is np.float32 or getattr(value, "dtype", None) == kind):
            return float(np.finfo(kind).eps) * (1 + math.log2(len(numbers)))
    return SUM_TOLERANCE


def array(name: str, value: object, dimensions: int) -> Array:
    """A finite, non-empty copy that its owner alone can change."""
    shape = "a list of numbers" if dimensions == 1 else "a list of equally long rows of numbers"
    result = _floats(name, value, shape)
    if result.ndim != dimensions or result.size == 0:
        raise InputError(f"{name} must be {shape}")
    if not np.isfinite(result).all():
        raise InputError(f"{name} must be finite, with no NaN")
    return result


def law(name: str, value: object) -> Array:
    weights = array(name, value, 1)
    if (weights < 0).any():
        raise InputError(f"{name} must not be negative")
    with np.errstate(over="ignore"):
        total = float(weights.sum())
    if abs(total - 1) <= SUM_TOLERANCE:
        return weights
    if abs(total - 1) > _tolerance(value, weights):
        raise InputError(f"{name} must sum to 1, not {total:.12g}")
    return weights / total


def points(value: ArrayLike, arms: int) -> Array:
    result = _floats("points", value, "an array of numbers")
    if result.shape[-1:] != (arms,) or np.isnan(result).any():
        raise InputError(f"points must have {arms} coordinates each, with no NaN")
    return result


def covariance_root(name: str, value: ArrayLike, size: int) -> Array:
    """The Cholesky factor of a symmetric positive definite matrix."""
    matrix = array(name, value, 2)
    if matrix.shape != (size, size):
        rows, columns = matrix.shape
        raise InputError(f"{name} must be {size} by {size}, not {rows} by {columns}")
    spread = np.sqrt(np.abs(np.diag(matrix)))
    if (np.abs(matrix - matrix.T) > _tolerance(value, matrix) * np.outer(spread, spread)).any():
        raise InputError(f"{name} must be symmetric")
    try:
        root = np.linalg.cholesky(matrix).astype(float)
    except np.linalg.LinAlgError:
        raise NotPositiveDefinite(f"{name} must be positive definite") from None
    # A singular matrix can leave a pivot that is positive by rounding alone.
    if (np.diag(root) ** 2 <= 2 * np.finfo(float).eps * np.diag(matrix)).any():
        raise NotPositiveDefinite(
            f"{name} must be positive definite, and it is singular to rounding"
        )
    return root
