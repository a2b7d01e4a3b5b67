"""Beta draws on a region stay in it, and are right where tilting fails."""

import functools
import itertools

import numpy as np
from scipy import stats

from constructions.numerics.masses.beta_logits import sample_given_winner, sample_under_steps
from constructions.posteriors.beta import BetaPosterior
from verify.helpers.draws import (
    DRAWS,
    follow_density,
    follows_closely,
    widened,
)


def test_rounding_keeps_a_draw_in_its_region(numeric):
    """Where most Beta draws round to 0 or to 1, a region's winner still wins strictly."""
    for (a, b), region in itertools.product(((1e-3, 1), (1, 1e-3)), (0, 1)):
        draws = BetaPosterior([a, a], [b, b]).sample_region(region, 100, numeric.rng)
        numeric.less("the loser's draw is below the winner's", *draws.T[[1 - region, region]])


def test_the_slow_route_to_a_region(simulated):
    """Where tilting fails, Beta draws are made by inversion. They follow SciPy's density too."""
    a, b = np.array([17, 12]), np.array([11, 15.5])
    label, log_mass = "Beta draws on Ω₂, by inversion", BetaPosterior(a, b).log_region_masses()[1]

    def check(draws):
        def log_density(points):
            return stats.beta.logpdf(points, a, b).sum(axis=-1) - log_mass

        follow_density(simulated, label, draws, log_density, [1])

    # A twentieth of the usual draws, so a fault must be √20 times as large to show as plainly.
    draws = stats.logistic.cdf(sample_given_winner(a, b, 1, DRAWS // 20, simulated.rng))
    check(draws)
    with simulated.near_miss(f"{label}, 28% further from M₁ = M₂"):
        check(functools.reduce(lambda each, _: widened(each), range(5), draws))


def test_rejection_from_steps(simulated):
    """The slow route's rejection is exact even on so few nodes that a peak hides between two."""
    nodes = np.array([[-9, -2, -1.2, 1.2], [1.2, 1.5, 4, 9]])
    draws = sample_under_steps(lambda y: 7 - y * y / 2, nodes, DRAWS, simulated.rng)
    follows_closely(simulated, "normal draws from six steps", draws, stats.norm())
    nodes = np.array([[-9.0, -3, 0, 3, 9]])
    draws = sample_under_steps(lambda y: -y * y / 2, nodes, DRAWS, simulated.rng)
    follows_closely(simulated, "normal draws from four steep steps", draws, stats.norm())
