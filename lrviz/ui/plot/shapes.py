"""The small shapes that stand for rows and steps. In pixels each is drawn once and stamped, ten times faster."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from lrviz.ui.plot.marks import Colour, Mark, around, in_pixels, rgba
from lrviz.ui.widgets.theme import look

# All but a plain one have a rim, which sets them off from what lies beneath. A halo lets its dot show.
Shape = Literal["plain", "dot", "ring", "star", "triangle", "diamond", "square", "halo", "cross"]
PHASES = 4  # places within a pixel, across and down, at which a stamp is made
OUTLINES: dict[Shape, list[tuple[float, float]]] = {
    "star": [
        (math.sin(k * math.pi / 5) * r, -math.cos(k * math.pi / 5) * r) for k, r in enumerate([1.0, 0.44] * 5)
    ],
    "triangle": [(0, -1), (0.95, 0.7), (-0.95, 0.7)],
    "square": [(-1.4, -1.2), (1.4, -1.2), (1.4, 1.2), (-1.4, 1.2)],
    "diamond": [(0, -1), (1, 0), (0, 1), (-1, 0)],
}


class Style(NamedTuple):
    shape: Shape
    colour: int
    radius: float  # in pixels
    scale: float
    card: str

    @property
    def reach(self) -> float:
        return (1.4 if self.shape == "square" else 1) * self.radius + self.scale * (self.shape != "plain")


def shapes(
    xs: list[float], ys: list[float], shape: Shape, colour: Colour, radius: float, *, clipped: bool = False
) -> Mark:
    style = Style(shape, rgba(colour), radius * look.scale, look.scale, look.colours.card)

    def paint(painter: QPainter) -> None:
        (_stamp if in_pixels(painter) else _draw)(painter, style, xs, ys)

    return Mark((style, *xs, *ys), around(xs, ys, style.reach), paint, True, clipped)


def _draw(painter: QPainter, style: Style, xs: list[float], ys: list[float]) -> None:
    shape, radius, scale = style.shape, style.radius, style.scale
    colour, card = QColor.fromRgba(style.colour), QColor(style.card)
    if shape == "plain":
        painter.setPen(QPen(colour, 2 * radius, c=Qt.PenCapStyle.RoundCap))
        painter.drawPointsNp(*np.array([xs, ys]))
        return
    edge, width, fill = {
        "dot": (card, 1.5, colour),
        "ring": (colour, 2, card),
        "halo": (colour, 1.8, None),
        "cross": (colour, 1.8, None),
    }.get(shape, (card, 1.2, colour))
    painter.setPen(QPen(edge, width * scale, c=Qt.PenCapStyle.FlatCap))
    painter.setBrush(fill or Qt.BrushStyle.NoBrush)
    for x, y in zip(xs, ys, strict=True):
        if shape in OUTLINES:
            corners = [QPointF(x + radius * right, y + radius * down) for right, down in OUTLINES[shape]]
            painter.drawPolygon(QPolygonF(corners))
        elif shape == "cross":
            painter.drawLines([QLineF(x - radius, y - up, x + radius, y + up) for up in (radius, -radius)])
        else:
            painter.drawEllipse(QPointF(x, y), radius, radius)


class Stamps(dict[int, QImage]):
    """One shape's image at each place within a pixel. Each is made when it is first needed."""

    def __init__(self, style: Style, zoom: float) -> None:
        self._style, self._zoom = style, zoom
        self.middle = math.ceil(style.reach * zoom) + 1

    def __missing__(self, phase: int) -> QImage:
        side = 2 * self.middle + 1
        image = self[phase] = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.middle + phase % PHASES / PHASES, self.middle + phase // PHASES / PHASES)
            painter.scale(self._zoom, self._zoom)
            _draw(painter, self._style, [0.0], [0.0])
        return image


_stamps_for = lru_cache(maxsize=128)(Stamps)


def _stamp(painter: QPainter, style: Style, xs: list[float], ys: list[float]) -> None:
    onto_device, world = painter.deviceTransform(), painter.worldTransform()
    zoom = onto_device.m11()
    stamps, fine = _stamps_for(style, zoom), zoom * PHASES
    left, top = ((shift - stamps.middle) * PHASES + 0.5 for shift in (onto_device.dx(), onto_device.dy()))
    painter.setWorldTransform(onto_device.inverted()[0], combine=True)  # whole pixels of the device
    for x, y in zip(xs, ys, strict=True):
        across, down = math.floor(x * fine + left), math.floor(y * fine + top)
        painter.drawImage(across // PHASES, down // PHASES, stamps[down % PHASES * PHASES + across % PHASES])
    painter.setWorldTransform(world)
