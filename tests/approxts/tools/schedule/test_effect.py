"""Whether forcing helps, and from which step."""

import numpy as np

from approxts.tools.schedule.effect import break_even, effect_of_forcing


def test_a_saving_must_be_both_clear_and_worth_having():
    unforced, noise = np.full(100, 10.0), np.resize([-1, 1], 100)
    assert effect_of_forcing(unforced, 9 + noise / 10) == "helps"
    assert effect_of_forcing(unforced, 9 + 5 * noise) == "does not clearly help"
    assert effect_of_forcing(unforced, 9.9 + noise / 100) == "does not help"


def test_break_even_is_the_step_after_the_last_one_behind():
    steps = np.arange(1, 6)
    unforced = np.full(5, 2)
    assert break_even(steps, unforced, np.array([1, 3, 2, 1, 1])) == 4
    assert break_even(steps, unforced, np.ones(5)) == 1
