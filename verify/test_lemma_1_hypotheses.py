"""Lemma 1 with tied best arms, and with a different interval for each arm."""

import math
from types import SimpleNamespace

import numpy as np
import pytest
from flint import arb

from constructions.numerics.balls import ball

from .helpers.normal_laws import normal_tail
from .helpers.problems import SECTION_3
from .helpers.traces import wrong_masses

pytestmark = pytest.mark.claim("lemma-1.hypotheses")


def uniform_pulls(means, runs, steps, rng):
    """Each arm's pulls and total reward at `steps`, drawn from their exact laws between them."""
    pulls = rng.multinomial(np.diff(steps, prepend=0), [0.5, 0.5], (runs, len(steps)))
    totals = rng.normal(pulls * means, SECTION_3["bandit"]["noise_sd"] * np.sqrt(pulls))
    return SimpleNamespace(pulls=pulls.cumsum(axis=1), totals=totals.cumsum(axis=1))


def test_tied_arms(simulated):
    """Under uniform pulls, Π_t(Ω₂) keeps moving by the same amount from t to 100t."""
    steps = [100, 1000, 10**4, 10**5]
    # The two standardised leads are normal with correlation 1/10, which gives an arcsine law.
    predicted = 1 / 2 - math.asin((1 + 1 / 10) / 2) / math.pi
    simulated.record("the arcsine formula's movement", predicted, against="a limit would need 0")

    def check(means):
        records = uniform_pulls(means, 600, steps, simulated.rng)
        for column, step in enumerate(steps[:2]):
            early, late = (wrong_masses(SECTION_3, records, each) for each in (column, column + 2))
            label = f"mean movement of Π(Ω₂) from step {step} to {100 * step}, with tied arms"
            movement = simulated.bounded(label, abs(late - early), most=1, horizon=100 * step)
            simulated.covers(movement, predicted)
            simulated.increasing(0, movement)
        return label

    simulated.headline(check([0.5, 0.5]))
    with simulated.near_miss("means that differ by 0.02"):
        check([0.52, 0.5])


def test_different_intervals(certified):
    """On (0, 1) × (0, 0.55), arm 2 is ruled out although it is never pulled."""

    def at_most(pulls):
        """Π(M₁ < 0.55), which bounds Π(arm 2 best), after rewards that average 0.6."""
        spread = ball("0.2") / arb(pulls).sqrt()
        inside = 1 - normal_tail(ball("0.4") / spread) - normal_tail(ball("0.6") / spread)
        return normal_tail(ball("0.05") / spread) / inside

    certified.increasing(
        "Π(arm 2 best) is below 10⁻¹⁰⁰ after 10⁴ pulls of arm 1, and 10⁻¹⁰⁰⁰ after 10⁶",
        lambda: (at_most(10**6), ball("1e-1000"), at_most(10**4), ball("1e-100"), at_most(100)),
    )
