"""A long, wide log of exact Thompson sampling, for timing."""

from pathlib import Path

import numpy as np

ROWS = 10**6
ARMS = 34
OTHER_COLUMNS = 40


def write_long_log(folder: Path) -> list[str]:
    """Returns the command's arguments."""
    import pandas as pd  # a command that is timed inherits its parent's peak memory

    rng = np.random.default_rng(0)
    shapes = np.ones((2, ARMS))
    rates = rng.uniform(0.002, 0.008, ARMS)
    arms = []
    clicks = []
    for chance in rng.random(ROWS):
        arms.append(arm := int(np.argmax(rng.beta(*shapes))))
        clicks.append(click := bool(chance < rates[arm]))
        shapes[1 - click, arm] += 1
    others = {
        f"feature_{column}": rng.integers(10**8, size=ROWS) for column in range(OTHER_COLUMNS)
    }
    pd.DataFrame({"arm": arms, "reward": clicks, **others}).to_csv(folder / "log.csv")
    prior = f'[prior]\nkind = "beta"\na = {[1] * ARMS}\nb = {[1] * ARMS}\n'
    (folder / "log.toml").write_text(f'[bandit]\nrewards = "bernoulli"\n{prior}')
    return ["audit", str(folder / "log.toml"), "--log", str(folder / "log.csv")]
