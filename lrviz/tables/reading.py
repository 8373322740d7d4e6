"""Open a file or a pasted text as a table."""

import csv
from collections.abc import Callable
from pathlib import Path

import numpy as np

from lrviz.errors import InputError
from lrviz.tables.table import Column, ReadOptions, Table

AUTOMATIC = ReadOptions()


def read_table(
    path: Path, options: ReadOptions = AUTOMATIC, progress: Callable[[float], None] | None = None
) -> Table:
    try:
        text = path.read_text(encoding=options.encoding or "utf-8-sig", errors="replace")
    except OSError as error:
        raise InputError(f"{path.name} could not be opened.", "Check its name and folder.") from error
    return read_text(text, path.name, options)


def read_text(text: str, name: str, options: ReadOptions = AUTOMATIC) -> Table:
    reader = csv.reader(text.splitlines(), delimiter=options.separator or ",")
    rows = [(reader.line_num, row) for row in reader if row and reader.line_num > options.skip_rows]
    if not rows:
        raise InputError(f"{name} is empty.", "Choose a file that holds a table of numbers.")
    names = [f"column {i + 1}" for i in range(len(rows[0][1]))]
    if np.isnan([_number(cell) for cell in rows[0][1]]).all():
        names = [cell.strip() or unnamed for cell, unnamed in zip(rows.pop(0)[1], names, strict=True)]
    columns = [_column(n, ["".join(row[i : i + 1]) for _, row in rows]) for i, n in enumerate(names)]
    return Table(name, tuple(columns), np.array([line for line, _ in rows]), options)


def _number(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return np.nan


def _column(name: str, cells: list[str]) -> Column:
    values = np.array([_number(cell) for cell in cells])
    if not np.isnan(values).all():
        return Column(name, values)
    levels, codes = np.unique(cells, return_inverse=True)
    return Column(name, codes.astype(np.float64), "text", tuple(levels.tolist()))
