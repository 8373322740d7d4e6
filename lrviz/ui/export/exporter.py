"""File > Export."""

import re
from collections.abc import Callable, Generator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from lrviz.document.handouts import Handout
from lrviz.errors import InputError
from lrviz.experiment.experiment import Experiment
from lrviz.explain.captions import words_of
from lrviz.explain.variants import variants_remark
from lrviz.files.atomic import refuse_to_overwrite
from lrviz.files.lesson import SUFFIX
from lrviz.files.script import ALWAYS_BATCH, write_script
from lrviz.files.spreadsheet import write_history, write_predictions
from lrviz.files.students_copy import save_students_copy
from lrviz.ui.cards.grid import CardGrid
from lrviz.ui.export.handout_choice import Choice, ask_which_handout
from lrviz.ui.export.handouts import draw_handout, write_handout
from lrviz.ui.export.pictures import capture, write_picture
from lrviz.ui.export.stage import photograph_cards
from lrviz.ui.state.preferences import Preferences
from lrviz.ui.state.tasks import BackgroundTask
from lrviz.ui.state.turns import Turns
from lrviz.ui.state.workers import Report
from lrviz.ui.storage.dialogs import ask_where_to_save
from lrviz.ui.widgets.theme import look

Restyle = Callable[[str, float], Generator[float]]  # to a theme and a scale
PICTURE_TYPES = {".png": "PNG picture", ".svg": "SVG drawing", ".pdf": "PDF page"}
HANDOUT_FILES = {
    "page": ("page", {".html": "Web page"}),
    "slides": ("slides", {".pdf": "PDF slides"}),
    "worksheet": ("worksheet", {".pdf": "PDF worksheet"}),
    "key": ("answer key", {".pdf": "PDF answer key"}),
    "file": ("questions", {SUFFIX: "lrviz lesson"}),
}
NOT_IN_NAMES = re.compile(r"[^\w ,()-]")


class Exporter(QObject):
    def __init__(
        self, window: QWidget, desk: QWidget, grid: CardGrid, preferences: Preferences, restyle: Restyle
    ) -> None:
        super().__init__(window)
        self._restyle = restyle
        self._window, self._desk, self._grid = window, desk, grid
        self._session, self._preferences = grid.session, preferences
        self.task = BackgroundTask(window, grid.session)
        self.task.cancelled.connect(self.stop_drawing)
        self._choice = Choice()
        self._turns = Turns(self)
        self._turns.yielded.connect(self.task.show_fraction)

    @property
    def busy(self) -> bool:
        return self._turns.busy or self.task.worker.busy

    def _ask(self, what: str, types: dict[str, str], stem: str = "") -> Path | None:
        if self.busy:
            self._session.complain(InputError("An export is still running.", "Wait for it, or cancel it."))
            return None
        name, document = f"{stem or Path(self._session.table.name).stem} {what}", self._session.document
        path = ask_where_to_save(self._window, f"Export {what}", self._preferences.last_folder / name, types)
        try:
            if path:
                tables = [document.setup.data.table, document.setup.test, *document.lesson.tables]
                refuse_to_overwrite(path, filter(None, tables))
        except InputError as error:
            self._session.complain(error)
            return None
        return path

    def _write(self, path: Path, work: Callable[[Report], None], remark: str = "") -> None:
        self.task.run(
            f"Writing {path.name}", work, lambda _: self._session.tell(f"Exported {path.name}. {remark}")
        )

    def pictures(self) -> dict[str, str]:
        """The name of each picture that can be taken now: of the window, all plots, or one card."""
        cards = {
            name: card.title.currentText() for name, card in self._grid.cards.items() if card.isVisible()
        }
        return {"window": "Window", "plots": "All plots"} | {
            str(name): title for name, title in cards.items()
        }

    def _capture(self, panel: str, suffix: str, then: Callable[[QImage | bytes], object]) -> None:
        if panel == "window":
            self._draw(capture(self._desk, suffix), then)
        else:
            self._draw(photograph_cards(self._grid, None if panel == "plots" else panel, suffix), then)

    def picture(self, panel: str) -> None:
        if path := self._ask(self.pictures()[panel].lower().rstrip("?"), PICTURE_TYPES):
            self._capture(
                panel,
                path.suffix.lower(),
                lambda picture: self._write(path, lambda _: write_picture(picture, path)),
            )

    def copy(self, panel: str) -> None:
        def to_clipboard(picture: QImage | bytes) -> None:
            assert isinstance(picture, QImage)
            QGuiApplication.clipboard().setImage(picture)

        if not self.busy:
            self._capture(panel, ".png", to_clipboard)

    def _from_run(
        self,
        what: str,
        types: dict[str, str],
        write: Callable[[Experiment, Path, Report], None],
        remark: str = "",
    ) -> None:
        if self._session.failure:
            self._session.complain(self._session.failure)
            return
        experiment = self._session.experiment
        if path := self._ask(what, types):
            self._write(path, lambda report: write(experiment, path, report), remark)

    def history(self) -> None:
        self._from_run("history", {".csv": "CSV table"}, write_history)

    def predictions(self) -> None:
        step = self._session.player.step
        self._from_run(
            "predictions",
            {".csv": "CSV table"},
            lambda run, path, report: write_predictions(run, step, path, report),
        )

    def script(self) -> None:
        results = self._session.results
        remark = ALWAYS_BATCH if results and not results.main.closed_form else ""
        self._from_run("script", {".py": "Python script"}, write_script, remark)

    def animation(self) -> None:
        if path := self._ask("animation", {".gif": "Looping GIF"}):
            self.film(path)

    def film(self, path: Path) -> None:
        from lrviz.files.gif import write_gif  # Pillow is slow to import
        from lrviz.ui.export.film import FRAME_MILLISECONDS, film

        self.task.begin(f"Drawing {path.name}")
        self.task.show()
        self._draw(
            film(self._session.document),
            lambda frames: self._write(
                path, lambda report: write_gif(frames, FRAME_MILLISECONDS, path, report)
            ),
        )

    def lesson(self) -> None:
        """Exports the scenes as they are stored or, where there are none, the run on screen."""
        document = self._session.document
        if self._session.failure and not document.scene:
            self._session.complain(self._session.failure)
            return
        lesson = document.to_save(self._session.step_to_store)
        has_answers = any(scene.has_answer for scene in lesson.scenes)
        if not (choice := ask_which_handout(self._window, self._choice, has_answers=has_answers)):
            return
        self._choice, (what, types) = choice, HANDOUT_FILES[choice.form]
        stem = document.file.path.stem if document.file.path else NOT_IN_NAMES.sub("", lesson.title)
        if not (path := self._ask(what + " for students" * (not choice.answers), types, stem)):
            return
        if choice.form == "file":
            self._write(path, partial(save_students_copy, lesson, document.file, path))
        else:
            self._hand_out(Handout(lesson, choice.form, choice.answers, choice.variants), path)

    def _hand_out(self, handout: Handout, path: Path) -> None:
        def typeset(report: Report) -> None:
            """The first formula takes a tenth of a second, and would stall the drawing."""
            for scene in handout.lesson.scenes:
                report(None)
                words_of(scene)

        def draw(_: None) -> None:
            self.task.show()
            drawing = draw_handout(handout)
            self._draw(
                self._in_daylight(drawing) if handout.layout in ("worksheet", "key") else drawing,
                lambda drawn: self._write(
                    path, partial(write_handout, drawn, path), variants_remark(handout)
                ),
            )

        self.task.run(f"Drawing {path.name}", typeset, draw)

    def _in_daylight[Result](self, drawing: Generator[float, None, Result]) -> Generator[float, None, Result]:
        """What is to be printed is never dark. There is one theme at a time, so the window is light meanwhile."""
        if look.theme != "dark":
            return (yield from drawing)
        try:
            yield from self._restyle("light", look.scale)
            drawn = yield from drawing
            yield from self._restyle("dark", look.scale)
            return drawn
        finally:
            if look.theme != "dark":  # cancelled or failed
                list(self._restyle("dark", look.scale))

    def _draw[Result](
        self, drawing: Generator[float, None, Result], then: Callable[[Result], object]
    ) -> None:
        def work() -> Generator[float]:
            try:
                drawn = yield from drawing
                yield 1.0
            except InputError as error:
                self._session.complain(error)
                return
            finally:
                self.task.hide()
            then(drawn)

        self._turns.add(work())

    def stop_drawing(self) -> None:
        if self._turns.busy:
            self._turns.cancel()
            self.task.hide()
