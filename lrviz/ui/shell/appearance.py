"""The theme, the size of text, and presenter mode."""

from collections.abc import Generator

from PySide6.QtCore import QByteArray, QCoreApplication, QDeadlineTimer, QEvent, QObject, QSize, Qt, QTimer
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
SETTLE_MILLISECONDS = 300


def _on_wayland() -> bool:
    return QGuiApplication.platformName().startswith("wayland")


def apply_preferences(preferences: Preferences) -> None:
    dark_desktop = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    look.apply(preferences.theme or ("dark" if dark_desktop else "light"), preferences.text_size("text_size"))


@guarded
class Appearance(QObject):
    def __init__(self, window: QMainWindow, grid: CardGrid, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._grid, self._session, self._preferences = window, grid, grid.session, preferences
        self.turns, self._restyling = Turns(self), False
        self._desk_geometry = QByteArray()
        self._desk_state, self._desk_size = Qt.WindowState.WindowNoState, QSize()
        self._returning, self._settling = QDeadlineTimer(), QDeadlineTimer()
        self._moved = False  # to another screen, for presenting
        if layout := window.layout():
            layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show) and not self._restyling:
            self._set_least_size()
        elif event.type() == QEvent.Type.Resize and not self._returning.hasExpired():
            QTimer.singleShot(0, self, self._finish_return)
        # With setUpdatesEnabled, a window that Wayland exposed meanwhile would never be painted again.
        return self._restyling and event.type() == QEvent.Type.UpdateRequest

    def _set_least_size(self) -> None:
        """Keeps it within the screen: Wayland ends a program whose maximised window is too large."""
        room = self._window.screen().availableSize() * SURE_SHARE
        self._window.setMinimumSize(self._window.minimumSizeHint().boundedTo(room))

    @property
    def geometry(self) -> QByteArray:
        """The window's place, apart from presenting."""
        return self._desk_geometry if self._session.presenting else self._window.saveGeometry()

    def restyle(self, theme: str, scale: float) -> Generator[float]:
        """Changes the look in a few turns, since each takes a while. Repaints wait for the last."""
        self._restyling = True
        try:
            if (theme, scale) != look.key:
                for card in self._grid.cards.values():
                    card.drop_idle_views()
                yield 0.0
                look.apply(theme, scale)
                yield 0.0
            self._session.announce()
            self._fit_layouts()
            yield 0.0
        finally:
            self._restyling = False
            QCoreApplication.postEvent(self._window, QEvent(QEvent.Type.UpdateRequest))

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

    def _resized(self, theme: str) -> Generator[float]:
        yield from self.restyle(theme, self._scale(self._session.presenting, self._window.screen()))

    # Each change waits for those before it, and only then looks at the state.

    def set_theme(self, theme: str) -> None:
        self._preferences.remember("theme", theme)
        self.turns.add(self._resized(theme))

    def resize_text(self, steps: int) -> None:
        """By some sizes up or down; 0 goes back to normal."""

        def change() -> Generator[float]:
            name = SIZE_NAMES[self._session.presenting]
            place = min(
                max(TEXT_SIZES.index(self._preferences.text_size(name)) + steps, 0), len(TEXT_SIZES) - 1
            )
            self._preferences.remember(name, TEXT_SIZES[place] if steps else 1.0)
            yield from self._resized(look.theme)

        self.turns.add(change())

    def present(self) -> None:
        self.turns.add(self._entering())

    def present_on(self, screen: QScreen) -> None:
        self._preferences.remember("screen", screen.name())
        self.turns.add(self._entering(screen))

    def leave(self) -> None:
        self.turns.add(self._leaving())

    def toggle(self) -> None:
        def change() -> Generator[float]:
            yield from self._leaving() if self._session.presenting else self._entering()

        self.turns.add(change())

    def toggle_controls(self) -> None:
        def change() -> Generator[float]:
            if self._session.presenting:
                self._session.controls_wanted = not self._session.controls_wanted
                self._session.announce()
                yield 0.0

        self.turns.add(change())

    def _settled(self) -> Generator[float]:
        """Wayland loses a change of state that comes before it has been shown a picture of the one before."""
        while not self._settling.hasExpired():
            yield 0.0

    def _entering(self, screen: QScreen | None = None) -> Generator[float]:
        yield from self._settled()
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
        yield from self._switch(True, screen)

    def _leaving(self) -> Generator[float]:
        if not self._session.presenting:
            return
        yield from self._settled()
        self._window.setMinimumSize(0, 0)  # until the text is small again, or the window would widen for it
        if self._moved:
            self._window.showNormal()
            self._window.restoreGeometry(self._desk_geometry)
        else:
            self._window.setWindowState(self._desk_state)
        self._returning.setRemainingTime(RETURN_MILLISECONDS * _on_wayland())
        yield from self._switch(False, self._window.screen())

    def _finish_return(self) -> None:
        """Wayland answers late: with a full screen that is no longer wanted, or a size less the title bar."""
        if self._session.presenting:
            return
        if self._window.isFullScreen():
            self._window.setWindowState(self._desk_state)
        elif self._desk_state == Qt.WindowState.WindowNoState and not self._window.isMaximized():
            self._window.resize(self._desk_size)

    def _switch(self, presenting: bool, screen: QScreen) -> Generator[float]:
        self._session.presenting, self._session.controls_wanted = presenting, False
        self._window.menuBar().setVisible(not presenting)
        self._window.setFocus()
        yield from self.restyle(look.theme, self._scale(presenting, screen))
        self._settling.setRemainingTime(SETTLE_MILLISECONDS * _on_wayland())
