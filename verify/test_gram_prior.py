"""Section 6.2: the prior covariance AᵀA/k is positive semi-definite."""

import numpy as np
import pytest

from .helpers.problems import SECTION_6_2, prior_of

pytestmark = pytest.mark.claim("gram-prior")


def test_the_simulated_prior(numeric):
    """A simulated prior is positive definite, and every pair of arms is positively correlated."""
    covariance = prior_of(SECTION_6_2).covariance
    eigenvalues = np.linalg.eigvalsh(covariance)
    spreads = np.sqrt(np.diag(covariance))
    correlations = (covariance / np.outer(spreads, spreads))[np.triu_indices(len(spreads), 1)]
    numeric.less("eigenvalues are positive", 0, eigenvalues)
    numeric.less("all correlations are positive", 0, correlations)
    label = "median correlation in one 50-arm prior"
    numeric.record(label, np.median(correlations), against="uniform entries give 3/4 as k grows")
    numeric.headline(label)
