"""Log probabilities that one of several independent means is the largest, however small.

Plain scalar code, so that the simulator compiles these very functions. A marginal is a family
with two parameters: NORMAL with its mean and standard deviation, or BETA with its shapes. Betas
are handled on the logit scale, where every one of them is log-concave.
"""

import math

from constructions.numerics.inputs import Array
from constructions.numerics.terms import log_complement

NORMAL, BETA = 0, 1
LOG_ROOT_TWO_PI = math.log(2 * math.pi) / 2
LARGE_SHAPE = 2000.0  # here log-gammas and Stirling's series each keep about 11 digits
PANEL_TOLERANCE = 1e-8
NEGLIGIBLE_LOG_DROP = 25.0
MOST_SHARPNESS = 400.0  # below this, even steps take fewer points than panels do
# No loop below needs this many turns to cross the floats' whole range, so it only ends one on NaN.
MOST_TURNS = 10_000
MOST_FRACTION_TERMS = 10**6

# The 7-point Lobatto–Kronrod rule on [0, 1], and two rules that give 0 on every quartic.
NODES = (0.0, 0.5 - 6**-0.5, 0.5 - 20**-0.5, 0.5, 0.5 + 20**-0.5, 0.5 + 6**-0.5, 1.0)
WEIGHTS = (11 / 420, 36 / 245, 125 / 588, 8 / 35, 125 / 588, 36 / 245, 11 / 420)
EVEN = (-2 / 35, 36 / 245, -10 / 49, 8 / 35, -10 / 49, 36 / 245, -2 / 35)
ODD = (-0.07, 0.06 * 6**0.5, -(80**-0.5), 0.0, 80**-0.5, -0.06 * 6**0.5, 0.07)


def log_normal_cdf(x: float) -> float:
    if x > 0:
        return math.log1p(-math.erfc(x / math.sqrt(2)) / 2)
    if x > -37:
        return math.log(math.erfc(-x / math.sqrt(2)) / 2)
    s = 1 / (x * x)  # erfc underflows; the next term of this expansion is below 2e-15
    mills = s * (-1 + s * (3 + s * (-15 + s * (105 - 945 * s))))
    return -x * x / 2 - math.log(-x) - LOG_ROOT_TWO_PI + math.log1p(mills)


def log_beta_density(a: float, b: float, y: float) -> float:
    """The log density of logit X at y, for X ~ Beta(a, b)."""
    if a > b:
        a, b, y = b, a, -y
    n = a + b
    if b < LARGE_SHAPE:
        shape = (a if y < 0 else -b) * y - n * math.log1p(math.exp(-abs(y)))
        return shape + math.lgamma(n) - math.lgamma(a) - math.lgamma(b)
    # Those terms would cancel. Take Stirling's series at the mode, and the drop from there.
    peak = math.log(b / n) / 2 + (1 / n - 1 / b) / 12
    if a < LARGE_SHAPE:
        peak += a * math.log(a) - a - math.lgamma(a)
    else:
        peak += math.log(a) / 2 - LOG_ROOT_TWO_PI - 1 / (12 * a)
    offset = y - math.log(a / b)
    if offset > 600:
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
    log_h = (
        log_beta_density(a, b, y) + log_beta_density(c, d, y) - log_beta_density(a + c, b + d, y)
    )
    if a * d > b * c:  # the other order's sum is the short one
        log_other = log_h + _log_decrements(c, d, a, b)
        if log_other < -0.01:  # else its complement would cancel
            return log_complement(log_other)
    return min(0.0, log_h + _log_decrements(a, b, c, d))


def _log_decrements(a: float, b: float, c: float, d: float) -> float:
    """Their sum, in units of the first h."""
    total, h = 0.0, 1.0
    while h > 1e-17 * total * min(b, c):
        total += h / b
        h *= (b + d) * (a + b) / ((a + b + c + d) * b)
        b += 1
        total += h / c
        h *= (a + c) * (c + d) / ((a + b + c + d) * c)
        c += 1
    return math.log(total)


def log_beta_cdf(a: float, b: float, y: float) -> float:
    """log P(logit X < y) for X ~ Beta(a, b)."""
    upper = y > math.log((a + 1) / (b + 1))
    share = 1.0
    if upper:
        # For a tiny shape the tail's log is proportional to it, and would be lost in rounding.
        least = 1e-6 * min(1.0, a)
        share, a, b, y = min(1.0, b / least), max(b, least), a, -y
    log_tail = log_beta_density(a, b, y) - math.log(_density_over_cdf(a, b, y))
    return log_complement(share * log_tail) if upper else log_tail


def _density_over_cdf(a: float, b: float, y: float) -> float:
    """By the incomplete beta function's continued fraction, evaluated forwards.

    This is its even part, which takes 1 − x apart from x. The plain one loses digits as a grows.
    """
    x, rest = math.exp(y) / (1 + math.exp(y)), 1 / (1 + math.exp(y))
    gap = a * rest - b * x + 1
    fraction = a * gap / (a + 1)
    ratio_up, ratio_down = fraction, 0.0
    for m in range(1, MOST_FRACTION_TERMS):
        even = m * (b - m) * x / (a + (2 * m - 1))
        top = even * (a + (m - 1)) * (a + b + (m - 1)) * x / (a + (2 * m - 1))
        bottom = m + even + (a + m) * (gap + m * (1 + rest)) / (a + 2 * m + 1)
        ratio_up, ratio_down = bottom + top / ratio_up, 1 / (bottom + top * ratio_down)
        fraction *= ratio_up * ratio_down
        if not abs(ratio_up * ratio_down - 1) > 1e-14:
            break
    return fraction


def _log_integrand(family: int, first: Array, second: Array, arm: int, z: float) -> float:
    """log f_arm ∏ F_other, at `z` of the arm's own units from its own mode.

    So a shift or a change of scale moves nothing, and no arm is too narrow for the floats near it.
    """
    a, b = first[arm], second[arm]
    y = z if family == NORMAL else z + math.log(a / b)
    total = -z * z / 2 - LOG_ROOT_TWO_PI if family == NORMAL else log_beta_density(a, b, y)
    for other in range(len(first)):
        if other == arm:
            continue
        if family == NORMAL:
            total += log_normal_cdf((a - first[other] + b * z) / second[other])
        else:
            total += log_beta_cdf(first[other], second[other], y)
    return total


def _mode(family: int, first: Array, second: Array, arm: int) -> tuple[float, float, float]:
    """A point within 0.1 of the integrand's highest log value, that value, and a fitting step."""
    z, step = 0.0, 0.5 if family == NORMAL else math.sqrt(1 / first[arm] + 1 / second[arm]) / 2
    here = _log_integrand(family, first, second, arm, z)
    if family == NORMAL:  # a short step's gain would be lost in the rounding of a very large log
        step = max(step, 1e-3 * math.sqrt(-here))
    for _ in range(MOST_TURNS):
        if step < 1e-16 * abs(z):
            break
        left = _log_integrand(family, first, second, arm, z - step)
        right = _log_integrand(family, first, second, arm, z + step)
        if max(left, right) > here:
            z, here, step = z + (step if right > left else -step), max(left, right), 2 * step
        elif min(left, right) < here - 0.1 - 1e-14 * abs(here):
            step /= 4
        else:
            break
    return z, here, max(step, 1e-16 * abs(z))


def _sharpness(spreads: Array, arm: int) -> float:
    """The Gaussian integrand is a mixture of normal densities with this precision."""
    total = 0.0
    for spread in spreads:
        ratio = min(spreads[arm] / spread, MOST_SHARPNESS)
        total += ratio * ratio
    return total


def _even_sum(
    means: Array, spreads: Array, arm: int, mode: float, peak: float, sharpness: float
) -> float:
    """The trapezoid rule. In steps of one deviation it errs by 2·exp(−2π²) = 5·10⁻⁹ on a normal
    density, and so on any mixture of them."""
    step, total = 1 / math.sqrt(sharpness), 1.0
    for direction in (step, -step):
        for turn in range(1, MOST_TURNS):
            drop = peak - _log_integrand(NORMAL, means, spreads, arm, mode + turn * direction)
            total += math.exp(-drop)
            if not drop < NEGLIGIBLE_LOG_DROP:
                break
    return step * total


def log_best_mass(family: int, first: Array, second: Array, arm: int) -> float:
    """log ∫ f_arm ∏ F_other, to about 7 digits of the mass, or 12 of a very large log.

    The integrand is log-concave, so panels that march out from its mode and include their own
    ends cannot step over a feature, as a fixed rule does when the scales differ.
    """
    mode, peak, first_step = _mode(family, first, second, arm)
    if peak < -1e13:  # the peak's width is lost in the rounding of its height
        return peak
    sharpness = _sharpness(second, arm)
    if family == NORMAL and sharpness < MOST_SHARPNESS:
        return min(0.0, peak + math.log(_even_sum(first, second, arm, mode, peak, sharpness)))
    tolerance = PANEL_TOLERANCE + 1e-15 * abs(peak)
    total = 0.0
    for direction in (1.0, -1.0):
        z, width, start = mode, 2 * first_step, 1.0
        for _ in range(MOST_TURNS):
            panel, even, odd, value = 0.0, 0.0, 0.0, start
            for node in range(len(NODES)):
                if node:
                    at = z + direction * width * NODES[node]
                    value = math.exp(_log_integrand(family, first, second, arm, at) - peak)
                panel += WEIGHTS[node] * value
                even, odd = even + EVEN[node] * value, odd + ODD[node] * value
            # The rule is of twice their degree, so on a smooth panel it errs by far less.
            roughness = (abs(even) + abs(odd)) / panel
            error = 4 * width * panel * roughness * math.sqrt(roughness)
            allowed = tolerance * (total + width * panel)
            if error > allowed and width > 1e-15 * abs(z):  # floats resolve no narrower cliff
                width /= 2
                continue
            total, z, start = total + width * panel, z + direction * width, value
            if not value > math.exp(-NEGLIGIBLE_LOG_DROP):
                break
            if error < allowed:
                width *= min(3.0, 0.85 * (allowed / (error + 1e-9 * allowed)) ** (1 / 8))
    return min(0.0, peak + math.log(total))
