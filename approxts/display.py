"""How a result shows itself, in a terminal and in a notebook. Users' text stays text in both."""

import html
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from approxts.terminal import Column, printable, table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from approxts.plotting.plot import Plot

WIDTH = 88
MOST_ROWS_IN_BRIEF = 20


class PrintedTable(NamedTuple):
    """A table whose first column is names, and whose others are numbers."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def shortened(self) -> "PrintedTable":
        """The first rows, and a last one that counts the rest."""
        left_out = len(self.rows) - MOST_ROWS_IN_BRIEF
        if left_out <= 1:  # the count would take as much room
            return self
        blanks = [""] * (len(self.header) - 1)
        last_row = [f"and {left_out} more", *blanks]
        return self._replace(rows=[*self.rows[:MOST_ROWS_IN_BRIEF], last_row])


class Verbatim(str):
    """A line to copy, which is never wrapped."""


Passage: TypeAlias = str | PrintedTable  # a paragraph or a table
Columns: TypeAlias = dict[str, list[Any]]


def as_text(passages: Iterable[Passage]) -> str:
    """Passages for a terminal, with blank lines between them."""
    return "\n\n".join(map(_text, passages))


def as_columns(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Columns:
    """A table's columns by name, as `pandas.DataFrame` takes them."""
    all_rows = list(rows)
    columns = {}
    for index, name in enumerate(header):
        columns[name] = [row[index] for row in all_rows]
    return columns


class Result:
    """What the results of all tools can do. A dataclass that extends this needs `repr=False`."""

    def passages(self) -> list[Passage]:
        """Put the whole result in words, as its command prints it.

        Returns:
            The paragraphs and tables, in order.
        """
        raise NotImplementedError

    def to_json(self) -> dict[str, Any]:
        """Give what the command prints with ``--json``.

        Returns:
            A dictionary of plain Python values.
        """
        raise NotImplementedError

    def plots(self) -> Iterator[tuple[str, "Plot"]]:
        """Draw the plots that the command writes with ``--out``.

        Returns:
            An iterator of pairs: the name of a plot's files, and the `Plot`. The main one is first.
        """
        raise NotImplementedError

    def summary(self) -> str:
        """Describe the result in a few lines, with long tables cut short.

        Returns:
            The text that ``print`` shows.
        """
        return as_text(map(_shortened, self._brief()))

    def plot(self) -> "Figure":
        """Draw the result's main plot.

        Returns:
            A Matplotlib figure.
        """
        _, main = next(self.plots())
        return main.figure

    def _brief(self) -> list[Passage]:
        """The passages of the summary."""
        return self.passages()

    def __repr__(self) -> str:
        return self.summary()

    def _repr_html_(self) -> str:
        shown = "".join(_html(_shortened(passage)) for passage in self.passages())
        # These classes stop a notebook from reading a name with dollar signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{shown}</div>'


def _shortened(passage: Passage) -> Passage:
    return passage if isinstance(passage, str) else passage.shortened()


def _text(passage: Passage) -> str:
    if isinstance(passage, Verbatim):
        return f"    {printable(passage)}"
    if isinstance(passage, str):
        text = printable(passage)
        return textwrap.fill(text, WIDTH, break_long_words=False, break_on_hyphens=False)
    number_columns = [Column(justify="right") for _ in passage.header[1:]]
    lines = table([Column(), *number_columns], [passage.header, *passage.rows])
    return "\n".join([passage.title, *lines])


def _html(passage: Passage) -> str:
    if isinstance(passage, Verbatim):
        return _element("pre", passage)
    if isinstance(passage, str):
        return _element("p", passage)
    title = _element("p", passage.title)
    header = _html_row("th", passage.header)
    body = "".join(_html_row("td", row) for row in passage.rows)
    return f"{title}<table>{header}{body}</table>"


def _html_row(tag: str, cells: Iterable[str]) -> str:
    elements = "".join(_element(tag, cell) for cell in cells)
    return f"<tr>{elements}</tr>"


def _element(tag: str, text: str) -> str:
    return f"<{tag}>{html.escape(printable(text))}</{tag}>"
