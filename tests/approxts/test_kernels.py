"""The compiled pieces, one at a time."""

import math

import numpy as np
import pytest
from numba import njit
from scipy import stats

from approxts import BetaPosterior
from approxts.simulation import stream
from approxts.simulation.models import beta, correlated, independent

from ..batch import HARD_PRIORS, assert_is_batch_posterior
from ..support import DEVIATIONS, LEAST_P_VALUE


def repeated(kernel, count, *arguments):
    @njit
    def fill(values, *arguments):
        for index in range(count):
            values[index] = kernel(*arguments)
        return values

    kind = np.uint64 if kernel is stream.next_bits else float
    return fill(np.empty(count, kind), *arguments)


def fresh():
    return stream.stream_from(np.random.default_rng(0))


def test_bits_are_numpys():
    source = np.random.SFC64(7)
    ours = repeated(stream.next_bits, 1000, source.state["state"]["state"].copy())
    assert (ours == source.random_raw(1000)).all()


def test_ziggurat_layers_have_equal_areas():
    areas = stream.EDGES[1:-1] * np.diff(stream.HEIGHTS[1:])
    assert areas == pytest.approx(stream.EDGES[0] * stream.HEIGHTS[1], rel=1e-9)


def test_normals_in_the_body_and_the_tail():
    draws = repeated(stream.normal, 2 * 10**7, fresh())
    edges = np.array([-np.inf, *np.linspace(-4.5, 4.5, 181), np.inf])
    expected = len(draws) * np.diff(stats.norm.cdf(edges))
    assert stats.chisquare(np.histogram(draws, edges)[0], expected).pvalue > LEAST_P_VALUE
    tail = abs(draws[abs(draws) > stream.TAIL])
    assert (
        stats.kstest(stats.norm.sf(tail) / stats.norm.sf(stream.TAIL), "uniform").pvalue
        > LEAST_P_VALUE
    )
    assert abs(draws[1:] @ draws[:-1]) < DEVIATIONS * math.sqrt(len(draws))


@pytest.mark.parametrize(
    "shapes", [([1, 1.5, 40], [1, 2, 35]), ([0.001, 0.003, 2], [0.002, 0.5, 900])]
)
def test_beta_arms(shapes):
    posterior, count = BetaPosterior(*shapes), 10**6
    arms = repeated(beta.draw_arm, count, beta.pack(posterior), fresh())
    expected = count * np.exp(posterior.arm_log_probabilities())
    assert stats.chisquare(np.bincount(arms.astype(int)), expected).pvalue > LEAST_P_VALUE


@pytest.mark.parametrize("name", HARD_PRIORS)
@pytest.mark.parametrize("steps", [1, 10**6])
def test_rank_one_updates_equal_the_batch_posterior(name, steps):
    prior, rng = HARD_PRIORS[name], np.random.default_rng(0)
    arms, rewards = rng.integers(prior.arms, size=steps), rng.normal(0, prior.noise_sd, steps)
    state = (independent if prior.independent else correlated).pack(prior)
    (_update_independent if prior.independent else _update_correlated)(state, arms, rewards)
    rows = state[:, : prior.arms]
    root = np.diag(rows[independent.SPREAD]) if prior.independent else rows[correlated.ROOT :].T
    assert_is_batch_posterior(prior, arms, rewards, rows[independent.MEAN], root)


@njit
def _update_independent(state, arms, rewards):
    for step in range(len(arms)):
        independent.update(state, arms[step], rewards[step], 1.0)


@njit
def _update_correlated(state, arms, rewards):
    for step in range(len(arms)):
        correlated.update(state, arms[step], rewards[step], 1.0)
