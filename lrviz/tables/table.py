"""A table as the rest of the program sees it. Tables never change."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

Kind = Literal["number", "text", "date"]
Mark = Literal[".", ","]  # a decimal mark


class ReadOptions(msgspec.Struct, frozen=True, kw_only=True):
    """How to read a file. None leaves the choice to the reader."""

    separator: str | None = None  # " " means runs of white space
    decimal: Mark | None = None
    encoding: str | None = None
    header_row: int | None = None  # the file's line, from 1; 0 means no header
    sheet: str | None = None
    skip_rows: int = 0
    day_first: bool | None = None


@dataclass(frozen=True)
class ReadNote:
    """Something the user should know about how the file was read."""

    kind: str
    text: str
    columns: tuple[int, ...] = ()  # empty when it concerns the whole file
    other_label: str = ""  # where the file is ambiguous: the other reading, and the options that give it
    other_options: ReadOptions | None = None


class Extent(NamedTuple):
    """`low` and `high` pass over missing values. `mean` does not, so it is finite only if all values are."""

    low: float
    high: float
    mean: float


def extent_of(values: NDArray[np.float64]) -> Extent:
    low, high = (float(extreme.reduce(values, initial=np.nan)) for extreme in (np.fmin, np.fmax))
    with np.errstate(over="ignore", invalid="ignore"):
        return Extent(low, high, float(values.sum() / len(values)))


@dataclass(frozen=True, eq=False)
class Column:
    """Values are NaN where missing. Text is an index into `levels`; a date is days since `origin`."""

    name: str
    values: NDArray[np.float64]
    kind: Kind = "number"
    levels: tuple[str, ...] = ()
    origin: str = ""  # the earliest date, in ISO form
    strays: dict[int, str] = field(default_factory=dict)  # row -> the cell that was not a number

    @cached_property
    def extent(self) -> Extent:
        return extent_of(self.values)

    def text_at(self, row: int) -> str:
        """The level of a text column, or the cell that was not a number. Otherwise empty."""
        if self.kind == "text" and not np.isnan(self.values[row]):
            return self.levels[int(self.values[row])]
        return self.strays.get(row, "")

    @cached_property
    def missing_count(self) -> int:
        return int(np.count_nonzero(np.isnan(self.values)))


@dataclass(frozen=True, eq=False)
class Table:
    """A column's id is its position in the file, from 0."""

    name: str
    columns: tuple[Column, ...]
    lines: NDArray[np.int64] | None = None  # each row's line in the file, from 1
    read_as: ReadOptions = field(default_factory=ReadOptions)  # what the reader settled on
    sheets: tuple[str, ...] = ()
    notes: tuple[ReadNote, ...] = ()

    @property
    def row_count(self) -> int:
        return len(self.columns[0].values)
