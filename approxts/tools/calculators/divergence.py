"""D_α between two finite laws, to a chosen number of digits."""

import math
from collections.abc import Collection
from decimal import Decimal

from flint import fmpq

from approxts.tools.calculators import numbers
from approxts.tools.calculators.numbers import USUAL_DIGITS, Exact
from constructions.errors import InputError, quoted
from constructions.numerics import ball_divergence, listings
from constructions.numerics.listings import Listing

MOST_DIGITS = 10_000
MOST_OUTCOMES = 10_000
# Outcomes × (digits asked for + digits of the longest weight). Past it, a second is not enough.
MOST_WORK = 500_000


def divergence(
    alpha: Exact,
    p: Listing[Exact],
    q: Listing[Exact],
    *,
    normalize: bool = False,
    digits: int = USUAL_DIGITS,
) -> Decimal:
    """D_α(P, Q), right to within one unit in the last place. P is the posterior.

    Two mappings are matched by key, and a missing key has weight 0.

    >>> divergence(-1, ["0.2", "0.5", "0.3"], ["2/5", "2/5", "1/5"], digits=25)
    Decimal('0.1266666666666666666666667')
    """
    order, bits = numbers.read_alpha(alpha), numbers.bits_for(digits, MOST_DIGITS)
    first, second = map(_weights, "pq", listings.paired(p, q))
    if len(first) != len(second):
        raise InputError(
            f"p and q must list equally many weights, not {len(first)} and {len(second)}"
        )
    if len(first) > MOST_OUTCOMES:
        raise InputError(f"p and q are past the limit of {MOST_OUTCOMES} outcomes")
    laws = _law("p", first, normalize, digits), _law("q", second, normalize, digits)
    return numbers.decimal(ball_divergence.divergence(order, *laws, bits), digits)


def _weights(name: str, values: object) -> Collection[Exact]:
    if not isinstance(values, Collection) or getattr(values, "ndim", 1) != 1:
        raise InputError(f"{name} must be a list of numbers, not {quoted(values)}")
    return values


def _law(name: str, values: Collection[Exact], normalize: bool, digits: int) -> list[fmpq]:
    weights, total = [], numbers.read(name, 0)
    for value in values:
        weights.append(weight := numbers.read(f"each weight of {name}", value))
        total += weight
        if weight < 0:
            raise InputError(f"{name} must not be negative, and has {numbers.brief(weight)}")
        longest = max(weight.height_bits(), total.height_bits()) * math.log10(2)
        if len(values) * (digits + longest) > MOST_WORK:
            raise InputError(
                f"{name} is past the limit: outcomes × (digits + the length of the longest weight) "
                f"must be at most {MOST_WORK}"
            )
    if total == 0:
        raise InputError(f"{name} must have a positive weight, and sums to 0")
    if total != 1 and not normalize:
        shown = numbers.brief(total)
        if shown == "1":
            shown = f"1 {'+' if total > 1 else '-'} {numbers.brief(abs(total - 1))}"
        raise InputError(
            f"{name} must sum to 1, and sums to {shown}: --normalize (normalize=True) rescales it"
        )
    return [weight / total for weight in weights]
