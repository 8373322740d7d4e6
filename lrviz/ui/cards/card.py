"""One of the four cards: its title is the menu of its views."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from lrviz.document.setup import CardName
from lrviz.explain.glossary import defined
from lrviz.ui.cards.registry import VIEWS, available_views, view_in
from lrviz.ui.state.panel import Link, Panel
from lrviz.ui.state.session import Session
from lrviz.ui.state.workers import any_busy, close_workers
from lrviz.ui.views.view import View
from lrviz.ui.widgets.icons import IconButton
from lrviz.ui.widgets.layouts import column, holding, row
from lrviz.ui.widgets.overrides import guarded
from lrviz.ui.widgets.text import as_tip, label
from lrviz.ui.widgets.theme import look

HEADER_MARGINS = 42  # with the button that fills the window


@guarded
class Card(Panel):
    follows_tuning = False

    def __init__(self, session: Session, name: CardName) -> None:
        super().__init__(session)
        self.name = name
        self.view: View | None = None
        self._views: dict[str, View] = {}
        self.title = self.choice(
            f"View in the {name} card",
            lambda: [(key, VIEWS[key].title) for key in available_views(session, name)],
            Link(lambda: view_in(session, name), lambda key: session.show_view(name, key)),
            "title",
        )
        if name in ("cost", "curve"):
            self.title.setToolTip(as_tip(defined("J", "m")))
        self._enlarge = IconButton("enlarge", "Fill the window", 22)
        self._enlarge.clicked.connect(self.toggle_size)
        self._header = row(self.title, self._enlarge, gap=2)
        self._header.setAlignment(self._enlarge, Qt.AlignmentFlag.AlignRight)
        self.message = label(role="caption", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._body = column(self._header, self.message, gap=2, margins=(8, 5, 8, 6))
        self._body.setStretch(1, 1)
        self.frame: QFrame = holding(self._body, "card")
        self.setLayout(column(self.frame))
        # What a card shows has no say in its size.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(240, 130)

    def toggle_size(self) -> None:
        self.session.set_display(enlarged=None if self.session.display.enlarged == self.name else self.name)

    def hideEvent(self, event: QHideEvent) -> None:
        """By the time that the card shows again, its view may no longer suit the setup."""
        super().hideEvent(event)
        if not event.spontaneous():
            self._put_up(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_header()

    def _fit_header(self) -> None:
        if self.view:
            self.view.fit_tools(self.width() - self.title.sizeHint().width() - look.px(HEADER_MARGINS))

    def _put_up(self, view: View | None) -> None:
        if view is not self.view:
            for shown, one in ((False, self.view), (True, view)):
                if one:
                    one.header.setVisible(shown)
                    one.setVisible(shown)
            self.view = view

    def _built(self, key: str) -> View:
        if key not in self._views:
            view = self._views[key] = VIEWS[key].build(self.session)
            view.hide()
            view.header.hide()
            self._header.insertWidget(1, view.header, 1)
            self._body.addWidget(view, 1)
        return self._views[key]

    def drop_idle_views(self) -> None:
        """Lets go of the views that are put away. Building one again costs less than restyling them all."""
        for key, view in list(self._views.items()):
            if view is not self.view and not view.holds_work() and not any_busy(view):
                close_workers(view)
                view.header.deleteLater()
                self._views.pop(key).deleteLater()

    def prepare(self) -> View | None:
        """The view that suits the setup, ready to be shown."""
        session, key = self.session, view_in(self.session, self.name)
        return (
            self._built(key) if session.results is not None or VIEWS[key].without_results(session) else None
        )

    def refresh(self) -> None:
        session, view = self.session, self.prepare()
        self._put_up(view)
        self._fit_header()
        self.message.setVisible(view is None)
        self.message.setText(str(session.failure or "") if self.name == "fit" else "Nothing to show yet.")
        self._enlarge.setVisible(not session.exporting)
        self.title.arrow = not session.bare
        self._enlarge.become(
            *(
                ("shrink", "Show all four cards")
                if session.display.enlarged
                else ("enlarge", "Fill the window")
            )
        )
