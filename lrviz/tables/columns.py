"""A finished column, from its cells and the reading chosen for them."""

import unicodedata
from typing import cast

import numpy as np

from lrviz.tables.batches import encode
from lrviz.tables.cells import MISSING_TEXT, Cell, cell_text, is_missing
from lrviz.tables.dates import iso_date
from lrviz.tables.readings import Readings
from lrviz.tables.table import Column
from lrviz.tables.written import WrittenColumn

_SECONDS_PER_DAY = 86_400
_MOST_SORTED = 30_000


def finish_column(name: str, readings: Readings, second: bool) -> Column:
    """Fills in the written column's array, to spare a copy."""
    written = readings.written
    if readings.kind == "text":
        return _text_column(name, written)
    read = readings.both[:, int(second)]
    values = written.values
    values[written.rows] = read[written.codes]
    values[np.isinf(values)] = np.nan
    is_stray = np.isnan(read)
    is_stray[is_stray] = [not is_missing(written.distinct[code]) for code in np.flatnonzero(is_stray)]
    at = is_stray[written.codes]
    pairs = zip(written.rows[at].tolist(), written.codes[at].tolist(), strict=True)
    strays = {row: cell_text(written.distinct[code]) for row, code in pairs}
    if readings.kind == "number":
        return Column(name, values, strays=strays)
    start = float(np.nan_to_num(np.fmin.reduce(values)))
    return Column(name, (values - start) / _SECONDS_PER_DAY, "date", origin=iso_date(start), strays=strays)


def _text_column(name: str, written: WrittenColumn) -> Column:
    used = np.flatnonzero(np.bincount(written.codes))
    texts = [_level(written.distinct[code]) for code in used.tolist()]
    known: dict[Cell, int] = {"": 0}
    codes = encode(texts, known)
    levels = cast("list[str]", list(known))
    rank = np.arange(-1.0, len(levels) - 1)
    # So many values are ids, and sorting them would hold the interpreter, and so the window.
    if len(levels) <= _MOST_SORTED:
        rank[sorted(range(len(levels)), key=levels.__getitem__)] = rank.copy()
        levels.sort()
    rank[0] = np.nan
    level_of = np.empty(len(written.distinct))
    level_of[used] = rank[codes]
    written.values[written.rows] = level_of[written.codes]
    return Column(name, written.values, "text", tuple(levels[1:]))


def _level(cell: Cell) -> str:
    """Empty if the cell is missing."""
    text = unicodedata.normalize("NFC", cell_text(cell))
    return "" if (len(text) <= 4 or text[0] == "#") and MISSING_TEXT.fullmatch(text) else text
