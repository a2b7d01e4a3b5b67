"""A piece's coordinate covers it, with the right Jacobian."""

import math

import mpmath
import numpy as np

from constructions.numerics.quadrature import lattice
from constructions.numerics.quadrature.pieces import Piece


def pieces(ctx):
    ends = (0, 1), (-3, 1e30), (2, math.inf), (-math.inf, 0), (-math.inf, math.inf)
    return [Piece(ctx, ctx.mpf(low), ctx.mpf(high)) for low, high in ends]


def test_coordinates(numeric):
    """Each change of variable covers its piece, and has the slope that it reports. That holds
    even at a distance from a breakpoint that is far below the breakpoint's last digit."""
    ctx = mpmath.MPContext()
    ctx.prec, step = 200, ctx.mpf(2) ** -70
    for piece in pieces(ctx):
        for s in map(ctx.mpf, (-800, -150, -0.5, 0.5, 150, 800)):
            slope = abs(piece.point(s + step).x - piece.point(s - step).x) / (2 * step)
            numeric.agree("the Jacobian", piece.point(s).jacobian, slope, tolerance=1e-30)
        moves = np.diff([piece.point(s).x for s in (-2, -0.9, -0.1, 0.2, 0.8, 3)])
        numeric.less("x moves one way", 0, moves * moves[0])
        far = {way: float(piece.point(800 * way).x) for way in (-1, 1)}
        numeric.agree("the ends", sorted(far.values()), [piece.low, piece.high], tolerance=0)
        for way, x in far.items():
            numeric.agree(
                "it is unbounded", int(piece.is_unbounded(way)), int(math.isinf(x)), tolerance=0
            )
        for t in map(ctx.mpf, (-2, 0.5, 3)):
            here, after, before = (lattice.point(piece, t + move) for move in (0, step, -step))
            slope = abs(after.x - before.x) / (2 * step)
            numeric.agree(
                "the Jacobian, in several variables", here.jacobian, slope, tolerance=1e-30
            )
