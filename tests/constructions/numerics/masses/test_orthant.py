"""An orthant's constraints are ordered without changing the event, and its error is estimated."""

import numpy as np
from scipy import stats
from scipy.special import log_ndtr, softmax

from constructions.numerics.masses.orthant import Orthant, one_at_a_time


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
        numeric.agree(
            "against SciPy", orthant.error(), expected, tolerance=np.ptp(orthant.log_sums) + 1e-3
        )
        settled = Orthant(np.eye(4), np.full(4, 1e6 * bound))
        numeric.at_most("independent constraints leave no error", settled.error(), 0)
        points = sum(sequence.num_generated for sequence in orthant.sequences)
        numeric.agree("the work, in draws of one constraint", orthant.work, 4 * points, tolerance=0)
