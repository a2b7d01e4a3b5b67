"""What a budget ε allows, in balls: r*, z* and q_max at exact rational inputs."""

from collections.abc import Callable

from flint import arb, fmpq

from constructions import formulas
from constructions.errors import InputError
from constructions.numerics.ball_divergence import term
from constructions.numerics.balls import ARB, MOST_RETRIES, PRECISION, attempt, enclose, refinements


def constrains_nothing(alpha: fmpq, epsilon: fmpq) -> bool:
    """Whether ε reaches 1/(α(1−α)), the most that D_α can be for 0 < α < 1."""
    return bool(epsilon * alpha * (1 - alpha) >= 1)


def theorem_1_r(alpha: fmpq, epsilon: fmpq, bits: int) -> arb:
    if constrains_nothing(alpha, epsilon):
        return arb("inf")
    return enclose(lambda: formulas.theorem_1_r(ARB, arb(alpha), arb(epsilon)), bits)


def theorem_2_min_z(alpha: fmpq, epsilon: fmpq, bits: int) -> arb:
    if constrains_nothing(alpha, epsilon):
        return arb(0)
    return enclose(lambda: formulas.theorem_2_z(ARB, arb(alpha), arb(epsilon)), bits)


def limit_wrong_probability(alpha: fmpq, epsilon: fmpq, bits: int) -> arb:
    if alpha <= 0:
        return arb(0)
    if constrains_nothing(alpha, epsilon):
        return arb(1)
    return enclose(lambda: 1 - 1 / formulas.theorem_1_r(ARB, arb(alpha), arb(epsilon)), bits)


def max_wrong_probability(alpha: fmpq, epsilon: fmpq, mass: fmpq, bits: int) -> arb:
    """q_max, as a ball whose two ends are certified to lie on either side of the budget."""
    if mass == 0:
        return limit_wrong_probability(alpha, epsilon, bits)
    if mass == 1 or constrains_nothing(alpha, epsilon):
        return arb(1)

    def overspend(q: fmpq) -> arb:
        return term(alpha, mass, q) + term(alpha, 1 - mass, 1 - q) - epsilon

    def side(q: fmpq) -> int:
        """+1 if q is over the budget, −1 if within it, 0 if too near the root to tell."""
        if not mass < q < 1:
            return 1 if q >= 1 else -1
        for value in refinements(lambda: overspend(q), 64, 16 * bits + 2 * mass.height_bits()):
            if value > 0 or value < 0:
                return 1 if value > 0 else -1
        return 0

    for _ in range(MOST_RETRIES):
        root, disturbed = attempt(lambda: _root(overspend, side, mass, bits), bits + 64)
        if root is not None:
            return root
        if not disturbed:
            raise InputError(
                "the search for q_max did not converge: lower digits, "
                "and let no other thread change flint.ctx.prec"
            )
    raise PRECISION.refusal()


def _root(
    overspend: Callable[[fmpq], arb],
    side: Callable[[fmpq], int],
    mass: fmpq,
    bits: int,
) -> arb | None:
    """Bisect the log-odds of q's place in (δ, 1), then polish by the secant method.

    Only `settled` is trusted, so a change of precision can spoil the search but not the result.
    """
    slack = fmpq(1, 2) ** (bits + 2)

    def place(log_odds: arb) -> fmpq:
        return mass + (1 - mass) * _midpoint(1 / (1 + (-log_odds).exp()))

    def settled(q: fmpq) -> bool:
        return side(q * (1 - slack)) < 0 < side(q * (1 + slack))

    def near(q: fmpq) -> arb:
        return enclose(lambda: arb(q * (1 - slack)).union(arb(q * (1 + slack))), bits - 2)

    for end in (fmpq(1), mass):
        if settled(end):
            return near(end)
    low, high = -bits - mass.height_bits() - 8.0, bits + 8.0
    lowest, highest = 2 * low, 2 * high
    while high - low > 2.0**-32:
        middle = (low + high) / 2
        low, high = (low, middle) if side(place(arb(middle))) > 0 else (middle, high)

    def residual(log_odds: arb) -> arb:
        q = place(log_odds)
        with PRECISION.at(3 * bits + mass.height_bits() + 128):
            return overspend(q).mid()

    last, now, at_last = arb(low), arb(high), residual(arb(low))
    for _ in range(4 * bits.bit_length()):
        at_now = residual(now)
        step = ((now - last) * at_now / (at_now - at_last)).mid() if at_now != at_last else arb(0)
        last, now, at_last = now, (now - step).mid(), at_now
        if not lowest < now < highest:
            return None
        if abs(step) < slack and settled(q := place(now)):
            return near(q)
    return None


def _midpoint(value: arb) -> fmpq:
    if not value.mid().is_finite():  # at a few bits, a divisor's ball can hold 0
        return fmpq(0)
    mantissa, exponent = value.mid().man_exp()
    return mantissa * fmpq(2) ** int(exponent)
