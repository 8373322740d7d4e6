"""Pictures and animations for `lrviz export`, from widgets that are never shown."""

import sys
import tempfile
from collections.abc import Generator
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QSize, Qt, qInstallMessageHandler

from lrviz.document.document import Document
from lrviz.ui.export.pictures import capture, settle_layout, write_picture
from lrviz.ui.export.stage import Stage, photograph, take_picture
from lrviz.ui.export.whole import make_whole
from lrviz.ui.shell.application import application
from lrviz.ui.widgets.theme import look

WINDOW_SIZE, CARD_SIZE = (1440, 810), (800, 560)


def _log(kind: object, context: object, message: str) -> None:
    if not message.startswith("This plugin does not support"):  # the offscreen platform has no window manager
        print(message, file=sys.stderr)


def prepare(theme: str) -> None:
    qInstallMessageHandler(_log)
    application()
    look.apply(theme)


def finish[Result](drawing: Generator[float, None, Result]) -> Result:
    """Runs a drawing job to its end."""
    while True:
        try:
            next(drawing)
        except StopIteration as end:
            result: Result = end.value
            return result
        QCoreApplication.processEvents()


def draw(document: Document, step: int, path: Path, panel: str, size: tuple[int, int] | None) -> None:
    suffix, one_card = path.suffix.lower(), panel not in ("window", "plots")
    if one_card:
        document = document.but(setup=document.setup.with_display(enlarged=panel))
    area = QSize(*size or (CARD_SIZE if one_card else WINDOW_SIZE))
    if suffix == ".gif":
        from lrviz.files.gif import write_gif
        from lrviz.ui.export.film import FRAME_MILLISECONDS, SIZE, film

        write_gif(finish(film(document, area if size else SIZE)), FRAME_MILLISECONDS, path, lambda _: None)
    elif panel == "window":
        _draw_window(document, step, path, area)
    elif size:
        _draw_to_size(Stage(document, step, area), path)
    else:
        write_picture(finish(photograph(Stage(document, step, area), suffix)), path)


def _draw_to_size(stage: Stage, path: Path) -> None:
    """The picture keeps the size that was asked for. Cards that grow to hold their tables are drawn smaller."""
    size = stage.size()
    try:
        finish(stage.set_up())
        make_whole(stage, stage.grid)
        stage.setFixedSize(size.scaled(stage.size(), Qt.AspectRatioMode.KeepAspectRatioByExpanding))
        settle_layout()
        write_picture(finish(capture(stage, path.suffix.lower(), size)), path)
    finally:
        stage.dispose()


def _draw_window(document: Document, step: int, path: Path, size: QSize) -> None:
    from lrviz.ui.shell.window import Window
    from lrviz.ui.state.preferences import Preferences

    with tempfile.TemporaryDirectory() as folder:  # the user's own layout has no say in a scripted picture
        preferences = Preferences(Path(folder, "lrviz.ini"))
        preferences.remember("theme", look.theme)
        window = Window(document, preferences, exporting=True)
        try:
            window.session.player.go_to(step)
            window.desk.setFixedSize(size)
            window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            window.show()
            write_picture(finish(take_picture(window.desk, path.suffix.lower())), path)
        finally:
            window.close_without_asking()
            window.deleteLater()
