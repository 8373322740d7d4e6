"""What is handed to a class, and the student's copy of a lesson."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from lrviz.document.document import Document, LessonFile
from lrviz.document.lesson import Answer, Lesson, Scene
from lrviz.document.sharing import shareable, unused_columns

Layout = Literal["slides", "worksheet", "key"]
MOST_VARIANTS = 100


@dataclass(frozen=True)
class Handout:
    lesson: Lesson
    layout: Layout | Literal["page"] = "page"
    answers: bool = True
    variants: int = 0  # worksheets with new numbers; 0 for one with the lesson's own
    seed: int = 0

    @property
    def title(self) -> str:
        return self.lesson.title or Path(self.lesson.tables[0].name).stem


def screen_of(scene: Scene, *, answered: bool) -> Document:
    """A document that shows just this scene's question, or its answer."""
    lesson = Lesson((scene,))
    return Document(scene.answer_setup if answered else scene.setup, LessonFile(lesson), lesson, 0, answered)


def students_copy(lesson: Lesson, file: LessonFile) -> Lesson:
    """The lesson to save without its answers, and without the tables, columns and rows that only they show."""
    questions = lesson.but(scenes=tuple(scene.but(answer=Answer(), ask="") for scene in lesson.scenes))
    kept = {
        table: {column: file.kept.get(table, {}).get(column, False) for column in unused}
        for table, unused in unused_columns(lesson).items()
    }
    return shareable(questions, replace(file, kept=kept, whole=Lesson()))
