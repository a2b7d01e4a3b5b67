"""What an inference error of ε, in D_α, can cost."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from decimal import Decimal

from flint import arb, fmpq

from approxts.tools.calculators import numbers
from approxts.tools.calculators.numbers import USUAL_DIGITS, Exact, text
from constructions.errors import InputError
from constructions.numerics import ball_bounds
from constructions.numerics.balls import enclose

MOST_DIGITS = 1000
LARGEST_EPSILON = 10**100


@dataclass(frozen=True)
class Bound:
    """The result of `bound`: which theorems apply to a budget, and the worst that it allows.

    A value is None where it does not apply, or its input was not given.
    """

    theorems: tuple[int, ...]
    constrains_nothing: bool
    forced_exploration_helps: bool
    theorem1_r: Decimal | None
    theorem2_min_z: Decimal | None
    limit_wrong_probability: Decimal
    limit_regret_per_step: Decimal | None
    max_wrong_probability: Decimal | None
    max_regret_per_step: Decimal | None

    def to_json(self) -> dict[str, object]:
        items = asdict(self).items()
        return {key: text(value) if isinstance(value, Decimal) else value for key, value in items}

    def explain(self) -> Iterator[str]:
        """The result in plain words, a paragraph at a time."""
        if self.constrains_nothing:
            yield (
                "This ε constrains nothing: for 0 < α < 1, D_α never exceeds 1/(α(1−α)), so any "
                "sampler is within the budget."
            )
        if self.theorem1_r is not None:
            yield (
                "Theorem 1 applies. However sure the posterior is, a sampler within the budget can "
                f"divide the best arm's probability by up to r* = {text(self.theorem1_r)}."
            )
        if self.theorem2_min_z is not None:
            yield (
                "Theorem 2 applies. While the posterior's mass on the wrong arms is above "
                f"z* = {text(self.theorem2_min_z)}, a sampler within the budget can avoid the best "
                "arm altogether. With some priors that lasts for ever, and every pull is wrong."
            )
        yield (
            "In the long run, once the posterior has found the best arm, the worst probability "
            f"of a wrong arm is {text(self.limit_wrong_probability)}"
            f"{_cost(self.limit_regret_per_step)}."
        )
        if self.max_wrong_probability is not None:
            yield (
                "Now, at the given mass on the wrong arms, the worst probability of a wrong arm is "
                f"{text(self.max_wrong_probability)}{_cost(self.max_regret_per_step)}."
            )
        yield (
            "Theorem 3 applies, so forced exploration can help. Pull a uniform arm with "
            "probability p_t, where p_t → 0 and Σ p_t = ∞, such as 1/√t: under the theorem's "
            "assumptions, the regret is then sub-linear. `approxts schedule` finds how much to "
            "force for a given bandit and horizon."
            if self.forced_exploration_helps
            else "Theorem 3 does not apply, and forced exploration cannot help the worst case: its "
            "regret stays linear. A budget at some α ≤ 0 is needed for that."
        )


def _cost(regret: Decimal | None) -> str:
    return "" if regret is None else f", a regret of {text(regret)} a step"


def bound(
    alpha: Exact,
    epsilon: Exact,
    *,
    wrong_mass: Exact | None = None,
    gap: Exact | None = None,
    digits: int = USUAL_DIGITS,
) -> Bound:
    """The worst that a sampler with D_α < ε can do.

    `wrong_mass` is the posterior's mass on the wrong arms, and `gap` the cost of a wrong pull.

    >>> bound(2, 0.1, gap=0.3, digits=4).limit_regret_per_step
    Decimal('0.05000')
    """
    order, budget = numbers.read_alpha(alpha), numbers.read("epsilon", epsilon)
    mass = None if wrong_mass is None else numbers.read("wrong-mass", wrong_mass)
    cost = None if gap is None else numbers.read("gap", gap)
    if not 0 < budget <= LARGEST_EPSILON:
        raise InputError(
            f"epsilon must be positive, and at most 1e100, not {numbers.brief(budget)}"
        )
    if mass is not None and not 0 <= mass <= 1:
        raise InputError(f"wrong-mass must lie in [0, 1], not {numbers.brief(mass)}")
    if cost is not None and cost < 0:
        raise InputError(f"gap must not be negative, not {numbers.brief(cost)}")
    bits = numbers.bits_for(digits, MOST_DIGITS)

    def shown(value: arb | None, factor: fmpq | int | None = 1) -> Decimal | None:
        if value is None or factor is None:
            return None
        if factor == 1:
            return numbers.decimal(value, digits)
        return numbers.decimal(enclose(lambda: value * factor, bits - 6), digits)

    limit = ball_bounds.limit_wrong_probability(order, budget, bits)
    now = None if mass is None else ball_bounds.max_wrong_probability(order, budget, mass, bits)
    applies = {1: order > 0, 2: order < 1, 3: order <= 0}
    return Bound(
        theorems=tuple(number for number in applies if applies[number]),
        constrains_nothing=ball_bounds.constrains_nothing(order, budget),
        forced_exploration_helps=applies[3],
        theorem1_r=shown(ball_bounds.theorem_1_r(order, budget, bits)) if applies[1] else None,
        theorem2_min_z=shown(ball_bounds.theorem_2_min_z(order, budget, bits))
        if applies[2]
        else None,
        limit_wrong_probability=numbers.decimal(limit, digits),
        limit_regret_per_step=shown(limit, cost),
        max_wrong_probability=shown(now),
        max_regret_per_step=shown(now, cost),
    )
