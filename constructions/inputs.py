"""Rules for arguments given as floats and arrays."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from constructions.errors import InputError

Array: TypeAlias = NDArray[np.float64]

# Admits weights typed to ten decimals, such as three of 0.3333333333.
SUM_TOLERANCE = 1e-9


def number(name: str, value: Any) -> float:
    try:
        result = float(value)
    except (TypeError, ValueError, OverflowError):
        result = math.nan
    if not math.isfinite(result):
        raise InputError(f"{name} must be a finite number, not {value!r}")
    return result


def positive(name: str, value: Any) -> float:
    result = number(name, value)
    if result <= 0:
        raise InputError(f"{name} must be positive, not {value!r}")
    return result


def probability(name: str, value: Any) -> float:
    result = number(name, value)
    if not 0 <= result <= 1:
        raise InputError(f"{name} must lie in [0, 1], not {value!r}")
    return result


def arm_index(name: str, value: Any, arms: int) -> int:
    if not isinstance(value, int | np.integer) or not 0 <= value < arms:
        raise InputError(f"{name} must be an integer from 0 to {arms - 1}, not {value!r}")
    return int(value)


def array(name: str, value: ArrayLike, dimensions: int) -> Array:
    """A finite, non-empty copy that its owner alone can change."""
    shape = "a list of numbers" if dimensions == 1 else "a list of equally long rows of numbers"
    try:
        result = np.array(value, dtype=float)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be {shape}") from None
    if result.ndim != dimensions or result.size == 0:
        raise InputError(f"{name} must be {shape}")
    if not np.isfinite(result).all():
        raise InputError(f"{name} must be finite, with no NaN")
    return result


def law(name: str, value: ArrayLike) -> Array:
    weights = array(name, value, 1)
    if (weights < 0).any():
        raise InputError(f"{name} must not be negative")
    total = math.fsum(weights)
    if abs(total - 1) > SUM_TOLERANCE:
        raise InputError(f"{name} must sum to 1, not {total:.12g}")
    return weights


def points(value: ArrayLike, arms: int) -> Array:
    result = np.asarray(value, dtype=float)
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
    if (np.abs(matrix - matrix.T) > SUM_TOLERANCE * np.outer(spread, spread)).any():
        raise InputError(f"{name} must be symmetric")
    try:
        root = np.linalg.cholesky(matrix).astype(float)
    except np.linalg.LinAlgError:
        raise InputError(f"{name} must be positive definite") from None
    # A singular matrix can leave a pivot that is positive by rounding alone.
    if (np.diag(root) ** 2 <= 2 * np.finfo(float).eps * np.diag(matrix)).any():
        raise InputError(f"{name} must be positive definite, and it is singular to rounding")
    return root
