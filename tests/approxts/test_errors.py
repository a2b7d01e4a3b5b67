"""Whatever a user's sampler raises becomes a `SamplerError`."""

import pytest

from approxts import SamplerError, simulate
from tests.support import BETA, experiment


class Unspeakable(Exception):
    def __str__(self):
        raise RuntimeError


@pytest.mark.parametrize("error", [RuntimeError("on a device"), Unspeakable(), SystemExit(0)])
def test_a_draw_that_cannot_become_an_array(error):
    class Tensor:
        def __array__(self, dtype=None, copy=None):
            raise error

    class Sampler:
        def __init__(self, problem, rng):
            self.sample = lambda n: Tensor()

    with pytest.raises(SamplerError, match=r"run 1, step 1: Sampler\.sample\(1\)") as caught:
        simulate(experiment(BETA, {"sampler": Sampler}))
    assert caught.value.__cause__ is error
