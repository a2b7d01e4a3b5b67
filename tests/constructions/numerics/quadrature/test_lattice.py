"""Quadrature in two and three variables keeps its digits, as far out as it is said to reach."""

import math

import mpmath
from mpmath import inf, npdf

from approxts import density_divergence
from constructions.numerics.quadrature import lattice
from constructions.numerics.quadrature.pieces import Piece
from tests.helpers.limits import hold_limits


def test_two_and_three_variables(numeric):
    """Products of ramps against a uniform law, and a peak that the densities' own do not show."""
    square = [[0, 1]] * 2
    found = density_divergence(2, lambda x, y: 4 * x * y, lambda *_: 1, *square, digits=5)
    numeric.agree("χ²/2 on a square", found, (16 / 9 - 1) / 2, tolerance=1e-5)
    found = density_divergence(-1, lambda *_: 1, lambda x, y: x + y, *square, digits=6)
    numeric.agree("χ²/2 of a law that is no product", found, 1 / 12, tolerance=1e-6)
    cube = [[0, 1]] * 3
    found = density_divergence(2, lambda x, y, z: 8 * x * y * z, lambda *_: 1, *cube, digits=1)
    numeric.agree("χ²/2 on a cube", found, (64 / 27 - 1) / 2, tolerance=0.1)
    p, q = (lambda x, y: npdf(x, 1) * 2 * y), (lambda x, y: npdf(x) * 2 * y)
    found = density_divergence(8, p, q, [-inf, inf], [0, 1], digits=3)
    numeric.agree("D_8 of two normals on a whole strip", found, math.expm1(28) / 56, tolerance=1e-3)


def test_tails_and_poles(numeric):
    """A lattice follows a tail, a pole, and a term that is vast."""
    slow, fast = (lambda x, y: mpmath.exp(-x)), (lambda x, y: 2 * mpmath.exp(-2 * x))
    found = density_divergence(1, slow, fast, [0, mpmath.inf], [0, 1], digits=2)
    numeric.agree("KL of two exponentials on a half strip", found, 1 - math.log(2), tolerance=1e-2)
    for alpha, p, overlap in (
        (0.5, lambda x, y: (1 - x) ** -0.96875 / 32, 32**-0.5 / 0.515625),
        (60, lambda x, y: 2 * x, 2**60 / 61),
    ):
        found = density_divergence(alpha, p, lambda x, y: 1, [0, 1], [0, 1], digits=1)
        numeric.agree(
            "a pole, or a vast term, on a square",
            found,
            (1 - overlap) / (alpha * (1 - alpha)),
            tolerance=0.1,
        )


def test_several_variables_in_any_unit(numeric):
    """A lattice keeps its relative accuracy for a tiny divergence, and for a peak that its first
    nodes miss."""
    tilt = mpmath.mpf(2) ** -40

    def tilted(x, y):
        return 1 + tilt * (2 * x - 1)

    found = density_divergence(-1, lambda x, y: 1, tilted, [0, 1], [0, 1], digits=3)
    numeric.agree("χ²/2 of a slight tilt", found, tilt**2 / 6, tolerance=1e-3)
    p, q = (lambda x, y: mpmath.exp(-x / 1e9) / 1e9), (lambda x, y: mpmath.exp(-x / 2e9) / 2e9)
    found = density_divergence(1, p, q, [0, math.inf], [0, 1], digits=2)
    numeric.agree("KL of two wide exponentials", found, math.log(2) - 0.5, tolerance=1e-2)


def test_the_reach_in_several_variables(numeric):
    """A lattice follows a tail for 40 decades and a pole for 800, and then soon refuses."""
    ctx = mpmath.MPContext()
    line, unit = Piece(ctx, -ctx.inf, ctx.inf), Piece(ctx, ctx.zero, ctx.one)

    def toward_a_pole(decades):
        return lattice.point(unit, -math.asinh(decades * math.log(10) / 2))

    hold_limits(
        numeric,
        {
            "a tail": (lambda decades: lattice.point(line, decades * math.log(10)), 40, 45),
            "a pole": (toward_a_pole, 800, 900),
        },
    )
