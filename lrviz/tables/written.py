"""Whole columns as they were written, gathered from batches."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from lrviz.tables import limits
from lrviz.tables.batches import Batch, Coded, Piece
from lrviz.tables.cells import Cell
from lrviz.tables.layout import Fault

_MOST_CELLS_AHEAD = 200_000_000  # the expected rows are only a guess
_MOST_KNOWN = 100_000  # past this, cells seldom recur, and a larger dict only costs time
_STRIDE = 10_000


@dataclass(frozen=True)
class WrittenColumn:
    """Each row is either a number already, or a cell that is still to be read."""

    values: NDArray[np.float64]  # meaningless at `rows`
    rows: NDArray[np.intp]  # the rows still to be read, in order
    codes: NDArray[np.intp]  # for each of those, an index into `distinct`
    distinct: list[Cell]  # in a column of very many values, some may recur

    @property
    def took_shortcut(self) -> bool:
        return len(self.rows) < len(self.values)

    def parts(self, tick: Callable[[], None]) -> Iterator[tuple[slice, list[Cell]]]:
        """The distinct cells, in stretches short enough for Cancel to answer."""
        for start in range(0, len(self.distinct), _STRIDE):
            tick()
            part = slice(start, start + _STRIDE)
            yield part, self.distinct[part]

    def first(self, count: int) -> "WrittenColumn":
        end = np.searchsorted(self.rows, count)
        return WrittenColumn(self.values[:count], self.rows[:end], self.codes[:end], self.distinct)


@dataclass(frozen=True)
class Written:
    lines: NDArray[np.int64]
    columns: list[WrittenColumn]
    left_out: dict[Fault, list[int]]


class _GrowingColumn:
    def __init__(self, capacity: int) -> None:
        self._values = np.empty(capacity)
        self._length = 0
        self._rows = [np.zeros(0, np.intp)]
        self._known: dict[Cell, int] = {}
        self._distinct: list[Cell] = []

    def add(self, piece: Piece) -> None:
        values = self._encode(piece.distinct)[piece.codes] if isinstance(piece, Coded) else piece
        start, self._length = self._length, self._length + len(values)
        if self._length > len(self._values):
            self._values = np.concatenate([self._values[:start], np.empty(len(values) + start // 2)])
        self._values[start : self._length] = values
        if isinstance(piece, Coded):
            self._rows.append(np.arange(start, self._length))

    def finish(self) -> WrittenColumn:
        self._values.resize(self._length, refcheck=False)
        rows = np.concatenate(self._rows)
        return WrittenColumn(self._values, rows, self._values[rows].astype(np.intp), self._distinct)

    def _encode(self, cells: list[Cell]) -> NDArray[np.intp]:
        start = len(self._distinct)
        if start >= _MOST_KNOWN:
            self._distinct += cells
            return np.arange(start, len(self._distinct))
        codes = [self._known.setdefault(cell, len(self._known)) for cell in cells]
        self._distinct += islice(self._known, start, None)
        return np.array(codes, np.intp)


def gather(batches: Iterable[Batch], width: int, name: str, expected_rows: int = 0) -> Written:
    """Batches are copied as they come, so that the numbers are never held twice."""
    lines = []
    left_out: dict[Fault, list[int]] = defaultdict(list)
    columns = [_GrowingColumn(min(expected_rows, _MOST_CELLS_AHEAD // width)) for _ in range(width)]
    row_count = 0
    for batch in batches:
        row_count += len(batch.lines)
        limits.check_limit(name, row_count, limits.ROWS, "rows")
        lines.append(batch.lines)
        for line, fault in batch.left_out.items():
            if fault != "blank":
                left_out[fault].append(line)
        for column, piece in zip(columns, batch.pieces, strict=True):
            column.add(piece)
    return Written(np.concatenate(lines), [column.finish() for column in columns], left_out)
