"""What the commands print. Results go to standard output, and progress to standard error."""

import json
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any

import typer

Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]


def as_json(content: Any) -> str:
    return json.dumps(content, indent=1, allow_nan=False)


def print_paragraphs(paragraphs: Iterable[str]) -> None:
    print(
        "\n\n".join(
            textwrap.fill(each, 88, break_long_words=False, break_on_hyphens=False)
            for each in paragraphs
        )
    )


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Cells are printed as they are, but for characters that would drive the terminal."""
    lines = [
        ["".join(c if c.isprintable() else " " for c in cell) for cell in row]
        for row in (header, *rows)
    ]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for first, *rest in lines:
        print(first.ljust(widths[0]), *map(str.rjust, rest, widths[1:]), sep="   ")


@contextmanager
def progress_bar(task: str) -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), redirect_stdout=False) as bar:
        handle = bar.add_task(task, total=None, visible=False)
        yield lambda done, total: bar.update(handle, completed=done, total=total, visible=True)
