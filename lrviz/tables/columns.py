"""A finished column, from its cells and the reading chosen for them."""

import heapq
import unicodedata

import numpy as np

from lrviz.tables.cells import MISSING_TEXT, cell_text, is_missing
from lrviz.tables.dates import iso_date
from lrviz.tables.readings import Readings
from lrviz.tables.table import Column
from lrviz.tables.written import WrittenColumn

_SECONDS_PER_DAY = 86_400
_SORT_RUN = 30_000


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
    used = np.flatnonzero(np.bincount(written.codes)).tolist()
    texts = [unicodedata.normalize("NFC", cell_text(written.distinct[code])) for code in used]
    # One sort of a million names would hold the interpreter, and so the window, for a second.
    runs = [
        sorted(range(start, min(start + _SORT_RUN, len(texts))), key=texts.__getitem__)
        for start in range(0, len(texts), _SORT_RUN)
    ]
    levels: list[str] = []
    level_of = np.full(len(written.distinct), np.nan)
    for i in heapq.merge(*runs, key=texts.__getitem__):
        if not MISSING_TEXT.fullmatch(texts[i]):
            if not levels or levels[-1] != texts[i]:
                levels.append(texts[i])
            level_of[used[i]] = len(levels) - 1
    written.values[written.rows] = level_of[written.codes]
    return Column(name, written.values, "text", tuple(levels))
