"""Where a run's formal checks get the kernel's word: from Coq, or from the recorded run."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import pytest

from approxts.claims.catalogue import CHECK, declared_paper
from approxts.claims.paper import Paper
from approxts.claims.proofs import coq
from approxts.claims.proofs.kernel import Kernel
from approxts.claims.proofs.project import Project
from approxts.claims.verdicts.obligations import statement_text
from approxts.claims.verdicts.reader import read_results
from approxts.claims.verdicts.results import FormalProof
from approxts.claims.workers import SCRATCH
from constructions.errors import InputError


class Proofs(NamedTuple):
    """What all the formal checks of one process share."""

    paper: Paper
    project: Project
    source: Kernel | Mapping[str, FormalProof]

    def claimed(self, name: str) -> str:
        """A claim in words: its id, its statement, and the full statement in its note."""
        [claim] = [each for each in self.paper.claims if each.id == name]
        return "\n".join([name, claim.statement, statement_text(self.paper.note(name) or "")])


def runs_coq(config: pytest.Config) -> bool:
    """Whether Coq is installed, and --no-prove was not given."""
    return config.option.prove is not False and coq.is_installed()


def proofs_of(session: pytest.Session) -> Proofs:
    """This skips the check that asks, if there is neither Coq nor a record of it."""
    paper = declared_paper(session.config)
    if paper is None or paper.proofs is None:
        pytest.fail("a formal check needs a Paper with proofs", pytrace=False)
    project = Project(Path(paper.proofs), paper.generated_proofs)
    if runs_coq(session.config):
        kernel = Kernel(project, session.config.stash[SCRATCH], _words_of_formal_checks(session))
        return Proofs(paper, project, kernel)
    if recorded := _recorded_proofs(paper):
        return Proofs(paper, project, recorded)
    pytest.skip("Coq did not run, and no recorded run has its results")


def _words_of_formal_checks(session: pytest.Session) -> set[str]:
    """Among them are the names of the theorems that this run will ask for."""
    checks = [item.stash[CHECK] for item in session.items if CHECK in item.stash]
    sources = [check.source for check in checks if check.kind == "formal"]
    return set(re.findall(r"\w+", " ".join(sources)))


def _recorded_proofs(paper: Paper) -> dict[str, FormalProof]:
    """Each proof that the kernel accepted in the recorded run, by its digest."""
    try:
        claims = read_results(Path(paper.recorded)).claims if paper.recorded else []
    except InputError:  # the summary says what is wrong with the record
        return {}
    return {
        check.digest: check.proof
        for claim in claims
        for check in claim.evidence
        if check.status == "passed" and check.digest and check.proof
    }
