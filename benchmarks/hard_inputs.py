"""How long the mathematics takes on inputs that are large, lopsided or past its limits."""

import time
from collections.abc import Callable

import mpmath
import numpy as np
from mpmath import inf, mpf, npdf

from approxts import BetaPosterior, Gaussian, InputError, density_divergence, theorem_2_mapping


def student(x: mpf) -> mpf:
    return (1 + x * x / 2.5) ** -1.75 / (mpmath.sqrt(2.5) * mpmath.beta(1.25, 0.5))


def cases(rng: np.random.Generator) -> dict[str, Callable[[], object]]:
    def clicks(arms: int) -> BetaPosterior:
        return BetaPosterior(rng.uniform(10, 30, arms), rng.uniform(3000, 5000, arms))

    def independent(arms: int, decades: float) -> Gaussian:
        return Gaussian(rng.normal(size=arms), np.diag(100 ** rng.uniform(-decades, 0, arms)))

    def gram(arms: int) -> Gaussian:
        rows = rng.random((arms, arms))
        return Gaussian(rng.normal(0, 0.1, arms), rows.T @ rows / arms)

    def draws(a: list[float], b: list[float]) -> Callable[[], object]:
        return lambda: theorem_2_mapping(BetaPosterior(a, b)).sample(500, rng)

    laws: dict[str, BetaPosterior | Gaussian] = {
        "80 Beta arms near (20, 4000)": clicks(80),
        "1000 such arms": clicks(1000),
        "80 Beta arms with shapes from 1e-3 to 1e10": BetaPosterior(
            *10 ** rng.uniform(-3, 10, (2, 80))
        ),
        "80 Gaussian arms": independent(80, 1),
        "80 Gaussian arms, with spreads over 20 decades": independent(80, 20),
        "1000 Gaussian arms": independent(1000, 1),
        "3 correlated arms, with SciPy's import": gram(3),
        "10 correlated arms": gram(10),
        "50 correlated arms": gram(50),
    }
    line = [-inf, inf]
    unit = [0, 1]
    return {f"best-arm law, {name}": law.arm_log_probabilities for name, law in laws.items()} | {
        "500 draws of Theorem 2's mapping, Beta(1e6, 1) and Beta(1, 1)": draws([1e6, 1], [1, 1]),
        "the same, Beta(1e10, 1) and Beta(1, 1e10)": draws([1e10, 1], [1, 1e10]),
        "D_40 of N(3, 1) and N(0, 1)": lambda: density_divergence(
            40, lambda x: npdf(x, 3), npdf, line
        ),
        "KL of Student's t and N(0, 1)": lambda: density_divergence(1, student, npdf, line),
        "D_2 on the cube, to 5 digits": lambda: density_divergence(
            2, lambda x, y, z: 8 * x * y * z, lambda *_: 1, unit, unit, unit, digits=5
        ),
        "the same, to 15 digits": lambda: density_divergence(
            2, lambda x, y, z: 8 * x * y * z, lambda *_: 1, unit, unit, unit
        ),
    }


def main() -> None:
    for name, compute in cases(np.random.default_rng(0)).items():
        start = time.perf_counter()
        outcome = ""
        try:
            compute()
        except InputError:
            outcome = ", refused"
        print(f"{name}: {time.perf_counter() - start:.2g} s{outcome}", flush=True)


if __name__ == "__main__":
    main()
