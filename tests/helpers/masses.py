"""Comparing best-arm masses with what is promised of them."""

import numpy as np
import pytest

from constructions.numerics.masses.one_arm import log_best_mass


def assert_logs(found, exact, error=1e-6):
    """The promise: each mass to a relative error, or a very large log to 10 digits."""
    assert np.asarray(found) == pytest.approx(np.asarray(exact, float), abs=error, rel=1e-10)


def one_by_one(family, first, second):
    """Every arm's log mass, by the one-arm rule."""
    first = np.array(first, float)
    second = np.array(second, float)
    return [log_best_mass(family, first, second, arm) for arm in range(len(first))]
