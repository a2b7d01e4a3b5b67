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
# What a bad archive raises. pandas raises ValueError for an archive of several files, and
# ImportError for a compression whose library is not installed.
UNPACKING_ERRORS = (
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    tarfile.TarError,
    ValueError,
    ImportError,
)
WITH_COMMA = re.compile(r"[-+]?\d+,\d+([eE][-+]?\d+)?")
MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[,.]\d{3}")
LINE_END = re.compile(r"\r\n?|\n")
# Of a column that is not wanted, only each cell's first byte is kept, to show whether it is blank.
FIRST_BYTE = "S1"


def with_decimal_points(cells: Iterable[Any]) -> list[Any]:
    """The cells, with any decimal commas turned to points.

    Commas are decimal if some cell shows it, as 0,25 does, and none such as 1.250 denies it.
    """
    cells = list(cells)
    texts = [each for each in cells if isinstance(each, str)]
    with_comma = {each for each in texts if "," in each and WITH_COMMA.fullmatch(each)}
    if all(MAYBE_THOUSANDS.fullmatch(each) for each in with_comma):
        return cells
    if any("." in each and MAYBE_THOUSANDS.fullmatch(each) for each in texts):
        return cells
    return [each.replace(",", ".") if each in with_comma else each for each in cells]


class CsvFile:
    """A CSV file, perhaps compressed, whose errors name their line.

    Its separator is the first with which the `header` suits the caller, or else a comma. A *record*
    is a row of cells, counted from 0 at the header.
    """

    def __init__(self, path: Path, most_bytes: int, suits: Callable[[list[str]], bool]) -> None:
        self.path = path
        with self._reading():
            if path.stat().st_size > most_bytes:
                raise InputError(f"{path} is larger than the limit of {most_bytes // 2**20} MiB")
            if not path.is_file():
                raise InputError(f"cannot read {path}: it is not a regular file")
            headers = {each: self._header(each) for each in SEPARATORS}
        suitable = (each for each in SEPARATORS if suits(headers[each]))
        self.separator = next(suitable, ",")
        self.header = headers[self.separator]

    def _header(self, separator: str) -> list[str]:
        first = self._read(sep=separator, nrows=1, dtype=object)
        return [cell.strip() for cell in first.iloc[0]]

    def _read(self, **options: Any) -> Any:
        return pd.read_csv(
            self.path,
            header=None,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            **options,
        )

    def _chunks(self, columns: Sequence[int], records: int | None = None) -> Iterator[pd.DataFrame]:
        """All records, or the first so many, with the whole text of only these `columns`."""
        # A spare column catches a row that is too long, which pandas would cut without a word.
        width = len(self.header) + 1
        dtypes = {each: object if each in columns else FIRST_BYTE for each in range(width)}
        with self._reading():
            reader = self._read(
                sep=self.separator,
                names=range(width),
                index_col=False,
                dtype=dtypes,
                nrows=records,
                chunksize=1 + CELLS_AT_ONCE // width,
            )
            with reader:
                yield from reader

    def rows(self, columns: Sequence[int], has_header: bool = True) -> Iterator[pd.DataFrame]:
        """These columns in chunks, indexed by record, without the header and the blank rows."""
        first_record = 1 if has_header else 0
        for chunk in self._chunks(columns):
            self._refuse_long_rows(chunk)
            wanted = chunk[list(columns)].map(str.strip)
            others = np.char.strip(chunk.drop(columns=list(columns)).to_numpy(FIRST_BYTE))
            is_filled = (wanted != "").any(axis=1) | (others != b"").any(axis=1)
            yield wanted[is_filled & (chunk.index >= first_record)]

    def _refuse_long_rows(self, chunk: pd.DataFrame) -> None:
        spare_column = chunk[len(self.header)].to_numpy()
        too_long = chunk.index[spare_column != b""]
        if len(too_long):
            raise InputError(
                f"{self.place(too_long[0])} has more cells than the first line's "
                f'{len(self.header)}: is there a decimal comma, a "{self.separator}" in '
                "text without quotes, or a column with no heading?"
            )

    def place(self, record: int) -> str:
        """The file and the line where a record starts, for a message."""
        line = record + 1
        if record > 0:
            # A quoted cell can hold line ends, so the earlier records are read again.
            all_columns = range(len(self.header) + 1)
            for chunk in self._chunks(all_columns, records=record):
                text = ",".join(chunk.to_numpy().ravel())
                line += len(LINE_END.findall(text))
        return f"{self.path}, line {line}"

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """Turn whatever a bad file raises into an `InputError`."""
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
            raise InputError(self._reworded(str(error))) from None
        except (OSError, EOFError, *UNPACKING_ERRORS) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"cannot read {self.path}: {cause}") from None

    def _reworded(self, message: str) -> str:
        """pandas' message with the true line, since pandas counts records and not lines."""
        too_many_cells = re.search(r"in line (?P<line>\d+), saw (?P<cells>\d+)", message)
        if too_many_cells:
            place = self.place(int(too_many_cells["line"]) - 1)
            cells = too_many_cells["cells"]
            return f"{place} has {cells} cells, and the first line has {len(self.header)}"
        open_quote = re.search(r"inside string starting at row (?P<record>\d+)", message)
        if open_quote:
            return f"{self.place(int(open_quote['record']))} opens a quote that is never closed"
        return f"cannot read {self.path}: {message.strip()}"
