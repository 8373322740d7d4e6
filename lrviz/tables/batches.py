"""A stretch of rows, turned into columns."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrviz.tables.cells import Cell, Row
from lrviz.tables.layout import Fault, Layout
from lrviz.tables.table import Mark

_PLAIN = {mark: re.compile(rf"[-+0-9eE {mark}]*") for mark in ".,"}


class Coded(NamedTuple):
    """Cells kept as they were written: each is an index into the distinct ones."""

    codes: NDArray[np.intp]
    distinct: list[Cell]


Piece = NDArray[np.float64] | Coded


@dataclass(frozen=True)
class Shortcut:
    """The columns whose plain numbers are converted at once, and the decimal mark that they use."""

    columns: frozenset[int] = frozenset()
    mark: Mark = "."


@dataclass(frozen=True)
class Batch:
    lines: NDArray[np.int64]
    pieces: list[Piece]
    left_out: dict[int, Fault]  # by line


def batch_of_rows(rows: Iterable[Row], layout: Layout, shortcut: Shortcut) -> Batch:
    width = layout.width
    lines, kept, left_out = [], [], {}
    for line, cells in rows:
        cells = layout.fitted(cells)
        if fault := layout.fault(cells):
            left_out[line] = fault
        else:
            lines.append(line)
            kept.append(cells if len(cells) == width else [*cells, *[""] * width][:width])
    pieces = [
        _piece([cells[i] for cells in kept], shortcut.mark if i in shortcut.columns else None)
        for i in range(width)
    ]
    return Batch(np.array(lines, dtype=np.int64), pieces, left_out)


def _piece(cells: list[Cell], mark: Mark | None) -> Piece:
    if mark and _PLAIN[mark].fullmatch("".join([cell for cell in cells if isinstance(cell, str)])):
        try:
            return np.array([float(c.replace(",", ".") or "nan") if isinstance(c, str) else c for c in cells])
        except ValueError:
            pass
    known: dict[Cell, int] = {}
    codes = [known.setdefault(cell, len(known)) for cell in cells]
    return Coded(np.array(codes, np.intp), list(known))
