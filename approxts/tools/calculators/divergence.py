"""D_α between two finite laws, to a chosen number of digits."""

from collections.abc import Collection
from decimal import Decimal

from flint import fmpq

from approxts.tools.calculators import numbers
from approxts.tools.calculators.numbers import BITS_PER_DIGIT, USUAL_DIGITS, ExactNumber
from constructions.errors import InputError, quoted
from constructions.numerics import ball_divergence, listings
from constructions.numerics.listings import Listing

MOST_DIGITS = 10_000
MOST_OUTCOMES = 10_000
# Of outcomes × (digits asked for + digits of the longest weight). More would take over a second.
MOST_WORK = 500_000


def divergence(
    alpha: ExactNumber,
    p: Listing[ExactNumber],
    q: Listing[ExactNumber],
    *,
    normalize: bool = False,
    digits: int = USUAL_DIGITS,
) -> Decimal:
    """Compute D_α(P, Q) between two finite laws (Section 2.3).

    Every number is read exactly, and may be a string such as "0.2" or "2/5". A float is read as
    it prints, so 0.1 is one tenth.

    Args:
        alpha: The order α, up to ±10⁶.
        p: The posterior's weights, at most 10000 of them.
        q: The approximation's weights. If both laws are mappings, they are matched by key, and a
            missing key has weight 0.
        normalize: Whether to divide each law's weights by their sum, so that counts will do.
        digits: The number of significant digits, up to 10000.

    Returns:
        The divergence, right to within one unit in the last place. It may be infinite.

    Raises:
        InputError: If a number cannot be read, a weight is negative, the lengths differ, a law
            does not sum to exactly 1 and `normalize` is off, or a limit is passed.

    Example:
        >>> import approxts
        >>> approxts.divergence(-1, ["0.2", "0.5", "0.3"], ["2/5", "2/5", "1/5"], digits=25)
        Decimal('0.1266666666666666666666667')
    """
    order = numbers.read_alpha(alpha)
    bits = numbers.bits_for(digits, MOST_DIGITS)
    p_values, q_values = _paired_values(p, q)
    p_law = _law("p", p_values, normalize, digits)
    q_law = _law("q", q_values, normalize, digits)
    ball = ball_divergence.divergence(order, p_law, q_law, bits)
    return numbers.decimal(ball, digits)


def _paired_values(p: object, q: object) -> tuple[Collection[ExactNumber], Collection[ExactNumber]]:
    """Both laws' weights as they were given, in the same order of outcomes."""
    p_listed, q_listed = listings.paired(p, q)
    p_values = _flat_list("p", p_listed)
    q_values = _flat_list("q", q_listed)
    if len(p_values) != len(q_values):
        raise InputError(
            f"p and q must list equally many weights, not {len(p_values)} and {len(q_values)}"
        )
    if len(p_values) > MOST_OUTCOMES:
        raise InputError(f"p and q are past the limit of {MOST_OUTCOMES} outcomes")
    return p_values, q_values


def _flat_list(name: str, values: object) -> Collection[ExactNumber]:
    if not isinstance(values, Collection) or getattr(values, "ndim", 1) != 1:
        raise InputError(f"{name} must be a list of numbers, not {quoted(values)}")
    return values


def _law(name: str, values: Collection[ExactNumber], normalize: bool, digits: int) -> list[fmpq]:
    """The exact probabilities."""
    weights = []
    total = fmpq(0)
    for value in values:
        weight = numbers.read(f"each weight of {name}", value)
        if weight < 0:
            raise InputError(f"{name} must not be negative, and has {numbers.brief(weight)}")
        weights.append(weight)
        total += weight
        # A sum of fractions can grow very long, so the limit is checked as it grows.
        longest = max(weight.height_bits(), total.height_bits()) / BITS_PER_DIGIT
        if len(values) * (digits + longest) > MOST_WORK:
            raise InputError(
                f"{name} is past the limit: outcomes × (digits + the length of the longest weight) "
                f"must be at most {MOST_WORK}"
            )
    if total == 0:
        raise InputError(f"{name} must have a positive weight, and sums to 0")
    if total != 1 and not normalize:
        raise InputError(
            f"{name} must sum to 1, and sums to {_distinct_from_one(total)}: --normalize "
            "(normalize=True) rescales it"
        )
    return [weight / total for weight in weights]


def _distinct_from_one(total: fmpq) -> str:
    """A sum that is not 1, written so that rounding cannot make it look like 1."""
    shown = numbers.brief(total)
    if shown != "1":
        return shown
    sign = "+" if total > 1 else "-"
    return f"1 {sign} {numbers.brief(abs(total - 1))}"
