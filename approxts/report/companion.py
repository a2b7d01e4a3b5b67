"""A paper and one run of its checks, arranged for a reader."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from approxts.claims.paper import Paper, title_of
from approxts.claims.verdicts.obligations import read_steps
from approxts.claims.verdicts.results import Claim, Finding, Results
from approxts.report.markup import anchor

PAPERS_OWN = "The paper's claims"
GROUPS = {
    PAPERS_OWN: ("paper", "cited"),
    "Our own claims": ("this project",),
    "From a blog post": ("blog post",),
}
OTHER_NOTES = {"errata": "errata", "README": "notation"}  # each one's page

AnyClaim = TypeVar("AnyClaim", bound=Claim)


class Companion:
    """A page is named by its address without `.html`. No claim's id has a `_` or a `/`."""

    def __init__(self, paper: Paper, results: Results) -> None:
        self.paper, self.results = paper, results
        self.claims = {claim.id: claim for claim in results.claims}
        found = {name: paper.note(name) for name in (*self.claims, *OTHER_NOTES)}
        self.notes = {name: text for name, text in found.items() if text is not None}

    def title(self, name: str) -> str:
        """The heading of a claim's note, or else its id."""
        return title_of(self.notes.get(name, "")) or name

    def label(self, name: str) -> str:
        """The title up to any colon, such as "Theorem 1"."""
        return self.title(name).partition(": ")[0]

    def in_order(self, claims: Sequence[AnyClaim]) -> list[AnyClaim]:
        places = {name: place for place, name in enumerate(self.paper.order)}
        return sorted(claims, key=lambda claim: places.get(claim.id, len(places)))

    @cached_property
    def groups(self) -> dict[str, list[Finding]]:
        claims = self.in_order(self.results.claims)
        groups = {
            title: [claim for claim in claims if claim.origin in origins]
            for title, origins in GROUPS.items()
        }
        return {title: members for title, members in groups.items() if members}

    @cached_property
    def main(self) -> list[str]:
        """The ids of the paper's own main results, even of those that the run does not have."""
        declared = self.in_order([*self.paper.claims, *self.results.claims])
        return list(dict.fromkeys(c.id for c in declared if c.main and c.origin != "cited"))

    def has_the_notes_steps(self, claim: Finding) -> bool:
        """A results file may be of another version, whose steps are not the ones shown."""
        return claim.steps == read_steps(self.notes.get(claim.id, ""))

    def redirects(self, claim: Finding) -> dict[str, str]:
        """The claim to see instead, for each former check that this run lacks."""
        present = {check.name for check in claim.evidence}
        return {
            check: instead
            for (name, check), instead in self.paper.redirects.items()
            if name == claim.id and check not in present
        }

    @cached_property
    def guides(self) -> dict[str, Path]:
        """Each guide's file, by page. A README is named after its folder."""
        return {
            f"guides/{anchor(path.parent.name if path.stem == 'README' else path.stem)}": path
            for path in (Path(each).resolve() for each in self.paper.guides)
        }

    @cached_property
    def coq_files(self) -> dict[str, Path]:
        """The files that say what was proved, by page."""
        folder = self.paper.proofs
        paths = [Path(folder, name) for name in ("Theorems.v", "Definitions.v")] if folder else []
        return {f"coq/{path.stem}": path.resolve() for path in paths if path.is_file()}

    @cached_property
    def contents(self) -> dict[str, list[str]]:
        """The pages under each heading of the sidebar."""
        reference = ["api_reference"] if self.paper.api else []
        parts = {"Guides": [*self.guides, *reference]}
        parts |= {title: [claim.id for claim in claims] for title, claims in self.groups.items()}
        parts["Statements in Coq"] = [*self.coq_files]
        return {title: pages for title, pages in parts.items() if pages}

    def formula_source(self, name: str) -> str:
        sources = self.results.paper.formulas if self.results.paper else None
        return (sources or {}).get(name, f"# The results file has no source for {name}.")

    def note_file(self, name: str) -> Path:
        return Path(self.paper.notes or "", f"{name}.md").resolve()

    @cached_property
    def page_of_file(self) -> dict[Path, str]:
        notes = {self.note_file(name): OTHER_NOTES.get(name, name) for name in self.notes}
        return notes | {path: page for page, path in (self.guides | self.coq_files).items()}
