"""Ball arithmetic: exact inputs in, rigorous enclosures out."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from types import SimpleNamespace
from typing import TypeVar

from flint import arb, ctx, fmpq

from constructions.errors import InputError
from constructions.numerics.precision import SharedPrecision

Result = TypeVar("Result")

# The `ops` under which `formulas` computes with balls.
ARB = SimpleNamespace(log=lambda x: arb(x).log(), exp=lambda x: arb(x).exp())

PRECISION = SharedPrecision(ctx)
MOST_BITS = 2**20
GUARD_BITS = 32


def rational(value: float | Fraction | str) -> fmpq:
    """The exact value, as one of FLINT's fractions."""
    return fmpq(*Fraction(value).as_integer_ratio())


def ball(value: float | Fraction | str) -> arb:
    """The exact value, enclosed at the current precision."""
    return arb(rational(value))


def refinements(
    compute: Callable[[], Result], bits: int, most: int = MOST_BITS
) -> Iterator[Result]:
    """The results of `compute` at a precision that doubles from `bits` up to `most`."""
    while bits <= most:
        with PRECISION.at(bits):
            result = compute()
        yield result  # outside the `with`, so that the caller does not hold the lock
        bits *= 2


def enclose(compute: Callable[[], arb], bits: int, most: int = MOST_BITS) -> arb:
    """A ball with `bits` correct bits, from at most `most` bits of working precision."""
    for result in refinements(compute, bits + GUARD_BITS, most):
        if result.is_finite() and result.rel_accuracy_bits() >= bits:
            return result
    raise InputError(f"the result is past the limit of {most} bits of working precision")
