"""How a command prints its result, saves it, and shows its progress."""

import json
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TextIO

from approxts.cli.streams import show
from approxts.display import Result, as_text
from approxts.files import staged


def as_json(content: object) -> str:
    """Strict JSON, which has no NaN or infinity."""
    return json.dumps(content, indent=1, allow_nan=False)


def print_result(result: Result, in_json: bool, stdout: TextIO | None = None) -> None:
    """Print the whole result, as JSON or in words."""
    text = as_json(result.to_json()) if in_json else as_text(result.passages())
    show(text, stdout)


def output_folder(out: Path | None) -> AbstractContextManager[Path | None]:
    """The scratch folder that stands for `--out`, or None if that was not given."""
    return staged(out) if out else nullcontext()


def save_result(result: Result, folder: Path | None, name: str) -> None:
    """Write the plots and the JSON. Print first, so that a full disk does not lose the result."""
    if folder is None:
        return
    for stem, plot in result.plots():
        plot.save(folder, stem)
    (folder / f"{name}.json").write_text(as_json(result.to_json()))


@contextmanager
def progress_bar(task: str) -> Iterator[Callable[[int, int], None]]:
    """A function to call with the work done and the work in all. It draws on standard error."""
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), redirect_stdout=False) as bar:
        handle = bar.add_task(task, total=None, visible=False)

        def advance(done: int, total: int) -> None:
            bar.update(handle, completed=done, total=total, visible=True)

        yield advance
