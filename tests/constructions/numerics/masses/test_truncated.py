"""A standard normal above a bound keeps its digits, however far out the bound is."""

import itertools

import mpmath
import numpy as np

from constructions.numerics.masses import truncated


def test_truncated_normals(numeric):
    """Above any cut, the mean is mpmath's, a draw inverts the CDF, and its weight is the ratio of
    the two densities."""
    uniforms = np.array([1e-9, 0.3, 0.99])
    for cut, floor in itertools.product((-30, -1, 0, 2, 40, 990, 1010, 1e4, 1e9), (0, 1.5)):
        shift = floor - cut
        draws, logs = truncated.tilted_draws(np.full(3, floor * 1.0), shift, uniforms)
        with mpmath.workdps(60):
            tail, draws = mpmath.ncdf(-cut), [*map(mpmath.mpf, draws)]
            mean = mpmath.npdf(cut) / tail
            levels = [mpmath.log(mpmath.ncdf(shift - x) / tail) for x in draws]
            weights = [mpmath.log(tail * mpmath.npdf(x) / mpmath.npdf(x, shift)) for x in draws]
        # Up to a cut of 1000, terms of size cut² cancel, and SciPy inverts log Φ to 12 digits.
        # Beyond, an expansion drops a term below (2 − log u)³/cut⁴.
        tolerance = 1e-12 * (1 + cut**2) if cut < 1000 else 1e-14 + 23**3 / cut**4
        numeric.agree("E[Z | Z > cut]", truncated.truncated_mean(cut), mean, tolerance, cut=cut)
        numeric.agree("its excess", truncated.mean_excess(cut), mean - cut, tolerance, cut=cut)
        tolerance += 2.0**-52 * floor * abs(cut)  # from rounding the draw itself
        numeric.agree("a draw's log level", levels, np.log(uniforms), tolerance, scale=1, cut=cut)
        numeric.agree("its log weight", logs, weights, tolerance, scale=1, cut=cut)
