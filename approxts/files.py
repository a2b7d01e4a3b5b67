"""Reading and writing files: clear refusals, and never a half-written result."""

import csv
import errno
import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from constructions.errors import InputError

MIB = 2**20
FORMULA_STARTS = ("=", "+", "-", "@")  # a spreadsheet runs a cell that starts with one of these


def bundled(*parts: str) -> Path:
    """A path under `verify/`, `paper_notes/`, `proofs/`, `docs/` or `examples/`."""
    package = Path(__file__).resolve().parent
    in_wheel = package / "bundled"
    root = in_wheel if in_wheel.is_dir() else package.parent
    return root.joinpath(*parts)


def read_text(path: Path, most_bytes: int) -> str:
    """A UTF-8 file's text, without its byte-order mark if it has one."""
    try:
        with path.open("rb") as stream:
            content = stream.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(content) > most_bytes:
        raise InputError(f"{path} is larger than the limit of {most_bytes // MIB} MiB")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:  # UTF-16 with no byte-order mark decodes, but has zeros
        raise InputError(f"{path} is not in the UTF-8 encoding: save it as UTF-8")
    return text


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """A scratch folder whose files all move into `folder` at the end, or else nothing changes.

    Enter it before the work, so that a folder that cannot be written is refused at once.
    """
    try:
        with _made(folder), tempfile.TemporaryDirectory(dir=folder, prefix=".partial-") as scratch:
            new = Path(scratch, "new")
            new.mkdir()
            yield new
            _move_all(new, folder, backups=Path(scratch, "old"))
    except OSError as error:
        raise InputError(f"cannot write to the folder {folder}: {error.strerror}") from None


@contextmanager
def _made(folder: Path) -> Iterator[None]:
    """Make the folder and its parents, and take away those that were new if the work fails."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException:
        for each in missing:
            with suppress(OSError):
                each.rmdir()
        raise


def _move_all(source: Path, folder: Path, backups: Path) -> None:
    """Move every file of `source` into `folder`, or none of them."""
    names = [file.relative_to(source) for file in source.rglob("*") if file.is_file()]
    with ExitStack() as stack:
        for parent in sorted({name.parent for name in names}):
            (backups / parent).mkdir(parents=True, exist_ok=True)
            stack.enter_context(_made(folder / parent))
        try:
            for name in names:
                if (folder / name).is_dir():
                    raise IsADirectoryError(errno.EISDIR, f"{name} is a folder")
                _move(source / name, folder / name, backups / name)
        except BaseException:
            for name in names:
                _undo_move(source / name, folder / name, backups / name)
            raise


def _move(source: Path, target: Path, backup: Path) -> None:
    if os.path.lexists(target):
        target.replace(backup)
    source.replace(target)


def _undo_move(source: Path, target: Path, backup: Path) -> None:
    """A signal can come between any two lines of `_move`, so this asks the disk what moved."""
    if os.path.lexists(backup):
        backup.replace(target)
    elif not source.exists():
        target.unlink()


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a table in UTF-8, with no cell that a spreadsheet would run."""
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        for row in (header, *rows):
            writer.writerow(map(_never_a_formula, row))


def _never_a_formula(cell: object) -> object:
    """A leading apostrophe makes a spreadsheet show a name as text."""
    if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS):
        return f"'{cell}"
    return cell
