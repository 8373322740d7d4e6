"""What a text file and a workbook have in common."""

from collections.abc import Iterator
from typing import Protocol

from lrviz.errors import Progress
from lrviz.tables.batches import Batch, Shortcut
from lrviz.tables.cells import Row
from lrviz.tables.layout import Layout
from lrviz.tables.table import ReadNote, ReadOptions

HEAD_ROWS = 200


class Source(Protocol):
    head: list[Row]  # the first rows, in which the table is found
    separator: str | None
    expected_rows: int
    sheets: tuple[str, ...]

    def body(self, layout: Layout, shortcut: Shortcut, progress: Progress) -> Iterator[Batch]:
        """The rows after the head. It may be asked for more than once."""

    def settled(self) -> tuple[ReadOptions, list[ReadNote]]:
        """The options with this source's choices filled in, and what there is to say about them."""


def head_length(options: ReadOptions) -> int:
    return HEAD_ROWS + max(0, (options.header_row or 0) - options.skip_rows)
