"""Lemma 1 with tied best arms, and with a different interval for each arm."""

import math

import pytest
from flint import arb

from constructions.balls import ball

from .problems import EXACT, SECTION_3, changed
from .ranges import normal_tail
from .traces import wrong_masses

pytestmark = pytest.mark.claim("lemma-1.hypotheses")


def test_tied_arms(simulated):
    """Under uniform pulls, Π_t(Ω₂) keeps moving by the same amount from t to 100t."""
    tied, uniform = changed(SECTION_3, "bandit", means=[0.5, 0.5]), {"rate": 1, "decay": 0}
    steps = [100, 1000, 10**4, 10**5]
    records = simulated.trace(tied, EXACT | {"exploration": uniform}, 600, steps)
    # The two standardised leads are normal with correlation 1/10, which gives an arcsine law.
    predicted = 1 / 2 - math.asin((1 + 1 / 10) / 2) / math.pi
    simulated.record("predicted movement", predicted)
    for column, step in enumerate(steps[:2]):
        moves = abs(wrong_masses(tied, records, column + 2) - wrong_masses(tied, records, column))
        movement = simulated.bounded(f"movement from {step} to {100 * step}", moves, 1, 100 * step)
        simulated.increasing(0, movement)
        simulated.covers(movement, predicted)
    simulated.headline(movement.label)


def test_different_intervals(certified):
    """On (0, 1) × (0, 0.55), arm 2 is ruled out although it is never pulled."""

    def at_most(pulls):
        """Π(M₁ < 0.55), which bounds Π(arm 2 best), after rewards that average 0.6."""
        spread = ball("0.2") / arb(pulls).sqrt()
        inside = 1 - normal_tail(ball("0.4") / spread) - normal_tail(ball("0.6") / spread)
        return normal_tail(ball("0.05") / spread) / inside

    certified.increasing(
        "Π(arm 2 best) vanishes",
        lambda: (at_most(10**6), ball("1e-1000"), at_most(10**4), ball("1e-100"), at_most(100)),
    )
