"""The pytest plugin: options, markers, evidence fixtures, and the verdicts.

It does nothing until a conftest declares a paper. Each kind of evidence is imported when a check
first takes it, so that a controller of workers stays small and starts quickly. The fixture
`simulated` needs a simulator, so `approxts.plugin` adds it.
"""

from pathlib import Path

import pytest

from approxts.claims import evidence, recording
from approxts.claims.catalogue import Collector
from approxts.claims.formal_fixture import Proofs, proofs_of
from approxts.claims.paper import Paper
from approxts.claims.session import Verification
from approxts.claims.workers import SCRATCH, Controller, Worker


class Hooks:
    """What a conftest may define."""

    @pytest.hookspec
    def pytest_approxts_paper(self) -> Paper | None:
        """The paper that this folder's checks are about."""


def pytest_addhooks(pluginmanager: pytest.PytestPluginManager) -> None:
    """Let a conftest declare its paper."""
    pluginmanager.add_hookspecs(Hooks)


def pytest_addoption(parser: pytest.Parser) -> None:
    """Add the options that docs/commands.md lists for `verify`."""
    add = parser.getgroup("approxts").addoption
    add("--seed", type=int, default=0, help="seed for every simulation and search (default 0)")
    add("--thorough", action="store_true", help="more examples and longer horizons")
    add("--prove", action="store_true", default=None, help="require Coq, and rerun its proofs")
    add("--no-prove", action="store_false", default=None, dest="prove", help="do not run Coq")
    add("--results", type=Path, metavar="FILE", help="write verdicts and measurements as JSON")
    add("--claim", action="append", metavar="ID", help="check this claim and what it rests on")


def pytest_configure(config: pytest.Config) -> None:
    """Register the markers, and the plugins for this process: a worker, or the one in charge."""
    config.addinivalue_line("markers", "claim(id): the claim that this file's checks are about")
    config.addinivalue_line("markers", "discharges(*steps): the proof steps that a check settles")
    collector = Collector(config)
    plugins: list[object] = [collector, recording]
    if hasattr(config, "workerinput"):
        plugins.append(Worker(config, collector))
    else:
        plugins += [Controller(config, collector), Verification(config, collector)]
    for plugin in plugins:
        config.pluginmanager.register(plugin)


def settings_of(request: pytest.FixtureRequest) -> "evidence.Settings":
    """The run's settings, as the evidence of one check needs them."""
    return evidence.Settings(
        seed=request.config.option.seed,
        thorough=request.config.option.thorough,
        check=f"{request.path.name}::{request.node.name}",
        scratch=request.config.stash[SCRATCH],
    )


@pytest.fixture
def symbolic(request: pytest.FixtureRequest) -> "evidence.Symbolic":
    """Evidence by exact algebra, for all values of the parameters."""
    return evidence.Symbolic(settings_of(request))


@pytest.fixture
def certified(request: pytest.FixtureRequest) -> "evidence.Certified":
    """Evidence by ball arithmetic, at stated points."""
    return evidence.Certified(settings_of(request))


@pytest.fixture
def numeric(request: pytest.FixtureRequest) -> "evidence.Numeric":
    """Evidence by two routes to a number, or by a search for a counterexample."""
    return evidence.Numeric(settings_of(request))


@pytest.fixture(scope="session")
def _proofs(request: pytest.FixtureRequest) -> Proofs:
    return proofs_of(request.session)


@pytest.fixture
def formal(request: pytest.FixtureRequest, _proofs: Proofs) -> "evidence.Formal":
    """Evidence by Coq's kernel."""
    claimed = _proofs.claimed(request.node.get_closest_marker("claim").args[0])
    return evidence.Formal(settings_of(request), _proofs.project, claimed, _proofs.source)
