"""What a budget ε allows, in balls: r*, z* and q_max at exact rational inputs.

Each function gives a ball that has about `bits` correct bits.
"""

from flint import arb, fmpq

from constructions import formulas
from constructions.errors import InputError
from constructions.numerics.ball_divergence import term
from constructions.numerics.balls import ARB, PRECISION, enclose, refinements

GUARD_BITS = 64
BISECTED_WIDTH = 2.0**-32  # in log-odds; the secant method takes over from there


def constrains_nothing(alpha: fmpq, epsilon: fmpq) -> bool:
    """Whether ε reaches 1/(α(1−α)), the most that D_α can be for 0 < α < 1."""
    return bool(epsilon * alpha * (1 - alpha) >= 1)


def theorem_1_r(alpha: fmpq, epsilon: fmpq, bits: int) -> arb:
    """r*, the largest r whose Theorem 1 mapping is within the budget for every posterior."""
    if constrains_nothing(alpha, epsilon):
        return arb("inf")
    return enclose(lambda: formulas.theorem_1_r(ARB, arb(alpha), arb(epsilon)), bits)


def theorem_2_min_z(alpha: fmpq, epsilon: fmpq, bits: int) -> arb:
    """z*, the least wrong mass at which Theorem 2's mapping is within the budget."""
    if constrains_nothing(alpha, epsilon):
        return arb(0)
    return enclose(lambda: formulas.theorem_2_z(ARB, arb(alpha), arb(epsilon)), bits)


def limit_wrong_probability(alpha: fmpq, epsilon: fmpq, bits: int) -> arb:
    """The limit of q_max as the posterior's wrong mass goes to 0."""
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
    with PRECISION.at(bits + GUARD_BITS):
        return _RootSearch(alpha, epsilon, mass, bits).root()


class _RootSearch:
    """The search for the q in (δ, 1) at which d_α(δ, q) = ε, where δ is `mass`.

    It bisects the log-odds of q's place in that interval, and then polishes by the secant method.
    Those steps only propose a root: `_is_settled` is what certifies it.
    """

    def __init__(self, alpha: fmpq, epsilon: fmpq, mass: fmpq, bits: int) -> None:
        self.alpha = alpha
        self.epsilon = epsilon
        self.mass = mass
        self.bits = bits
        self.slack = fmpq(1, 2) ** (bits + 2)  # the result's relative radius
        # Beyond these log-odds, q is within the slack of δ or of 1.
        self.lowest = -bits - mass.height_bits() - 8.0
        self.highest = bits + 8.0

    def root(self) -> arb:
        """A ball that holds the root, or holds 1 if all of the interval is within the budget."""
        for end in (fmpq(1), self.mass):
            if self._is_settled(end):
                return self._ball_around(end)
        low, high = self._bisect()
        return self._ball_around(self._polish(arb(low), arb(high)))

    def _bisect(self) -> tuple[float, float]:
        """Two log-odds that lie close together, on either side of the root."""
        low = self.lowest
        high = self.highest
        while high - low > BISECTED_WIDTH:
            middle = (low + high) / 2
            if self._side(self._place(arb(middle))) > 0:
                high = middle
            else:
                low = middle
        return low, high

    def _polish(self, previous: arb, current: arb) -> fmpq:
        """A settled q, by the secant method from two log-odds."""
        at_previous = self._residual(previous)
        for _ in range(4 * self.bits.bit_length()):
            at_current = self._residual(current)
            if at_current == at_previous:
                step = arb(0)
            else:
                step = ((current - previous) * at_current / (at_current - at_previous)).mid()
            previous = current
            at_previous = at_current
            current = (current - step).mid()
            if not 2 * self.lowest < current < 2 * self.highest:
                break
            if abs(step) < self.slack:
                q = self._place(current)
                if self._is_settled(q):
                    return q
        raise InputError("the search for q_max did not converge: lower digits")

    def _place(self, log_odds: arb) -> fmpq:
        """The q whose place in (δ, 1) has these log-odds, to the working precision."""
        share = 1 / (1 + (-log_odds).exp())
        mantissa, exponent = share.mid().man_exp()
        return self.mass + (1 - self.mass) * mantissa * fmpq(2) ** int(exponent)

    def _overspend(self, q: fmpq) -> arb:
        """d_α(δ, q) − ε."""
        wrong = term(self.alpha, self.mass, q)
        right = term(self.alpha, 1 - self.mass, 1 - q)
        return wrong + right - self.epsilon

    def _residual(self, log_odds: arb) -> arb:
        """The overspend as a point, with bits to spare for what cancels beside the root."""
        q = self._place(log_odds)
        with PRECISION.at(3 * self.bits + self.mass.height_bits() + 2 * GUARD_BITS):
            return self._overspend(q).mid()

    def _side(self, q: fmpq) -> int:
        """+1 if q is over the budget, −1 if within it, 0 if too near the root to tell."""
        if q >= 1:
            return 1
        if q <= self.mass:
            return -1
        most = 16 * self.bits + 2 * self.mass.height_bits()
        for overspend in refinements(lambda: self._overspend(q), bits=64, most=most):
            if overspend > 0:
                return 1
            if overspend < 0:
                return -1
        return 0

    def _is_settled(self, q: fmpq) -> bool:
        """Whether the root is certainly within the slack of q."""
        return self._side(q * (1 - self.slack)) < 0 < self._side(q * (1 + self.slack))

    def _ball_around(self, q: fmpq) -> arb:
        low = q * (1 - self.slack)
        high = q * (1 + self.slack)
        return enclose(lambda: arb(low).union(arb(high)), self.bits - 2)
