"""A table's columns and cells in words."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from weakref import WeakKeyDictionary

import numpy as np

from lrviz.explain.numbers import count, span
from lrviz.tables.table import Column


@dataclass(frozen=True)
class Summary:
    kind: str
    missing: int
    extent: str


_summaries: WeakKeyDictionary[Column, Summary] = WeakKeyDictionary()


def _date(column: Column, days: float) -> str:
    moment = datetime.fromisoformat(column.origin) + timedelta(seconds=round(days * 86400))
    return moment.isoformat(" ").removesuffix(" 00:00:00")


def column_summary(column: Column) -> Summary:
    if column not in _summaries:
        missing = int(np.count_nonzero(np.isnan(column.values)))
        if missing == len(column.values):
            extent = "empty"
        elif column.kind == "text":
            extent = count(len(column.levels), "value")
        else:
            low, high = float(np.fmin.reduce(column.values)), float(np.fmax.reduce(column.values))
            extent = (
                span(low, high)
                if column.kind == "number"
                else f"{_date(column, low)[:10]} to {_date(column, high)[:10]}"
            )
        _summaries[column] = Summary(column.kind, missing, extent)
    return _summaries[column]


def cell_text(column: Column, row: int) -> str:
    value = float(column.values[row])
    if np.isnan(value):
        return column.strays.get(row, "")
    if column.kind == "number":
        return repr(value).removesuffix(".0")
    return column.levels[int(value)] if column.kind == "text" else _date(column, value)
