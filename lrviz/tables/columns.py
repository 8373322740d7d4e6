"""A finished column, from its cells and the reading chosen for them."""

import unicodedata
from collections.abc import Callable

import numpy as np

from lrviz.tables.cells import MISSING_TEXT, Cell, cell_text, is_missing
from lrviz.tables.dates import iso_date
from lrviz.tables.readings import Readings
from lrviz.tables.table import Column
from lrviz.tables.written import WrittenColumn

_SECONDS_PER_DAY = 86_400
_MOST_SORTED = 30_000  # more values than this are ids, and stay in the order of the file


def finish_column(name: str, readings: Readings, second: bool, tick: Callable[[], None]) -> Column:
    """Fills in the written column's array, to spare a copy."""
    tick()
    written = readings.written
    if readings.kind == "text":
        return _text_column(name, written, tick)
    read = readings.both[:, int(second)]
    values = written.values
    values[written.rows] = read[written.codes]
    is_stray = np.isnan(read)
    is_stray[is_stray] = [not is_missing(written.distinct[code]) for code in np.flatnonzero(is_stray)]
    at = is_stray[written.codes]
    pairs = zip(written.rows[at].tolist(), written.codes[at].tolist(), strict=True)
    strays = {row: cell_text(written.distinct[code]) for row, code in pairs}
    if readings.kind == "number":
        column = Column(name, values, strays=strays)
        if not np.isinf(column.extent[:2]).any():
            return column
        return Column(name, np.where(np.isinf(values), np.nan, values), strays=strays)
    start = float(np.nan_to_num(np.fmin.reduce(values)))
    return Column(name, (values - start) / _SECONDS_PER_DAY, "date", origin=iso_date(start), strays=strays)


def _text_column(name: str, written: WrittenColumn, tick: Callable[[], None]) -> Column:
    texts: list[str] = []
    # Equal texts are found by their hashes: a dict of a million ids holds the window up as it grows.
    hashes = np.empty(len(written.distinct), np.int64)
    for part, cells in written.parts(tick):
        texts += map(_level, cells)
        hashes[part] = list(map(hash, texts[part]))
    is_used = np.bincount(written.codes, minlength=len(texts)) > 0
    used = np.flatnonzero(is_used & (hashes != hash("")))
    _, first, twin = np.unique(hashes[used], return_index=True, return_inverse=True)
    order = np.sort(used[first])
    if len(order) <= _MOST_SORTED:
        order[:] = sorted(order, key=texts.__getitem__)
    level_of = np.full(len(texts), np.nan)
    level_of[order] = np.arange(len(order))
    level_of[used] = level_of[used[first[twin]]]
    written.values[written.rows] = level_of[written.codes]
    return Column(name, written.values, "text", tuple(texts[i] for i in order))


def _level(cell: Cell) -> str:
    """Empty if the cell is missing."""
    text = unicodedata.normalize("NFC", cell_text(cell))
    return "" if (len(text) <= 4 or text[0] == "#") and MISSING_TEXT.fullmatch(text) else text
