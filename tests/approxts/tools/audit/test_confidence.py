"""The bounds on the best-arm laws and on their divergence."""

import math

import numpy as np
import pytest

from approxts import finite_divergence
from approxts.tools.audit.confidence import divergence_bounds, simultaneous_bounds
from approxts.tools.audit.probe import Probe


def test_bounds_cover_the_true_divergence():
    rng = np.random.default_rng(0)
    laws = rng.dirichlet(np.ones(3), (100, 2))
    probes = [Probe(1, 1, rng.multinomial(500, q), 500, np.log(p), None, p) for p, q in laws]
    for probe, bounds, (p, q) in zip(probes, simultaneous_bounds(probes), laws, strict=True):
        for order in (-1, 0, 0.5, 1, 2):
            estimate, low, high = divergence_bounds(order, probe, bounds)
            assert low <= min(estimate, finite_divergence(order, p, q))
            assert high >= max(estimate, finite_divergence(order, p, q))


def test_an_arm_never_drawn_is_not_an_infinite_divergence():
    probe = Probe(1, 1, np.array([2000.0, 0]), 2000, np.array([0, -3000.0]), None, np.zeros(2))
    [bounds] = simultaneous_bounds([probe])
    for order in (-1, 0, 0.5, 1, 2):
        assert divergence_bounds(order, probe, bounds)[:2] == pytest.approx((0, 0), abs=1e-12)
    assert divergence_bounds(1, probe, bounds)[2] == math.inf


def test_a_chain_that_sticks_for_one_call_is_not_accused():
    law, stuck = np.array([0.9, 0.1]), np.array([0, 2000.0])
    probe = Probe(1, 1, stuck, 2000, np.log(law), None, law)
    once, twice = (probe._replace(second_counts=each) for each in (2000 * law, stuck))
    accused = [each.discrepancy().any() for each in simultaneous_bounds([once, twice])]
    assert accused == [False, True]
