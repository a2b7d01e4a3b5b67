"""The divergence and the bounds at exact rational inputs, enclosed to any number of bits."""

from collections.abc import Callable, Sequence

from flint import arb, ctx, fmpq

from constructions import formulas
from constructions.balls import ARB, Ball, Rational, enclose, refinements

HALF = fmpq(1, 2)


def divergence(alpha: Rational, p: Sequence[Rational], q: Sequence[Rational], bits: int) -> Ball:
    """D_α(P, Q) between finite laws, zeros allowed."""
    pairs = list(zip(p, q, strict=True))
    if any((alpha <= 0 and x == 0 < y) or (alpha >= 1 and y == 0 < x) for x, y in pairs):
        return arb("inf")
    return enclose(lambda: sum((_term(alpha, x, y) for x, y in pairs), arb(0)), bits)


def _term(alpha: Rational, p: Rational, q: Rational) -> Ball:
    """p · g_α(q/p) where it is finite, arranged so that α beside 0 or 1 costs no precision."""
    if alpha < HALF:
        alpha, p, q = 1 - alpha, q, p
    if p == q:
        return arb(0)
    if p == 0 or q == 0:
        return arb(q / alpha if p == 0 else p / (1 - alpha))
    excess = arb(q - p)
    log_ratio = (excess / p).log1p() if 2 * q > p else (arb(q) / p).log()
    power = log_ratio if alpha == 1 else (log_ratio * (1 - alpha)).expm1() / (1 - alpha)
    return (excess - p * power) / alpha


def constrains_nothing(alpha: Rational, epsilon: Rational) -> bool:
    """Whether ε reaches 1/(α(1−α)), the most that D_α can be for 0 < α < 1."""
    return bool(epsilon * alpha * (1 - alpha) >= 1)


def theorem_1_r(alpha: Rational, epsilon: Rational, bits: int) -> Ball:
    if constrains_nothing(alpha, epsilon):
        return arb("inf")
    return enclose(lambda: formulas.theorem_1_r(ARB, arb(alpha), arb(epsilon)), bits)


def theorem_2_min_z(alpha: Rational, epsilon: Rational, bits: int) -> Ball:
    if constrains_nothing(alpha, epsilon):
        return arb(0)
    return enclose(lambda: formulas.theorem_2_z(ARB, arb(alpha), arb(epsilon)), bits)


def limit_wrong_probability(alpha: Rational, epsilon: Rational, bits: int) -> Ball:
    if alpha <= 0:
        return arb(0)
    if constrains_nothing(alpha, epsilon):
        return arb(1)
    return enclose(lambda: 1 - 1 / formulas.theorem_1_r(ARB, arb(alpha), arb(epsilon)), bits)


def max_wrong_probability(alpha: Rational, epsilon: Rational, mass: Rational, bits: int) -> Ball:
    """q_max, as a ball whose two ends are certified to lie on either side of the budget."""
    if mass == 0:
        return limit_wrong_probability(alpha, epsilon, bits)
    if mass == 1 or constrains_nothing(alpha, epsilon):
        return arb(1)

    def overspend(q: Rational) -> Ball:
        return _term(alpha, mass, q) + _term(alpha, 1 - mass, 1 - q) - epsilon

    def side(q: Rational) -> int:
        """+1 if q is over the budget, −1 if within it, 0 if too near the root to tell."""
        if not mass < q < 1:
            return 1 if q >= 1 else -1
        for value in refinements(lambda: overspend(q), 64, 16 * bits + 2 * mass.height_bits()):
            if value > 0 or value < 0:
                return 1 if value > 0 else -1
        return 0

    with ctx.workprec(bits + 64):
        return _root(overspend, side, mass, bits)


def _root(
    overspend: Callable[[Rational], Ball],
    side: Callable[[Rational], int],
    mass: Rational,
    bits: int,
) -> Ball:
    """Bisect the log-odds of q's place in (δ, 1), then polish by the secant method."""
    slack = fmpq(1, 2) ** (bits + 2)

    def place(log_odds: Ball) -> Rational:
        return mass + (1 - mass) * _midpoint(1 / (1 + (-log_odds).exp()))

    def settled(q: Rational) -> bool:
        return side(q * (1 - slack)) < 0 < side(q * (1 + slack))

    def near(q: Rational) -> Ball:
        return arb(q * (1 - slack)).union(arb(q * (1 + slack)))

    for end in (fmpq(1), mass):
        if settled(end):
            return near(end)
    low, high = arb(-bits - mass.height_bits() - 8), arb(bits + 8)
    while high - low > 2.0**-32:
        middle = ((low + high) / 2).mid()
        low, high = (low, middle) if side(place(middle)) > 0 else (middle, high)

    def residual(log_odds: Ball) -> Ball:
        q = place(log_odds)
        with ctx.workprec(3 * bits + mass.height_bits() + 128):
            return overspend(q).mid()

    last, now, at_last = low, high, residual(low)
    for _ in range(4 * bits.bit_length()):
        at_now = residual(now)
        step = ((now - last) * at_now / (at_now - at_last)).mid() if at_now != at_last else arb(0)
        last, now, at_last = now, (now - step).mid(), at_now
        if abs(step) < slack and settled(place(now)):
            return near(place(now))
    raise ArithmeticError("the search for q_max did not converge")


def _midpoint(value: Ball) -> Rational:
    mantissa, exponent = value.mid().man_exp()
    return mantissa * fmpq(2) ** int(exponent)
