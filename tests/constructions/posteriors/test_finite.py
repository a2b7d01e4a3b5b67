"""A finite posterior's masses, and how it shares a tie."""

import math

import numpy as np
import pytest

from constructions.posteriors import best_arms
from constructions.posteriors.finite import FinitePosterior
from tests.constructions.posteriors.cases import ATOMS, WEIGHTS
from tests.support import DEVIATIONS


def test_masses_of_atoms(numeric):
    """Tied arms share an atom's weight, and between two regions a tie counts with Ω₁."""
    found = np.exp(FinitePosterior(ATOMS, WEIGHTS).arm_log_probabilities())
    numeric.agree("Π̄, atoms with ties", found, [0.2 + 0.2, 0.2 + 0.15, 0.15 + 0.1], tolerance=1e-14)
    found = np.exp(FinitePosterior(ATOMS[:, :2], WEIGHTS).log_region_masses())
    numeric.agree("a tie counts with Ω₁", found, [0.7, 0.3], tolerance=1e-14)
    rounded = FinitePosterior(ATOMS, WEIGHTS * (1 + 1e-10))
    numeric.agree(
        "weights that nearly sum to 1 are scaled", rounded.weights, WEIGHTS, tolerance=1e-14
    )
    draws = np.array([[[0.1, 0.3, 0.2], [0.9, 0.3, 0.2]], [[0, 0, 1], [0.5, 0.6, 0.1]]])
    numeric.agree(
        "a table of draws' best arms", best_arms(draws, numeric.rng), [[1, 0], [2, 1]], tolerance=0
    )
    points, state = np.vstack([ATOMS, ATOMS + 1]), FinitePosterior(ATOMS, WEIGHTS)
    masses = np.append(WEIGHTS, np.zeros(len(ATOMS)))
    for which in (1, [0, 4, 2], [[3, 2], [5, 0], [1, 1]]):
        found = np.exp(state.log_density(points[which]))
        numeric.agree(
            "masses at one point, a row or a table of them", found, masses[which], tolerance=1e-14
        )


def test_ties_are_shared_equally_in_any_order():
    atoms, weights = np.array([[0.5, 0.5, 0.1], [0.2, 0.7, 0.7], [0.9, 0.1, 0.1]]), [0.5, 0.3, 0.2]
    for order in ([0, 1, 2], [2, 0, 1], [1, 0, 2]):
        state, rng = FinitePosterior(atoms[:, order], weights), np.random.default_rng(0)
        expected = np.array([0.45, 0.4, 0.15])[order]
        assert np.exp(state.arm_log_probabilities()) == pytest.approx(expected)
        shares = np.bincount(best_arms(state.sample(10**5, rng), rng)) / 10**5
        assert shares == pytest.approx(expected, abs=DEVIATIONS * 0.5 / math.sqrt(10**5))
