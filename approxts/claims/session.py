"""Judging one pytest session from its reports, and saying what it found."""

import math
import shutil
import time
from collections.abc import Generator
from pathlib import Path

import pytest

from approxts.claims.catalogue import Catalogue, Collector
from approxts.claims.formal_fixture import runs_coq
from approxts.claims.proofs import coq
from approxts.claims.recording import carried_by
from approxts.claims.verdicts.environment import commit, platform_name, versions
from approxts.claims.verdicts.judge import judge
from approxts.claims.verdicts.reader import read_results
from approxts.claims.verdicts.reproduction import account, is_unexplained
from approxts.claims.verdicts.results import Check, Results, formal_proofs
from approxts.claims.verdicts.terminal import Summary
from approxts.files import staged
from constructions.errors import InputError

WIDEST_SUMMARY = 100


class Verification:
    """The plugin that gathers each check's outcome, and ends the run with the verdicts."""

    def __init__(self, config: pytest.Config, collector: Collector) -> None:
        self.option = config.option
        self.collector = collector
        self.started = time.monotonic()
        self.found: dict[str, Check] = {}
        self.crashes: dict[str, str] = {}
        self.results: Results | None = None
        self.destination: Path | None = None
        self.remarks: list[str] = []

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        """Refuse bad options before any work is done."""
        if self.option.seed < 0:
            raise pytest.UsageError(f"--seed must not be negative, not {self.option.seed}")
        if self.option.prove and not coq.is_installed():
            raise pytest.UsageError(f"--prove needs Coq on the PATH: {coq.INSTALL}")
        if path := self.option.results:
            if path.is_dir():
                raise pytest.UsageError(f"--results must be a file, and {path} is a folder")
            try:
                with staged(path.parent):
                    self.destination = path.resolve()
            except InputError as error:
                raise pytest.UsageError(f"--results: {error}") from None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self) -> Generator[None, object, object]:
        """Report a mistake that a worker found while it collected."""
        done = yield
        if self.collector.mistake:
            raise pytest.UsageError(self.collector.mistake)
        return done

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Keep what one check found."""
        if check := carried_by(report):
            self.found[report.nodeid] = check
        elif report.failed:  # its worker died, so the report is the controller's own
            self.crashes[report.nodeid] = str(report.longrepr)

    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        """Judge the claims, save the results, and let the comparison set the exit status."""
        catalogue = self.collector.catalogue
        if catalogue is None or self.option.collectonly:
            return
        # With workers, -x ends the session as an interruption, but it still gets its verdicts.
        most_failures = self.option.maxfail or math.inf
        gave_up = session.testsfailed >= most_failures and bool(self.found)
        was_cut_off = exitstatus in (pytest.ExitCode.USAGE_ERROR, pytest.ExitCode.INTERRUPTED)
        if was_cut_off and not gave_up:
            return

        self.results = self._judged(catalogue)
        formal = [check for check in self.found.values() if check.kind == "formal"]
        if formal and not runs_coq(session.config):
            self.remarks.append(_without_coq(formal))
        recorded = self._compare(self.results, catalogue.recorded)
        differs = recorded is not None and is_unexplained(recorded, self.results)
        if gave_up or (differs and exitstatus == pytest.ExitCode.OK):
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

        try:
            self._save(self.results)
        except InputError as error:  # the verdicts are still printed
            self.remarks.append(f"error: --results: {error}")
            session.exitstatus = session.exitstatus or pytest.ExitCode.USAGE_ERROR

    def _save(self, results: Results) -> None:
        if self.destination:
            with staged(self.destination.parent) as scratch:
                (scratch / self.destination.name).write_text(results.as_text(), "utf-8")

    def _judged(self, catalogue: Catalogue) -> Results:
        by_claim: dict[str, list[Check]] = {}
        for node, (claim, listed) in catalogue.checks.items():
            check = self.found.get(node, listed)
            if node in self.crashes:
                check.status = "undecided"
                check.failure = self.crashes[node]
            by_claim.setdefault(claim, []).append(check)
        proofs = formal_proofs(self.found.values())
        return Results(
            paper=catalogue.paper,
            seed=self.option.seed,
            thorough=self.option.thorough,
            seconds=round(time.monotonic() - self.started, 1),
            versions=versions(with_coq=any(not proof.recorded for proof in proofs)),
            platform=platform_name(),
            commit=commit() if self.destination else None,
            claims=judge(catalogue.claims, by_claim),
        )

    def _compare(self, results: Results, path: Path | None) -> Results | None:
        """Remark on how `results` met the record at `path`, and return that record."""
        if path is None:
            return None
        if path.resolve() == self.destination:
            self.remarks.append("This run is written as the recorded run.")
            return None
        try:
            recorded = read_results(path)
        except InputError as error:
            self.remarks.append(f"There is no recorded run to compare with: {error}")
            return None
        self.remarks += account(recorded, results)
        return recorded

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(
        self, terminalreporter: pytest.TerminalReporter
    ) -> Generator[None, None, None]:
        """Print the verdicts after pytest's own summary."""
        yield
        if self.results and self.collector.catalogue:
            width = min(shutil.get_terminal_size().columns, WIDEST_SUMMARY)
            outline = self.collector.catalogue.outline
            Summary(self.results, outline, terminalreporter, width).write(
                chosen=self.option.claim or (),
                verbose=self.option.verbose > 0,
                remarks=self.remarks,
            )


def _without_coq(formal: list[Check]) -> str:
    """What became of the formal checks in a run that did not use Coq."""
    remedy = "drop --no-prove" if coq.is_installed() else coq.INSTALL
    recorded = len(formal_proofs(formal))
    if recorded == len(formal):
        outcome = "Its results are the record's, whose digest of the proofs matches this run's."
    else:
        outcome = (
            f"For {len(formal) - recorded} of its {len(formal)} checks there is no recorded result "
            "with this run's digest, so those count for nothing."
        )
    return f"Coq did not run. {outcome} To run it: {remedy}."
