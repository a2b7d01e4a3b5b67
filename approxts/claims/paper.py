"""Everything that the machinery is told about a paper."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import NamedTuple, Protocol

from approxts.claims.verdicts.results import Claim, disorder
from approxts.files import read_text
from constructions.errors import InputError

MOST_NOTE_BYTES = 2**20


def title_of(markdown: str) -> str:
    first_line = markdown.lstrip().partition("\n")[0]
    return first_line[2:].strip() if first_line.startswith("# ") else ""


class Drawing(Protocol):
    def save(self, folder: Path, name: str) -> None: ...


class PaperFigure(NamedTuple):
    """A figure that claims can show. `draw` returns a `Plot`, and only a report calls it."""

    draw: Callable[[], Drawing]
    caption: str


@dataclass(frozen=True, kw_only=True)
class Paper:
    """A set of claims, and where to find what goes with them. See docs/follow-up.md."""

    title: str
    claims: Sequence[Claim]  # each after all that it rests on
    about: str = ""  # a sentence for the top of the report
    notes: Path | None = None  # the folder that holds `<id>.md` for each claim
    figures: Mapping[str, PaperFigure] = field(default_factory=dict)
    proofs: Path | None = None  # a folder of Coq files
    generated_proofs: Callable[[], Mapping[str, str]] = dict  # more of them: text by file name
    recorded: Path | None = None  # the results file that each run must reproduce
    command: str | None = None  # what reruns the checks, if not pytest on their folder
    formulas: ModuleType | None = None  # the report shows those of its functions that a check calls
    # The rest shape the summary and the report.
    url: str = ""  # where to read the paper
    citation: str = ""  # its reference
    install: str = ""  # the shell commands that set up a rerun
    terms: str = ""  # a paragraph that defines the symbols in the claims' statements
    trusted: Sequence[str] = ()  # sentences on what no check can show, such as who wrote the proofs
    order: Sequence[str] = ()  # ids, as the paper has them; other claims follow as declared
    highlights: Sequence[str] = ()  # the ids of the additions that are quoted first
    guides: Sequence[Path] = ()  # Markdown pages to include; newcomers are sent to the first
    api: str = ""  # a module whose public names get a reference page
    # For the address of a check that is gone, as (claim id, check name): the claim to see instead.
    redirects: Mapping[tuple[str, str], str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if problem := disorder(self.claims):
            raise InputError(problem)
        named = {*self.order, *self.highlights, *self.redirects.values()}
        named |= {claim for claim, _ in self.redirects}
        if unknown := named - {claim.id for claim in self.claims}:
            raise InputError(
                f"order, highlights and redirects must name claims, and {min(unknown)} is not one"
            )
        if self.url and not self.url.startswith(("https://", "http://")):
            raise InputError(f"url must start with https:// or http://, and {self.url} does not")
        if self.notes and not Path(self.notes).is_dir():  # or every proof would go unseen
            raise InputError(f"notes must be a folder, and there is none at {self.notes}")

    def heading(self, name: str) -> str:
        """The title of a claim's note, or else its id."""
        return title_of(self.note(name) or "") or name

    def note(self, name: str) -> str | None:
        path = Path(self.notes, f"{name}.md") if self.notes else None
        return read_text(path, MOST_NOTE_BYTES) if path and path.is_file() else None
