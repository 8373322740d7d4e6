import subprocess
import sys

from PySide6.QtCore import QSize, Qt
from PySide6.QtTest import QTest

from lrviz.ui.shell.window import TITLE_BAR


def test_leaving_presenter_mode_gives_the_window_its_size_back(user):
    window = user.window
    window.resize(window.minimumWidth(), 600)  # any layout that lags behind would widen it
    user.settle()
    size = window.size()
    user.press("F5")
    user.press("Ctrl+=")
    user.press("C")
    assert window.isFullScreen()
    user.press("Esc")
    user.wait_until(lambda: not window.isFullScreen())
    assert (window.size(), window.isMaximized()) == (size, False)


def test_a_maximised_window_is_maximised_again_after_presenting(user):
    window = user.window
    window.resize(790, 600)
    user.settle()
    window.showMaximized()
    user.settle()
    size = window.size()
    user.press("F5")
    assert window.isFullScreen()
    user.press("F5")
    assert (window.size(), window.isMaximized(), window.isFullScreen()) == (size, True, False)
    window.showNormal()
    user.settle()
    assert window.size() == QSize(790, 600)


def test_a_window_that_opens_maximised_is_restored_to_less_than_the_screen(user):
    window, room = user.window, user.window.screen().availableSize()
    window.hide()
    window.resize(room)
    window.show_whole()
    user.settle()
    assert window.isMaximized()
    window.showNormal()
    user.settle()
    assert window.height() + TITLE_BAR <= room.height()


def test_the_window_never_insists_on_more_than_the_screen(user):
    window, room = user.window, user.window.screen().availableSize()
    assert window.minimumHeight() == window.minimumSizeHint().height()
    window.sidebar.setFixedWidth(room.width())
    user.settle()
    assert window.minimumSizeHint().width() > room.width() > window.minimumWidth()


FONTS = """
from PySide6.QtWidgets import QHeaderView, QListView, QMenu, QMenuBar, QTableView, QToolTip, QWidget
from PySide6.QtCore import Qt
from lrviz.ui.shell.application import application
from lrviz.ui.widgets.theme import look

application()
look.apply("light")
look.dress(window := QWidget())
widgets = [kind(window) for kind in (QListView, QTableView, QMenu, QMenuBar)]
widgets.append(QHeaderView(Qt.Orientation.Horizontal, window))
for scale in (1, 2):
    look.apply("light", scale)
    for widget in widgets:
        widget.ensurePolished()
    fonts = [QToolTip.font(), *(widget.font() for widget in widgets)]
    print(*{f"{font.family()} {font.pixelSize()}" for font in fonts})
"""


def test_lists_cells_and_menus_follow_the_font_and_the_text_size():
    """In a new process, as only there do they start with the system's fonts."""
    assert subprocess.check_output([sys.executable, "-c", FONTS], text=True) == "Inter 13\nInter 26\n"


def test_keys_pressed_while_the_look_is_changing_all_count(user):
    size = user.window.size()
    user.press("Home")
    for key in (Qt.Key.Key_F5, Qt.Key.Key_C):
        QTest.keyClick(user.window.focusWidget(), key)
    user.settle()
    assert user.session.presenting
    assert user.window.sidebar.isVisible()
    for _ in range(3):
        QTest.keyClick(user.window.focusWidget(), Qt.Key.Key_F5)
    user.settle()
    assert (user.session.presenting, user.window.size()) == (False, size)
    assert user.stale_pixels() == 0
