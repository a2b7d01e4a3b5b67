"""Reading saved draws from NumPy's files and from CSV."""

import re
import reprlib
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from approxts.tools.audit.logs.csv_file import CsvFile, with_decimal_points
from constructions.errors import InputError
from constructions.numerics.inputs import Array

MEBIBYTE = 2**20
MOST_BYTES = 256 * MEBIBYTE


def read_draws(path: Path, names: Sequence[str]) -> Any:
    """Read draws for arms with these names: an array, a data frame, or an array for each step."""
    suffix = path.suffix.lower()
    if suffix in (".nc", ".zarr"):
        raise InputError(f"open {path} with ArviZ, and pass it to approxts.audit_log in Python")
    if suffix not in (".npy", ".npz"):
        return _read_csv(path, names)
    loaded = _load_numpy(path)
    if isinstance(loaded, np.ndarray):
        return loaded
    return _from_archive(loaded, path)


def _read_csv(path: Path, names: Sequence[str]) -> pd.DataFrame | Array:
    file = CsvFile(path, MOST_BYTES, suits=lambda header: len(header) >= len(names))
    if file.header[0].startswith("#"):
        raise InputError(f"{path} starts with a comment: remove the comments, or their # signs")
    has_header = _is_header(file.header, names)
    all_columns = range(len(file.header))
    cells = pd.concat(file.rows(all_columns, has_header))
    numbers = _as_numbers(cells)

    is_bad = ~np.isfinite(numbers.to_numpy())
    # A column with no number at all, such as a date, is no arm's. If it is, that is refused later.
    has_numbers = ~is_bad.all(axis=0)
    bad_cells = np.argwhere(is_bad & has_numbers)
    if len(bad_cells):
        row, column = bad_cells[0]
        cell = reprlib.repr(cells.iat[row, column])
        raise InputError(f"{file.place(cells.index[row])}: {cell} is not a finite number")
    if has_header:
        return numbers.set_axis(file.header, axis="columns")
    return numbers.to_numpy()


def _is_header(first_line: list[str], names: Sequence[str]) -> bool:
    # A line of whole numbers or arms' names, such as 0,1,2, is not taken for a row of draws.
    if all(each.isdigit() or each in names for each in first_line):
        return True
    numbers = pd.to_numeric(pd.Series(with_decimal_points(first_line)), errors="coerce")
    return bool(numbers.isna().any())


def _as_numbers(cells: pd.DataFrame) -> pd.DataFrame:
    """The cells as floats, with NaN for any that is no number."""
    texts = with_decimal_points(cells.to_numpy().ravel())
    table = pd.DataFrame(np.array(texts, dtype=object).reshape(cells.shape))
    return table.apply(pd.to_numeric, errors="coerce").astype(float)


def _load_numpy(path: Path) -> Array | dict[str, Array]:
    try:
        if _unpacked_bytes(path) > MOST_BYTES:
            raise InputError(f"{path} holds more than the limit of {MOST_BYTES // MEBIBYTE} MiB")
        loaded = np.load(path, allow_pickle=False)
        if isinstance(loaded, np.ndarray):
            return loaded
        with loaded:
            return dict(loaded)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, EOFError, MemoryError, zipfile.BadZipFile):
        raise InputError(f"{path} is damaged, or holds objects and not arrays of numbers") from None


def _unpacked_bytes(path: Path) -> int:
    if not zipfile.is_zipfile(path):
        return path.stat().st_size
    with zipfile.ZipFile(path) as archive:
        return sum(each.file_size for each in archive.infolist())


def _from_archive(arrays: dict[str, Array], path: Path) -> Array | dict[Any, Array]:
    """The one table in an .npz file, or its tables by step."""
    if set(arrays) == {"steps", "draws"}:
        steps = arrays["steps"]
        draws = arrays["draws"]
        if steps.ndim != 1 or steps.shape != draws.shape[:1]:
            raise InputError(f"{path} must have one table in draws for each of its steps")
        if len(np.unique(steps)) < len(steps):
            raise InputError(f"{path} gives a step twice")
        return dict(zip(steps.tolist(), draws, strict=True))
    if len(arrays) == 1:
        [name] = arrays
        # Digits in the name give a step, except in arr_0, which NumPy calls an unnamed array.
        if name == "arr_0" or re.fullmatch(r"\D+", name):
            return arrays[name]
    return arrays
