"""Rows on a plot: each as a mark or, when there are too many, as a density with the lone ones as dots on top."""

import math

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from lrviz.regression import Floats, Indices
from lrviz.ui.plot.marks import picture, rgba
from lrviz.ui.plot.painter import PlotPainter
from lrviz.ui.plot.shapes import Shape
from lrviz.ui.widgets.theme import look, translucent

MOST_SHAPES = 200  # more rings or diamonds would hide each other
MOST_DOTS = 1500
MOST_LONE_DOTS = 300
CELL = 3  # pixels
NEIGHBOURHOOD = 4  # cells
ROWS_AT_ONCE = 1 << 15  # few enough to stay in the processor's cache


def dot_radius(rows: int) -> float:
    return 5.5 if rows <= 15 else 4.2 if rows <= 30 else 3.5 if rows <= 300 else 2.4


def shape_for(rows: int, wanted: Shape) -> Shape:
    """The mark that so many rows get."""
    return wanted if rows <= MOST_SHAPES else "dot"


def draw_scatter(
    plot: PlotPainter, x: Floats, y: Floats, colour: str, shape: Shape = "dot", among: int = 0
) -> None:
    """Draws every row, given in the data's units on linear axes. They may be one group `among` more rows."""
    rows = max(len(x), among)
    if rows > MOST_DOTS:
        draw_density(plot, x, y, colour)
    elif shape_for(rows, shape) == "dot":
        plot.dots(plot.at(x, y), translucent(colour, 0.85 if rows <= 300 else 0.7), dot_radius(rows))
    else:
        plot.marker(plot.at(x, y), shape, colour, dot_radius(rows) + 1.8 * (shape == "diamond"))


def cell_of(values: Floats, low: float, size: float, count: int) -> NDArray[np.int32]:
    """The cell of each value, from 1 to `count`. Cells 0 and `count` + 1 catch what lies beyond."""
    with np.errstate(all="ignore"):
        places = values - low
        places *= 1 / np.float64(size)
        places += 1
        cells = np.clip(places, 0, count + 1, out=places).astype(np.int32)
    return np.maximum(cells, 0, out=cells)  # NaN is cast to a negative number


def draw_density(plot: PlotPainter, x: Floats, y: Floats, colour: str, *, small: bool = False) -> None:
    """Shades each cell by its number of rows. A `small` plot has finer cells, and no dots for the lone rows."""
    rect, mapping, cell = plot.rect, plot.mapping, look.px(CELL - small)
    columns, rows = (
        NEIGHBOURHOOD * (int(length // (cell * NEIGHBOURHOOD)) + 1)
        for length in (rect.width(), rect.height())
    )
    width, height = mapping.x.span * cell / rect.width(), mapping.y.span * cell / rect.height()
    bordered = np.zeros((rows + 2) * (columns + 2), np.intp)
    for first in range(0, len(x), ROWS_AT_ONCE):
        part = slice(first, first + ROWS_AT_ONCE)
        cells = cell_of(y[part], mapping.y.high, -height, rows) * (columns + 2)
        cells += cell_of(x[part], mapping.x.low, width, columns)
        np.add.at(bordered, cells, 1)
    counts = bordered.reshape(rows + 2, -1)[1:-1, 1:-1]
    down, across = np.divmod(np.flatnonzero(counts > 0), columns)
    if not len(down):
        return

    # Only the box round the filled cells is painted, and repainted in the next frame.
    left, top, filled = int(across.min()), int(down[0]), counts[down, across].astype(np.float32)
    pixels = np.zeros((down[-1] - top + 1, across.max() - left + 1), np.uint32)
    opacity = 90 + 130 / math.log(filled.max() + 2) * np.log(filled)
    pixels[down - top, across - left] = opacity.astype(np.uint32) << 24 | np.uint32(rgba(colour) & 0xFFFFFF)
    image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_ARGB32)
    box = QRectF(
        rect.left() + left * cell, rect.top() + top * cell, image.width() * cell, image.height() * cell
    )
    plot.marks.append(picture(box, image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)))
    if not small:
        lone = (rect.left(), rect.top()) + (_lone_cells(down, across, rows, columns) + 0.5) * cell
        plot.dots(lone, translucent(colour, 0.9), 2.4)


def _lone_cells(down: Indices, across: Indices, rows: int, columns: int) -> Floats:
    """The column and row of the filled cells that have the fewest filled ones around them."""
    shape = rows // NEIGHBOURHOOD + 2, columns // NEIGHBOURHOOD + 2
    block = (down // NEIGHBOURHOOD + 1) * shape[1] + across // NEIGHBOURHOOD + 1
    filled = np.bincount(block, minlength=shape[0] * shape[1])
    around = np.convolve(filled, np.ones(3, np.intp), "same")
    company = around[block - shape[1]] + around[block] + around[block + shape[1]]
    lone = np.flatnonzero(company <= 2 * NEIGHBOURHOOD)
    lone = lone[np.argsort(company[lone], kind="stable")[:MOST_LONE_DOTS]]
    return np.column_stack([across[lone], down[lone]]).astype(float)
