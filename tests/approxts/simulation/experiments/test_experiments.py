import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from approxts import InputError, read_experiment
from approxts.simulation.experiments.reader import load
from tests.support import BETA, FINITE, GAUSSIAN, ROOT, experiment

TEXT = (ROOT / "examples/section-6-1.toml").read_text()


@pytest.mark.parametrize(
    "path", sorted((ROOT / "examples").glob("*.toml")), ids=lambda path: path.name
)
def test_examples_load(path):
    assert load(path).policies


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("= 1000", "= 1e3").encode(),
    ],
    ids=["byte-order mark", "Windows line ends", "1e3"],
)
def test_files_as_people_save_them(tmp_path, content):
    (tmp_path / "file.toml").write_bytes(content)
    assert load(tmp_path / "file.toml") == load(ROOT / "examples/section-6-1.toml")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT.encode("utf-16"), "UTF-8 encoding"),
        (TEXT.encode("utf-16-le"), "UTF-8 encoding"),
        (f"# é\n{TEXT}".encode("cp1252"), "UTF-8 encoding"),
        (b"horizon = = 1", "not valid TOML.*line 1"),
        (b"a = " + b"[" * 10**5, "not valid TOML"),
        (b"#" * (32 * 2**20 + 1), "limit of 32 MiB"),
        (b"a" + b".a" * 16000 + b" = 1", "line 1 is past the limit of 16 levels"),
        (b"\n[format" + b' . "a"' * 2000 + b"]", "line 2 is past the limit of 16 levels"),
        (b"x = {a" + b".'a'" * 2000 + b" = 1}", "past the limit of 16 levels"),
        ("kind = “beta”".encode(), 'line 1 has .* left double quotation mark.: type " in its'),
        ('kind = "beta”\nruns = 1'.encode(), "line 1 has .* right double quotation mark"),
        ("\nmeans = [1, −1]".encode(), "line 2 has .* minus sign.: type - in its place"),
        ("epsilon = 1e–3".encode(), "en dash.: type - in its place"),
        ("runs =\u00a01".encode(), "no-break space.: type a space"),
        ("runs\u200b = 1".encode(), "zero width space.: delete it"),
        ('name = "“α”" x  # −'.encode(), "Expected newline"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_files(tmp_path, content, message):
    (tmp_path / "file.toml").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_experiment(tmp_path / "file.toml")


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        (experiment(GAUSSIAN, sead=1), 'sead is not a known key; did you mean "seed"?'),
        (
            experiment(
                GAUSSIAN,
                {"sampler": "ensemble", "models": 2},
                prior={"covariance": [[1e40, 0], [0, 1]]},
            ),
            "spreads below 1e+12",
        ),
        (
            experiment(GAUSSIAN, prior={"covariance": [0.25, 0.25]}),
            "prior.covariance must be a list of rows",
        ),
        (experiment(GAUSSIAN, format=2), "format must be 1"),
        (experiment(GAUSSIAN, horizon=0), "horizon must be greater than or equal to 1"),
        (
            experiment(GAUSSIAN, horizon=10**9 + 1),
            "horizon must be less than or equal to 1000000000",
        ),
        (experiment(GAUSSIAN, runs=10**8 + 1), "runs must be less than or equal to 100000000"),
        (experiment(GAUSSIAN, runs=2.5), "runs must be a valid integer"),
        (experiment(GAUSSIAN, runs=True), "runs must be a number"),
        (experiment(GAUSSIAN, policy={"sampler": "exact"}), "policy must be written [[policy]]"),
        (experiment(GAUSSIAN, bandit={"means": [0] * 1001}), "bandit.means must have at most 1000"),
        (
            experiment(GAUSSIAN, bandit={"means": [1, float("nan")]}),
            "bandit.means[1] must be a finite",
        ),
        (
            experiment(GAUSSIAN, bandit={"means": [1, 2, 3]}),
            "bandit.means must have one entry for each",
        ),
        (
            experiment(GAUSSIAN, bandit={"means": "priors"}),
            'bandit.means must be a list of numbers or "prior"',
        ),
        (experiment(GAUSSIAN, bandit={"noise_sd": -1}), "bandit.noise_sd must be positive"),
        (experiment(GAUSSIAN, bandit={"noise_sd": None}), "bandit.noise_sd is required"),
        (experiment(GAUSSIAN, prior={"kind": "normal"}), "prior.kind must be one of"),
        (
            experiment(GAUSSIAN, prior={"covariance": [[1, 2], [2, 1]]}),
            "prior.covariance must be positive definite",
        ),
        (
            experiment(GAUSSIAN, prior={"covariance": [[1, 0], [1]]}),
            "prior.covariance must be a list of equally long",
        ),
        (experiment(BETA, bandit={"means": [1.5, 0]}), "bandit.means must lie in [0, 1]"),
        (
            experiment(BETA, bandit={"rewards": "gaussian", "noise_sd": 1}),
            'needs bandit.rewards = "bernoulli"',
        ),
        (experiment(FINITE, prior={"weights": [0.5, 0.6]}), "prior.weights must sum to 1, not 1.1"),
        (experiment(FINITE, prior={"atoms": [[1, 0.5], [0, 0.5]]}), "prior.atoms must include one"),
        (experiment(FINITE, {"sampler": "theorem-2"}, prior={"weights": [1, 0]}), "mass on Ω₂"),
        (experiment(GAUSSIAN, {"samplr": "exact"}), 'sampler is missing (found "samplr")'),
        (experiment(GAUSSIAN, {"sampler": "evil.py:Run"}), "policy 1: sampler must be one of"),
        (
            experiment(GAUSSIAN, {"sampler": "scaled", "scael": 1}),
            'scael is not a known key; did you mean "scale"?',
        ),
        (experiment(GAUSSIAN, {"sampler": "scaled"}), "policy 1: scale is missing"),
        (experiment(GAUSSIAN, {"sampler": "exact", "mode": "other"}), "policy 1: mode must be"),
        (
            experiment(GAUSSIAN, {"sampler": "exact", "exploration": {"rate": 1, "decai": 1}}),
            "exploration.decai is not a known key",
        ),
        (
            experiment(GAUSSIAN, {"sampler": "exact"}, {"sampler": "exact"}),
            'policy 2: name "exact" is already taken',
        ),
        (
            experiment(GAUSSIAN, {"sampler": "theorem-1", "alpha": 0, "epsilon": 1}),
            "needs alpha > 0",
        ),
        (
            experiment(GAUSSIAN, {"sampler": "worst-case", "alpha": 0, "epsilon": 0}),
            "epsilon must be positive",
        ),
        (
            experiment(GAUSSIAN, {"sampler": "theorem-2"}, bandit={"means": [0, 1]}),
            "list the better first",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_mistake_names_its_key(tables, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load(tables)


def test_dots_in_text_are_not_levels_of_a_key(tmp_path):
    dotted = "a." * 50
    content = f'# {dotted}\none = \'{dotted}\'\ntwo = """\n"{dotted}\n{dotted}"""\n'
    (tmp_path / "file.toml").write_text(content)
    assert read_experiment(tmp_path / "file.toml")["one"] == dotted


@pytest.mark.parametrize("kind", [float, Fraction, Decimal, np.float32, np.longdouble])
def test_a_number_is_judged_by_its_value_whatever_its_type(kind):
    def gibbs(rate):
        return load(experiment(GAUSSIAN, {"sampler": "gibbs", "learning_rate": kind(rate)}))

    assert gibbs("0.5").policies[0].sampler.learning_rate == 0.5
    for rate in ("-1", "0", "1e-60", *(() if kind is Fraction else ("nan", "inf"))):
        with pytest.raises(InputError, match="learning_rate must be"):
            gibbs(rate)
