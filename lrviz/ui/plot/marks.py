"""The marks that a plot is made of. Each knows its place and its looks, so a frame repaints only what has changed."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from pyqtgraph import arrayToQPath
from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QImage, QPaintEngine, QPainter, QPen
from PySide6.QtWidgets import QWidget

from lrviz.regression import Floats
from lrviz.ui.widgets.theme import look

Colour = str | QColor
Stroke = Literal["solid", "dashed", "dotted"]
Box = tuple[float, float, float, float]  # left, top, right, bottom
DASHES: dict[Stroke, list[float]] = {"dashed": [3.5, 2.2], "dotted": [1.2, 1.6]}  # on and off, in widths
BLUR = 2  # pixels that smoothing and rounding can add around a mark
EVERYWHERE: Box = (-math.inf, -math.inf, math.inf, math.inf)


class Mark(NamedTuple):
    key: Hashable  # equal for marks that look alike in the same place
    box: Box
    paint: Callable[[QPainter], object]
    smooth: bool = True
    clipped: bool = True  # to the plot


def in_pixels(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def in_screen_pixels(painter: QPainter, widget: QWidget) -> bool:
    """Whether a cache of the widget suits the painter. Vector files and finer pictures are drawn afresh."""
    zoom = painter.deviceTransform().m11()
    return in_pixels(painter) and math.isclose(zoom, widget.devicePixelRatioF(), rel_tol=1e-3)


def rgba(colour: Colour) -> int:
    return _named(colour) if isinstance(colour, str) else colour.rgba()


@lru_cache(maxsize=256)
def _named(colour: str) -> int:
    return QColor(colour).rgba()


@lru_cache(maxsize=256)
def _pen(colour: int, pixels: float, stroke: Stroke) -> QPen:
    pen = QPen(QColor.fromRgba(colour), pixels, c=Qt.PenCapStyle.FlatCap)
    if stroke != "solid":
        pen.setDashPattern(DASHES[stroke])
    return pen


def around(xs: Sequence[float], ys: Sequence[float], reach: float) -> Box:
    reach += BLUR
    return min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach


def _box_of(rect: QRectF, reach: float = 0) -> Box:
    return around((rect.left(), rect.right()), (rect.top(), rect.bottom()), reach)


def strokes(
    ends: Sequence[float],
    colour: Colour,
    width: float,
    stroke: Stroke = "solid",
    *,
    smooth: bool = True,
    clipped: bool = True,
) -> Mark:
    """Separate lines, as x and y of each end in turn. They take Qt's fast path, as a wide joined line does not."""
    style = rgba(colour), width * look.scale, stroke
    lines: list[QLineF] = []

    def paint(painter: QPainter) -> None:
        if not lines:
            lines.extend(map(QLineF, ends[0::4], ends[1::4], ends[2::4], ends[3::4], strict=True))
        painter.setPen(_pen(*style))
        painter.drawLines(lines)

    return Mark((style, *ends), around(ends[0::2], ends[1::2], style[1] / 2), paint, smooth, clipped)


def polygon(points: Floats, fill: Colour | None, edge: Colour | None, width: float, *, smooth: bool) -> Mark:
    outline = arrayToQPath(points[:, 0], points[:, 1], finiteCheck=False)
    outline.closeSubpath()

    def paint(painter: QPainter) -> None:
        painter.setBrush(QBrush() if fill is None else QBrush(QColor(fill)))
        painter.setPen(QPen(Qt.PenStyle.NoPen) if edge is None else _pen(rgba(edge), width, "solid"))
        if fill is None and in_pixels(painter) and width * painter.deviceTransform().m11() > 1:
            xs, ys = points.T.tolist()  # as separate lines, for the reason of `strokes`
            painter.drawLines(list(map(QLineF, xs, ys, xs[1:] + xs[:1], ys[1:] + ys[:1], strict=True)))
        else:
            painter.drawPath(outline)

    key = points.tobytes(), fill and rgba(fill), edge and rgba(edge), width
    return Mark(key, _box_of(outline.controlPointRect(), width), paint, smooth)


def rectangles(corners: Floats, opposite: Floats, fill: Colour, edge: Colour | None, *, smooth: bool) -> Mark:
    (xs, ys), (far_xs, far_ys) = corners.T.tolist(), opposite.T.tolist()

    def paint(painter: QPainter) -> None:
        painter.setBrush(QColor(fill))
        painter.setPen(QPen(Qt.PenStyle.NoPen) if edge is None else QPen(QColor(edge), 1))
        painter.drawRects(
            [
                QRectF(x, y, far_x - x, far_y - y).normalized()
                for x, y, far_x, far_y in zip(xs, ys, far_xs, far_ys, strict=True)
            ]
        )

    key = corners.tobytes(), opposite.tobytes(), rgba(fill)
    return Mark(key, around(xs + far_xs, ys + far_ys, 1), paint, smooth)


def words(
    box: QRectF, align: Qt.AlignmentFlag, text: str, font: QFont, colour: Colour, ground: Colour | None = None
) -> Mark:
    def paint(painter: QPainter) -> None:
        if ground is not None:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(ground))
            painter.drawRoundedRect(box, 3, 3)
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(box, align, text)

    place = _box_of(box)
    return Mark(
        (place, text, font.pixelSize(), rgba(colour), ground and rgba(ground)), place, paint, clipped=False
    )


def picture(box: QRectF, image: QImage) -> Mark:
    return Mark(image.cacheKey(), _box_of(box), lambda painter: painter.drawImage(box, image))


def changed_part(before: Sequence[Mark], after: Sequence[Mark], canvas: QRect) -> QRect:
    """The part of the canvas that holds every mark which has come or gone."""
    old, new = ({mark.key: mark.box for mark in marks} for marks in (before, after))
    boxes = [old.get(key) or new[key] for key in old.keys() ^ new.keys()]
    if not boxes:
        return QRect()
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    whole = QRectF(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))
    return whole.intersected(QRectF(canvas)).toAlignedRect()


def paint_marks(painter: QPainter, marks: Sequence[Mark], plot: QRectF, wanted: QRect | None = None) -> None:
    """Paints the marks in order, but only those that touch the part that is `wanted`."""
    left, top, right, bottom = EVERYWHERE if wanted is None else _box_of(QRectF(wanted))
    painter.save()
    painter.setClipRect(plot.adjusted(-1, -1, 1, 1).toRect())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    smoothing = clipping = True
    for _, box, paint, smooth, clipped in marks:
        if box[0] < right and box[1] < bottom and box[2] > left and box[3] > top:
            if smooth != smoothing:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, smoothing := smooth)
            if clipped != clipping:
                painter.setClipping(clipping := clipped)
            paint(painter)
    painter.restore()
