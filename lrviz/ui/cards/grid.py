"""The four cards."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter

from lrviz.document.setup import CardName
from lrviz.ui.cards.card import Card
from lrviz.ui.state.panel import Panel
from lrviz.ui.state.session import Session
from lrviz.ui.widgets.layouts import column

GAP = 8
ROWS: tuple[tuple[CardName, CardName], ...] = (("fit", "cost"), ("curve", "results"))
HEIGHTS = [5400, 4600]


def _splitter(orientation: Qt.Orientation) -> QSplitter:
    return QSplitter(orientation, handleWidth=GAP, childrenCollapsible=False)


class CardGrid(Panel):
    follows_tuning = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.cards = {name: Card(session, name) for names in ROWS for name in names}
        self._rows = [_splitter(Qt.Orientation.Horizontal) for _ in ROWS]
        self.splitters = [_splitter(Qt.Orientation.Vertical), *self._rows]
        for splitter, names in zip(self._rows, ROWS, strict=True):
            self.splitters[0].addWidget(splitter)
            for name in names:
                splitter.addWidget(self.cards[name])
        self.reset_layout()
        self._other_layout = self._rows[0].saveState()  # the outer splitter's sizes in its other orientation
        self.setLayout(column(self.splitters[0]))

    def reset_layout(self) -> None:
        for splitter, sizes in zip(self.splitters, (HEIGHTS, [5000, 5000], [5000, 5000]), strict=True):
            splitter.setSizes(sizes)

    def refresh(self) -> None:
        shown = set(self.session.display.shown_cards)
        for splitter, names in zip(self._rows, ROWS, strict=True):
            for name in names:
                self.cards[name].setVisible(name in shown)
            splitter.setVisible(not shown.isdisjoint(names))
        # Two cards stand side by side, even from different rows, since screens are wide.
        outer = self.splitters[0]
        if (len(shown) == 2) != (outer.orientation() == Qt.Orientation.Horizontal):
            wanted, self._other_layout = self._other_layout, outer.saveState()
            outer.restoreState(wanted)
