"""How a result shows itself, in a terminal and in a notebook. Users' text stays text in both."""

import html
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from approxts.terminal import Column, printable, table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from approxts.plotting.plot import Plot

WIDTH, MOST_ROWS_IN_BRIEF = 88, 20


class PrintedTable(NamedTuple):
    """The first column is names, and the others are numbers."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def shortened(self) -> "PrintedTable":
        if len(self.rows) <= MOST_ROWS_IN_BRIEF + 1:
            return self
        more = [f"and {len(self.rows) - MOST_ROWS_IN_BRIEF} more", *[""] * (len(self.header) - 1)]
        return self._replace(rows=[*self.rows[:MOST_ROWS_IN_BRIEF], more])


class Verbatim(str):
    """A line to copy, which is never wrapped."""


Passage: TypeAlias = str | PrintedTable  # a paragraph or a table
Columns: TypeAlias = dict[str, list[Any]]


def as_text(blocks: Iterable[Passage]) -> str:
    return "\n\n".join(map(_text, blocks))


def _text(block: Passage) -> str:
    if isinstance(block, Verbatim):
        return f"    {printable(block)}"
    if isinstance(block, str):
        text = printable(block)
        return textwrap.fill(text, WIDTH, break_long_words=False, break_on_hyphens=False)
    columns = [Column(), *(Column(justify="right") for _ in block.header[1:])]
    return "\n".join([block.title, *table(columns, [block.header, *block.rows])])


def _html(block: Passage) -> str:
    def tagged(tag: str, texts: Iterable[str]) -> str:
        return "".join(f"<{tag}>{html.escape(printable(each))}</{tag}>" for each in texts)

    if isinstance(block, str):
        return tagged("pre" if isinstance(block, Verbatim) else "p", [block])
    rows = [tagged("th", block.header), *(tagged("td", row) for row in block.rows)]
    return f"{tagged('p', [block.title])}<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"


def as_columns(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Columns:
    listed = list(rows)
    return {name: [row[index] for row in listed] for index, name in enumerate(header)}


class Result:
    """A dataclass that extends this needs `repr=False`."""

    def passages(self) -> list[Passage]:
        """All that the command prints."""
        raise NotImplementedError

    def to_json(self) -> dict[str, Any]:
        raise NotImplementedError

    def _brief(self) -> list[Passage]:
        return self.passages()

    def summary(self) -> str:
        """A few lines, which are also what `print` shows."""
        return as_text(map(_shortened, self._brief()))

    def plots(self) -> Iterator[tuple[str, "Plot"]]:
        """Each plot with the name of its files. The main one comes first."""
        raise NotImplementedError

    def plot(self) -> "Figure":
        """The result's main plot, as a Matplotlib figure."""
        _, main = next(self.plots())
        return main.figure

    def __repr__(self) -> str:
        return self.summary()

    def _repr_html_(self) -> str:
        shown = "".join(_html(_shortened(block)) for block in self.passages())
        # These classes stop a notebook from reading a name with dollar signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{shown}</div>'


def _shortened(block: Passage) -> Passage:
    return block if isinstance(block, str) else block.shortened()
