"""A slider from 0 to 1 that jumps to a click, and can mark a range as trouble."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QSlider

from lrviz.ui.widgets.icons import draw_focus
from lrviz.ui.widgets.overrides import guarded
from lrviz.ui.widgets.theme import look

TICKS = 10_000


@guarded
class Slider(QSlider):
    dragged = Signal(float, object)  # the fraction, and a token that is the same throughout one drag

    def __init__(self, name: str, *, progress: bool = False) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._handle = 0.0
        self.setMaximum(TICKS)
        self.setSingleStep(TICKS // 50)
        self.setPageStep(TICKS // 10)
        self._progress = progress
        self._trouble_from: float | None = None
        self._gesture: object = None
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.actionTriggered.connect(lambda _: self.dragged.emit(self.sliderPosition() / TICKS, None))

    def show_fraction(self, fraction: float, trouble_from: float | None = None) -> None:
        self.setValue(round(min(max(fraction, 0), 1) * TICKS))
        if trouble_from != self._trouble_from:
            self._trouble_from = trouble_from
            self.update()

    def sliderChange(self, change: QSlider.SliderChange) -> None:
        """Repaints only the stretch that the handle has moved over, since a scrubber spans the window."""
        before, self._handle = self._handle, self.value() / TICKS
        left, right = sorted(self.point_at(fraction).x() for fraction in (before, self._handle))
        self.update(QRectF(left - look.px(11), 0, right - left + look.px(22), self.height()).toAlignedRect())

    def point_at(self, fraction: float) -> QPointF:
        return QPointF(look.px(9) + fraction * (self.width() - 2 * look.px(9)), self.height() / 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._gesture = object()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            left, right = self.point_at(0).x(), self.point_at(1).x()
            self.dragged.emit(
                min(max((event.position().x() - left) / max(right - left, 1), 0), 1), self._gesture
            )

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def sizeHint(self) -> QSize:
        return QSize(look.px(160), look.px(20))

    def minimumSizeHint(self) -> QSize:
        return QSize(look.px(60), look.px(20))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, fraction = look.colours, self.value() / TICKS
        accent = colours.descent if self._progress else colours.muted
        parts = [(0.0, 1.0, colours.line), (0.0, fraction if self._progress else 1.0, accent)]
        if self._trouble_from is not None:
            parts.append((self._trouble_from, 1.0, colours.trouble))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for start, end, colour in parts:
                painter.setPen(QPen(QColor(colour), look.px(4), c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(self.point_at(start), self.point_at(end))
            if self._trouble_from is not None:
                mark, half = self.point_at(self._trouble_from), QPointF(0, look.px(6))
                painter.setPen(QPen(QColor(colours.trouble), look.px(2)))
                painter.drawLine(mark - half, mark + half)
            painter.setPen(QPen(QColor(accent), 2 * look.scale))
            painter.setBrush(QColor(colours.card))
            painter.drawEllipse(self.point_at(fraction), 7 * look.scale, 7 * look.scale)
            if self.hasFocus():
                draw_focus(painter, QRectF(self.rect()))
