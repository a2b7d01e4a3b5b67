"""Section 6.2: the prior covariance AᵀA/k is positive semi-definite."""

import numpy as np
import pytest
import sympy

from .problems import SECTION_6_2, prior_of

pytestmark = pytest.mark.claim("gram-prior")


def test_sum_of_squares(symbolic):
    """Each row of A adds a square to xᵀAᵀAx."""
    row, x = (sympy.Matrix(sympy.symbols(f"{name}:3", real=True)) for name in "ax")
    form = (x.T * (row * row.T) * x)[0]
    symbolic.equal("one row's share", form, row.dot(x) ** 2)
    symbolic.nonnegative("is not negative", form)


def test_the_simulated_prior(numeric):
    """A simulated prior is positive definite, and every pair of arms is positively correlated."""
    covariance = prior_of(SECTION_6_2).covariance
    eigenvalues, spreads = np.linalg.eigvalsh(covariance), np.sqrt(np.diag(covariance))
    correlations = (covariance / np.outer(spreads, spreads))[np.triu_indices(len(spreads), 1)]
    numeric.less("eigenvalues are positive", 0, eigenvalues)
    numeric.less("so are all correlations", 0, correlations)
    numeric.record("median correlation", np.median(correlations))
    numeric.headline("median correlation")
