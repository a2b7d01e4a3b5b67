"""The search, on models of the regret whose best schedule is known."""

import numpy as np

from approxts.tools.schedule.search import search, tune
from approxts.tools.schedule.shapes import burst


def test_rare_stuck_runs_do_not_lure_the_search():
    """A model of that example: a forced step costs 0.05, and a stuck run 1900."""
    rng = np.random.default_rng(0)

    def stuck(schedule):
        return min(0.14, 0.11 * np.exp(-0.11 * schedule.until))

    def measure(schedules, runs):
        return np.array(
            [each.until / 20 + 1900 * (rng.random(runs) < stuck(each)) for each in schedules]
        )

    chosen = [tune(burst, measure, 20000, 8000).exploration for _ in range(200)]
    assert max(each.until / 20 + 1900 * stuck(each) for each in chosen) < 4.9


def test_another_shape_wins_where_it_is_clearly_better():
    """As for a sampler that forgets, and so needs forcing late."""
    rng, steps = np.random.default_rng(0), np.arange(1.0, 1001)

    def measure(schedules, runs):
        chances = np.array([each.probabilities(steps) for each in schedules])
        regrets = chances.sum(axis=1) + 20 / (chances[:, -1] + 0.01)
        return regrets[:, None] + rng.normal(size=(len(schedules), runs))

    chosen, lasting = search(measure, 1000, 200)
    assert chosen == lasting
    assert chosen.decay == 0.5
