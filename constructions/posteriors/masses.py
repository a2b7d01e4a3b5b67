"""Log probabilities that one of several independent means is the largest, however small.

Plain scalar code, so that the simulator compiles these very functions. A marginal is a family
with two parameters: NORMAL with its mean and standard deviation, or BETA with its shapes. Betas
are handled on the logit scale, where every one of them is log-concave.
"""

import math

from constructions.inputs import Array
from constructions.terms import log_complement

NORMAL, BETA = 0, 1
LOG_ROOT_TWO_PI = math.log(2 * math.pi) / 2
PANEL_TOLERANCE = 1e-8
NEGLIGIBLE_LOG_DROP = 30.0


def log_normal_cdf(x: float) -> float:
    if x > 0:
        return math.log1p(-math.erfc(x / math.sqrt(2)) / 2)
    if x > -37:
        return math.log(math.erfc(-x / math.sqrt(2)) / 2)
    s = 1 / (x * x)  # erfc underflows; the next term of this expansion is below 2e-15
    mills = s * (-1 + s * (3 + s * (-15 + s * (105 - 945 * s))))
    return -x * x / 2 - math.log(-x) - LOG_ROOT_TWO_PI + math.log1p(mills)


def log_beta_function(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


def log_beta_exceeds(a: float, b: float, c: float, d: float) -> float:
    """log P(X > Y) for X ~ Beta(a, b) and Y ~ Beta(c, d).

    Raising b by 1 lowers the probability by h/b, and raising c by h/c, where
    h = B(a+c, b+d) / (B(a,b) B(c,d)). Raising both for ever takes it to 0, so it is the sum of
    those positive decrements, and nothing cancels.
    """
    flipped = a * d > b * c
    if flipped:
        a, b, c, d = c, d, a, b
    log_h = log_beta_function(a + c, b + d) - log_beta_function(a, b) - log_beta_function(c, d)
    total, h = 0.0, 1.0
    while h > 1e-17 * total * min(b, c):
        total += h / b
        h *= (b + d) * (a + b) / ((a + b + c + d) * b)
        b += 1
        total += h / c
        h *= (a + c) * (c + d) / ((a + b + c + d) * c)
        c += 1
    log_mass = log_h + math.log(total)
    return log_complement(log_mass) if flipped else log_mass


def _log_density(family: int, first: float, second: float, y: float) -> float:
    if family == NORMAL:
        return -(((y - first) / second) ** 2) / 2 - math.log(second) - LOG_ROOT_TWO_PI
    slope = first if y < 0 else second
    shape = -slope * abs(y) - (first + second) * math.log1p(math.exp(-abs(y)))
    return shape - log_beta_function(first, second)


def _log_cdf(family: int, first: float, second: float, y: float) -> float:
    if family == NORMAL:
        return log_normal_cdf((y - first) / second)
    upper = y > math.log((first + 1) / (second + 1))
    a, b, y = (second, first, -y) if upper else (first, second, y)
    x = math.exp(y) / (1 + math.exp(y))
    # The incomplete beta function's continued fraction, evaluated forwards.
    ratio_up, ratio_down = 1.0, 1 / (1 - (a + b) * x / (a + 1))
    fraction, change, n = ratio_down, 0.0, 1
    while abs(change - 1) > 1e-14:
        n += 1
        m = n // 2
        top = -(a + m) * (a + b + m) if n % 2 else m * (b - m)
        coefficient = top * x / ((a + n - 1) * (a + n))
        ratio_up, ratio_down = 1 + coefficient / ratio_up, 1 / (1 + coefficient * ratio_down)
        fraction *= ratio_up * ratio_down
        change = ratio_up * ratio_down if n % 2 else 0.0
    log_tail = _log_density(BETA, a, b, y) + math.log(fraction / a)
    return log_complement(log_tail) if upper else log_tail


def _log_integrand(family: int, first: Array, second: Array, arm: int, y: float) -> float:
    total = _log_density(family, first[arm], second[arm], y)
    for other in range(len(first)):
        if other != arm:
            total += _log_cdf(family, first[other], second[other], y)
    return total


def _mode(family: int, first: Array, second: Array, arm: int) -> tuple[float, float]:
    """A point within 0.01 of the integrand's highest log value, and a step that resolves it."""
    a, b = first[arm], second[arm]
    y, step = (a, b) if family == NORMAL else (math.log(a / b), math.sqrt(1 / a + 1 / b))
    here = _log_integrand(family, first, second, arm, y)
    while True:
        left = _log_integrand(family, first, second, arm, y - step)
        right = _log_integrand(family, first, second, arm, y + step)
        if max(left, right) > here:
            y, here, step = y + (step if right > left else -step), max(left, right), 2 * step
        elif min(left, right) < here - 0.01:
            step /= 4
        else:
            return y, step


def log_best_mass(family: int, first: Array, second: Array, arm: int) -> float:
    """log ∫ f_arm ∏ F_other, to about 7 digits of the mass.

    The integrand is log-concave, so panels that march out from its mode and include their own
    ends cannot step over a feature, as a fixed rule does when the scales differ.
    """
    mode, first_step = _mode(family, first, second, arm)
    peak = _log_integrand(family, first, second, arm, mode)
    tolerance = PANEL_TOLERANCE + 1e-14 * abs(peak)
    total = 0.0
    for direction in (1.0, -1.0):
        y, step, f0 = mode, direction * first_step, 1.0
        while f0 > math.exp(-NEGLIGIBLE_LOG_DROP):
            f1 = math.exp(_log_integrand(family, first, second, arm, y + step) - peak)
            f2 = math.exp(_log_integrand(family, first, second, arm, y + 2 * step) - peak)
            f3 = math.exp(_log_integrand(family, first, second, arm, y + 3 * step) - peak)
            f4 = math.exp(_log_integrand(family, first, second, arm, y + 4 * step) - peak)
            panel = abs(step) * (14 * (f0 + f4) + 64 * (f1 + f3) + 24 * f2) / 45  # Boole's rule
            error = abs(step * (f0 - 4 * f1 + 6 * f2 - 4 * f3 + f4)) / 45
            if error > tolerance * (total + panel):
                step /= 2
                continue
            total, y, f0 = total + panel, y + 4 * step, f4
            if 32 * error < tolerance * total:
                step *= 2
    return min(0.0, peak + math.log(total))
