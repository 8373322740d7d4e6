"""The lesson in hand: its scenes, which one is up, and what has changed since it was saved."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from lrviz.regression.batch import MOST_STEPS
from lrviz.scene import Lesson, Scene, Slide
from lrviz.ui.session import Session


class Lecture(QObject):
    """Ordinary work has no slides, and is saved as a lesson of one scene."""

    changed = Signal()
    added = Signal()

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self.editing = False
        self.generation = 0  # counts the lessons that have been in hand
        self.may_leave_scene: Callable[[], bool] = lambda: True
        self._reset(Lesson(()), None)
        session.changed.connect(self._follow_undo)
        self._kept: Scene = session.scene  # the scene on screen, as it was last opened, saved or made a slide

    def _reset(self, lesson: Lesson, path: Path | None) -> None:
        self.lesson, self._saved, self._path = lesson, lesson, path
        self.generation += 1
        self.index, self.answer_shown, self.built_in = 0, False, False
        self.removed: list[tuple[int, Slide]] = []

    @property
    def path(self) -> Path | None:
        """Where Save writes. Undo can bring back other data, which must not replace ordinary work's file."""
        same_table = self._session.workspace.scene.data.table is self._kept.data.table
        return self._path if self.slides or same_table else None

    @property
    def slides(self) -> tuple[Slide, ...]:
        return self.lesson.slides

    @property
    def slide(self) -> Slide | None:
        return self.slides[self.index] if self.slides else None

    def on_screen(self) -> Slide:
        player = self._session.player
        at_the_end = player.step == player.last > 0  # and it stays there when a setting changes
        return Slide(self._session.workspace.scene, MOST_STEPS if at_the_end else player.step)

    @property
    def scene_changed(self) -> bool:
        """Looking at the same numbers another way is no work that could be lost."""
        scene = self._session.workspace.scene
        return scene.but(display=self._kept.display) != self._kept and not self._just_trying

    @property
    def _just_trying(self) -> bool:
        scene = self._session.workspace.scene
        return (
            self.built_in
            and not self.slides_changed
            and any(scene.data.table is slide.scene.data.table for slide in self.slides)
        )

    @property
    def slides_changed(self) -> bool:
        return self.lesson != self._saved

    @property
    def unsaved(self) -> bool:
        return self.slides_changed or self.scene_changed

    @property
    def scene_at_stake(self) -> bool:
        """Whether to ask before other data takes the screen. Settings alone are one Undo away."""
        if not self.slides and (self.slides_changed or (self._path and self.scene_changed)):
            return True  # restored after a crash, or a saved file with changes
        return self.scene_changed and self._session.workspace.scene.data.edits not in (
            (),
            self._kept.data.edits,
        )

    def to_save(self) -> Lesson:
        return self.lesson if self.slides else Lesson((self.on_screen(),))

    def mark_saved(self, lesson: Lesson, scene: Scene, path: Path) -> None:
        self._saved, self._kept, self._path, self.built_in = lesson, scene, path, False
        self.changed.emit()

    def open(self, lesson: Lesson, path: Path | None, *, built_in: bool = False, index: int = 0) -> None:
        first = lesson.slides[index]
        plain_work = len(lesson.slides) == 1 and not (first.caption or first.answer or lesson.title)
        self._reset(Lesson(()) if plain_work else lesson, path)
        self.index, self.built_in, self.editing = index, built_in, False
        self._put_up(first)

    def mark_unsaved(self) -> None:
        self._saved = Lesson((), "never saved")
        self.changed.emit()

    def data_opened(self, scene: Scene) -> None:
        """A lesson that is being written stays, since it may use several tables."""
        if not self.slides or (self.built_in and not self.slides_changed):
            self._reset(Lesson(()), None)
        self._kept = scene
        self.changed.emit()

    def close(self) -> None:
        self._reset(Lesson(()), None)
        self.editing, self._kept = False, self._session.workspace.scene
        self.changed.emit()

    def _put_up(self, slide: Slide) -> None:
        self._kept, self.answer_shown = slide.scene, False
        self._session.open(slide.scene, slide.step)
        self.changed.emit()

    def _follow_undo(self) -> None:
        """Undo can go back to another scene, whose caption must come with it. A removed one is put back."""
        origin = self._session.workspace.origin
        places = [index for index, slide in enumerate(self.slides) if slide.scene is origin]
        if self.slides and not places and self.removed and self.removed[-1][1].scene is origin:
            self._kept, self.answer_shown = origin, False
            self._reinsert()
        if places and self.index not in places:
            self.index, self._kept, self.answer_shown = places[0], origin, False
            self.changed.emit()

    def go_to(self, index: int) -> None:
        if 0 <= index < len(self.slides):
            count, here = len(self.slides), self.index
            # In front of a class, what was tried on a scene is not worth a question. Undo brings it back.
            if self._session.presenting or self.may_leave_scene():
                self.index = index + (len(self.slides) - count) * (index > here)  # it may have become a scene
                self._put_up(self.slides[self.index])
            else:
                self.changed.emit()

    @property
    def can_reveal(self) -> bool:
        return (
            self.slide is not None
            and not self.answer_shown
            and bool(self.slide.answer or self._session.display.hide_answer)
        )

    def reveal(self) -> None:
        self.answer_shown = True
        self._session.set_display(hide_answer=False)
        self.changed.emit()

    def forward(self) -> None:
        """As a clicker does with slides: first what is still hidden, then the next scene."""
        if self.can_reveal:
            self.reveal()
        else:
            self.go_to(self.index + 1)

    def back(self) -> None:
        self.go_to(self.index - 1)

    def _rearrange(self, slides: list[Slide], index: int) -> None:
        self.lesson, self.index = self.lesson.but(slides=tuple(slides)), max(min(index, len(slides) - 1), 0)
        self.changed.emit()

    def set_editing(self, editing: bool) -> None:
        self.editing = editing
        self.changed.emit()

    def add(self) -> None:
        slides, place = list(self.slides), min(self.index + 1, len(self.slides))
        slides.insert(place, self.on_screen())
        self._kept = self._session.workspace.origin = slides[place].scene
        self.editing = True
        self._rearrange(slides, place)
        self.added.emit()

    def revise(self, **changes: object) -> None:
        if self.slide:
            slides = list(self.slides)
            slides[self.index] = self.slide.but(**changes)
            self._rearrange(slides, self.index)

    def update(self) -> None:
        now = self.on_screen()
        self._kept = self._session.workspace.origin = now.scene
        self.revise(scene=now.scene, step=now.step)

    def retitle(self, title: str) -> None:
        self.lesson = self.lesson.but(title=title)
        self.changed.emit()

    def move(self, by: int) -> None:
        slides = list(self.slides)
        if 0 <= self.index + by < len(slides):
            slides.insert(self.index + by, slides.pop(self.index))
            self._rearrange(slides, self.index + by)

    def remove(self) -> None:
        if self.slides:
            slides = list(self.slides)
            self.removed.append((self.index, slides.pop(self.index)))
            self._rearrange(slides, self.index)
            if self.slide:
                self._put_up(self.slide)
            else:  # what stays on screen was safe only as that scene
                self.mark_unsaved()

    def _reinsert(self) -> Slide:
        (index, slide), slides = self.removed.pop(), list(self.slides)
        slides.insert(index, slide)
        self._rearrange(slides, index)
        return slide

    def put_back(self) -> None:
        if self.removed and self.may_leave_scene():
            self._put_up(self._reinsert())
