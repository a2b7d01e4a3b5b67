"""Logs and saved draws, in the forms that people have them."""

import gzip
import json
import sys
import zipfile

import arviz_base
import numpy as np
import pandas as pd
import pytest

from approxts import InputError, audit_log
from approxts.tools.audit.logs import csv_file, pulls
from tests.support import ROOT, assert_refused, run

ALIKE = {"bandit": {"rewards": "bernoulli"}, "prior": {"kind": "beta", "a": [1] * 3, "b": [1] * 3}}
UNLIKE = ALIKE | {"prior": {"kind": "beta", "a": [1, 2, 3], "b": [3, 2, 1]}}
NAMED = UNLIKE | {"bandit": {"rewards": "bernoulli", "names": ["z", "NA", "café"]}}
NOISY = {
    "bandit": {"rewards": "gaussian", "noise_sd": 1},
    "prior": {"kind": "gaussian", "mean": [0] * 3, "covariance": np.eye(3)},
}
ARMS, REWARDS = [0, 2, 2, 1, 2, 0], [0, 1, 1, 0, 0, 1]
CLEAN = "arm,reward\n" + "".join(f"{a},{r}\n" for a, r in zip(ARMS, REWARDS, strict=True))
FRAME = pd.DataFrame({"arm": ARMS, "reward": REWARDS})
DRAWS = np.random.default_rng(0).beta([1, 2, 4], [4, 2, 1], (60, 3))


@pytest.fixture
def saved(tmp_path):
    def save(content, name="pulls.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


def assert_same(result, tables=UNLIKE):
    clean = audit_log(tables, (ARMS, REWARDS))
    assert result.log10_evidence == clean.log10_evidence
    assert [each[1:] for each in result.arms] == [each[1:] for each in clean.arms]
    assert [each.pulls for each in result.arms] == [2, 1, 3]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        *(CLEAN.replace(",", each) for each in (";", "\t", " ", ", ", " | ")),
        CLEAN.replace("arm,reward", " Arm ,REWARD").replace("2,1\n", "2.0,1.0\n\n,\n"),
        CLEAN.replace("\n", ",\n").rstrip(),
        CLEAN.replace(",", "    "),
        FRAME.astype({"reward": float}).to_csv(sep=";", decimal=",", lineterminator="\r"),
        "# arm,reward\n" + "".join(f"{a:.18e},{r:.18e}\n" for a, r in FRAME.to_numpy()),
        FRAME.to_csv() + "  \n\t\n",
        FRAME.assign(arm=FRAME.arm + 1, reward=FRAME.reward > 0, note='a, "b"\nc').to_csv(),
        FRAME[["reward", "arm"]].astype(str).to_csv(quoting=1),
    ],
)
def test_a_file_as_it_is_really_saved(saved, content):
    assert_same(audit_log(UNLIKE, saved(content)))


def test_a_compressed_file_in_several_chunks(saved, monkeypatch):
    monkeypatch.setattr(csv_file, "CELLS_AT_ONCE", 3)
    assert_same(audit_log(UNLIKE, saved(gzip.compress(CLEAN.encode()), "pulls.csv.gz")))
    with pytest.raises(InputError, match="line 9: the reward"):
        audit_log(UNLIKE, saved(CLEAN + "\n1,7\n"))


def test_an_archive_that_cannot_be_read(saved, tmp_path):
    with zipfile.ZipFile(tmp_path / "two.zip", "w") as archive:
        archive.writestr("pulls.csv", CLEAN)
        archive.writestr("__MACOSX/._pulls.csv", "")
    damaged = saved(gzip.compress(CLEAN.encode())[:10] + b"\xff" * 30, "damaged.gz")
    misnamed = [saved(CLEAN, f"plain.{kind}") for kind in ("zip", "xz", "tar", "bz2", "gz")]
    for path in (tmp_path / "two.zip", damaged, *misnamed):
        with pytest.raises(InputError, match=f"cannot read .*{path.name}: ."):
            audit_log(ALIKE, path)


@pytest.mark.parametrize(
    "log",
    [
        FRAME.set_axis([5, 3, 1, 0, 2, 4]),
        FRAME.astype({"arm": "category", "reward": "boolean"}),
        FRAME.astype(float).to_records(),
        FRAME.to_dict("list"),
        (np.array(ARMS) + 1, np.array(REWARDS, bool)),
    ],
)
def test_tables_in_python(log):
    assert_same(audit_log(UNLIKE, log))


def test_names(saved):
    log = FRAME.assign(arm=FRAME.arm.map({0: "z", 1: "NA", 2: "cafe\u0301"}))
    result = audit_log(NAMED, saved(log.to_csv()))
    assert_same(result)
    assert result.table()["arm"] == audit_log(NAMED, FRAME).table()["arm"] == ["z", "NA", "café"]
    with pytest.raises(InputError, match=r"order is ambiguous.*names = \["):
        audit_log(UNLIKE, log)
    unordered = audit_log(ALIKE, log[log.arm != "z"])
    assert "takes 'NA' for an arm's name" in unordered.caveats[0]
    assert [each[:2] for each in unordered.arms] == [
        ("NA", 1),
        ("café", 3),
        ("(never pulled 1)", 0),
    ]


def test_numbers_that_could_count_from_0_or_1():
    log = ([1, 2, 2], [0, 1, 1])
    with pytest.raises(InputError, match="may count from 0 or from 1"):
        audit_log(UNLIKE, log)
    for names, counts in (([0, 1, 2], [0, 1, 2]), ([1, 2, 3], [1, 2, 0])):
        tables = UNLIKE | {"bandit": {"rewards": "bernoulli", "names": names}}
        assert audit_log(tables, log).table()["pulls"] == counts
    assert "any order does" in audit_log(ALIKE, log).caveats[0]


@pytest.mark.parametrize(
    ("tables", "content", "message"),
    [
        (ALIKE, CLEAN + "1,0.5\n", "line 8: the reward must be 0, 1, True or False.* not '0.5'"),
        (ALIKE, CLEAN + "\n\n1,\n", "line 10: the reward is missing"),
        (ALIKE, CLEAN + "1", "line 8: the reward is missing"),
        (ALIKE, CLEAN + ",1\n", "line 8: the arm is missing"),
        (ALIKE, CLEAN + "7,1\n", "line 8: the arm '7' is one too many"),
        (ALIKE, CLEAN + "arm,reward\n", "line 8: the reward must be"),
        (ALIKE, "arm,reward\n0,1\n0,1\nNA,1\n", "line 4: the arm 'NA' is no whole number"),
        (ALIKE, "arm,reward\nA,1\nA,1\na,1\n", "line 4: the arm 'a' differs only in case"),
        (NAMED, "arm,reward\nz,1\ny,1\n", "line 3: the arm 'y' is not in bandit.names"),
        (ALIKE, 'arm,reward,note\n0,1,"two\nlines"\n0,2,\n', "line 4: the reward"),
        (NOISY, "arm,reward\n0,0,5\n", "line 2 has more cells.*decimal comma"),
        (NOISY, CLEAN + "0,1,2,3\n", "line 8 has 4 cells"),
        (NOISY, "arm;reward\n0;1,250\n", "line 2: the reward must .* no thousands separator"),
        (NOISY, "arm;reward\n0;1.250\n0;0,5\n", "line 3: the reward must be a number such as 0.5"),
        (ALIKE, 'arm,reward,note\r0,1,"two\rlines"\r0,2,\r', "line 4: the reward"),
        (NOISY, CLEAN + "0,inf\n", "line 8: the reward must be"),
        (NOISY, CLEAN + '"0,1\n1,1\n', "line 8 opens a quote"),
        (ALIKE, "action,click\n0,1\n", "no column 'arm'. It has 'action', 'click'.*--arm-column"),
        (ALIKE, "arm,reward,arm\n0,1,1\n", "2 columns called 'arm'"),
        (ALIKE, "arm,reward\n", "no rows"),
        (ALIKE, "", "is empty"),
        (ALIKE, CLEAN.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_file_names_its_line(saved, tables, content, message):
    with pytest.raises(InputError, match=message):
        audit_log(tables, saved(content))


@pytest.mark.parametrize(
    ("tables", "log", "message"),
    [
        (ALIKE, ([0, None], [1, 1]), "row 1 .*the arm is missing"),
        (ALIKE, ([0, 1], [1, np.nan]), "row 1 .*the reward is missing"),
        (ALIKE, ([0, 1], np.ma.array([1, 1], mask=[0, 1])), "row 1 .*the reward is missing"),
        (ALIKE, ([0, 1], [1]), "2 arms and 1 rewards"),
        (ALIKE, [(0, 1), (1, 0)], "must be a path"),  # these could be two rows
        (ALIKE, ([[0], [1]], [1, 1]), "flat list"),
        (ALIKE, (pd.Series([[0], [1]]), [1, 1]), "flat list"),
        (ALIKE, "missing.csv", "cannot read missing.csv"),
        (NOISY | {"prior": {"kind": "random-gram", "arms": 3}}, FRAME, "prior.seed"),
        (ALIKE | {"bandit": {"rewards": "bernoulli", "names": ["a"]}}, FRAME, "3 arms, not 1"),
        (ALIKE | {"bandit": {"rewards": "bernoulli", "names": [1, "1", 2]}}, FRAME, "'1' 2 times"),
    ],
)
def test_bad_input_in_python(tables, log, message):
    with pytest.raises(InputError, match=message):
        audit_log(tables, log)


def test_the_limit_and_the_missing_extra(saved, monkeypatch):
    monkeypatch.setattr(pulls, "MOST_ROWS_TIMES_ARMS", 15)
    for log in (FRAME, saved(CLEAN)):
        with pytest.raises(InputError, match="limit of 5 rows"):
            audit_log(ALIKE, log)
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(InputError, match=r"pip install.*\[logs\]"):
        audit_log(ALIKE, FRAME)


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


def test_the_command(tmp_path):
    example = ROOT / "examples/log"
    start = ("audit", example / "headlines.toml", "--log", example / "pulls.csv")
    columns = ("--arm-column=headline", "--reward-column=clicked")
    finished = run(
        *start, *columns, "--saved-draws", example / "draws.csv", "--json", "--out", tmp_path
    )
    result = json.loads(finished.stdout)
    assert result == json.loads((tmp_path / "audit.json").read_text())
    assert (result["diagnosis"], result["steps"]) == ("under-explores", [300, 1000])
    assert "100%" in finished.stderr
    assert {"log.png", "divergence.png"} <= {path.name for path in tmp_path.iterdir()}
    assert_refused(run(*start), "no column 'arm'", "'headline'")
    assert_refused(run(*start, "--runs=5"), "--runs goes only with --sampler")
    assert_refused(run(*start, "--sampler=exact"), "either --sampler or --log")
