"""The theme, the size of text, and presenter mode."""

from collections.abc import Callable, Generator

from PySide6.QtCore import QByteArray, QDeadlineTimer, QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QLayout, QMainWindow

from lrviz.ui.cards.grid import CardGrid
from lrviz.ui.state.preferences import TEXT_SIZES, Preferences
from lrviz.ui.state.turns import Turns
from lrviz.ui.widgets.overrides import guarded
from lrviz.ui.widgets.theme import look

SLIDE = QSize(900, 540)  # presenter mode lays the plots out as on a screen of this size
LEAST_HEIGHT = 430  # text stops growing where the screen holds no more than this, or the plots would vanish
SURE_SHARE = 0.85  # of a screen's width and height is left by its panels and the title bar
SIZE_NAMES = {False: "text_size", True: "presenter_text_size"}  # by whether it is presenting
RETURN_MILLISECONDS = 1000  # how long Wayland may take to end the full screen


def apply_preferences(preferences: Preferences) -> None:
    dark_desktop = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    look.apply(preferences.theme or ("dark" if dark_desktop else "light"), preferences.text_size("text_size"))


@guarded
class Appearance(QObject):
    def __init__(self, window: QMainWindow, grid: CardGrid, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._grid, self._session, self._preferences = window, grid, grid.session, preferences
        self.turns = Turns(self)
        self._restyling = False
        self._desk_geometry = QByteArray()
        self._desk_state, self._desk_size = Qt.WindowState.WindowNoState, QSize()
        self._returning = QDeadlineTimer()
        self._moved = False  # to another screen, for presenting
        if layout := window.layout():
            layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show) and not self._restyling:
            self._set_least_size()
        elif event.type() == QEvent.Type.Resize and not self._returning.hasExpired():
            QTimer.singleShot(0, self, self._finish_return)
        return False

    def _set_least_size(self) -> None:
        """Keeps it within the screen: Wayland ends a program whose maximised window is too large."""
        room = self._window.screen().availableSize() * SURE_SHARE
        self._window.setMinimumSize(self._window.minimumSizeHint().boundedTo(room))

    @property
    def geometry(self) -> QByteArray:
        """The window's place, apart from presenting."""
        return self._desk_geometry if self._session.presenting else self._window.saveGeometry()

    def restyle(
        self, theme: str, scale: float, then: Callable[[], object] = lambda: None
    ) -> Generator[float]:
        """Changes the look in a few turns, since each takes a while. Nothing is painted until the last."""
        self._window.setUpdatesEnabled(False)
        self._restyling = True
        try:
            if (theme, scale) != look.key:
                for card in self._grid.cards.values():
                    card.drop_idle_views()
                yield 0.0
                look.apply(theme, scale)
                yield 0.0
            then()
            self._session.announce()
            self._fit_layouts()
            yield 0.0
        finally:
            self._restyling = False
            self._window.setUpdatesEnabled(True)

    def _fit_layouts(self) -> None:
        """Left to Qt, the layouts would shrink one by one, and the window would widen to fit those that lag."""
        for layout in reversed(self._window.findChildren(QLayout)):
            layout.activate()
        self._set_least_size()

    def _scale(self, presenting: bool, screen: QScreen) -> float:
        size, scale = screen.size(), self._preferences.text_size(SIZE_NAMES[presenting])
        if presenting:
            scale *= max(round(min(size.width() / SLIDE.width(), size.height() / SLIDE.height()), 2), 1.0)
        return min(scale, max(round(size.height() / LEAST_HEIGHT, 2), 1.15))

    def _apply(self, theme: str) -> None:
        self.turns.start(self.restyle(theme, self._scale(self._session.presenting, self._window.screen())))

    def set_theme(self, theme: str) -> None:
        self.turns.finish()
        self._preferences.remember("theme", theme)
        self._apply(theme)

    def resize_text(self, steps: int) -> None:
        """By some sizes up or down; 0 goes back to normal."""
        self.turns.finish()
        name = SIZE_NAMES[self._session.presenting]
        place = TEXT_SIZES.index(self._preferences.text_size(name)) + steps
        self._preferences.remember(
            name, TEXT_SIZES[min(max(place, 0), len(TEXT_SIZES) - 1)] if steps else 1.0
        )
        self._apply(look.theme)

    def present(self, screen: QScreen | None = None) -> None:
        self.turns.finish()
        if not self._session.presenting:
            self._desk_geometry, self._desk_state = self._window.saveGeometry(), self._window.windowState()
            self._desk_size, self._moved = self._window.size(), False
        screens = QGuiApplication.screens()
        screen = screen or next(
            (one for one in screens if one.name() == self._preferences.screen), self._window.screen()
        )
        if screen is not self._window.screen():
            self._moved = True
            self._window.showNormal()
            self._window.setScreen(screen)
            self._window.move(screen.availableGeometry().topLeft())
        self._window.setWindowState(self._window.windowState() | Qt.WindowState.WindowFullScreen)
        self._switch(True)
        self.turns.start(self.restyle(look.theme, self._scale(True, screen)))

    def present_on(self, screen: QScreen) -> None:
        self._preferences.remember("screen", screen.name())
        self.present(screen)

    def leave(self) -> None:
        self.turns.finish()
        if self._session.presenting:
            self.turns.start(self._leaving())

    def _leaving(self) -> Generator[float]:
        yield from self.restyle(
            look.theme, self._scale(False, self._window.screen()), lambda: self._switch(False)
        )
        if self._moved:
            self._window.showNormal()
            self._window.restoreGeometry(self._desk_geometry)
        else:
            self._window.setWindowState(self._desk_state)
        if QGuiApplication.platformName().startswith("wayland"):
            self._returning.setRemainingTime(RETURN_MILLISECONDS)
            QTimer.singleShot(RETURN_MILLISECONDS // 4, self, self._finish_return)  # in case no size comes

    def _finish_return(self) -> None:
        """Wayland answers late: with a full screen that is no longer wanted, or a size less the title bar."""
        if self._session.presenting:
            return
        if self._window.isFullScreen():
            self._window.setWindowState(self._desk_state)
        elif self._desk_state == Qt.WindowState.WindowNoState and not self._window.isMaximized():
            self._window.resize(self._desk_size)

    def toggle(self) -> None:
        self.turns.finish()
        if self._session.presenting:
            self.leave()
        else:
            self.present()

    def toggle_controls(self) -> None:
        self.turns.finish()
        if self._session.presenting:
            self._session.controls_wanted = not self._session.controls_wanted
            self._session.announce()

    def _switch(self, presenting: bool) -> None:
        self._session.presenting, self._session.controls_wanted = presenting, False
        self._window.menuBar().setVisible(not presenting)
        self._window.setFocus()
