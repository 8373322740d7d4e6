"""Whole columns as they were written, gathered from batches."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lrviz.tables import limits
from lrviz.tables.batches import Batch, Coded, encode
from lrviz.tables.cells import Cell
from lrviz.tables.layout import Fault


@dataclass(frozen=True)
class WrittenColumn:
    """Each row is either a number already, or a cell that is still to be read."""

    values: NDArray[np.float64]  # meaningless at `rows`
    rows: NDArray[np.intp]  # the rows still to be read, in order
    codes: NDArray[np.intp]  # for each of those, an index into `distinct`
    distinct: list[Cell]

    @property
    def took_shortcut(self) -> bool:
        return len(self.rows) < len(self.values)

    def first(self, count: int) -> "WrittenColumn":
        end = np.searchsorted(self.rows, count)
        return WrittenColumn(self.values[:count], self.rows[:end], self.codes[:end], self.distinct)


@dataclass(frozen=True)
class Written:
    lines: NDArray[np.int64]
    columns: list[WrittenColumn]
    left_out: dict[Fault, list[int]]


def gather(batches: Iterable[Batch], width: int, name: str) -> Written:
    lines = []
    left_out: dict[Fault, list[int]] = defaultdict(list)
    known: list[dict[Cell, int]] = [{} for _ in range(width)]
    pieces: list[list[NDArray[np.float64] | NDArray[np.intp]]] = [[] for _ in range(width)]
    row_count = 0
    for batch in batches:
        row_count += len(batch.lines)
        limits.check_limit(name, row_count, limits.ROWS, "rows")
        lines.append(batch.lines)
        for line, fault in batch.left_out.items():
            if fault != "blank":
                left_out[fault].append(line)
        for piece, column, cells in zip(batch.pieces, pieces, known, strict=True):
            column.append(encode(piece.distinct, cells)[piece.codes] if isinstance(piece, Coded) else piece)
    # Popping frees each column's pieces as soon as they are joined.
    columns = [_join(pieces.pop(0), list(known.pop(0))) for _ in range(width)]
    return Written(np.concatenate(lines), columns, left_out)


def _join(pieces: list[NDArray[np.float64] | NDArray[np.intp]], distinct: list[Cell]) -> WrittenColumn:
    values = np.concatenate(pieces, dtype=np.float64)
    is_coded = np.repeat([piece.dtype.kind == "i" for piece in pieces], [len(piece) for piece in pieces])
    rows = np.flatnonzero(is_coded)
    return WrittenColumn(values, rows, values[rows].astype(np.intp), distinct)
