"""Beta arms' masses, and draws given the winner, are right in any tail."""

import numpy as np
import pytest
from scipy import stats

from approxts import BetaPosterior, theorem_2_mapping
from constructions.numerics.masses.one_arm import BETA, log_best_mass
from tests.support import LEAST_P_VALUE
from verify.helpers import oracle


def test_best_arm_laws(numeric):
    """Π̄ on 2 to 5 arms agrees with a separate integral."""
    for arms in range(2, 6):
        a, b = numeric.rng.uniform(0.5, 20, (2, 1, arms))
        found = np.exp(BetaPosterior(a[0], b[0]).arm_log_probabilities())
        numeric.agree(
            "Π̄, Betas", found, oracle.beta_arm_laws(a, b)[0], tolerance=1e-6, scale=1, arms=arms
        )
        numeric.agree("Π̄ sums to 1", found.sum(), 1, tolerance=1e-14)


def test_best_arm_laws_in_the_tails(numeric):
    """The shared grid agrees with the one-arm rule, which is itself held to closed forms."""
    for a, b in np.array([[[900, 30, 2e4], [100, 2e3, 3e4]], [[0.01, 5, 1e6], [40, 0.02, 1e3]]]):
        apart = [log_best_mass(BETA, a, b, arm) for arm in range(3)]
        ratios = np.exp(BetaPosterior(a, b).arm_log_probabilities() - apart)
        numeric.agree("ratio of tail masses, Betas", ratios, 1, tolerance=2e-6)


def test_exchangeable_betas_share_equally():
    assert np.exp(BetaPosterior([0.3] * 4, [50] * 4).arm_log_probabilities()) == pytest.approx(0.25)
    assert np.exp(BetaPosterior([1, 2, 3], [1, 1, 1]).arm_log_probabilities()) == pytest.approx(
        [1 / 6, 2 / 6, 3 / 6], rel=1e-6
    )


@pytest.mark.parametrize(
    ("a", "b", "c"),
    [(1, 1, 1e6), (1, 1e10, 1e10), (3e9, 1e10, 1e9), (1e-3, 1e-3, 1e4), (2, 1e5, 40)],
)
def test_beta_draws_on_a_region_that_tilting_cannot_reach(a, b, c):
    """Given that it beats Y ~ Beta(c, 1), X is Beta(a + c, b), and (Y/X)^c is uniform."""
    mapping = theorem_2_mapping(BetaPosterior([c, a], [1, b]))
    loser, winner = mapping.sample(2000, np.random.default_rng(0)).T
    assert stats.kstest((loser / winner) ** c, "uniform").pvalue > LEAST_P_VALUE
    if b >= 1:  # else most draws round to 1
        assert stats.kstest(winner, stats.beta(a + c, b).cdf).pvalue > LEAST_P_VALUE
