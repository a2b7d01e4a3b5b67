"""Write pulls.csv and draws.csv: a simulated system that goes wrong after its 400th pull."""

from pathlib import Path

import numpy as np
import pandas as pd

from approxts import BetaPosterior

NAMES = ["plain", "question", "list", "quote"]
CLICK_RATES = [0.20, 0.24, 0.18, 0.21]
FOLDER = Path(__file__).parent
ROWS = 1000
LAST_SOUND_STEP = 400
SAVED_AFTER = (300, 1000)


def main() -> None:
    rng = np.random.default_rng(0)
    posterior = BetaPosterior([2, 1, 1, 1], [8, 4, 4, 4])

    def sample(n: int, step: int) -> np.ndarray:
        """The fault: it starts to average ten draws, to make its choices steadier."""
        averaged = 1 if step <= LAST_SOUND_STEP else 10
        return posterior.sample(n * averaged, rng).reshape(n, averaged, -1).mean(axis=1)

    pulls = []
    draws = []
    for step in range(1, ROWS + 1):
        arm = int(sample(1, step).argmax())
        clicked = rng.random() < CLICK_RATES[arm]
        posterior = posterior.update(arm, float(clicked))
        pulls.append({"visitor": rng.integers(10**5), "headline": NAMES[arm], "clicked": clicked})
        if step in SAVED_AFTER:
            draws.append(pd.DataFrame(sample(200, step), columns=NAMES).assign(step=step))
    pd.DataFrame(pulls).to_csv(FOLDER / "pulls.csv")
    pd.concat(draws).to_csv(FOLDER / "draws.csv", index=False, float_format="%.4f")


if __name__ == "__main__":
    main()
