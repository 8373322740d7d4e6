"""The main window: it lays the parts out, and takes keys and dropped files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QMainWindow, QWidget

from lrviz.document.document import Document
from lrviz.explain.finding import Finding
from lrviz.ui.cards.grid import GAP, CardGrid
from lrviz.ui.controls.banner import Banner
from lrviz.ui.controls.sidebar import Sidebar
from lrviz.ui.controls.transport import Transport
from lrviz.ui.export.exporter import Exporter
from lrviz.ui.lessons.bar import LessonBar
from lrviz.ui.lessons.navigator import Navigator
from lrviz.ui.lessons.pointing import Pointing
from lrviz.ui.shell.appearance import SURE_SHARE, Appearance, apply_preferences
from lrviz.ui.shell.menus import Menus
from lrviz.ui.state.preferences import Preferences
from lrviz.ui.state.session import Session
from lrviz.ui.state.tasks import SlowRun
from lrviz.ui.state.turns import Turns
from lrviz.ui.state.workers import close_workers, right_of_way
from lrviz.ui.storage.opening import Opener
from lrviz.ui.storage.recovery import Recovery
from lrviz.ui.storage.saving import Saver
from lrviz.ui.widgets.layouts import column, floating_over, holding, row
from lrviz.ui.widgets.overrides import guarded
from lrviz.ui.widgets.theme import look

FIRST_SIZE = QSize(1440, 860)
WELCOME = "The orange line learns to fit the blue points. Press Space to play, or click Lessons, top left."
TITLE_BAR = 40  # pixels, at most


@guarded
class Window(QMainWindow):
    def __init__(self, document: Document, preferences: Preferences, *, exporting: bool = False) -> None:
        apply_preferences(preferences)
        super().__init__()
        look.dress(self)
        self.preferences = preferences
        self._may_close = False
        self.session = session = Session(
            self, document, document.stored[1] if document.stored else 0, exporting=exporting
        )
        self.saver = Saver(self, session, preferences)
        self.navigator = Navigator(self, session, self.saver, preferences)
        self.opener = Opener(self, session, self.saver, preferences)
        self.recovery = Recovery(self, session, preferences.folder / "unsaved")

        self.desk = desk = QFrame()
        self.sidebar, self.lesson_bar = Sidebar(session, self.opener), LessonBar(session, self.navigator)
        self.banner, self.grid, self.transport = Banner(session), CardGrid(session), Transport(session)
        self.appearance = Appearance(self, self.grid, preferences)
        self.exporter = Exporter(self, desk, self.grid, preferences, self.appearance.restyle)
        tasks = holding(column(SlowRun(self, session), self.opener.task, self.saver.task, self.exporter.task))
        plots = floating_over(self.grid, tasks)
        stage = column(self.lesson_bar, self.banner, plots, GAP, self.transport, gap=0)
        stage.setStretchFactor(plots, 1)
        self._columns = row(self.sidebar, stage, gap=GAP, margins=(GAP, GAP // 2, GAP, GAP))
        desk.setLayout(self._columns)
        self.editor: QWidget | None = None  # built when it is first wanted
        self.pointing = Pointing(desk, session)
        # A click on anything but a text field lands the focus here, and with it Space and the arrows.
        desk.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setCentralWidget(desk)
        self.setFocusProxy(desk)
        self.setFocus()
        self.setAcceptDrops(True)
        Menus(
            self, session, preferences, self.opener, self.saver, self.exporter, self.navigator, self.appearance,
            self.grid, self.sidebar, self.transport,
        ).build()  # fmt: skip
        for show in (self._show_title, self._show_sidebar, self._show_editor):
            session.changed.connect(show)
            show()
        self._restore_layout()

    def _show_title(self) -> None:
        document = self.session.history.document
        name = document.file.path.name if document.file.path else self.session.table.name
        self.setWindowTitle(f"{name}{' •' * document.unsaved} – lrviz")

    def _show_sidebar(self) -> None:
        session = self.session
        wanted = session.controls_wanted or not session.presenting
        self.sidebar.setVisible(
            wanted and not set(self.sidebar.parts) <= set(session.display.hidden_controls)
        )

    def _show_editor(self) -> None:
        wanted = self.session.editing and not self.session.presenting
        if wanted and not self.editor:
            from lrviz.ui.lessons.editor import Editor

            self.editor = Editor(self.session, self.navigator)
            self._columns.addWidget(self.editor)
        if self.editor:
            self.editor.setVisible(wanted)

    def welcome(self) -> None:
        """Says what the opening sample's picture is, until that is dismissed or something else is opened."""
        session, file = self.session, self.session.document.file
        session.offer(Finding("welcome", "note", "", WELCOME))
        session.changed.connect(
            lambda: None if session.document.file is file else session.withdraw("welcome")
        )

    def _restore_layout(self) -> None:
        self._placed = self.restoreGeometry(self.preferences.state("geometry"))
        if not self._placed:
            self.resize(self.screen().availableSize().boundedTo(FIRST_SIZE))
        for index, splitter in enumerate(self.grid.splitters):
            splitter.restoreState(self.preferences.state(f"splitter{index}"))

    def show_whole(self) -> None:
        """A window as tall as the screen would have its foot pushed off by the title bar."""
        if not self._placed and self.height() + TITLE_BAR > self.screen().availableSize().height():
            self.resize(self.size().boundedTo(self.screen().availableSize() * SURE_SHARE))  # once restored
            self.showMaximized()
        else:
            self.show()

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        with right_of_way():  # while it paints
            return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """These are not shortcuts, so a control that was reached with Tab gets them first."""
        player, key = self.session.player, Qt.Key
        actions: dict[int, Callable[[], None]] = {
            key.Key_Space: player.toggle,
            key.Key_Left: lambda: player.step_by(-1),
            key.Key_Right: lambda: player.step_by(1),
            key.Key_Home: lambda: player.go_to(0),
            key.Key_End: lambda: player.go_to(player.last),
            key.Key_C: self.appearance.toggle_controls,
            key.Key_L: partial(self.pointing.toggle, "laser"),
            key.Key_P: partial(self.pointing.toggle, "pen"),
            key.Key_E: self.pointing.erase,
            key.Key_B: self.pointing.toggle_blank,
            key.Key_Period: self.pointing.toggle_blank,  # what many clickers send for it
            key.Key_Escape: self._escape,
        }
        actions |= {
            key.Key_1 + place: card.toggle_size for place, card in enumerate(self.grid.cards.values())
        }
        actions.get(event.key(), partial(super().keyPressEvent, event))()

    def _escape(self) -> None:
        if not self.pointing.put_down():
            self.appearance.leave()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.open_file(
            Path(next(url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()))
        )

    def close_without_asking(self) -> None:
        self._may_close = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close:
            self.saver.guard(self.session.history.document.unsaved, self.close_without_asking)
        if not self._may_close:  # cancelled, or still saving
            event.ignore()
            return
        self.session.player.park(self.session.player.step)
        for turns in self.findChildren(Turns):
            turns.cancel()
        self.recovery.close()
        close_workers(self)
        self.preferences.remember("geometry", self.appearance.geometry)
        if not (self.session.display.enlarged or self.session.display.hidden_cards):
            for index, splitter in enumerate(self.grid.splitters):
                self.preferences.remember(f"splitter{index}", splitter.saveState())
        self.preferences.finish_writing()
        event.accept()
