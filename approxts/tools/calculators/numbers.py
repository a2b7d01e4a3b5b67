"""Reading numbers exactly, and writing Arb's balls as decimals."""

import math
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal, InvalidOperation
from fractions import Fraction
from typing import TypeAlias

from flint import arb, fmpq

from constructions.errors import InputError, quoted
from constructions.numerics.balls import enclose

ExactNumber: TypeAlias = str | int | float | Fraction | Decimal

USUAL_DIGITS = 20
MOST_PLACES = 10_000  # of an input, on either side of the decimal point
LARGEST_ALPHA = 10**6
BITS_PER_DIGIT = math.log2(10)
GUARD_BITS = 16
# A fraction may be as long as the longest that text can give: a ratio of two of the longest inputs.
MOST_FRACTION_BITS = math.ceil(4 * MOST_PLACES * BITS_PER_DIGIT)
# The precision of a number in a message.
BRIEF_DIGITS = 15
BRIEF_BITS = 64

# The caller's own context may round, or turn errors into NaN.
_EXACT = Context(MAX_PREC, Emin=MIN_EMIN, Emax=MAX_EMAX, clamp=0, traps=[InvalidOperation])


def read(name: str, value: ExactNumber) -> fmpq:
    """Read a decimal or a fraction. A float is read as it prints, so 0.1 is one tenth."""
    if isinstance(value, int | Fraction):
        return _read_fraction(name, value)
    return _read_text(name, str(value).replace("−", "-"))


def _read_fraction(name: str, value: int | Fraction) -> fmpq:
    # A Fraction may hold NumPy's integers.
    numerator = int(value.numerator)
    denominator = int(value.denominator)
    if max(numerator.bit_length(), denominator.bit_length()) > MOST_FRACTION_BITS:
        raise InputError(f"{name} is past the limit of {MOST_PLACES} decimal places")
    return fmpq(numerator, denominator)


def _read_text(name: str, typed: str) -> fmpq:
    above, slash, below = typed.partition("/")
    numerator = _finite_decimal(above)
    denominator = _finite_decimal(below) if slash else Decimal(1)
    if numerator is None or denominator is None or denominator == 0:
        message = f"{name} must be a finite decimal or fraction, not {quoted(typed)}"
        if "," in typed:
            message += ": write decimals with a point, and no thousands separators"
        raise InputError(message)
    if max(_places(numerator), _places(denominator)) > MOST_PLACES:
        raise InputError(
            f"{name} is past the limit of {MOST_PLACES} decimal places: {quoted(typed)}"
        )
    return fmpq(*numerator.as_integer_ratio()) / fmpq(*denominator.as_integer_ratio())


def _finite_decimal(typed: str) -> Decimal | None:
    try:
        value = Decimal(typed, _EXACT)
    except InvalidOperation:
        return None
    return value if value.is_finite() else None


def _places(value: Decimal) -> int:
    """How far its digits reach from the decimal point, on the longer side."""
    before = value.adjusted()
    after = -int(value.as_tuple().exponent)
    return max(before, after)


def read_alpha(value: ExactNumber) -> fmpq:
    """Read the order of a divergence."""
    alpha = read("alpha", value)
    if abs(alpha) > LARGEST_ALPHA:
        raise InputError(f"alpha is past the limit of ±{LARGEST_ALPHA}")
    return alpha


def bits_for(digits: int, most: int) -> int:
    """Enough bits that a ball's rounded midpoint is right to within one unit in the last place."""
    if not isinstance(digits, int) or not 1 <= digits <= most:
        raise InputError(
            f"digits must be an integer from 1 to the limit of {most}, not {quoted(digits)}"
        )
    return math.ceil(digits * BITS_PER_DIGIT) + GUARD_BITS


def decimal(value: arb, digits: int) -> Decimal:
    """A ball's midpoint, rounded to `digits` significant digits."""
    if value == arb("inf"):
        return Decimal("Infinity")
    try:
        return Decimal(value.mid().str(digits, radius=False), _EXACT)
    except InvalidOperation:
        raise InputError("the result is past the limit of 10^±(10^18): lower epsilon") from None


def text(value: Decimal) -> str:
    """A result as the commands print it."""
    return "inf" if value.is_infinite() else str(value).lower()


def brief(value: fmpq) -> str:
    """A number short enough for a message."""
    if value.q == 1 and abs(value) <= 10**BRIEF_DIGITS:
        return str(value)
    ball = enclose(lambda: arb(value), BRIEF_BITS)
    rounded = decimal(ball, BRIEF_DIGITS).normalize(_EXACT)
    return f"{rounded:g}"
