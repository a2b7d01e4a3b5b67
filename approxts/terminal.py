"""Text and tables for a terminal. Users' text can neither drive it nor be read as markup."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

GAP = 2  # spaces between columns
UNLIMITED_WIDTH = 10**4
KEPT = "\n\u200c\u200d"  # the line end, and the joiners that some scripts and emoji need


class Column(NamedTuple):
    """Text wraps within `width`. With none, the column is as wide as its longest cell."""

    width: int | None = None
    justify: Literal["left", "right"] = "left"


def printable(text: str) -> str:
    """Control characters, other than line ends, are shown as their escapes."""
    return "".join(map(_printable_character, text))


def _printable_character(character: str) -> str:
    is_space = unicodedata.category(character) == "Zs"
    if character.isprintable() or is_space or character in KEPT:
        return character
    return character.encode("unicode_escape").decode("ascii")


def table(columns: Sequence[Column], rows: Iterable[Sequence[str]]) -> list[str]:
    """The lines of a table with no borders."""
    from rich.console import Console  # the calculators start without it
    from rich.table import Table
    from rich.text import Text

    grid = Table.grid(padding=(0, GAP, 0, 0))
    for column in columns:
        grid.add_column(width=column.width, justify=column.justify, overflow="fold")
    for row in rows:
        grid.add_row(*(Text(printable(cell)) for cell in row))
    lines = Console(width=UNLIMITED_WIDTH).render_lines(grid, pad=False)
    texts = ("".join(segment.text for segment in line) for line in lines)
    return [text.rstrip() for text in texts]
