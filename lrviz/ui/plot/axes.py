"""What surrounds a plot: its ticks, grid, titles and legend. pyqtgraph draws the ticks and the grid."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from lrviz.formatting import number
from lrviz.ui.plot.axis import Axis
from lrviz.ui.plot.legend import LegendEntry, draw_legend, legend_boxes
from lrviz.ui.plot.mapping import Mapping
from lrviz.ui.widgets.overrides import guarded
from lrviz.ui.widgets.text import CENTRE, elided
from lrviz.ui.widgets.theme import SMALL, look

WIDEST_MARGIN = 0.45  # of the canvas, for labels at the ends of curves


@dataclass(frozen=True)
class Framing:
    """What a view asks of its canvas."""

    x: Axis
    y: Axis
    stretch: float | None = None  # how much longer a unit is across than upward. None fills the canvas
    shape_matters: bool = False  # whether the x title must own up to any stretch
    legend: tuple[LegendEntry, ...] = ()
    right_margin: int = 0

    def mapping_onto(self, rect: QRectF) -> Mapping:
        """Widens one axis, if that is needed for the stretch."""
        if self.stretch is None:
            return Mapping(rect, self.x, self.y)
        excess = Mapping(rect, self.x, self.y).stretch / self.stretch
        return Mapping(rect, self.x.widened(max(excess, 1)), self.y.widened(max(1 / excess, 1)))


def stretch_in_words(stretch: float) -> str:
    """Such as "stretched 5×" for the axis across. Empty where the eye could not tell."""
    if 0.96 < stretch < 1.04:
        return ""
    factor = float(f"{max(stretch, 1 / stretch):.2g}")
    return f"{'stretched' if stretch > 1 else 'squeezed'} {number(factor, 2)}×"


@guarded
class RoomyAxis(pg.AxisItem):  # type: ignore[misc]
    bounds = QRectF()
    _shown: list[tuple[float, str]] | None = None

    def boundingRect(self) -> QRectF:
        return self.bounds

    def place(self, geometry: QRectF) -> None:
        """Its bounds are widened, since pyqtgraph leaves out a label that reaches past them, such as an end's 0."""
        self._shown = None
        self.setGeometry(geometry)
        self.prepareGeometryChange()
        self.bounds = super().boundingRect().adjusted(-look.px(30), -look.px(10), look.px(30), look.px(10))

    def show_ticks(self, ticks: list[tuple[float, str]]) -> None:
        """pyqtgraph keeps its drawing of an axis until it is given ticks, even the same ones."""
        if ticks != self._shown:
            self._shown = ticks
            self.setTicks([ticks])


def _upward_ticks(mapping: Mapping) -> list[tuple[float, str]]:
    return mapping.y.ticks(int(mapping.rect.height() / look.px(26)))


class Axes:
    def __init__(self, box: pg.ViewBox, grid: bool) -> None:
        self._box, self._grid = box, grid
        self._styled_for: Hashable = None
        self._placed_for: object = None
        self._items = [RoomyAxis(side, linkView=box, maxTickLength=0) for side in ("bottom", "left")]
        for item in self._items:
            box.scene().addItem(item)

    def lay_out(self, framing: Framing, canvas: QRectF) -> Mapping:
        """Makes room for the labels, gives the plot the rest, and places the ticks."""
        metrics = QFontMetrics(look.font(SMALL))
        line, margin = metrics.height(), min(framing.right_margin, int(WIDEST_MARGIN * canvas.width()))
        rect = canvas.adjusted(
            line + look.px(38), look.px(8), -max(look.px(12), margin), -2 * line - look.px(8)
        )
        self._legend = legend_boxes(framing.legend, line + look.px(12), canvas.right())
        if self._legend and self._legend[-1].bottom() < rect.height() / 2:
            rect.setTop(self._legend[-1].bottom() + look.px(5))
        else:
            self._legend = []  # a tiny plot goes without
        ticks = _upward_ticks(framing.mapping_onto(rect))
        widest = max((metrics.horizontalAdvance(text) for _, text in ticks), default=0)
        rect.setLeft(min(line + max(widest + look.px(12), look.px(38)), rect.right() / 2))
        mapping = framing.mapping_onto(rect)
        self._box.setGeometry(rect)
        self._place_ticks(mapping, canvas)
        return mapping

    def _place_ticks(self, mapping: Mapping, canvas: QRectF) -> None:
        """A label that would not show whole is left out."""
        metrics, rect = QFontMetrics(look.font(SMALL)), mapping.rect
        width_of, line = metrics.horizontalAdvance, metrics.height()
        across = mapping.x.ticks(int(rect.width() / look.px(50)))
        widest = max((width_of(text) for _, text in across), default=0) + look.px(16)
        if widest * len(across) > rect.width():
            across = mapping.x.ticks(int(rect.width() / widest))

        def placed(axis: Axis, ticks: list[tuple[float, str]]) -> list[tuple[float, str]]:
            places = axis.fraction(np.array([value for value, _ in ticks])).tolist()
            return [(place, text) for place, (_, text) in zip(places, ticks, strict=True)]

        def fits_across(place: float, text: str) -> bool:
            x = rect.left() + place * rect.width()
            return width_of(text) / 2 <= min(x, canvas.right() - x)

        bottom, left = self._items
        if look.key != self._styled_for:
            self._styled_for = look.key
            for item in self._items:
                item.setStyle(
                    tickFont=look.font(SMALL),
                    tickTextOffset=look.px(4),
                    hideOverlappingLabels=False,
                    tickAlpha=255,
                )
                item.setPen(look.colours.line)
                item.setTextPen(look.colours.muted)
                item.setGrid(255 if self._grid else False)
        room, upward = rect.left() - line - look.px(4), placed(mapping.y, _upward_ticks(mapping))
        shown = [(at, elided(text, look.font(SMALL), room)) for at, text in upward]
        if (look.key, rect) != self._placed_for:
            self._placed_for = look.key, rect
            bottom.setHeight(line + look.px(6))
            left.setWidth(rect.left())
            bottom.place(QRectF(rect.left(), rect.bottom(), rect.width(), line + look.px(6)))
            left.place(QRectF(0, rect.top(), rect.left(), rect.height()))
        bottom.show_ticks([(at, text * fits_across(at, text)) for at, text in placed(mapping.x, across)])
        left.show_ticks([(at, text * (text != "…")) for at, text in shown])

    def draw(
        self, painter: QPainter, framing: Framing, mapping: Mapping, canvas: QRectF, corners: tuple[int, int]
    ) -> None:
        """Draws everything, leaving so many pixels free at the bottom left and right."""
        self._box.scene().render(painter, canvas, canvas)
        draw_legend(painter, mapping, framing.legend, self._legend)
        rect, font = mapping.rect, look.font(SMALL)
        metrics = QFontMetrics(font)
        line = metrics.height()
        painter.setFont(font)
        painter.setPen(QColor(look.colours.muted))

        note = stretch_in_words(mapping.stretch) if framing.shape_matters else ""
        note = f", {note}" if note else ""
        title = (
            elided(mapping.x.title, font, canvas.width() - sum(corners) - metrics.horizontalAdvance(note) - 4)
            + note
        )
        below = QRectF(0, canvas.bottom() - line - 1, metrics.horizontalAdvance(title) + 2, line)
        below.moveRight(min(rect.center().x() + below.width() / 2, canvas.right() - corners[1]))
        below.moveLeft(max(below.left(), corners[0]))
        painter.drawText(below, CENTRE, title)

        painter.rotate(-90)
        title = elided(mapping.y.title, font, canvas.height())
        length = max(rect.bottom() + rect.top(), metrics.horizontalAdvance(title) + 2)
        painter.drawText(QRectF(-length, 0, length, line), CENTRE, title)
