"""Composing each page from our templates and the paper's notes, as Markdown tokens."""

from collections.abc import Callable
from functools import partial

import jinja2
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.attrs import attrs_block_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from approxts.claims.paper import MOST_NOTE_BYTES, title_of
from approxts.claims.verdicts.environment import commit
from approxts.claims.verdicts.judge import BASES, MEANINGS
from approxts.claims.verdicts.results import Finding
from approxts.files import read_text
from approxts.report import conclusions, diagram, markup
from approxts.report.companion import OTHER_NOTES, Companion
from approxts.report.notes import Reader, after_each_step, sections

LEFT_OUT_OF_PRINT = ("Evidence", "In Coq")

_MYST = MarkdownIt("commonmark").enable("table").use(front_matter_plugin).use(attrs_block_plugin)


class Pages:
    def __init__(self, site: Companion) -> None:
        self.site, self.reader = site, Reader(site)
        # Jinja's own escaping is for HTML alone, and would let Markdown through.
        self.templates = jinja2.Environment(
            loader=jinja2.PackageLoader("approxts.report"),
            finalize=markup.escaped,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.templates.filters.update(
            anchor=markup.anchor, fenced=markup.fenced, with_scripts=markup.with_scripts
        )
        self.templates.globals.update(site=site, paper=site.paper, results=site.results)
        self.templates.globals.update(say=conclusions, meanings=MEANINGS, bases=BASES)
        for name, macro in vars(self.templates.get_template("parts.md").module).items():
            if not name.startswith("_"):
                self.templates.globals[name] = partial(_as_markup, macro)

    def all(self) -> dict[str, list[Token]]:
        site = self.site
        guides = {page: read_text(path, MOST_NOTE_BYTES) for page, path in site.guides.items()}
        titles = {page: title_of(text) or site.guides[page].stem for page, text in guides.items()}
        pages = {
            "index": self._template("index", guides=titles),
            "dependencies": self._template("dependencies", rows=diagram.lay_out(site.results)),
            "all_proofs": self._all_proofs(),
            "this_run": self._template("this_run", built_from=commit()),
        }
        for name, page in OTHER_NOTES.items():
            if name in site.notes:
                opening = self._template("note", title=site.title(name), page=page)
                pages[page] = opening + self._note(name, page)
        for claim in site.results.claims:
            pages[claim.id] = [
                *self._template("claim_summary", claim=claim),
                *self._proved_note(claim, claim.id),
                *self._template("claim_evidence", claim=claim),
            ]
        for page, text in guides.items():
            opening = self._template("note", title=titles[page], page=page)
            pages[page] = opening + self.reader.read(text, site.guides[page], page)
        for page, path in site.coq_files.items():
            code = read_text(path, MOST_NOTE_BYTES)
            pages[page] = self._template("coq_file", name=path.name, code=code)
        return pages

    def _template(self, name: str, /, **context: object) -> list[Token]:
        return _MYST.parse(self.templates.get_template(f"{name}.md").render(context))

    def _note(self, name: str, page: str) -> list[Token]:
        return self.reader.read(self.site.notes.get(name, ""), self.site.note_file(name), page)

    def _proved_note(self, claim: Finding, page: str) -> list[Token]:
        """A claim's note, with each step's evidence under it."""
        note = self._note(claim.id, page)
        if not claim.steps or not self.site.has_the_notes_steps(claim):
            return note
        return after_each_step(note, lambda step: self._template("step", claim=claim, step=step))

    def _all_proofs(self) -> list[Token]:
        tokens = self._template("all_proofs")
        if "README" in self.site.notes:
            tokens += self._template("printed_note", name="README", claim=None)
            tokens += _nested(self._note("README", "all_proofs"), "README")
        for claims in self.site.groups.values():
            for claim in claims:
                tokens += self._template("printed_note", name=claim.id, claim=claim)
                for heading, section in sections(self._proved_note(claim, "all_proofs")):
                    if heading not in LEFT_OUT_OF_PRINT:
                        tokens += _nested(section, claim.id)
        return tokens


def _as_markup(macro: Callable[..., str], *arguments: object) -> Markup:
    """A macro has escaped its own values."""
    return Markup(macro(*arguments).strip())


def _nested(tokens: list[Token], note: str) -> list[Token]:
    """One level down, with anchors that differ from those of the page's other notes."""
    for token in tokens:
        if token.type == "heading_open":
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
            token.attrs["id"] = f"{note}--{token.attrs['id']}"
    return tokens
