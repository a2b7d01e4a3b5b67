"""Reading saved draws from NumPy's files and from CSV."""

import reprlib
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from approxts.tools.audit.logs.csv_file import CsvFile, with_decimal_points
from constructions.errors import InputError

MOST_NUMBERS, MOST_BYTES = 10**7, 256 * 2**20


def read_draws(path: Path, arms: int, names: Sequence[str]) -> Any:
    """An array, a data frame, or an array for each step."""
    if path.suffix.lower() in (".npy", ".npz"):
        return _numpy(path)
    if path.suffix.lower() in (".nc", ".zarr"):
        raise InputError(f"open {path} with ArviZ, and pass it to approxts.audit_log in Python")
    file = CsvFile(path, MOST_BYTES, lambda header: len(header) >= arms)
    if file.header[0].startswith("#"):
        raise InputError(f"{path} starts with a comment: remove the comments, or their # signs")
    # A header of numbers alone, such as 0,1,2, is told from a row of draws by being the arms'.
    whole = all(each.isdigit() or each in names for each in file.header)
    first = pd.Series(with_decimal_points(file.header))
    has_header = whole or bool(pd.to_numeric(first, "coerce").isna().any())
    cells = pd.concat(file.rows(range(len(file.header)), has_header))
    plain = np.array(with_decimal_points(cells.to_numpy().ravel()), object).reshape(cells.shape)
    numbers = pd.DataFrame(plain).apply(pd.to_numeric, errors="coerce").astype(float)
    bad = ~np.isfinite(numbers.to_numpy())
    # A column with no number at all, such as a date, is no arm's. If it is, that is refused later.
    for row, column in np.argwhere(bad & ~bad.all(axis=0))[:1]:
        cell = reprlib.repr(cells.iat[row, column])
        raise InputError(f"{file.place(cells.index[row])}: {cell} is not a finite number")
    return numbers.set_axis(file.header, axis="columns") if has_header else numbers.to_numpy()


def _numpy(path: Path) -> Any:
    try:
        size = path.stat().st_size
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                size = sum(each.file_size for each in archive.infolist())
        if size > MOST_BYTES:
            raise InputError(f"{path} holds more than the limit of {MOST_BYTES // 2**20} MiB")
        if isinstance(loaded := np.load(path, allow_pickle=False), np.ndarray):
            return loaded
        with loaded:
            arrays = dict(loaded)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, EOFError, MemoryError, zipfile.BadZipFile):
        raise InputError(f"{path} is damaged, or holds objects and not arrays of numbers") from None
    if {*arrays} == {"steps", "draws"}:
        if arrays["steps"].ndim != 1 or arrays["steps"].shape != arrays["draws"].shape[:1]:
            raise InputError(f"{path} must have one table in draws for each of its steps")
        if len(np.unique(arrays["steps"])) < len(arrays["steps"]):
            raise InputError(f"{path} gives a step twice")
        return dict(zip(arrays["steps"].tolist(), arrays["draws"], strict=True))
    [name, *others] = arrays or [""]
    is_one_table = name == "arr_0" or (name and not any(map(str.isdigit, name)))
    return arrays[name] if is_one_table and not others else arrays
