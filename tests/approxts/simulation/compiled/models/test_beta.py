"""The Beta model's Gamma draws, picks and updates."""

import numpy as np
import pytest
from scipy import stats

from approxts.simulation.compiled import stream
from approxts.simulation.compiled.models import beta
from constructions.posteriors.beta import BetaPosterior
from tests.helpers.compiled import (
    POWERS,
    fresh_stream,
    history,
    repeated,
    replayed,
    textbook_gamma,
)
from tests.support import LEAST_P_VALUE
from verify.helpers import oracle
from verify.helpers.draws import DRAWS, TOO_WIDE, WIDER, follows_closely


def test_gamma_draws(simulated):
    """The Gamma draws that make Beta draws follow SciPy's law, from shape 1 to 10⁴."""
    source = stream.stream_from(simulated.rng)
    for shape in (1.0, 1.3, 4.0, 1e4):
        slope = beta.pack(BetaPosterior([shape], [1]))[beta.SUCCESS_SLOPE, 0]
        draws = repeated(beta._gamma, 10 * DRAWS, shape, slope, source)
        follows_closely(simulated, f"draws of Gamma({shape:g})", draws, stats.gamma(shape))


def test_gamma_shortcut(numeric):
    """The quick test that spares a Gamma draw its logarithms never changes the draw."""
    source = stream.stream_from(numeric.rng)
    for shape in (1.0, 4.0, 30.0, 1000.0):
        slope = beta.pack(BetaPosterior([shape], [1]))[beta.SUCCESS_SLOPE, 0]
        quick = repeated(beta._gamma, 10**6, shape, slope, source.copy())
        full = repeated(textbook_gamma, 10**6, shape, source.copy())
        label = "largest difference in 10⁶ draws from one stream"
        numeric.agree(
            label, abs(quick - full).max() / shape, 0, tolerance=1e-12, scale=1, shape=shape
        )


def test_beta_picks(simulated):
    """Picks among Beta arms are right with shapes below 1, at 1 and above, alone or mixed."""
    source = stream.stream_from(simulated.rng)
    cases = ([1, 1.5, 4], [1.5, 1, 3]), ([0.4, 1, 1.5], [1.5, 1.5, 1]), ([1, 1.5, 2], [0.4, 1, 5])
    many = [1, 1, 1, 1, 1, 1, 0.4], [4, 5, 6, 4, 5, 6, 1]  # more arms than the state has rows
    for a, b in (many, *cases):
        picks = repeated(beta.draw_arm, 5 * DRAWS, beta.pack(BetaPosterior(a, b)), source, kind=int)

        def check(spread):
            [law] = oracle.beta_arm_laws(*np.array([[a], [b]]) / spread**2)
            label = f"picks with a = {a}, b = {b}"
            simulated.frequencies(label, np.bincount(picks), law / law.sum())

        check(1)
    with simulated.near_miss(TOO_WIDE):
        check(WIDER)


def test_beta_updates(numeric):
    """Each success and each failure is counted once, times the likelihood's power."""
    for power in POWERS:
        a, b = np.array([0.3, 1, 4.5]), np.array([2, 0.6, 1])
        pulled, rewards, [pulls], [totals] = history(numeric.rng, 3, coins=True)
        state = replayed(BetaPosterior(a, b), pulled, rewards, power)
        a, b = a + power * totals, b + power * (pulls - totals)
        shapes = state[[beta.SUCCESSES, beta.FAILURES]]
        numeric.agree("shapes against the counts", shapes, [a, b], tolerance=1e-14, power=power)
        slopes = (9 * (np.where(shapes < 1, shapes + 1, shapes) - 1 / 3)) ** -0.5
        found = state[[beta.SUCCESS_SLOPE, beta.FAILURE_SLOPE]]
        numeric.agree("Marsaglia and Tsang's constants", found, slopes, tolerance=1e-14)
        expected = oracle.beta_arm_laws(a[None, 1:], b[None, 1:])[0, 1]
        numeric.agree(
            "Π(M₃ > M₂)", np.exp(beta.log_beats(state, 2, 1)), expected, tolerance=1e-9, scale=1
        )


@pytest.mark.parametrize(
    "shapes", [([1, 1.5, 40], [1, 2, 35]), ([0.001, 0.003, 2], [0.002, 0.5, 900])]
)
def test_beta_arms(shapes):
    posterior, count = BetaPosterior(*shapes), 10**6
    arms = repeated(beta.draw_arm, count, beta.pack(posterior), fresh_stream())
    expected = count * np.exp(posterior.arm_log_probabilities())
    assert stats.chisquare(np.bincount(arms.astype(int)), expected).pvalue > LEAST_P_VALUE
