"""Presenter mode on a real compositor, which ends a program that breaks its rules."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from tests.programs import program

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Wayland is for Linux")

PRESENT = """
import os
from pathlib import Path
from PySide6.QtCore import QSize
from PySide6.QtTest import QTest
from lrviz.document.document import new_document
from lrviz.files.samples import samples
from lrviz.ui.shell.application import application
from lrviz.ui.shell.window import Window
from lrviz.ui.state.preferences import Preferences
from tests.ui.user import User

assert application().platformName() == "wayland"
window = Window(new_document(samples()[0].setup()), Preferences(Path(os.environ["XDG_RUNTIME_DIR"], "a.ini")))
user, screen = User(window), QSize(1366, 768)

def arrive(condition):
    user.settle()
    QTest.qWait(200)  # for the compositor's answer, which may undo what Qt assumed
    user.wait_until(condition, seconds=20)

def present_and_return():
    before = window.size(), window.windowState()
    window.appearance.toggle()
    arrive(lambda: window.size() == screen)
    window.appearance.toggle()
    arrive(lambda: (window.size(), window.windowState()) == before)
    for pause in (0, 20, 120, 0):  # before the compositor has answered
        window.appearance.toggle()
        QTest.qWait(pause)
    arrive(lambda: (window.size(), window.windowState()) == before)

window.resize(1000, 640)
window.show()
arrive(window.windowHandle().isExposed)
present_and_return()
window.showMaximized()
arrive(lambda: window.width() > 1300)
present_and_return()
window.sidebar.setFixedWidth(1300)  # as large text may ask for more than there is
arrive(lambda: window.minimumSizeHint().width() > screen.width())
present_and_return()
window.close_without_asking()
"""


@pytest.fixture
def wayland():
    """The environment for a client of a compositor without a screen."""
    options = "--backend=headless-backend.so --use-pixman --width=1366 --height=768 --socket=test --no-config"
    with tempfile.TemporaryDirectory() as folder:  # pytest's own folder is too long a name for a socket
        environment = os.environ | {"XDG_RUNTIME_DIR": folder}
        with subprocess.Popen([program("weston"), *options.split()], env=environment) as weston:
            while weston.poll() is None and not Path(folder, "test").exists():
                time.sleep(0.01)
            yield environment | {"WAYLAND_DISPLAY": "test", "QT_QPA_PLATFORM": "wayland"}
            weston.terminate()


def test_presenting_leaves_the_window_alive_and_as_it_was(wayland):
    done = subprocess.run([sys.executable, "-c", PRESENT], env=wayland, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
