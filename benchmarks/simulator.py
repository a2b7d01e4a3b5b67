"""Exact Thompson sampling: the compiled loop beside tuned NumPy and an outside library."""

import math
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from approxts import Simulation, read_experiment, simulate
from approxts.files import bundled
from approxts.tools.audit.loading import load_class
from benchmarks import numpy_baselines
from constructions.numerics.inputs import Array

REPEATS = 5
EXACT = {"policy": [{"sampler": "exact"}]}
TWO_ARMS = read_experiment(bundled("examples", "section-3.toml")) | EXACT | {"horizon": 1000}
FIFTY_ARMS = read_experiment(bundled("examples", "section-6-2.toml")) | EXACT
COIN_MEANS = np.array([0.7, 0.5, 0.4])
COINS = EXACT | {
    "horizon": 1000,
    "bandit": {"rewards": "bernoulli", "means": COIN_MEANS},
    "prior": {"kind": "beta", "a": [1, 1, 1], "b": [1, 1, 1]},
}


def fastest(*jobs: Callable[[], Any], repeats: int = REPEATS) -> list[tuple[float, Any]]:
    """Each job's best time and last result. The jobs take turns, so drift affects all alike."""
    best = [(math.inf, None)] * len(jobs)
    for _ in range(repeats):
        for index, job in enumerate(jobs):
            start = time.perf_counter()
            result = job()
            best[index] = min(best[index][0], time.perf_counter() - start), result
    return best


def agreement(ours: Simulation, mean: float, stderr: float) -> str:
    deviations = abs(ours.regret[0, -1] - mean) / math.hypot(ours.stderr[0, -1], stderr)
    if deviations > 5:
        raise SystemExit(f"the regrets disagree: {ours.regret[0, -1]} and {mean}")
    return f"regret {ours.regret[0, -1]:.4g} and {mean:.4g}, {deviations:.1f} standard errors apart"


def compare(name: str, tables: dict[str, Any], runs: int, baseline: Callable[[], Array]) -> None:
    """`baseline` does `runs` runs. Ours does ten times as many, to take about as long."""
    tables = tables | {"runs": 10 * runs}
    simulate(tables | {"runs": 1})  # compile
    (one, ours), (two, _), (theirs, regrets) = fastest(
        lambda: simulate(tables, workers=1), lambda: simulate(tables, workers=2), baseline
    )
    steps = runs * tables["horizon"] / 1e9
    print(
        f"{name}: {one / 10 / steps:.1f} ns a step, NumPy {theirs / steps:.1f} ns, "
        f"{10 * theirs / one:.2f}x; two workers {one / two:.2f}x; "
        + agreement(ours, regrets.mean(), regrets.std(ddof=1) / math.sqrt(runs))
    )


def compare_with_peer() -> None:
    adapter = load_class(
        f"{bundled('examples/samplers/bayesianbandits_adapter.py')}:BayesianBandits"
    )
    tables = TWO_ARMS | {"horizon": 100, "runs": 500}
    [(seconds, peer)] = fastest(
        lambda: simulate(tables | {"policy": [{"sampler": adapter}]}), repeats=1
    )
    verdict = agreement(simulate(tables | {"runs": 10**5}), peer.regret[0, -1], peer.stderr[0, -1])
    print(f"bayesianbandits, 2 arms, T = 100: {seconds / 50000 * 1e9:.0f} ns a step; {verdict}")


def main() -> None:
    rng = np.random.Generator(np.random.SFC64(0))
    with threadpool_limits(1):
        compare(
            "2 Gaussian arms",
            TWO_ARMS,
            10**4,
            lambda: numpy_baselines.two_gaussian_arms(10**4, 1000, rng),
        )
        compare(
            "50 correlated arms",
            FIFTY_ARMS,
            100,
            lambda: numpy_baselines.correlated_arms(100, 3000, rng),
        )
        compare(
            "3 Bernoulli arms",
            COINS,
            5000,
            lambda: numpy_baselines.bernoulli_arms(COIN_MEANS, 5000, 1000, rng),
        )
        compare_with_peer()


if __name__ == "__main__":
    main()
