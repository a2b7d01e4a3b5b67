"""The steps behind a correlated arm's chance of being best, which is the mass of an orthant."""

import itertools
import math

import mpmath
import numpy as np
from scipy import integrate, stats
from scipy.special import log_ndtr, softmax

from constructions.numerics.masses import gaussian_masses, truncated
from constructions.numerics.masses.one_arm import (
    NORMAL,
    log_best_mass,
)
from constructions.numerics.masses.orthant import Orthant, one_at_a_time
from tests.helpers.limits import refuses
from verify.helpers.integration import one_factor_logs


def test_masses_of_thin_wedges(numeric):
    """With nearly opposite constraints and far bounds, a correlated mass keeps its 3 digits."""
    for width, lead in itertools.product((0.3, 1e-2, 1e-4, 1e-6), (-2, 0, 1e-3, 1, 8)):
        # width·X − |Y| > width·lead. Given X = lead + u, that is |Y| < width·u.
        def density(u):
            return math.exp(-lead * u - u * u / 2) * math.erf(width * u / 2**0.5)

        expected = math.log(integrate.quad(density, 0, 20, epsabs=0)[0]) + stats.norm.logpdf(lead)
        wedge = Orthant(np.array([[width, 1], [width, -1]]), np.full(2, width * lead))
        while wedge.error() > 1e-3:
            wedge.double()
        ratio = math.exp(wedge.log_mass() - expected)
        numeric.agree("ratio of a wedge's masses", ratio, 1, 1e-3, width=width, lead=lead)


def test_the_tilt_is_minimax(numeric):
    """A correlated mass is an average of weights, which vary least at a saddle of their log.

    So at the mean draw, that log is flat in each coordinate.
    """
    for size, reach in itertools.product((2, 3, 5), (0.3, 3)):
        rows = np.eye(size) + numeric.rng.uniform(-0.9, 0.9, (size, size)) / size
        orthant, draw = Orthant(rows, reach * numeric.rng.random(size)), np.zeros(size)
        for k, shift in enumerate(orthant.shifts):
            cut = orthant.bounds[k] - orthant.couplings[k] @ draw - shift
            draw[k] = shift + log_ndtr(1e-20j - cut).imag / 1e-20  # φ/Φ is the slope of log Φ
        moved = draw + 1e-20j * np.eye(size)  # a complex step, whose only error is rounding
        cuts = orthant.bounds - moved @ orthant.couplings.T - orthant.shifts
        slopes = (log_ndtr(-cuts) - orthant.shifts * moved).sum(axis=1).imag / 1e-20
        # The saddle is solved to 10⁻¹³ of its terms, which here stay below 10⁵.
        numeric.agree("slopes of the log weight", slopes, 0, 1e-8, 1)


def test_saddles_in_narrow_valleys(numeric):
    """The saddle is found where the directions' scales are decades apart.

    The cases are fixed, as a few such events are refused. Newton's whole steps miss the first two.
    In the next two, the last steps gain less than the objective's rounding.
    """
    cases = [
        (
            np.array([[6, 5, 9, 6], [-7, 3, 6, -4], [-7, -2, 0, -4], [8, -6, 9, 4]])
            * [1, 0.1, 1e-5, 1e-6],
            np.array([-4e-4, 0.3, 8e-4, 7e-6]),
        ),
        (
            np.array([[0, 4, 7, -2], [-3, -6, 0, 9], [3, 2, -4, -2], [5, -5, 0, 8]])
            * [1e-4, 1e-5, 1e-5, 1],
            np.array([4e-7, 3e-3, 8, 50]),
        ),
        (np.array([[-5, -1, -7], [-1, 1, -8], [8, -9, -9]]), np.array([-800, 700, 500])),
        (np.array([[4, 8, 6], [-6, 3, 8], [2, 3, 6]]), np.array([-800, 900, 600])),
    ]
    rng = np.random.default_rng(0)
    for size in (4, 5, 6) * 15:
        rows = rng.normal(size=(size, size)) * 10 ** -rng.uniform(0, 3, size)
        cases.append((rows, rng.normal(size=size) * 10 ** rng.uniform(-3, 2)))
    refused = [refuses(lambda case: Orthant(*case), case) for case in cases]
    numeric.agree("events that are refused", refused, 0, 0)


def test_truncated_normals(numeric):
    """Above any cut, the mean is mpmath's, a draw inverts the CDF, and its weight is the ratio of
    the two densities."""
    uniforms = np.array([1e-9, 0.3, 0.99])
    for cut, floor in itertools.product((-30, -1, 0, 2, 40, 990, 1010, 1e4, 1e9), (0, 1.5)):
        shift = floor - cut
        draws, logs = truncated.tilted_draws(np.full(3, floor * 1.0), shift, uniforms)
        with mpmath.workdps(60):
            tail, draws = mpmath.ncdf(-cut), [*map(mpmath.mpf, draws)]
            mean = mpmath.npdf(cut) / tail
            levels = [mpmath.log(mpmath.ncdf(shift - x) / tail) for x in draws]
            weights = [mpmath.log(tail * mpmath.npdf(x) / mpmath.npdf(x, shift)) for x in draws]
        # Up to a cut of 1000, terms of size cut² cancel, and SciPy inverts log Φ to 12 digits.
        # Beyond, an expansion drops a term below (2 − log u)³/cut⁴.
        tolerance = 1e-12 * (1 + cut**2) if cut < 1000 else 1e-14 + 23**3 / cut**4
        numeric.agree("E[Z | Z > cut]", truncated.truncated_mean(cut), mean, tolerance, cut=cut)
        numeric.agree("its excess", truncated.mean_excess(cut), mean - cut, tolerance, cut=cut)
        tolerance += 2.0**-52 * floor * abs(cut)  # from rounding the draw itself
        numeric.agree("a draw's log level", levels, np.log(uniforms), tolerance, 1, cut=cut)
        numeric.agree("its log weight", logs, weights, tolerance, 1, cut=cut)


def test_the_order_of_constraints(numeric):
    """Rotating keeps the event. Each constraint is the tightest left, at the earlier means."""
    for size in (3, 4, 5, 6, 7):
        rows, bounds = numeric.rng.normal(size=(size, size + 1)), numeric.rng.normal(0, 2, size)
        couplings, cuts = one_at_a_time(rows, bounds)
        lower, events = np.eye(size) + couplings, []
        for matrix, levels in ((rows, bounds), (lower, cuts)):
            lengths = np.linalg.norm(matrix, axis=1)
            order = np.argsort(levels / lengths)
            units = (matrix / lengths[:, None])[order]
            events.append([*units @ units.T, (levels / lengths)[order]])
        numeric.agree("correlations and standard bounds", *events, 1e-12, 1)
        for k in range(size):
            standard = cuts[k:] / np.linalg.norm(lower[k:, k:], axis=1)
            numeric.at_most("no later constraint is tighter", standard, standard[0])
            cuts = cuts - lower[:, k] * log_ndtr(1e-20j - cuts[k]).imag / 1e-20


def test_the_error_estimate(numeric):
    """The estimate is four standard errors of the scramblings' masses, and the work is counted."""
    for bound in (0, 30):
        orthant = Orthant(np.eye(4) + 0.3, np.full(4, bound))
        orthant.double()
        masses = softmax(orthant.log_sums)
        expected = 4 * stats.sem(masses) / masses.mean()
        # The code takes the spread of the logs, which differs by about their own range.
        numeric.agree("against SciPy", orthant.error(), expected, np.ptp(orthant.log_sums) + 1e-3)
        settled = Orthant(np.eye(4), np.full(4, 1e6 * bound))
        numeric.at_most("independent constraints leave no error", settled.error(), 0)
        points = sum(sequence.num_generated for sequence in orthant.sequences)
        numeric.agree("the work, in draws of one constraint", orthant.work, 4 * points, 0)


def test_the_stopping_rule(numeric):
    """Points are added until the estimate is half the promised error: 10⁻³ up to 10 arms, and then
    10⁻². The true error is within the promise."""
    label = "correlated arms' masses against a separate integral"
    for arms, promised in ((10, 1e-3), (11, 1e-2)):
        mean, loadings = np.linspace(0, 1, arms), np.cos(np.arange(arms))
        root = np.column_stack([np.eye(arms) * 0.7, loadings])
        # The cheap work runs out just after the first points, so both of its rules apply.
        orthants = gaussian_masses.settled_orthants(mean, root, cheap_work=400_000)
        numeric.at_most("the estimates", [each.error() for each in orthants], promised / 2)
        exact = one_factor_logs(mean, loadings, np.full(arms, 0.7), reach=9, step=0.25)
        ratios = np.exp([each.log_mass() for each in orthants] - exact)
        numeric.agree(label, ratios, 1, promised, arms=arms)


def test_orthants_over_many_decades(numeric):
    """On independent arms of any places and scales, an orthant gives the one-arm rule's mass."""
    for decades in (1, 2, 3, 4, 6, 10, 20, 30) * 2:
        means, spreads = 10 ** numeric.rng.uniform(-decades, 0, (2, 4))
        means *= numeric.rng.normal(0, 3, 4)
        root = np.diag(spreads)
        orthant = Orthant(root[0] - root[1:], means[1:] - means[0])
        while orthant.error() > 5e-4:
            orthant.double()
        expected = log_best_mass(NORMAL, means, spreads, 0)
        # Three digits of the mass, or ten of a log beyond 10⁷.
        numeric.agree("log masses, by two methods", orthant.log_mass(), expected, 1e-10, 1e7)
