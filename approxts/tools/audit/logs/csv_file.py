"""Some columns of a CSV file, as text, with the line that each row came from."""

import lzma
import re
import tarfile
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from constructions.errors import InputError

SEPARATORS = (",", ";", "\t", "|", " ")
CELLS_AT_ONCE = 2 * 10**6
# A bad archive. pandas raises the last two for one of several files, or of a kind that it lacks.
UNPACKING = (
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    tarfile.TarError,
    ValueError,
    ImportError,
)
WITH_COMMA = re.compile(r"[-+]?\d+,\d+([eE][-+]?\d+)?")
MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[,.]\d{3}")


def with_decimal_points(cells: Iterable[Any]) -> list[Any]:
    """Commas are decimal if some cell shows it, as 0,25 does, and none such as 1.250 denies it."""
    cells = list(cells)
    texts = [each for each in cells if isinstance(each, str)]
    decimal = {each for each in texts if "," in each and WITH_COMMA.fullmatch(each)}
    if all(map(MAYBE_THOUSANDS.fullmatch, decimal)) or any(
        "." in each and MAYBE_THOUSANDS.fullmatch(each) for each in texts
    ):
        return cells
    return [each.replace(",", ".") if each in decimal else each for each in cells]


class CsvFile:
    """Its separator is the first with which the `header` suits the caller, or else a comma."""

    def __init__(self, path: Path, most_bytes: int, suits: Callable[[list[str]], bool]) -> None:
        self.path = path
        with self._reading():
            if path.stat().st_size > most_bytes:
                raise InputError(f"{path} is larger than the limit of {most_bytes // 2**20} MiB")
            if not path.is_file():
                raise InputError(f"cannot read {path}: it is not a regular file")
            headers = {each: self._header(each) for each in SEPARATORS}
        self.separator = next((each for each in SEPARATORS if suits(headers[each])), ",")
        self.header = headers[self.separator]

    def _header(self, separator: str) -> list[str]:
        first = self._read(sep=separator, nrows=1, dtype=object)
        return [cell.strip() for cell in first.iloc[0]]

    def _read(self, **options: Any) -> Any:
        options |= {"na_filter": False, "skip_blank_lines": False, "skipinitialspace": True}
        return pd.read_csv(self.path, header=None, **options)

    def _chunks(self, columns: Sequence[int], **options: Any) -> Iterator[pd.DataFrame]:
        # A spare column catches a row that is too long, which pandas would cut without a word.
        width = len(self.header) + 1
        kinds = {each: object if each in columns else "S1" for each in range(width)}
        options |= {"sep": self.separator, "chunksize": 1 + CELLS_AT_ONCE // width}
        with (
            self._reading(),
            self._read(names=range(width), index_col=False, dtype=kinds, **options) as reader,
        ):
            yield from reader

    def rows(self, columns: Sequence[int], has_header: bool = True) -> Iterator[pd.DataFrame]:
        """Chunks, indexed by record number, without the blank rows."""
        for chunk in self._chunks(columns):
            if (too_long := chunk[len(self.header)].to_numpy() != b"").any():
                raise InputError(
                    f"{self.place(chunk.index[too_long][0])} has more cells than the first line's "
                    f'{len(self.header)}: is there a decimal comma, a "{self.separator}" in '
                    "text without quotes, or a column with no heading?"
                )
            kept = chunk[list(columns)].map(str.strip)
            others = np.char.strip(chunk.drop(columns=list(columns)).to_numpy("S1"))
            filled = (kept != "").any(axis=1) | (others != b"").any(axis=1)
            yield kept[filled & (chunk.index >= has_header)]

    def place(self, record: int) -> str:
        """A quoted cell can hold line ends, so the earlier records are read again."""
        chunks = self._chunks(range(len(self.header) + 1), nrows=record) if record else ()
        texts = (",".join(chunk.to_numpy().ravel()) for chunk in chunks)
        breaks = sum(len(re.findall(r"\r\n?|\n", text)) for text in texts)
        return f"{self.path}, line {record + 1 + breaks}"

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.ParserWarning):
                yield
        except InputError:
            raise
        except UnicodeDecodeError:
            raise InputError(f"{self.path} is not text in UTF-8: save it as CSV UTF-8") from None
        except pd.errors.EmptyDataError:
            raise InputError(f"{self.path} is empty, or starts with a blank line") from None
        except pd.errors.ParserError as error:
            raise InputError(self._broken(str(error))) from None
        except (OSError, EOFError, *UNPACKING) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"cannot read {self.path}: {cause}") from None

    def _broken(self, message: str) -> str:
        if found := re.search(r"in line (\d+), saw (\d+)", message):
            place = self.place(int(found[1]) - 1)
            return f"{place} has {found[2]} cells, and the first line has {len(self.header)}"
        if found := re.search(r"inside string starting at row (\d+)", message):
            return f"{self.place(int(found[1]))} opens a quote that is never closed"
        return f"cannot read {self.path}: {message.strip()}"
