"""Reading numbers exactly, and writing balls as decimals."""

import math
import operator
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal, InvalidOperation
from fractions import Fraction
from typing import TypeAlias

from flint import arb, fmpq

from constructions.errors import InputError, quoted
from constructions.numerics.balls import enclose

Exact: TypeAlias = str | int | float | Fraction | Decimal

USUAL_DIGITS = 20
MOST_PLACES = 10_000  # of an input, on either side of the decimal point
LARGEST_ALPHA = 10**6
LONGEST_FRACTION = math.ceil(
    4 * MOST_PLACES * math.log2(10)
)  # in bits; the longest that text gives

# The caller's own context may round, or turn errors into NaN.
_EXACT = Context(MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX, clamp=0, traps=[InvalidOperation])


def read(name: str, value: Exact) -> fmpq:
    """A decimal or a fraction. A float is read as it prints, so 0.1 is one tenth."""
    if isinstance(value, int | Fraction):
        value = Fraction(int(value.numerator), int(value.denominator))  # it may hold NumPy's
        if max(value.numerator.bit_length(), value.denominator.bit_length()) > LONGEST_FRACTION:
            raise InputError(f"{name} is past the limit of {MOST_PLACES} decimal places")
        return fmpq(value.numerator, value.denominator)
    text = str(value).replace("−", "-")
    shown = quoted(text)
    try:
        parts = [Decimal(part, _EXACT) for part in text.split("/", 1)]
    except InvalidOperation:
        parts = [Decimal("NaN")]
    if not all(part.is_finite() for part in parts) or parts[1:] == [0]:
        hint = ": write decimals with a point, and no thousands separators" * ("," in text)
        raise InputError(f"{name} must be a finite decimal or fraction, not {shown}{hint}")
    if any(max(part.adjusted(), -int(part.as_tuple().exponent)) > MOST_PLACES for part in parts):
        raise InputError(f"{name} is past the limit of {MOST_PLACES} decimal places: {shown}")
    ratios = [fmpq(*part.as_integer_ratio()) for part in parts]
    return operator.truediv(*ratios) if ratios[1:] else ratios[0]


def read_alpha(value: Exact) -> fmpq:
    alpha = read("alpha", value)
    if abs(alpha) > LARGEST_ALPHA:
        raise InputError(f"alpha is past the limit of ±{LARGEST_ALPHA}")
    return alpha


def bits_for(digits: int, most: int) -> int:
    """Enough that rounding the ball's midpoint is right to within one unit in the last place."""
    if not isinstance(digits, int) or not 1 <= digits <= most:
        raise InputError(
            f"digits must be an integer from 1 to the limit of {most}, not {quoted(digits)}"
        )
    return math.ceil(digits * math.log2(10)) + 16


def decimal(value: arb, digits: int) -> Decimal:
    if value == arb("inf"):
        return Decimal("Infinity")
    try:
        return Decimal(value.mid().str(digits, radius=False), _EXACT)
    except InvalidOperation:
        raise InputError("the result is past the limit of 10^±(10^18): lower epsilon") from None


def text(value: Decimal) -> str:
    return "inf" if value.is_infinite() else str(value).lower()


def brief(value: fmpq) -> str:
    if value.q == 1 and abs(value) <= 10**15:
        return str(value)
    return f"{decimal(enclose(lambda: arb(value), 64), 15).normalize(_EXACT):g}"
