"""A table's columns and cells in words."""

import math

import numpy as np

from lrviz.formatting import count, span
from lrviz.tables.table import Column


def extent_text(column: Column) -> str:
    low, high, _ = column.extent
    if np.isnan(low):
        return "empty"
    if column.kind == "text":
        return count(len(column.levels), "value")
    return (
        span(low, high)
        if column.kind == "number"
        else f"{column.date_text(low)[:10]} to {column.date_text(high)[:10]}"
    )


def cell_text(column: Column, row: int) -> str:
    value = float(column.values[row])
    if math.isnan(value) or column.kind == "text":
        return column.text_at(row)
    return repr(value).removesuffix(".0") if column.kind == "number" else column.date_text(value)
