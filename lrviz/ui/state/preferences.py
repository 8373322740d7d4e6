"""What is remembered between runs. A damaged value counts as unset."""

from pathlib import Path
from threading import Thread

from PySide6.QtCore import QByteArray, QSettings

from lrviz.ui.widgets.theme import THEMES

MOST_RECENT = 8
TEXT_SIZES = (0.8, 0.9, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)


class Preferences:
    def __init__(self, file: Path | None = None) -> None:
        ini = QSettings.Format.IniFormat
        store = (
            QSettings(str(file), ini) if file else QSettings(ini, QSettings.Scope.UserScope, "lrviz", "lrviz")
        )
        self._file, self._values = store.fileName(), {name: store.value(name) for name in store.allKeys()}
        self._writing: Thread | None = None

    @property
    def folder(self) -> Path:
        return Path(self._file).parent

    def remember(self, name: str, value: object) -> None:
        """The file is written in the background, since Qt waits for the disk."""
        self._values[name], earlier = value, self._writing

        def write() -> None:
            if earlier:
                earlier.join()
            store = QSettings(self._file, QSettings.Format.IniFormat)
            store.setValue(name, value)
            store.sync()

        self._writing = Thread(target=write)
        self._writing.start()

    def finish_writing(self) -> None:
        if self._writing:
            self._writing.join()

    @property
    def theme(self) -> str | None:
        name = str(self._values.get("theme"))
        return name if name in THEMES else None

    def text_size(self, name: str) -> float:
        return next((size for size in TEXT_SIZES if str(size) == str(self._values.get(name))), 1.0)

    def state(self, name: str) -> QByteArray:
        value = self._values.get(name)
        return value if isinstance(value, QByteArray) else QByteArray()

    @property
    def recent(self) -> list[Path]:
        names = self._values.get("recent")
        # QSettings gives a list of one back as a plain string.
        return [Path(str(name)) for name in (names if isinstance(names, list) else [names]) if name]

    @property
    def last_folder(self) -> Path:
        return next((path.parent for path in self.recent), Path.home())

    @property
    def screen(self) -> str:
        return str(self._values.get("screen"))

    def add_recent(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent])
        self.remember("recent", [str(one) for one in paths][:MOST_RECENT])

    def is_done(self, lesson: str) -> bool:
        return f"done/{lesson}" in self._values

    def mark_done(self, lesson: str) -> None:
        if not self.is_done(lesson):
            self.remember(f"done/{lesson}", True)

    def first_launch(self) -> bool:
        """True the first time that it is asked, and never again."""
        first = "launched" not in self._values
        if first:
            self.remember("launched", True)
        return first
