"""Where a table came from, so that it can be read again in another way. Scenes hold no paths."""

from dataclasses import dataclass, field
from pathlib import Path
from weakref import WeakKeyDictionary

from lrviz.errors import Progress
from lrviz.tables.reading import read_table, read_text
from lrviz.tables.table import ReadOptions, Table

_sources: "WeakKeyDictionary[Table, Source]" = WeakKeyDictionary()


@dataclass(frozen=True)
class Source:
    origin: Path | str  # a file, or pasted text
    options: ReadOptions = field(default_factory=ReadOptions)

    @property
    def name(self) -> str:
        return self.origin.name if isinstance(self.origin, Path) else "Pasted table"

    def read(self, progress: Progress | None = None) -> Table:
        if isinstance(self.origin, Path):
            table = read_table(self.origin, self.options, progress)
        else:
            table = read_text(self.origin, self.name, self.options)
        _sources[table] = self
        return table


def source_of(table: Table) -> Source | None:
    return _sources.get(table)
