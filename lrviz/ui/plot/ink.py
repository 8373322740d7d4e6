"""Drawing on a plot. Points are rows of (x, y) in pixels; `Ink.at` gets them from the data's units."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF, QRegion

from lrviz.regression import Flags, Floats
from lrviz.ui.plot.axis import Axis
from lrviz.ui.theme import SMALL, look, translucent
from lrviz.ui.widgets.text import CENTRE, LEFT, elided

Colour = str | QColor
Shape = Literal["dot", "ring", "star", "triangle", "diamond"]
Stroke = Literal["solid", "dashed", "dotted"]
FAR = 1e12  # pixels; further out, clipping has no digits left
DASHES: dict[Stroke, list[float]] = {"dashed": [3.5, 2.2], "dotted": [1.2, 1.6]}  # on and off, in widths
SPARE = 50  # pixels around the plot that are not clipped
_STAR = [
    (math.sin(k * math.pi / 5) * r, -math.cos(k * math.pi / 5) * r) for k, r in enumerate([1.0, 0.44] * 5)
]
OUTLINES = {
    "star": np.array(_STAR),
    "triangle": np.array([(0, -1), (0.95, 0.7), (-0.95, 0.7)]),
    "diamond": np.array([(0, -1), (1, 0), (0, 1), (-1, 0)]),
}


@dataclass(frozen=True)
class Mapping:
    """Where the axes lie on the canvas."""

    rect: QRectF
    x: Axis
    y: Axis

    def at(self, x: Floats | float, y: Floats | float) -> Floats:
        x, y = np.asarray(x, dtype=np.float64), np.asarray(y, dtype=np.float64)
        points = np.empty((*np.broadcast_shapes(x.shape, y.shape), 2))
        with np.errstate(over="ignore"):
            points[..., 0] = self.rect.left() + self.rect.width() * self.x.fraction(x)
            points[..., 1] = self.rect.bottom() - self.rect.height() * self.y.fraction(y)
        return points

    def fractions(self, point: QPointF) -> tuple[float, float]:
        rect = self.rect
        return (point.x() - rect.left()) / rect.width(), (rect.bottom() - point.y()) / rect.height()

    def pointed_at(self, point: QPointF) -> tuple[float, float]:
        """The values under the pointer, which counts as at the edge when it is beyond it."""
        across, up = (min(max(fraction, 0.0), 1.0) for fraction in self.fractions(point))
        return self.x.rounded(across), self.y.rounded(up)


@dataclass(frozen=True)
class Key:
    """One line of a legend."""

    text: str
    colour: Colour
    sample: Stroke | Shape = "solid"


class LegendBox(QRectF):
    """Later layers draw around it."""


@lru_cache(maxsize=256)
def _text_size(text: str, scale: float) -> tuple[float, float]:
    metrics = QFontMetricsF(look.font(SMALL))
    return metrics.horizontalAdvance(text) + 6 * scale, metrics.height()


@lru_cache(maxsize=8)
def _cut_to(texts: tuple[str, ...], font: QFont, room: float) -> tuple[list[str], float]:
    """The texts as they fit, and the width of the widest."""
    shown = [elided(text, font, room) for text in texts]
    return shown, max(map(QFontMetricsF(font).horizontalAdvance, shown))


def polygon(points: Floats) -> QPolygonF:
    result: QPolygonF = create_qpolygonf(len(points))
    ndarray_from_qpolygonf(result)[:] = points
    return result


def _covered(box: QRectF, points: Floats | None) -> int:
    """How many of the points lie under the box, or all but."""
    if points is None:
        return 0
    near = np.abs(points - box.center().toTuple()) < (
        box.width() / 2 + look.px(6),
        box.height() / 2 + look.px(6),
    )
    return int(np.count_nonzero(near[:, 0] & near[:, 1]))


def _paired(starts: Floats, ends: Floats) -> Floats:
    return np.concatenate([starts, ends], axis=-1).reshape(-1, 2, 2)


def _dashes(lines: Floats, on: float, off: float) -> Floats:
    """The pieces of these lines that a dash pattern inks as it runs along them. Qt's own is five times slower."""
    run = lines[:, 1] - lines[:, 0]
    lengths = np.maximum(np.hypot(*run.T), 1e-9)
    ends = lengths.cumsum()
    dashes = np.arange(0, ends[-1], on + off)
    cuts = np.sort(np.concatenate([dashes, np.minimum(dashes + on, ends[-1]), ends]))
    pieces = np.column_stack([cuts[:-1], cuts[1:]])
    middles = (cuts[:-1] + cuts[1:]) / 2
    inked = middles % (on + off) < on
    owner = np.searchsorted(ends, middles[inked])
    short_of_end = (ends[owner, None] - pieces[inked]) / lengths[owner, None]
    return np.asarray(lines[owner, 1:] - short_of_end[..., None] * run[owner, None])


class Ink:
    def __init__(self, painter: QPainter, mapping: Mapping, taken: list[QRectF]) -> None:
        """`taken` collects the labels' places, so that later ones keep clear of them."""
        self.painter, self.mapping, self.taken = painter, mapping, taken
        self.rect, self.at = mapping.rect, mapping.at
        self._low = np.array([self.rect.left(), self.rect.top()])
        self._high = np.array([self.rect.right(), self.rect.bottom()])
        self._middle, self._reach = (self._high + self._low) / 2, (self._high - self._low) / 2
        clip = QRegion(self.rect.adjusted(-1, -1, 1, 1).toRect())
        for box in taken:
            if isinstance(box, LegendBox):
                clip -= QRegion(box.toRect())
        painter.setClipRegion(clip)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def inside(self, points: Floats, margin: float = 1.0) -> Flags:
        within = np.abs(points - self._middle) <= self._reach + margin
        return np.asarray(within[..., 0] & within[..., 1])

    def _pen(self, colour: Colour, width: float, stroke: Stroke = "solid") -> None:
        pen = QPen(QColor(colour), width * look.scale, c=Qt.PenCapStyle.FlatCap)
        if stroke != "solid":
            pen.setDashPattern(DASHES[stroke])
        self.painter.setPen(pen)

    def _clipped(self, lines: Floats) -> Floats:
        """Liang-Barsky, on rows of (start, end). Qt drops, or takes seconds over, lines with huge coordinates."""
        if self.inside(lines, SPARE).all():
            return lines
        starts, ends = np.clip(lines, -FAR, FAR).swapaxes(0, 1)
        run = ends - starts
        run[run == 0] = 1e-9
        near, far = (self._low - SPARE - starts) / run, (self._high + SPARE - starts) / run
        enter = np.maximum(np.minimum(near, far).max(axis=1), 0)
        leave = np.minimum(np.maximum(near, far).min(axis=1), 1)
        seen = enter <= leave  # false for NaN too
        return np.asarray(
            starts[seen, None] + np.column_stack([enter, leave])[seen, :, None] * run[seen, None]
        )

    def _stroke(self, lines: Floats, colour: Colour, width: float, stroke: Stroke = "solid") -> None:
        """Separate lines take Qt's fast path; a wide joined line does not."""
        if len(lines):
            array = PrimitiveArray(QLineF, 4)
            array.resize(len(lines))
            array.ndarray()[:] = lines.reshape(-1, 4)
            self._pen(colour, width, stroke)
            self.painter.drawLines(*array.drawargs())

    def segments(self, starts: Floats, ends: Floats, colour: Colour, width: float) -> None:
        self._stroke(self._clipped(_paired(starts, ends)), colour, width)

    def stems(self, starts: Floats, ends: Floats, colour: Colour) -> None:
        """Many thin upright or level lines, which need no smoothing."""
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.segments(starts, ends, colour, look.px(1) / look.scale)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def line(self, points: Floats, colour: Colour, width: float, stroke: Stroke = "solid") -> None:
        if len(points) < 2:
            return
        if len(points) > 2:  # neighbours that fall in the same few pixels add nothing
            cells = np.floor(points / 2)
            moved = cells[1:-1] != cells[:-2]
            points = points[np.concatenate([[True], moved[:, 0] | moved[:, 1], [True]])]
        lines = self._clipped(_paired(points[:-1], points[1:]))
        if len(lines) > 1 and stroke != "solid":
            lines, stroke = _dashes(lines, *(width * look.scale * part for part in DASHES[stroke])), "solid"
        elif len(lines) > 1 and width * look.scale > 1:  # a little overlap closes the seams between segments
            run = lines[:, 1] - lines[:, 0]
            overlap = run * (0.25 * width * look.scale / np.maximum(np.hypot(*run.T), 1e-9))[:, None]
            lines[:, 0] -= overlap
            lines[:, 1] += overlap
        self._stroke(lines, colour, width, stroke)

    def level(self, y: float, colour: Colour, width: float, stroke: Stroke = "solid") -> float:
        """A line right across the plot. Returns its height in pixels."""
        height = float(self.at(0.0, y)[1])
        self.line(np.array([[self.rect.left(), height], [self.rect.right(), height]]), colour, width, stroke)
        return height

    def upright(self, x: float, colour: Colour, width: float, stroke: Stroke = "solid") -> float:
        across = float(self.at(x, 1.0)[0])
        self.line(np.array([[across, self.rect.top()], [across, self.rect.bottom()]]), colour, width, stroke)
        return across

    def area(self, points: Floats, fill: Colour, edge: Colour | None = None, width: float = 1.0) -> None:
        self.painter.setBrush(QColor(fill))
        self.painter.setPen(QPen(Qt.PenStyle.NoPen) if edge is None else QPen(QColor(edge), width))
        self.painter.drawPolygon(polygon(points))

    def dots(self, points: Floats, colour: Colour, radius: float) -> None:
        points = points[self.inside(points, 10)]
        if len(points):
            self.painter.setPen(QPen(QColor(colour), 2 * radius * look.scale, c=Qt.PenCapStyle.RoundCap))
            self.painter.drawPoints(polygon(points))

    def marker(self, point: Floats, shape: Shape, colour: Colour, radius: float) -> None:
        """Whole even on the plot's edge, with a rim that sets it off from what lies beneath."""
        if not self.inside(point):
            return
        painter, radius, card = self.painter, radius * look.scale, QColor(look.colours.card)
        painter.setClipping(False)
        if shape in OUTLINES:
            self.area(point + OUTLINES[shape] * radius, colour, card, 1.2 * look.scale)
        else:
            painter.setPen(
                QPen(QColor(colour), 2 * look.scale) if shape == "ring" else QPen(card, 1.5 * look.scale)
            )
            painter.setBrush(card if shape == "ring" else QColor(colour))
            painter.drawEllipse(QPointF(*point), radius, radius)
        painter.setClipping(True)

    def reserve(self, point: Floats, radius: float = 10) -> None:
        if self.inside(point):
            radius *= look.scale
            self.taken.append(QRectF(point[0] - radius, point[1] - radius, 2 * radius, 2 * radius))

    def arrow(self, start: Floats, end: Floats, colour: Colour, width: float = 2.0) -> None:
        starts, ends = self._clipped(_paired(start, end)).swapaxes(0, 1)
        length = float(np.hypot(*(ends[0] - starts[0]))) if len(starts) else 0.0
        if length > 3:
            forward = (ends[0] - starts[0]) / length * min((4 + 3 * width) * look.scale, length)
            side = np.array([-forward[1], forward[0]]) * 0.45
            self.segments(starts, ends - 0.8 * forward, colour, width)
            self.area(np.array([ends[0], ends[0] - forward + side, ends[0] - forward - side]), colour)

    def follow(self, point: Floats, colour: Colour, radius: float = 6) -> None:
        """The moving point, or an arrow at the edge that shows which way it has left."""
        if self.inside(point):
            self.marker(point, "dot", colour, radius)
        elif not np.isnan(point).any():
            edge = np.clip(point, self._low + 3, self._high - 3)
            away = np.clip(point - edge, -FAR, FAR)
            self.arrow(edge - away / np.hypot(*away) * look.px(22), edge, colour, 3)

    def _ground(self, rect: QRectF, colour: Colour) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(QColor(colour))
        self.painter.drawRoundedRect(rect, 3, 3)

    def label(
        self,
        points: Floats,
        text: str,
        colour: Colour,
        sides: Sequence[tuple[int, int]] = ((1, -1), (-1, -1), (1, 1), (-1, 1)),
        ground: Colour | None = None,
        gap: float = 5,
        avoid: Floats | None = None,
    ) -> bool:
        """Beside the first point, on the first side, where it covers no other label and, if it can, none to avoid."""
        box, offset = QRectF(0, 0, *_text_size(text, look.scale)), gap * look.scale
        for x, y in points.reshape(-1, 2).tolist():
            for right, down in sides:
                box.moveCenter(
                    QPointF(x + right * (box.width() / 2 + offset), y + down * (box.height() / 2 + offset))
                )
                if (
                    self.rect.contains(box)
                    and not any(map(box.intersects, self.taken))
                    and not _covered(box, avoid)
                ):
                    self.taken.append(box)
                    self._ground(box, translucent(look.colours.card, 0.8) if ground is None else ground)
                    self.painter.setFont(look.font(SMALL))
                    self.painter.setPen(QColor(colour))
                    self.painter.drawText(box, CENTRE, text)
                    return True
        return avoid is not None and self.label(points, text, colour, sides, ground, gap)

    def legend(self, keys: Sequence[Key], avoid: Floats | None = None, *, right_first: bool = False) -> None:
        """In the corner that covers the fewest of the points to avoid. A tiny plot goes without."""
        if self.rect.height() < look.px(70):
            return
        sample, pad, rect = look.px(22), look.px(6), self.rect
        height = min(look.px(18), (rect.height() - 3 * pad) / len(keys))
        font = look.font(SMALL if height >= look.px(14) else SMALL - 2)
        texts, widest = _cut_to(tuple(key.text for key in keys), font, 0.7 * rect.width())
        width, tall = widest + sample + 3 * pad, height * len(keys) + pad
        left, top = rect.left() + pad, rect.top() + pad
        right, bottom = rect.right() - pad - width, rect.bottom() - pad - tall
        if right_first:
            left, right = right, left
        box, fewest = LegendBox(), math.inf
        for x, y in ((left, top), (right, top), (right, bottom), (left, bottom)):
            corner = LegendBox(x, y, width, tall)
            crowding = 1000 * any(map(corner.intersects, self.taken)) + _covered(corner, avoid)
            if crowding < fewest:
                box, fewest = corner, crowding
            if not crowding:
                break
        self.taken.append(box)
        self._ground(box, translucent(look.colours.card, 0.85))
        self.painter.setFont(font)
        for index, (key, text) in enumerate(zip(keys, texts, strict=True)):
            x, y = box.left() + pad, box.top() + pad / 2 + (index + 0.5) * height
            match key.sample:
                case "solid" | "dashed" | "dotted":
                    self._pen(key.colour, 2.4, key.sample)
                    self.painter.drawLine(QLineF(x, y, x + sample, y))
                case shape:
                    self.marker(np.array([x + sample / 2, y]), shape, key.colour, 4.5)
            self.painter.setPen(QColor(look.colours.text))
            self.painter.drawText(QRectF(x + sample + pad, y - height, width, 2 * height), LEFT, text)

    def squares(self, corners: Floats, opposite: Floats, colour: str) -> None:
        near, far = (np.clip(points, self._low - 5, self._high + 5) for points in (corners, opposite))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.setBrush(QBrush(translucent(colour, 0.10)))
        self.painter.setPen(QPen(translucent(colour, 0.45), 1))
        self.painter.drawRects(
            [QRectF(*box) for box in np.hstack([np.minimum(near, far), np.abs(far - near)]).tolist()]
        )
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
