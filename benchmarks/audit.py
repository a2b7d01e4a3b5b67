"""How often an audit accuses an exact sampler, and how often it catches a wrong spread."""

import functools
from collections import Counter
from typing import Any

import joblib
import numpy as np

from approxts import Problem, read_experiment
from approxts.auditing.confidence import simultaneous_bounds
from approxts.auditing.diagnosis import diagnose
from approxts.auditing.run import USUAL_DRAWS, take_probes
from approxts.experiments.reader import load
from approxts.files import bundled
from constructions.inputs import Array

TWO_ARMS = read_experiment(bundled("examples", "section-3.toml"))
THREE_COINS = read_experiment(bundled("examples", "click-rates.toml")) | {"horizon": 30}


class Rescaled:
    def __init__(self, scale: float, problem: Problem, rng: np.random.Generator) -> None:
        self.scale, self.posterior, self.rng = scale, problem.prior, rng

    def update(self, arm: int, reward: float) -> None:
        self.posterior = self.posterior.update(arm, reward)

    def sample(self, n: int) -> Array:
        mean = self.posterior.mean
        return mean + self.scale * (self.posterior.sample(n, self.rng) - mean)


def diagnosis(tables: dict[str, Any], scale: float, seed: int) -> str:
    """The audit without its regret runs, which the diagnosis does not use."""
    sampler = functools.partial(Rescaled, scale)
    probes = take_probes(load(tables | {"seed": seed}), sampler, USUAL_DRAWS, lambda done: None)
    return diagnose(probes, simultaneous_bounds(probes))[0]


def main() -> None:
    for name, tables, scale, audits in (
        ("exact, 2 Gaussian arms", TWO_ARMS, 1, 1000),
        ("exact, 3 Bernoulli arms", THREE_COINS, 1, 200),
        ("half the spread", TWO_ARMS, 0.5, 100),
        ("double the spread", TWO_ARMS, 2, 100),
    ):
        found = joblib.Parallel(-1)(
            joblib.delayed(diagnosis)(tables, scale, seed) for seed in range(audits)
        )
        print(f"{name}: {dict(Counter(found))}", flush=True)


if __name__ == "__main__":
    main()
