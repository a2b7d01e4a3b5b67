"""A fresh build of the proofs, and what the kernel says of each final theorem.

Coq exits with 0 on an admitted proof, an added axiom, or a switched-off guard check. Only
`Print Assumptions` shows them, so every line that it prints must be expected.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from approxts.claims.proofs import coq
from approxts.claims.proofs.narrowing import narrowed
from approxts.claims.proofs.project import AXIOMS, DIVIDER, Project
from approxts.claims.sharing import once


class Build(NamedTuple):
    """A folder of compiled proofs, and the kernel's answers about it."""

    folder: Path
    statements: dict[str, str]  # as Coq prints them, by name
    assumes_too_much: bool  # of any of its theorems


class Kernel:
    """Builds are made in `scratch`, where the run's other processes find them done.

    If `expected` names only some of the theorems, only the files that those need are built.
    """

    def __init__(self, project: Project, scratch: Path, expected: Collection[str] = ()) -> None:
        self.project = project
        self.scratch = scratch
        self.expected = [name for name in project.stated if name in expected]

    def printed(self, name: str) -> str:
        """The statement as Coq prints it, once both it and its witness are proved."""
        return self._build_with(name).statements[name]

    def unexpected_assumptions(self, name: str) -> list[str]:
        """One question covers every theorem, as each takes a second. If that finds something,
        another says whether this theorem or its witness is to blame."""
        build = self._build_with(name)
        if not build.assumes_too_much:
            return []
        queries = self.project.assumption_queries([name])
        return _unexpected(*self._ask(build.folder, f"Queries_{name}.v", queries))

    def recheck_error(self, name: str) -> str | None:
        """What the stand-alone kernel has against the build that holds this theorem."""
        folder = self._build_with(name).folder

        def recheck() -> str | None:
            try:
                coq.recheck(folder, "Witnesses")
            except coq.CoqError as error:
                return str(error)
            return None

        return once(self.scratch, f"coqchk's answer on {folder}", recheck)

    def _build_with(self, name: str) -> Build:
        everything = list(self.project.stated)
        if name in self.expected and self.expected != everything:
            files = narrowed(self.project.files, self.expected, always=self.project.vocabulary)
            build = self._build_once("some-proofs", files, self.expected)
            if isinstance(build, Build):
                return build
        # Only the whole build can tell a broken proof from a file that the cut left out.
        build = self._build_once("proofs", self.project.files, everything)
        if isinstance(build, coq.CoqError):
            raise build
        return build

    def _build_once(
        self, folder_name: str, files: Mapping[str, str], theorems: Sequence[str]
    ) -> Build | coq.CoqError:
        """An error is kept too, so that a broken build is not tried again for every theorem."""

        def attempt() -> Build | coq.CoqError:
            try:
                return self._build(self.scratch / folder_name, files, theorems)
            except coq.CoqError as error:
                return error

        return once(self.scratch, f"Coq's answers in {folder_name}", attempt)

    def _build(self, folder: Path, files: Mapping[str, str], theorems: Sequence[str]) -> Build:
        folder.mkdir(exist_ok=True)
        coq.compile_project(folder, files)
        queries = [self.project.statement_query(name) for name in theorems]
        queries += self.project.assumption_queries(theorems)
        *printed, assumptions, origins = self._ask(folder, "Queries.v", queries)
        statements = {
            name: answer.strip().removeprefix("stated_")
            for name, answer in zip(theorems, printed, strict=True)
        }
        return Build(folder, statements, bool(_unexpected(assumptions, origins)))

    def _ask(self, folder: Path, file: str, queries: Sequence[str]) -> list[str]:
        (folder / file).write_text(self.project.script(queries), encoding="utf-8")
        return coq.compile_file(folder, file).split(DIVIDER)


def _unexpected(assumptions: str, origins: str) -> list[str]:
    """An axiom's type is indented or follows a colon. One of ours cannot borrow a listed name."""
    heads = [line.split(" :")[0] for line in assumptions.splitlines() if line[:1].strip()]
    expected = ("Axioms:", "Closed under the global context", *AXIOMS)
    if not heads:
        return ["no answer from Coq"]
    impostors = re.findall(r"Approxts\.\S+", origins)
    return [head for head in heads if head not in expected] + impostors
