"""The cards without their tools, in a widget that is never shown on screen. Exports are drawn from it."""

from collections.abc import Generator

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from lrviz.document.document import Document
from lrviz.ui.cards.grid import GAP, CardGrid
from lrviz.ui.controls.banner import Banner
from lrviz.ui.controls.transport import Transport
from lrviz.ui.export.pictures import capture, settle_layout
from lrviz.ui.export.whole import make_whole
from lrviz.ui.state.session import Session
from lrviz.ui.state.workers import any_busy, close_workers
from lrviz.ui.widgets.layouts import column
from lrviz.ui.widgets.overrides import guarded
from lrviz.ui.widgets.theme import look


@guarded
class Stage(QWidget):
    def __init__(self, document: Document, step: float, size: QSize, *, framed: bool = False) -> None:
        """A `framed` stage also has the banner and the play controls."""
        super().__init__()
        look.dress(self)
        self.session = Session(self, document, step, exporting=True)
        self.grid = CardGrid(self.session)
        layout = (
            column(Banner(self.session), self.grid, GAP, Transport(self.session), gap=0, margins=(GAP,) * 4)
            if framed
            else column(self.grid)
        )
        layout.setStretchFactor(self.grid, 1)
        self.setLayout(layout)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setFixedSize(size)
        self.setFocus()  # or Qt gives the focus, and its box, to the first table or plot

    def set_up(self, done: float = 0.0) -> Generator[float]:
        """Builds the views and shows them, a turn at a time. It then yields `done` while any is computing."""
        yield done
        if not self.isVisible():
            for name in self.session.display.shown_cards:
                self.grid.cards[name].prepare()
                self.grid.cards[name].ensurePolished()
                yield done
            self.show()
            yield done
        while any_busy(self):
            yield done

    def event(self, event: QEvent) -> bool:
        """Qt would paint it after every change, although nobody sees that."""
        return event.type() == QEvent.Type.UpdateRequest or super().event(event)

    def dispose(self) -> None:
        close_workers(self)
        self.hide()
        self.deleteLater()


def take_picture(widget: QWidget, suffix: str) -> Generator[float, None, QImage | bytes]:
    """Waits for the views that are still computing, and then captures the widget."""
    yield 0.0
    while any_busy(widget.window()):
        yield 0.0
    settle_layout()
    return (yield from capture(widget, suffix))


def photograph(
    stage: Stage, suffix: str, like: CardGrid | None = None
) -> Generator[float, None, QImage | bytes]:
    """Takes a picture of a stage, grown until its tables are whole, and disposes of it."""
    try:
        yield from stage.set_up()
        if like:
            _imitate(like, stage.grid)
            yield from stage.set_up()
        make_whole(stage, stage.grid)
        return (yield from take_picture(stage, suffix))
    finally:
        stage.dispose()


def photograph_cards(live: CardGrid, card: str | None, suffix: str) -> Generator[float, None, QImage | bytes]:
    """A picture of the window's cards as they look now, or of one of them."""
    session = live.session
    setup = session.setup.with_display(enlarged=card) if card else session.setup
    size = next((one for name, one in live.cards.items() if name == card), live).size()
    stage = Stage(session.document.but(setup=setup), session.player.position, size)
    return (yield from photograph(stage, suffix, live))


def _imitate(live: CardGrid, grid: CardGrid) -> None:
    if not grid.session.display.enlarged:
        for own, other in zip(grid.splitters, live.splitters, strict=True):
            own.setSizes(other.sizes())
    for name, card in grid.cards.items():
        if card.view and (other_view := live.cards[name].view) and type(other_view) is type(card.view):
            card.view.adopt(other_view)
