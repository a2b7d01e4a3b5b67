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

PRECISION = SharedPrecision(ctx, "flint.ctx.prec")
MOST_BITS = 2**20
MOST_RETRIES = 8


def rational(value: float | Fraction | str) -> fmpq:
    return fmpq(*Fraction(value).as_integer_ratio())


def ball(value: float | Fraction | str) -> arb:
    """The exact value, enclosed at the current precision."""
    return arb(rational(value))


def refinements(
    compute: Callable[[], Result], bits: int, most: int = MOST_BITS
) -> Iterator[Result]:
    """The results of `compute` at doubling precision.

    If another thread changes the precision, a ball is still true but may be wide. More bits would
    not help, so that attempt is repeated.
    """
    retries = 0
    while bits <= most:
        result, disturbed = attempt(compute, bits)
        yield result
        if not disturbed:
            bits *= 2
        elif (retries := retries + 1) > MOST_RETRIES:
            raise PRECISION.refusal()


def attempt(compute: Callable[[], Result], bits: int) -> tuple[Result, bool]:
    """The result at this precision, and whether other code changed the precision meanwhile."""
    with PRECISION.at(bits):  # the outer turn keeps our other threads out of the count
        before = PRECISION.outside_changes
        with PRECISION.at(bits):
            result = compute()
        return result, PRECISION.outside_changes != before


def enclose(compute: Callable[[], arb], bits: int, most: int = MOST_BITS) -> arb:
    """A ball with `bits` correct bits."""
    for result in refinements(compute, bits + 32, most):
        if result.is_finite() and result.rel_accuracy_bits() >= bits:
            return result
    raise InputError(
        f"the result is past the limit of {most} bits of working precision, "
        "or another thread is changing flint.ctx.prec"
    )
