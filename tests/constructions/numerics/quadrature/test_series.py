"""A tail of a few power laws is summed from its first terms."""

import math

import mpmath

from constructions.numerics.quadrature.series import rest_of_series


def test_the_sum_of_a_tail(numeric):
    """Nine terms of up to four geometric series give the rest, or show that it is infinite."""
    ctx = mpmath.MPContext()
    ctx.prec = 700

    def rest(*ratios, factor=lambda k: 1):
        terms = [factor(k) * ctx.fsum(ctx.mpf(r) ** k / 7 for r in ratios) for k in range(9)]
        return rest_of_series(ctx, terms)

    ratios = [ctx.mpf(r) for r in (1 - 2**-40, 0.5, 0.9, 0.01, 0.7)]
    for count in (1, 2, 3, 4):
        exact = ctx.fsum(r**9 / (1 - r) / 7 for r in ratios[:count])
        numeric.agree(
            "the rest of a series", rest(*ratios[:count]), exact, tolerance=1e-100, count=count
        )
    numeric.agree(
        "with a log factor",
        rest(0.5, factor=lambda k: k + 1),
        11 / ctx.mpf(256 * 7),
        tolerance=1e-100,
    )
    numeric.agree(
        "one that does not fall", [rest(1), rest(0.5, 1), rest(0.5, 1.01)], math.inf, tolerance=0
    )
    numeric.agree(
        "one that rises steeply", rest(1e20, factor=lambda k: k + 1), math.inf, tolerance=0
    )
    numeric.agree("one of zeros", rest(0.5, factor=lambda k: 0), 0, tolerance=0)
    others = rest(*ratios), rest(0.5, factor=lambda k: 1 / ctx.mpf(k + 1)), rest(0.5, factor=bool)
    numeric.agree(
        "series of other kinds that get a sum", sum(x is not None for x in others), 0, tolerance=0
    )
