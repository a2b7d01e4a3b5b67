"""An enclosure takes the precision that it needs, up to a limit."""

import flint
from flint import arb

from constructions.numerics import balls
from tests.helpers.limits import hold_limits


def test_an_enclosure_is_refined_up_to_the_limit(numeric):
    def enclose_needing(bits):
        return balls.enclose(lambda: arb(1) if flint.ctx.prec >= bits else arb(1, 1), 32)

    hold_limits(numeric, {"bits needed": (enclose_needing, balls.MOST_BITS, balls.MOST_BITS + 1)})


def test_refinements_double_the_precision_and_do_not_leak_it():
    before = flint.ctx.prec
    tried = []
    for bits in balls.refinements(lambda: flint.ctx.prec, bits=50, most=400):
        tried.append(bits)
        assert flint.ctx.prec == before
    assert tried == [50, 100, 200, 400]
