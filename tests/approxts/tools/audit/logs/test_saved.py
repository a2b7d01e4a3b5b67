"""Saved draws, in the forms that people have them."""

import arviz_base
import numpy as np
import pandas as pd
import pytest

from approxts import InputError, audit_log
from tests.approxts.tools.audit.logs.cases import ALIKE, ARMS, DRAWS, FRAME, NAMED, REWARDS, UNLIKE


def test_saved_draws_in_every_form(tmp_path):
    frame, chains = pd.DataFrame(DRAWS, columns=["z", "NA", "café"]), DRAWS.reshape(2, 30, 3)
    np.save(tmp_path / "plain.npy", DRAWS)
    np.savez(tmp_path / "one.npz", DRAWS)
    np.savez(tmp_path / "steps.npz", step_6=DRAWS)
    np.savez(tmp_path / "stacked.npz", steps=[6], draws=[DRAWS])
    np.savetxt(tmp_path / "bare.txt", DRAWS)
    pd.DataFrame(DRAWS).to_csv(tmp_path / "default.csv")
    pd.DataFrame(DRAWS).to_csv(tmp_path / "default-no-index.csv", index=False)
    frame.iloc[:, ::-1].assign(step=6, chain=0, when="noon").to_csv(tmp_path / "named.csv")
    frame.set_axis(["mu.1", "mu.2", "mu.3"], axis=1).iloc[:, ::-1].to_csv(tmp_path / "stan.csv")
    frame.add_prefix("mu[").add_suffix("]").iloc[:, ::-1].to_csv(tmp_path / "brackets.csv")
    frame.to_csv(tmp_path / "commas.csv", sep=";", decimal=",")
    numbered = frame.assign(chain=np.arange(60) // 30, draw=np.arange(60) % 30)
    numbered.sample(frac=1, random_state=0).to_csv(tmp_path / "shuffled.csv")
    data = arviz_base.from_dict({"posterior": {"mu": chains, "sigma": chains[..., 0]}})
    labelled = arviz_base.from_dict(
        {"posterior": {"mu": chains[..., ::-1]}},
        coords={"arm": ["café", "NA", "z"]},
        dims={"mu": ["arm"]},
    )
    clean = audit_log(NAMED, FRAME, saved_draws=DRAWS).to_json()
    assert clean != audit_log(NAMED, FRAME, saved_draws=DRAWS[:, ::-1]).to_json()
    forms = [frame, data, labelled, data.posterior["mu"], arviz_base.extract(data), {6: data}]
    forms.append(arviz_base.extract(data, num_samples=60, random_seed=0))
    for form in (*tmp_path.iterdir(), *forms):
        assert audit_log(NAMED, FRAME, saved_draws=form).to_json() == clean, form


@pytest.mark.parametrize(
    ("draws", "message"),
    [
        (DRAWS.T, r"shape \(3, 60\), not \(draws, 3\)"),
        (DRAWS.reshape(2, 30, 3), "If these are chains"),
        (DRAWS[:5], "at least 20"),
        (DRAWS * np.nan, "NaN"),
        (DRAWS * 1j, "real numbers"),
        ({7: DRAWS}, "from 0 to the log's 6"),
        ({-1: DRAWS}, "from 0 to the log's 6"),
        (pd.DataFrame(DRAWS, columns=["z", "NA", "tea"]), "must be the arms' names"),
        (pd.DataFrame(DRAWS).assign(t=3), "if the column 't' is the number of rows seen"),
        (pd.DataFrame(DRAWS[:, [0, 1, 2, 0]]).add_prefix("mu."), "must be the arms' names"),
        ("# model = x\nz,NA,café\n", "starts with a comment"),
        ("z,NA,café\n0.1,0.2,0.3\n0.1,x,0.3\n", "line 3: 'x' is not a finite number"),
    ],
)
def test_bad_saved_draws(saved, draws, message):
    with pytest.raises(InputError, match=message):
        audit_log(NAMED, FRAME, saved_draws=saved(draws) if isinstance(draws, str) else draws)


def test_columns_whose_names_hold_numbers():
    def audited(names, draws):
        tables = UNLIKE | {"bandit": {"rewards": "bernoulli", "names": names}}
        return audit_log(tables, ([names[arm] for arm in ARMS], REWARDS), saved_draws=draws)

    for names in (["v2", "v3", "v1"], [3, 1, 2], [2, 0, 1]):
        frame = pd.DataFrame(DRAWS, columns=[f"mu[{name}]" for name in names])
        assert audited(names, frame).to_json() == audited(names, DRAWS).to_json()
    for frame in (pd.DataFrame(DRAWS), pd.DataFrame(DRAWS).add_prefix("mu.")):
        with pytest.raises(InputError, match="may be the arms' names or their places"):
            audited([2, 0, 1], frame)


def test_a_step_that_is_saved_twice(tmp_path):
    np.savez(tmp_path / "twice.npz", steps=[6, 6], draws=[DRAWS, DRAWS])
    with pytest.raises(InputError, match="gives a step twice"):
        audit_log(ALIKE, FRAME, saved_draws=tmp_path / "twice.npz")


def test_unnamed_draws_need_the_arms_order(tmp_path):
    with pytest.raises(InputError, match="order is ambiguous"):
        audit_log(ALIKE, (["a", "b", "c"], [1, 0, 1]), saved_draws=DRAWS)
    np.save(tmp_path / "objects.npy", np.array([{}]))
    with pytest.raises(InputError, match="holds objects"):
        audit_log(ALIKE, FRAME, saved_draws=tmp_path / "objects.npy")
