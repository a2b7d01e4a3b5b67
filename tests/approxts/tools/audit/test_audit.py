import json
import math

import numpy as np
import pytest

from approxts import InputError, SamplerError, audit, finite_divergence, simulate
from approxts.tools.audit.confidence import divergence_bounds, simultaneous_bounds
from approxts.tools.audit.loading import load_class
from approxts.tools.audit.probe import Probe
from tests.support import BETA, FINITE, GAUSSIAN, ROOT, assert_near, assert_refused, experiment, run

EXAMPLE = ROOT / "examples/section-3.toml"
CORRELATED = experiment(
    GAUSSIAN,
    bandit={"means": "prior"},
    prior={"mean": [0, 0, 0], "covariance": np.eye(3) / 10 + 0.4},
)


def distorted(scale=1, shift=0, weight=1):
    class Sampler:
        def __init__(self, problem, rng):
            self.posterior, self.rng = problem.prior, rng

        def update(self, arm, reward):
            self.posterior = self.posterior.update(arm, reward, weight)

        def sample(self, n):
            draws = self.posterior.sample(n, self.rng)
            return draws + (scale - 1) * (draws - self.posterior.mean) + shift

    return Sampler


@pytest.mark.parametrize(
    ("source", "sampler", "expected"),
    [
        *(
            (source, distorted(), "consistent")
            for source in (EXAMPLE, experiment(BETA), experiment(FINITE), CORRELATED)
        ),
        (EXAMPLE, distorted(shift=5), "consistent"),  # moving every arm changes no choice
        (experiment(BETA, prior={"b": [0.01, 0.03]}), distorted(), "consistent"),  # rounded ties
        (EXAMPLE, distorted(scale=0.5), "under-explores"),
        (EXAMPLE, distorted(scale=2), "over-explores"),
        (EXAMPLE, distorted(shift=np.array([0.2, 0])), "biased"),
        (EXAMPLE, distorted(shift=np.array([0, 0.2])), "biased"),
        (CORRELATED, distorted(scale=0.5), "under-explores"),
        (experiment(BETA), distorted(weight=4), "under-explores"),
        (experiment(FINITE), distorted(scale=0.1), "under-explores"),
    ],
)
def test_diagnosis(source, sampler, expected):
    assert audit(source, sampler, runs=2).diagnosis == expected


def test_bounds_cover_the_true_divergence():
    rng = np.random.default_rng(0)
    laws = rng.dirichlet(np.ones(3), (100, 2))
    probes = [Probe(1, 1, rng.multinomial(500, q), 500, np.log(p), None, p) for p, q in laws]
    for probe, bounds, (p, q) in zip(probes, simultaneous_bounds(probes), laws, strict=True):
        for order in (-1, 0, 0.5, 1, 2):
            estimate, low, high = divergence_bounds(order, probe, bounds)
            assert low <= min(estimate, finite_divergence(order, p, q))
            assert high >= max(estimate, finite_divergence(order, p, q))


def test_an_arm_never_drawn_is_not_an_infinite_divergence():
    probe = Probe(1, 1, np.array([2000.0, 0]), 2000, np.array([0, -3000.0]), None, np.zeros(2))
    [bounds] = simultaneous_bounds([probe])
    for order in (-1, 0, 0.5, 1, 2):
        assert divergence_bounds(order, probe, bounds)[:2] == pytest.approx((0, 0), abs=1e-12)
    assert divergence_bounds(1, probe, bounds)[2] == math.inf


def test_a_chain_that_sticks_for_one_call_is_not_accused():
    law, stuck = np.array([0.9, 0.1]), np.array([0, 2000.0])
    probe = Probe(1, 1, stuck, 2000, np.log(law), None, law)
    once, twice = (probe._replace(second_counts=each) for each in (2000 * law, stuck))
    accused = [each.discrepancy().any() for each in simultaneous_bounds([once, twice])]
    assert accused == [False, True]


def test_split_modes_separate_the_two_faults():
    narrow = audit(EXAMPLE, distorted(scale=0.3), runs=150)
    assert "feeds the posterior badly" in narrow.evidence[-1]
    assert "samples badly" not in narrow.evidence[-1]
    assert "lowers it" in narrow.evidence[-1]


def test_a_class_is_a_policy_and_cannot_see_or_spoil_the_experiment():
    class Meddler(distorted(scale=0.3)):
        def __init__(self, problem, rng):
            assert set(vars(problem)) == {"arms", "prior", "noise_sd"}
            super().__init__(problem, rng)
            self.posterior = problem.prior.update(0, 0.1, 1e-12)
            problem.prior.mean += 100

    result = simulate(experiment(GAUSSIAN, {"sampler": Meddler}, horizon=100, runs=200))
    assert result.names == ("Meddler",)
    assert_near(result, 8.226, 0.015)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda n: np.full((n, 2), np.nan), "returned NaN"),
        (lambda n: np.zeros(2), r"returned shape \(2,\), not \(\d+, 2\)"),
        (lambda n: None, "returned NoneType"),
        (lambda n: 1 / 0, "raised ZeroDivisionError"),
    ],
)
def test_faults_name_the_run_and_step(fault, message):
    class Faulty(distorted()):
        pulls = 0

        def update(self, arm, reward):
            self.pulls += 1

        def sample(self, n):
            return fault(n) if self.pulls == 6 else super().sample(n)

    for call in (
        lambda: audit(EXAMPLE, Faulty),
        lambda: simulate(experiment(GAUSSIAN, {"sampler": Faulty})),
    ):
        with pytest.raises(SamplerError, match=f"run 1, step 7: Faulty.sample.* {message}"):
            call()


@pytest.mark.parametrize(
    ("sampler", "expected"),
    [
        ("Z", "under-explores"),
        ("scaled:scale=3", "over-explores"),
        ("mean-field", "consistent"),  # these arms are independent
        ("theorem-2", "biased"),
        ("worst-case:alpha=1, epsilon=0.1", "biased"),
        ({"sampler": "ensemble", "models": 3}, "biased"),
    ],
)
def test_a_built_in_sampler_by_name(sampler, expected):
    assert audit(EXAMPLE, sampler, runs=2, horizon=20, draws=500).diagnosis == expected


def test_a_linear_prior():
    sizes = {"runs": 2, "horizon": 20, "draws": 500}
    assert audit(ROOT / "examples/linear.toml", "exact", **sizes).diagnosis == "consistent"
    assert audit(ROOT / "examples/linear.toml", "mean-field", **sizes).diagnosis == "under-explores"


@pytest.mark.parametrize(
    ("sampler", "message"),
    [
        ("scaled", "scale is missing.*scaled:scale=0.3"),
        ("scaled:scale=wide", "scale must be a number"),
        ("exat", 'did you mean "exact"'),
        (3, "must be a class"),
        ({"sampler": "scaled", "scale": [1, 2]}, "not a sweep"),
    ],
)
def test_a_bad_name(sampler, message):
    with pytest.raises(InputError, match=message):
        audit(EXAMPLE, sampler)


@pytest.mark.parametrize("options", [{"draws": 5}, {"runs": 0}, {"horizon": -1}])
def test_bad_sizes(options):
    with pytest.raises(InputError, match=next(iter(options))):
        audit(EXAMPLE, distorted(), **options)


def test_command_keeps_the_users_traceback(tmp_path):
    (tmp_path / "mine.py").write_text(
        "class Mine:\n    def __init__(self, problem, rng):\n        {}['oops']\n"
    )
    finished = run("audit", EXAMPLE, "--sampler", "mine.py:Mine", cwd=tmp_path)
    assert finished.returncode == 2
    assert 'mine.py", line 3' in finished.stderr
    assert "run 1, step 1: Mine.__init__ raised KeyError" in finished.stderr
    assert_refused(
        run("audit", EXAMPLE, "--sampler", "mine.py:Other", cwd=tmp_path), "no class Other"
    )
    assert_refused(run("audit", EXAMPLE, "--sampler", "mine.py", cwd=tmp_path), "path.py:Name")


def test_command_prints_only_json_for_a_file_without_policies(tmp_path):
    (tmp_path / "bare.toml").write_text(EXAMPLE.read_text().split("[[policy]]")[0])
    (tmp_path / "noisy.py").write_text(
        (ROOT / "examples/samplers/langevin.py").read_text() + "print('hello')\n"
    )
    finished = run(
        "audit",
        "bare.toml",
        "--sampler",
        "noisy.py:Langevin",
        "--runs",
        3,
        "--json",
        "--out",
        "out",
        cwd=tmp_path,
    )
    assert json.loads(finished.stdout) == json.loads((tmp_path / "out/audit.json").read_text())
    assert {"divergence.png", "regret.png"} <= {path.name for path in (tmp_path / "out").iterdir()}


@pytest.mark.parametrize(
    "address",
    ["langevin.py:Langevin", "particle_filter.py:ParticleFilter", "variational.py:Variational"],
)
def test_example_samplers_track_the_posterior(address):
    prior = {"mean": [0.4, 0.6]}
    factory, seen = load_class(f"{ROOT}/examples/samplers/{address}"), []

    class Watched(factory):
        def __init__(self, problem, rng):
            super().__init__(problem, rng)
            self.exact = problem.prior
            seen.append(self)

        def update(self, arm, reward):
            super().update(arm, reward)
            self.exact = self.exact.update(arm, reward)

    simulate(
        experiment(
            GAUSSIAN,
            {"sampler": Watched, "exploration": {"rate": 1, "decay": 0}},
            runs=1,
            prior=prior,
        )
    )
    whitened = seen[0].exact.whiten((seen[0].sample(4000) - seen[0].exact.mean).T)
    # Nearer the posterior than the half and double spreads that an audit must catch.
    assert abs(whitened.mean(axis=1)).max() < 0.5
    assert abs(np.log2(whitened.std(axis=1))).max() < 0.5


def test_the_real_library_is_exact():
    adapter = load_class(f"{ROOT}/examples/samplers/bayesianbandits_adapter.py:BayesianBandits")
    assert audit(CORRELATED, adapter, runs=2).diagnosis == "consistent"
    assert_near(
        simulate(experiment(GAUSSIAN, {"sampler": adapter}, horizon=100, runs=60)), 2.164, 0.015
    )
