"""Bringing things in: files, lessons, the clipboard, samples and new tables. What fails leaves the work as it was."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from lrviz.errors import InputError, NoTableFound
from lrviz.experiment.defaults import first_scene, scene_after_reread
from lrviz.experiment.new_tables import X_AND_Y, blank_scene, generated
from lrviz.explain.finding import Fix
from lrviz.files.lesson import built_in_lessons, is_lesson, open_lesson
from lrviz.files.samples import Sample
from lrviz.files.source import Source
from lrviz.scene import Display, Lesson, Recipe, Scene
from lrviz.tables.table import ReadOptions, Table
from lrviz.ui.controls.reading import ask_how_to_read
from lrviz.ui.errands import Errand
from lrviz.ui.file_dialogs import ask_what_to_open
from lrviz.ui.lessons.lecture import Lecture
from lrviz.ui.lessons.saving import Saver
from lrviz.ui.preferences import Preferences
from lrviz.ui.session import Session, prepared
from lrviz.ui.workers import Report


class Opener(QObject):
    def __init__(
        self, window: QWidget, session: Session, lecture: Lecture, saver: Saver, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._lecture = window, session, lecture
        self._saver, self._preferences = saver, preferences
        self.errand = Errand(window, session)
        session.reread_wanted.connect(self._reread)

    def ask_for_file(self) -> None:
        if path := ask_what_to_open(self._window, self._preferences.last_folder):
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        if is_lesson(path):
            self.open_lesson(path)
        else:
            self.open_source(Source(path))

    def paste(self) -> None:
        clipboard = QGuiApplication.clipboard().mimeData()
        files = [url.toLocalFile() for url in clipboard.urls() if url.isLocalFile()] if clipboard else []
        if files:
            self.open_file(Path(files[0]))
        else:
            self.open_source(Source(QGuiApplication.clipboard().text()))

    def open_source(self, source: Source, to_scene: Callable[[Table], Scene] = first_scene) -> None:
        def load(report: Report) -> Scene:
            scene = to_scene(source.read(report))
            report(1.0)
            prepared(scene, lambda _: report(1.0))
            return scene

        def loaded(scene: Scene) -> None:
            if isinstance(source.origin, Path):
                self._preferences.add_recent(source.origin)
            self._open(scene)

        def refused(error: InputError) -> None:
            fixes = []
            if isinstance(error, NoTableFound) and source.origin:  # an empty clipboard has no other reading
                again = partial(self.open_source, to_scene=to_scene)
                ask = partial(ask_how_to_read, self._window, self._session, source, error.sheets, again)
                fixes.append(Fix("Choose how to read it…", action=ask))
            self._session.complain(error, *fixes)

        self.errand.run(f"Opening {source.name}", load, loaded, refused)

    def open_lesson(self, path: Path, restored: Callable[[], None] | None = None) -> None:
        """With `restored` it is a copy kept for a crash, which is no place to save to."""
        built_in = path in built_in_lessons()
        own = not built_in and not restored

        def load(report: Report) -> Lesson:
            lesson = open_lesson(path, report)
            prepared(lesson.slides[0].scene, lambda _: report(1.0))
            return lesson

        def show(lesson: Lesson) -> None:
            if own:
                self._preferences.add_recent(path)
            self._lecture.open(lesson, path if own else None, built_in=built_in)
            if restored:
                restored()

        def loaded(lesson: Lesson) -> None:
            self._saver.guard(
                self._lecture.slides_changed or self._lecture.scene_at_stake,
                lambda: show(lesson),
                if_saved=lambda: self.open_lesson(path, restored),  # it may have been saved to this very file
            )

        self.errand.run(f"Opening {'your work' if restored else path.name}", load, loaded)

    def _reread(self, options: ReadOptions) -> None:
        if source := self._session.source:
            before = self._session.scene
            self.open_source(Source(source.origin, options), lambda table: scene_after_reread(before, table))

    def _open(self, scene: Scene) -> None:
        def show() -> None:
            self._session.open(scene)
            self._lecture.data_opened(scene)

        self.errand.worker.cancel()
        self._saver.guard(self._lecture.scene_at_stake, show)

    def open_sample(self, sample: Sample) -> None:
        self._open(sample.scene())

    def type_cells(self) -> None:
        self._open(blank_scene(Display().with_view("fit", "data")))

    def click_points(self) -> None:
        self._open(blank_scene(Display(tool="points")))

    def generate(self) -> None:
        self._open(Scene(generated(Recipe()), X_AND_Y))
