"""A plot in layers: axes, still (data, contours), run (paths) and step. A frame repaints where the last has changed.

The canvas keeps no zoom. pyqtgraph's view box spans 0 to 1 over whatever is in sight, so it never meets a huge
number; when the user moves it, the canvas asks for that zoom and puts the box back.
"""

import math
import time
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Protocol

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QEnterEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)

from lrviz.ui.plot.axes import Axes, Framing
from lrviz.ui.plot.axis import Axis
from lrviz.ui.plot.legend import draw_legend, legend_boxes
from lrviz.ui.plot.mapping import Mapping
from lrviz.ui.plot.marks import changed_part, in_pixels, in_screen_pixels
from lrviz.ui.plot.painter import PlotPainter
from lrviz.ui.state.panel import button
from lrviz.ui.widgets.icons import draw_focus
from lrviz.ui.widgets.overrides import guarded
from lrviz.ui.widgets.theme import look

Drag = Callable[[QPointF], None]
Ends = tuple[tuple[float, float], tuple[float, float]]  # of the axes across and upward
AXES, STILL, RUN, STEP = range(4)
CLICK_SLOP = 4
SCROLL_PAUSE = 0.6  # seconds, after which more scrolling is undone apart
CLOSEST, FARTHEST = 1e-7, 1e4  # a zoomed axis's span over the whole one's
ALWAYS = object()


class Picture(Protocol):
    def draw_still(self, plot: PlotPainter) -> None: ...
    def draw_run(self, plot: PlotPainter) -> None: ...
    def draw_step(self, plot: PlotPainter) -> None: ...
    def grab_at(self, point: QPointF) -> Drag | None: ...
    def click_at(self, point: QPointF, button: Qt.MouseButton) -> None: ...
    def nudge(self, right: float, up: float) -> bool: ...
    def hover_at(self, point: QPointF | None) -> None: ...


def _snap_to_pixels(painter: QPainter) -> None:
    """On a scaled screen a canvas can begin within a pixel. Its cache cannot, and the two must agree."""
    if in_pixels(painter):
        onto = painter.deviceTransform()
        painter.translate(*((round(shift) - shift) / onto.m11() for shift in (onto.dx(), onto.dy())))


@guarded
class Canvas(pg.GraphicsView):  # type: ignore[misc]
    drag_changed = Signal(bool)
    zoom_wanted = Signal(object, object)  # the Ends, or None for the whole plot; and the gesture
    _step_changed = Signal()

    def __init__(self, picture: Picture, name: str, *, grid: bool = True, axes: bool = True) -> None:
        super().__init__(background=None)
        self._picture = picture
        self.framing = self._framing_wanted = Framing(Axis("", 0, 1), Axis("", 0, 1))
        self.zoom: Ends | None = None
        self.gesture: object = None  # the same throughout one drag or one burst of scrolling
        self._scrolled_at = -math.inf
        self._bare = False
        self._links_width = 0
        self._contents: tuple[Hashable, Hashable] = None, None
        self._mapping: Mapping | None = None
        self._pixmaps = [QPixmap() for _ in range(STEP)]  # each holds a layer, with those beneath it
        self._labels: list[list[QRectF]] = []  # the places taken, for each layer that is cached
        self._unchanged = 0  # how many layers are as they were last painted
        self._step: PlotPainter | None = None  # as on the screen, until a layer beneath it changes
        self._labels_beneath: list[QRectF] = []
        self._step_is_due = False
        self._step_changed.connect(self._renew_step, Qt.ConnectionType.QueuedConnection)
        self._made_for: Hashable = None
        self._drag: Drag | None = None
        self._pressed_at: QPointF | None = None
        self._last_point = QPointF()

        self._box = pg.ViewBox(enableMenu=False, defaultPadding=0)
        self._box.setRange(xRange=(0, 1), yRange=(0, 1))
        self.addItem(self._box)
        self._axes = Axes(self._box, grid) if axes else None

        self._reset = button("Reset view", self.reset_view, "link", "Show the whole plot again (0)")
        self._reset.setParent(self)
        self._reset.hide()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)

    def show_framing(self, framing: Framing) -> None:
        """Sets the axes. They wait while something is dragged on the plot, or it would slip from the pointer."""
        self._framing_wanted = framing
        if self._drag:
            framing = replace(framing, x=self.framing.x, y=self.framing.y, stretch=self.framing.stretch)
        if framing != self.framing:
            self.framing = framing
            self._invalidate()

    def show_zoom(self, zoom: Ends | None, *, bare: bool) -> None:
        """Sets the zoom. A bare canvas offers Reset view only under the pointer."""
        if (zoom, bare) != (self.zoom, self._bare):
            self.zoom, self._bare = zoom, bare
            self._offer_reset(self.underMouse())
            self._invalidate()

    def leave_room_for_links(self, width: int) -> None:
        """Keeps the title of the axis across clear of the bottom right corner."""
        if width != self._links_width:
            self._links_width = width
            self._invalidate()

    def _place_reset(self) -> None:
        self._reset.adjustSize()
        self._reset.move(0, self.height() - self._reset.height())  # in the corner between the axes' titles

    def _offer_reset(self, pointed_at: bool) -> None:
        self._reset.setVisible(self.zoom is not None and (pointed_at or not self._bare))

    def redraw(self, still_content: Hashable, run_content: Hashable = ALWAYS) -> None:
        """Draws again those layers whose content has changed."""
        if still_content != self._contents[0]:
            self._forget(STILL)
        elif run_content is ALWAYS or run_content != self._contents[1]:
            self._forget(RUN)
        self._contents = still_content, run_content
        self.repaint_step()

    def redraw_picture(self) -> None:
        """Draws again all but the axes."""
        self._forget(STILL)
        self.repaint_step()

    def _forget(self, layer: int) -> None:
        del self._labels[layer:]
        self._unchanged, self._step = min(self._unchanged, layer), None

    def repaint_step(self) -> None:
        """Once every widget has followed the change, the step is drawn and compared with the one on the screen."""
        if self._step is None:
            self.viewport().update()
        elif not self._step_is_due:
            self._step_is_due = True
            self._step_changed.emit()

    def _renew_step(self) -> None:
        if not self._step_is_due:
            return
        self._step_is_due, _ = False, self.mapping  # forgets the layers if the size or the theme has changed
        if self.isVisible() and (before := self._step):
            self._step = self._marks_of(STEP, list(self._labels_beneath))
            self.viewport().update(changed_part(before.marks, self._step.marks, self.rect()))
        else:
            self._step = None
            self.viewport().update()

    def reset_view(self) -> None:
        self.zoom_wanted.emit(None, None)

    def _ask_for_box(self, gesture: object) -> None:
        """Asks for the zoom that the view box has been moved to, unless it is too close or too far."""
        across, up = self._box.viewRange()
        self._box.setRange(xRange=(0, 1), yRange=(0, 1))
        x, y = self.mapping.x.between(*map(float, across)), self.mapping.y.between(*map(float, up))
        closeness = min(x.span / self.framing.x.span, y.span / self.framing.y.span)
        growth = round(across[1] - across[0], 6)
        too_far = (closeness < CLOSEST and growth < 1) or (closeness > FARTHEST and growth > 1)
        if not too_far and math.isfinite(x.span + y.span):
            self.zoom_wanted.emit(((x.low, x.high), (y.low, y.high)), gesture)

    def _invalidate(self) -> None:
        self._mapping = None
        self._forget(AXES)
        self.repaint_step()

    @property
    def mapping(self) -> Mapping:
        circumstances = look.key, self.width(), self.height(), self.devicePixelRatioF()
        if self._mapping is None or circumstances != self._made_for:
            self._made_for = circumstances
            self._forget(AXES)
            self._mapping = self._lay_out()
        return self._mapping

    def _lay_out(self) -> Mapping:
        framing = self.framing
        if self.zoom:
            framing = replace(
                framing, x=framing.x.covering(*self.zoom[0]), y=framing.y.covering(*self.zoom[1])
            )
        self._place_reset()
        rect = QRectF(0, 0, max(self.width(), look.px(140)), max(self.height(), look.px(70)))
        if self._axes:
            return self._axes.lay_out(framing, rect)
        self._legend = legend_boxes(framing.legend, look.px(6), rect.right())
        rect.setTop(min(max((box.bottom() for box in self._legend), default=0), rect.height() / 2))
        self._box.setGeometry(rect)
        return framing.mapping_onto(rect)

    def draw_layer(self, painter: QPainter, layer: int, taken: list[QRectF]) -> None:
        """Draws one layer on any painter. `taken` gathers the places of labels, from the lowest layer up."""
        if layer == AXES:
            painter.save()
            # With some to spare, for screens on which the canvas is no whole number of pixels wide.
            painter.fillRect(self.rect().adjusted(0, 0, 2, 2), QColor(look.colours.card))
            if self._axes:
                corners = self._reset.width() + look.px(6) if self.zoom else 0, self._links_width
                self._axes.draw(painter, self.framing, self.mapping, QRectF(self.rect()), corners)
            else:
                draw_legend(painter, self.mapping, self.framing.legend, self._legend)
            painter.restore()
        else:
            self._marks_of(layer, taken).paint(painter)

    def _marks_of(self, layer: int, taken: list[QRectF]) -> PlotPainter:
        picture, plot = self._picture, PlotPainter(self.mapping, taken)
        {STILL: picture.draw_still, RUN: picture.draw_run, STEP: picture.draw_step}[layer](plot)
        return plot

    def _copy_cached(self, painter: QPainter, count: int) -> list[QRectF]:
        """Paints the first layers from their cache, and gives the places of their labels."""
        if count == 0:
            return []
        layer, ratio = count - 1, self.devicePixelRatioF()
        if layer >= len(self._labels):
            size = QSize(math.ceil(self.width() * ratio) + 1, math.ceil(self.height() * ratio) + 1)
            if self._pixmaps[layer].size() != size:
                self._pixmaps[layer] = QPixmap(size)
            self._pixmaps[layer].setDevicePixelRatio(ratio)
            with QPainter(self._pixmaps[layer]) as recorder:
                taken = self._copy_cached(recorder, layer)
                self.draw_layer(recorder, layer, taken)
            self._labels.append(taken)
        painter.drawPixmap(0, 0, self._pixmaps[layer])
        return list(self._labels[layer])

    def take_unchanged(self) -> int:
        """How many layers, from the lowest up, are as they were at the last call. The caller paints the others."""
        _ = self.mapping  # forgets the layers if the size or the theme has changed
        unchanged, self._unchanged = self._unchanged, STEP
        return unchanged

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paints the layers. Above the axes, one is cached only when painted again: in a drag, each is seen once."""
        unchanged = self.take_unchanged()
        self._renew_step()
        with QPainter(self.viewport()) as painter:
            _snap_to_pixels(painter)
            cached = max(unchanged, STILL) if in_screen_pixels(painter, self) else 0
            taken = self._copy_cached(painter, cached)
            for layer in range(cached, STEP):
                self.draw_layer(painter, layer, taken)
            if self._step is None:
                self._labels_beneath, self._step = list(taken), self._marks_of(STEP, taken)
            self._step.paint(painter, event.rect())
            if self.hasFocus():
                draw_focus(painter, QRectF(self.rect()))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event:  # pyqtgraph also calls this as it sets itself up
            self._place_reset()  # moved only while painting, it would show in its old place

    def sizeHint(self) -> QSize:
        return QSize(look.px(140), look.px(70))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self._last_point = event.position()
        self.gesture, self._scrolled_at = object(), -math.inf
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._drag = self._picture.grab_at(point) if plain and self.mapping.rect.contains(point) else None
        self._pressed_at = point
        if self._drag:
            self.drag_changed.emit(True)
            self._drag(point)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._pressed_at is not None and (point - self._pressed_at).manhattanLength() > CLICK_SLOP:
            self._pressed_at = None  # no longer a click
        if not event.buttons():
            self._picture.hover_at(point if self.mapping.rect.contains(point) else None)
        elif self._drag:
            self._drag(point)
        elif self._pressed_at is None:
            moved, rect = point - self._last_point, self.mapping.rect
            self._pan(-moved.x() / rect.width(), moved.y() / rect.height(), self.gesture)
            self._last_point = point

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked, self._pressed_at, self._drag = self._pressed_at, None, None
        if self._framing_wanted != self.framing:
            # The drag has changed what the axes would show. As a zoom, they can stay where they are.
            x, y = self.mapping.x, self.mapping.y
            self.show_framing(self._framing_wanted)
            self.zoom_wanted.emit(((x.low, x.high), (y.low, y.high)), self.gesture)
        self.drag_changed.emit(False)
        if clicked is not None and self.mapping.rect.contains(clicked):
            self._picture.click_at(clicked, event.button())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if time.monotonic() - self._scrolled_at > SCROLL_PAUSE and not event.buttons():
            self.gesture = object()
        if self.mapping.rect.contains(event.position()) and event.angleDelta().y():
            super().wheelEvent(event)
            self._ask_for_box(self.gesture)
            self._scrolled_at = time.monotonic()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def enterEvent(self, event: QEnterEvent) -> None:
        self._offer_reset(True)

    def leaveEvent(self, event: QEvent) -> None:
        self._offer_reset(False)
        self._picture.hover_at(None)

    def _pan(self, right: float, up: float, gesture: object = None) -> None:
        self._box.translateBy(x=right, y=up)
        self._ask_for_box(gesture)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        zooms: dict[int, float] = {key.Key_Plus: 0.8, key.Key_Equal: 0.8, key.Key_Minus: 1.25}
        pans: dict[int, tuple[float, float]] = {
            key.Key_Left: (-0.1, 0), key.Key_Right: (0.1, 0), key.Key_Up: (0, 0.1), key.Key_Down: (0, -0.1),
        }  # fmt: skip
        if event.key() in zooms:
            self._box.scaleBy((zooms[event.key()],) * 2)
            self._ask_for_box(None)
        elif event.key() in pans and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            if not self._picture.nudge(*pans[event.key()]):
                self._pan(*pans[event.key()])
        elif event.key() == key.Key_0:
            self.reset_view()
        else:
            event.ignore()
