"""Records what a stage's cards draw as a run plays, for the web page."""

from collections.abc import Generator, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPicture
from PySide6.QtWidgets import QAbstractButton, QHeaderView, QWidget

from lrviz.document.document import Document
from lrviz.document.setup import Setup
from lrviz.experiment.pace import seconds_at
from lrviz.files.page import Figure, Frame, Reel
from lrviz.formatting import count
from lrviz.ui.cards.card import Card
from lrviz.ui.cards.grid import GAP
from lrviz.ui.export.pictures import settle_layout
from lrviz.ui.export.stage import Stage
from lrviz.ui.export.svg_fragments import fragment_of, within
from lrviz.ui.export.waiting import views_ready
from lrviz.ui.export.whole import out_of_sight, scrolling_parts
from lrviz.ui.plot.canvas import STEP, Canvas
from lrviz.ui.widgets.number_table import NumberTable
from lrviz.ui.widgets.theme import look

# By the number of cards. They are narrow, so that their type can still be read when a phone stacks them.
CARD_SIZES = {1: QSize(540, 350), 2: QSize(440, 340), 3: QSize(440, 300), 4: QSize(440, 300)}
TALLEST_CARD = 1200  # that grows to hold a table


def _parts(widget: QWidget, apart: Sequence[QWidget]) -> Iterator[QWidget]:
    """Those of `apart` that are in the widget, and the largest widgets that hold none of them."""
    for child in widget.children():
        if isinstance(child, QWidget) and child.isVisible():
            if child in apart or not any(map(child.isAncestorOf, apart)):
                yield child
            else:
                yield from _parts(child, apart)


class CardRecorder:
    """A card's layers are its title, those of each plot, and then all else."""

    def __init__(self, card: Card) -> None:
        self._card = card
        self._title = self._widgets([card.title])
        self._plots: dict[Canvas, list[tuple[str, list[QRectF]]]] = {
            canvas: [] for canvas in card.findChildren(Canvas) if canvas.isVisible()
        }
        # A recording forgets that these end at their edges. A NumberTable holds only the rows that fit.
        areas = [area for area in scrolling_parts(card) if not isinstance(area, NumberTable)]
        headers = [
            header for area in areas for header in area.findChildren(QHeaderView) if header.isVisible()
        ]
        self._windows = [*(area.viewport() for area in areas), *headers]
        self.frames: list[list[str]] = []

    def record(self) -> None:
        apart: list[QWidget] = [self._card.title, *self._plots, *self._windows]
        others = [part for part in _parts(self._card.frame, apart) if part not in apart]
        plots = [layer for canvas in self._plots for layer in self._layers(canvas)]
        windows = [
            within(QRect(one.mapTo(self._card, QPoint()), one.size()), self._widgets([one]))
            for one in self._windows
        ]
        self.frames.append([self._title, *plots, *windows, self._widgets(others)])

    def _widgets(self, widgets: Sequence[QWidget]) -> str:
        recording = QPicture()  # painted directly, child widgets' clips land in the wrong place in the SVG
        with QPainter(recording) as painter:
            for widget in widgets:
                corner = widget.mapTo(self._card, QPoint())
                QWidget.render(widget, painter, corner, renderFlags=QWidget.RenderFlag.DrawChildren)
        return fragment_of(recording.play)

    def _layers(self, canvas: Canvas) -> list[str]:
        """Draws the layers that changed. Each is kept with the places of the labels up to it."""
        layers = self._plots[canvas]
        del layers[canvas.take_unchanged() :]
        for layer in range(len(layers), STEP + 1):
            taken = list(layers[-1][1]) if layers else []
            layers.append((fragment_of(partial(self._draw_layer, canvas, layer, taken)), taken))
        return [fragment for fragment, _ in layers]

    def _draw_layer(self, canvas: Canvas, layer: int, taken: list[QRectF], painter: QPainter) -> None:
        painter.translate(canvas.mapTo(self._card, QPoint()))
        canvas.draw_layer(painter, layer, taken)

    def figure(self, drawings: dict[str, int]) -> Figure:
        """Numbers the new drawings layer by layer, since like ones side by side compress best."""
        layers = [
            [drawings.setdefault(fragment, len(drawings)) for fragment in layer]
            for layer in zip(*self.frames, strict=True)
        ]
        return Figure(self._card.title.currentText(), self._card.width(), self._card.height(), layers)


class Studio:
    """One question or answer on a stage. `drawings` numbers every distinct fragment of the page."""

    def __init__(self, document: Document, drawings: dict[str, int]) -> None:
        room = QSize(2 * CARD_SIZES[1].width(), 2 * TALLEST_CARD) * look.scale + QSize(GAP, GAP)
        self._stage, self._drawings = Stage(document, 0, room), drawings
        self.session = self._stage.session
        self._cards = [self._stage.grid.cards[name] for name in self.session.display.shown_cards]
        self._size = CARD_SIZES[len(self._cards)] * look.scale
        self._unfolded: dict[QWidget, int] = {}  # each with the least height that it had
        self._recorders: list[CardRecorder] = []
        self._frames: list[Frame] = []

    @property
    def shape(self) -> float:
        return self._size.width() / self._size.height()

    def show(self, setup: Setup, done: float) -> Generator[float]:
        """Begins a new reel. It yields `done` while the run or a view is being computed."""
        if setup != self.session.setup:
            self.session.open(self.session.document.but(setup=setup), 0)
        yield from views_ready(self._stage, done)
        while self._unfolded:
            area, height = self._unfolded.popitem()
            area.setMinimumHeight(height)
        for card in self._cards:
            card.setFixedSize(self._size)
            for button in card.findChildren(QAbstractButton):
                if not button.isCheckable():  # those that stay down still say what is shown
                    button.hide()
        settle_layout()
        for card in self._cards:
            self._unfold(card)
        self._recorders, self._frames = [CardRecorder(card) for card in self._cards], []

    def _unfold(self, card: Card) -> None:
        """Makes room for a table's rows. The page scrolls the card in its stead."""
        for area in scrolling_parts(card):
            area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            settle_layout()
            lacking = out_of_sight(area).height()
            if 0 < lacking <= look.px(TALLEST_CARD) - card.height():
                self._unfolded[area] = area.minimumHeight()
                area.setMinimumHeight(area.height() + lacking)
                card.setFixedHeight(card.height() + lacking)
                settle_layout()

    def record(self, step: float) -> None:
        self.session.player.go_to(step)
        settle_layout()
        for recorder in self._recorders:
            recorder.record()
        self._frames.append(Frame(round(seconds_at(step), 4), step, self._counter(), self._warning()))

    def reel(self) -> Reel:
        return Reel([recorder.figure(self._drawings) for recorder in self._recorders], self._frames)

    def _counter(self) -> str:
        player = self.session.player
        return f"Step {count(player.step)}" + f" of {count(player.last)}" * (
            not self.session.display.hide_answer
        )

    def _warning(self) -> str:
        """The window's red banner, which also waits for a scene's answer."""
        findings = () if self.session.answer_pending else self.session.findings
        step = self.session.player.step
        return next((one.text for one in findings if one.level == "alarm" and one.step <= step), "")

    def dispose(self) -> None:
        self._stage.dispose()
