"""What the commands print. Results go to standard output, and progress to standard error."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from approxts.display import Result, as_text

Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]


def as_json(content: object) -> str:
    return json.dumps(content, indent=1, allow_nan=False)


def print_result(result: Result, in_json: bool) -> None:
    print(as_json(result.to_json()) if in_json else as_text(result.passages()))


def save_result(result: Result, folder: Path | None, name: str) -> None:
    """Call it after printing, so that a full disk does not lose the result."""
    if folder:
        for stem, plot in result.plots():
            plot.save(folder, stem)
        (folder / f"{name}.json").write_text(as_json(result.to_json()))


def reserve_stdout() -> AbstractContextManager[object]:
    """A user's sampler may print, even at exit. From now on that goes to standard error, and only
    what is printed inside the returned context goes to standard output."""
    results, sys.stdout = sys.stdout, sys.stderr
    return redirect_stdout(results)


@contextmanager
def progress_bar(task: str) -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), redirect_stdout=False) as bar:
        handle = bar.add_task(task, total=None, visible=False)
        yield lambda done, total: bar.update(handle, completed=done, total=total, visible=True)
