"""Log probabilities that one of several independent means is the largest, however small.

The simulator compiles every function here with numba, so each is scalar code that never allocates.

A marginal is a family with two parameters, `first` and `second`: NORMAL with its mean and standard
deviation, or BETA with its shapes. Betas are handled on the logit scale, where every one of them
is log-concave.
"""

import math

from constructions.numerics.inputs import Array
from constructions.numerics.terms import log_complement

NORMAL = 0
BETA = 1

LOG_ROOT_TWO_PI = math.log(2 * math.pi) / 2
LOWEST_BY_ERFC = -37  # standard deviations, below which erfc underflows
LARGE_SHAPE = 2000.0  # here log-gammas and Stirling's series each keep about 11 digits
TINY_SHAPE = 1e-6
FAR_LOGIT = 600  # beyond this distance from the mode, a tail is exponential to rounding
LOG_NEAR_CERTAINTY = -0.01
FRACTION_TOLERANCE = 1e-14
MOST_FRACTION_TERMS = 10**6

MODE_LOG_DROP = 0.1  # a step fits the peak if the log falls by no more than this over it
NEGLIGIBLE_LOG_DROP = 25.0
LOWEST_RESOLVED_PEAK = -1e13  # a lower peak's width is lost in the rounding of its log height
MOST_SHARPNESS = 400.0  # below this, even steps take fewer points than panels do
PANEL_TOLERANCE = 1e-8
MOST_WIDENING = 3.0
# No loop below needs this many turns to cross the floats' whole range, so it only ends one on NaN.
MOST_TURNS = 10_000

# The 7-point Lobatto–Kronrod rule on [0, 1], and two rules that give 0 on every quartic.
NODES = (0.0, 0.5 - 6**-0.5, 0.5 - 20**-0.5, 0.5, 0.5 + 20**-0.5, 0.5 + 6**-0.5, 1.0)
WEIGHTS = (11 / 420, 36 / 245, 125 / 588, 8 / 35, 125 / 588, 36 / 245, 11 / 420)
EVEN = (-2 / 35, 36 / 245, -10 / 49, 8 / 35, -10 / 49, 36 / 245, -2 / 35)
ODD = (-0.07, 0.06 * 6**0.5, -(80**-0.5), 0.0, 80**-0.5, -0.06 * 6**0.5, 0.07)


def log_normal_cdf(x: float) -> float:
    """log Φ(x), in either tail."""
    if x > 0:
        return math.log1p(-math.erfc(x / math.sqrt(2)) / 2)
    if x > LOWEST_BY_ERFC:
        return math.log(math.erfc(-x / math.sqrt(2)) / 2)
    # The asymptotic series of Mills' ratio, whose next term is below 2e-15.
    s = 1 / (x * x)
    mills = s * (-1 + s * (3 + s * (-15 + s * (105 - 945 * s))))
    return -x * x / 2 - math.log(-x) - LOG_ROOT_TWO_PI + math.log1p(mills)


def log_beta_density(a: float, b: float, y: float) -> float:
    """The log density of logit X at y, for X ~ Beta(a, b)."""
    if a > b:  # 1 − X is Beta(b, a)
        a, b = b, a
        y = -y
    n = a + b
    if b < LARGE_SHAPE:
        tail_slope = a if y < 0 else -b
        unscaled = tail_slope * y - n * math.log1p(math.exp(-abs(y)))
        return unscaled + math.lgamma(n) - math.lgamma(a) - math.lgamma(b)

    # Those terms would cancel. Take Stirling's series at the mode, and the drop from there.
    peak = math.log(b / n) / 2 + (1 / n - 1 / b) / 12
    if a < LARGE_SHAPE:
        peak += a * math.log(a) - a - math.lgamma(a)
    else:
        peak += math.log(a) / 2 - LOG_ROOT_TWO_PI - 1 / (12 * a)
    offset = y - math.log(a / b)
    if offset > FAR_LOGIT:
        return peak - b * offset - n * math.log(a / n)
    return peak + a * offset - n * math.log1p(a / n * math.expm1(offset))


def log_beta_exceeds(a: float, b: float, c: float, d: float) -> float:
    """log P(X > Y) for X ~ Beta(a, b) and Y ~ Beta(c, d), in about 10·√(largest shape) terms.

    Raising b by 1 lowers the probability by h/b, and raising c by h/c, where
    h = B(a+c, b+d) / (B(a,b) B(c,d)). Raising both for ever takes it to 0, so it is the sum of
    those positive decrements, and nothing cancels.
    """
    # h is the product of the logits' densities over the pooled one's, at any point.
    y = math.log((a + c) / (b + d))
    log_product = log_beta_density(a, b, y) + log_beta_density(c, d, y)
    log_h = log_product - log_beta_density(a + c, b + d, y)
    if a * d > b * c:  # X has the larger mean, so the sum for P(Y > X) is the shorter
        log_other = log_h + _log_decrements(c, d, a, b)
        if log_other < LOG_NEAR_CERTAINTY:  # else its complement would cancel
            return log_complement(log_other)
    return min(0.0, log_h + _log_decrements(a, b, c, d))


def _log_decrements(a: float, b: float, c: float, d: float) -> float:
    """The log of the sum of `log_beta_exceeds`'s decrements, in units of the first h."""
    total = 0.0
    h = 1.0
    while h > 1e-17 * total * min(b, c):  # until a decrement is lost in the total's rounding
        total += h / b
        h *= (b + d) * (a + b) / ((a + b + c + d) * b)
        b += 1
        total += h / c
        h *= (a + c) * (c + d) / ((a + b + c + d) * c)
        c += 1
    return math.log(total)


def log_beta_cdf(a: float, b: float, y: float) -> float:
    """log P(logit X < y) for X ~ Beta(a, b)."""
    if y <= math.log((a + 1) / (b + 1)):
        return _log_lower_tail(a, b, y)
    # For a tiny b, the upper tail's log is proportional to b and would be lost in rounding. So it
    # is found for a larger b, and scaled down.
    least_b = TINY_SHAPE * min(1.0, a)
    share = min(1.0, b / least_b)
    log_upper_tail = _log_lower_tail(max(b, least_b), a, -y)
    return log_complement(share * log_upper_tail)


def _log_lower_tail(a: float, b: float, y: float) -> float:
    """log P(logit X < y) below the bulk, by the incomplete beta function's continued fraction.

    This is its even part, which takes 1 − x apart from x. The plain one loses digits as a grows.
    It is evaluated forwards, by Lentz's method, and gives the density over the CDF.
    """
    x = math.exp(y) / (1 + math.exp(y))
    rest = 1 / (1 + math.exp(y))
    gap = a * rest - b * x + 1
    fraction = a * gap / (a + 1)
    ratio_up = fraction
    ratio_down = 0.0
    for m in range(1, MOST_FRACTION_TERMS):
        even = m * (b - m) * x / (a + (2 * m - 1))
        top = even * (a + (m - 1)) * (a + b + (m - 1)) * x / (a + (2 * m - 1))
        bottom = m + even + (a + m) * (gap + m * (1 + rest)) / (a + 2 * m + 1)
        ratio_up = bottom + top / ratio_up
        ratio_down = 1 / (bottom + top * ratio_down)
        change = ratio_up * ratio_down
        fraction *= change
        if not abs(change - 1) > FRACTION_TOLERANCE:  # written so that NaN ends the loop too
            break
    return log_beta_density(a, b, y) - math.log(fraction)


def log_best_mass(family: int, first: Array, second: Array, arm: int) -> float:
    """log ∫ f_arm ∏ F_other, to about 7 digits of the mass, or 12 of a very large log."""
    mode, peak, step = _mode(family, first, second, arm)
    if peak < LOWEST_RESOLVED_PEAK:
        return peak
    sharpness = _sharpness(second, arm)
    if family == NORMAL and sharpness < MOST_SHARPNESS:
        total = _even_sum(first, second, arm, mode, peak, sharpness)
    else:
        total = _panel_sum(family, first, second, arm, mode, peak, 2 * step)
    return min(0.0, peak + math.log(total))


def _log_integrand(family: int, first: Array, second: Array, arm: int, z: float) -> float:
    """log f_arm ∏ F_other, at `z` of the arm's own units from its own mode.

    So a shift or a change of scale moves nothing, and no arm is too narrow for the floats near it.
    """
    if family == NORMAL:
        total = -z * z / 2 - LOG_ROOT_TWO_PI
        for other in range(len(first)):
            if other != arm:
                lead = first[arm] - first[other] + second[arm] * z
                total += log_normal_cdf(lead / second[other])
        return total
    y = z + math.log(first[arm] / second[arm])
    total = log_beta_density(first[arm], second[arm], y)
    for other in range(len(first)):
        if other != arm:
            total += log_beta_cdf(first[other], second[other], y)
    return total


def _mode(family: int, first: Array, second: Array, arm: int) -> tuple[float, float, float]:
    """A point within 0.1 of the integrand's highest log value, that value, and a fitting step."""
    z = 0.0
    here = _log_integrand(family, first, second, arm, z)
    # The first step is about half of the arm's own standard deviation.
    if family == NORMAL:  # a short step's gain would be lost in the rounding of a very large log
        step = max(0.5, 1e-3 * math.sqrt(-here))
    else:
        step = math.sqrt(1 / first[arm] + 1 / second[arm]) / 2

    for _ in range(MOST_TURNS):
        if step < 1e-16 * abs(z):  # it would not move z
            break
        left = _log_integrand(family, first, second, arm, z - step)
        right = _log_integrand(family, first, second, arm, z + step)
        rounding = 1e-14 * abs(here)
        if max(left, right) > here:
            z += step if right > left else -step
            here = max(left, right)
            step *= 2
        elif min(left, right) < here - MODE_LOG_DROP - rounding:
            step /= 4
        else:
            break
    return z, here, max(step, 1e-16 * abs(z))


def _sharpness(spreads: Array, arm: int) -> float:
    """The Gaussian integrand is a mixture of normal densities with this precision."""
    total = 0.0
    for spread in spreads:
        ratio = min(spreads[arm] / spread, MOST_SHARPNESS)  # capped, so its square cannot overflow
        total += ratio * ratio
    return total


def _even_sum(
    means: Array, spreads: Array, arm: int, mode: float, peak: float, sharpness: float
) -> float:
    """The Gaussian integral in units of e^peak, by the trapezoid rule.

    In steps of one deviation that errs by 2·exp(−2π²) = 5·10⁻⁹ on a normal density, and so on any
    mixture of them.
    """
    step = 1 / math.sqrt(sharpness)
    total = 1.0
    for stride in (step, -step):
        for turn in range(1, MOST_TURNS):
            drop = peak - _log_integrand(NORMAL, means, spreads, arm, mode + turn * stride)
            total += math.exp(-drop)
            if not drop < NEGLIGIBLE_LOG_DROP:
                break
    return step * total


def _panel_sum(
    family: int, first: Array, second: Array, arm: int, mode: float, peak: float, first_width: float
) -> float:
    """The integral in units of e^peak, by panels whose widths follow their errors.

    The integrand is log-concave, so panels that march out from its mode and include their own
    ends cannot step over a feature, as a fixed rule does when the scales differ.
    """
    tolerance = PANEL_TOLERANCE + 1e-15 * abs(peak)  # the second part is the log's own rounding
    total = 0.0
    for direction in (1.0, -1.0):
        z = mode
        width = first_width
        at_start = 1.0
        for _ in range(MOST_TURNS):
            span = direction * width
            mean, roughness, at_end = _panel(family, first, second, arm, peak, z, span, at_start)
            # The rule has twice the degree of those that measure roughness, so it errs far less.
            error = 4 * width * mean * roughness * math.sqrt(roughness)
            allowed = tolerance * (total + width * mean)
            if error > allowed and width > 1e-15 * abs(z):  # floats resolve no narrower cliff
                width /= 2
                continue
            total += width * mean
            z += span
            at_start = at_end
            if not at_end > math.exp(-NEGLIGIBLE_LOG_DROP):
                break
            if error < allowed:
                # The error grows as about the width's 8th power. Aim a little short of the limit.
                headroom = allowed / (error + 1e-9 * allowed)
                width *= min(MOST_WIDENING, 0.85 * headroom ** (1 / 8))
    return total


def _panel(
    family: int,
    first: Array,
    second: Array,
    arm: int,
    peak: float,
    z: float,
    span: float,
    at_start: float,
) -> tuple[float, float, float]:
    """From z to z + span: the integrand's mean, its relative roughness, and its last value.

    Values are in units of e^peak. The first, `at_start`, is known from the panel before.
    """
    mean = 0.0
    even = 0.0
    odd = 0.0
    value = at_start
    for node in range(len(NODES)):
        if node > 0:
            place = z + span * NODES[node]
            value = math.exp(_log_integrand(family, first, second, arm, place) - peak)
        mean += WEIGHTS[node] * value
        even += EVEN[node] * value
        odd += ODD[node] * value
    roughness = (abs(even) + abs(odd)) / mean
    return mean, roughness, value
