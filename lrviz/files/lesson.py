"""Saving and opening lessons."""

from pathlib import Path
from typing import Any

import msgspec

from lrviz.document.lesson import Answer, Lesson, Scene
from lrviz.document.rules import damage_in
from lrviz.document.setup import Data, Setup
from lrviz.errors import InputError, Progress
from lrviz.files.atomic import replacing
from lrviz.files.lesson_format import FORMAT, Envelope, StoredAnswer, StoredLesson, StoredScene, StoredSetup
from lrviz.files.migration import from_format_1
from lrviz.files.stored_tables import require, stored_table, table_from
from lrviz.paths import ASSETS
from lrviz.tables.table import Table

SUFFIX = ".lrviz"
LARGEST_FILE = 8 * 10**9
INDENTED_UP_TO = 1_000_000  # bytes; nobody reads a larger file by eye
DAMAGE = (msgspec.DecodeError, ValueError, OverflowError, RecursionError)


def is_lesson(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def built_in_lessons() -> list[Path]:
    return sorted((ASSETS / "lessons").glob(f"*{SUFFIX}"))


def is_built_in(path: Path) -> bool:
    return path.resolve().parent == (ASSETS / "lessons").resolve()


def _stored_scene(scene: Scene, tables: list[Table]) -> dict[str, Any]:
    def stored(setup: Setup) -> StoredSetup:
        data = setup.data
        return StoredSetup(
            tables.index(data.table),
            setup.settings,
            setup.display,
            setup.pinned,
            data.edits,
            data.names,
            data.recipe,
        )

    answer = StoredAnswer(
        scene.answer.text,
        stored(scene.answer.setup) if scene.answer.setup else None,
        scene.answer.step,
        scene.answer.play,
    )
    fields: dict[str, Any] = {
        "setup": stored(scene.setup),
        "answer": None if answer == StoredAnswer() else answer,
    }
    content = msgspec.json.encode(StoredScene(**(msgspec.structs.asdict(scene) | fields)))
    return msgspec.json.decode(content, type=dict[str, Any])


def _scene(fields: dict[str, Any], tables: list[Table]) -> Scene:
    def setup(stored: StoredSetup) -> Setup:
        require(stored.table < len(tables), "a scene's table is missing")
        data = Data(tables[stored.table], stored.edits, stored.names, stored.recipe)
        result = Setup(data, stored.settings, stored.pinned, stored.display)
        if damage := damage_in(result):
            raise ValueError(damage)
        return result

    scene = msgspec.convert(fields, StoredScene)
    answer = scene.answer or StoredAnswer()
    changes: dict[str, Any] = {
        "setup": setup(scene.setup),
        "answer": Answer(
            answer.text, setup(answer.setup) if answer.setup else None, answer.step, answer.play
        ),
    }
    return Scene(**(msgspec.structs.asdict(scene) | changes))


def _encoded(lesson: StoredLesson, progress: Progress) -> bytearray:
    """The encoder holds Python's lock, and spends most of its time on taking new memory. So that is taken first."""
    sizes = [len(column.values) for table in lesson.tables for column in table.columns]
    content = bytearray()
    while len(content) < sum(sizes) + 2 * max(sizes):  # with room for the lines and the words
        content += bytes(1 << 20)
        progress(1.0)
    msgspec.json.Encoder().encode_into(lesson, content)
    return content


def save_lesson(lesson: Lesson, path: Path, progress: Progress = lambda _: None) -> None:
    """Writes all that the lesson holds. `sharing.shareable` first takes out what should not be passed on."""
    tables = lesson.tables
    try:
        scenes = tuple(_stored_scene(scene, tables) for scene in lesson.scenes)
        for scene in scenes:  # a file that would not open must never replace one that does
            _scene(scene, tables)
        stored = StoredLesson(
            FORMAT, lesson.title, scenes, tuple(stored_table(one, progress) for one in tables)
        )
        content = _encoded(stored, progress)
    except DAMAGE as error:
        raise InputError(
            f"{path.name} was not written: {error}.", "Undo the last change, and save again."
        ) from error
    with replacing(path) as file:
        file.write(msgspec.json.format(content, indent=1) if len(content) <= INDENTED_UP_TO else content)
        progress(1.0)


def open_lesson(path: Path, progress: Progress = lambda _: None) -> Lesson:
    try:
        if not path.is_file() or path.stat().st_size > LARGEST_FILE:
            raise InputError(
                f"{path.name} is missing, or is not a lesson file under 8 GB.",
                "Check the name and the folder.",
            )
        content = path.read_bytes()
        progress(0.0)
        version = msgspec.json.decode(content, type=Envelope).lrviz
        progress(0.0)
        if version > FORMAT:
            raise InputError(
                f"{path.name} was saved by a newer lrviz (format {version}).", "Update lrviz to open it."
            )
        require(version >= 1, f"there is no format {version}")
        stored = msgspec.json.decode(content, type=StoredLesson)
        tables = [table_from(table, progress) for table in stored.tables]
        scenes = map(from_format_1, stored.scenes) if version == 1 else stored.scenes
        return Lesson(tuple(_scene(scene, tables) for scene in scenes), stored.title)
    except OSError as error:
        raise InputError(
            f"{path.name} cannot be read: {error.strerror}.", "Check that you may open it."
        ) from error
    except DAMAGE as error:
        raise InputError(
            f"{path.name} is damaged, or is not a lesson: {error}.", "Try another copy of it."
        ) from error


def title_of(path: Path) -> str:
    """A lesson's title, read without the cost of its tables."""

    class Titled(msgspec.Struct):
        title: str

    return msgspec.json.decode(path.read_bytes(), type=Titled).title
