"""The shape of the table in a file: its columns, their names, and which rows belong to it."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from lrviz.errors import InputError
from lrviz.tables import notes
from lrviz.tables.cells import (
    MISSING,
    NUMBER,
    WORD,
    Cell,
    Row,
    cell_text,
    filled,
    has_comment_mark,
    is_value,
    shape,
)
from lrviz.tables.header import Head
from lrviz.tables.separators import SPACES
from lrviz.tables.table import ReadNote, ReadOptions

Fault = Literal["blank", "words", "long", "short"]

_RULE = re.compile(r"[-=+:_]{3,}")  # drawn under a header


@dataclass(frozen=True)
class Layout:
    header: list[str]  # one entry per column, empty where it has no name
    header_line: int  # 0 when there is no header
    first_line: int
    shapes: list[str]  # what each column holds in the file's first rows
    spaced: bool
    notes: tuple[ReadNote, ...]

    @property
    def width(self) -> int:
        return len(self.header)

    def fault(self, cells: list[Cell]) -> Fault | None:
        """Why a row is not part of the table, if it is not."""
        if not any(is_value(shape(cell)) for cell in cells):
            return self._fault_without_values(cells)
        if has_comment_mark(cells[0]) and (self.shapes[0] != WORD or len(cells) != self.width):
            return "words"
        extra = filled(cells[self.width :])
        if extra and not has_comment_mark(extra[0]):
            return "long"
        return "short" if self.spaced and len(cells) < self.width else None

    def fitted(self, cells: list[Cell]) -> list[Cell]:
        """Spaces also split a name such as New York. It is joined again if only one column holds text."""
        surplus = len(cells) - self.width
        if not self.spaced or surplus <= 0 or self.shapes.count(WORD) != 1:
            return cells
        start = self.shapes.index(WORD)
        words = cells[start : start + surplus + 1]
        if any(shape(word) != WORD or has_comment_mark(word) for word in words):
            return cells
        return [*cells[:start], " ".join(filled(words)), *cells[start + len(words) :]]

    def _fault_without_values(self, cells: list[Cell]) -> Fault | None:
        texts = filled(cells)
        if all(map(_RULE.fullmatch, texts)):
            return "blank"
        pairs = zip(cells, self.shapes, strict=False)
        misplaced = sum(is_value(usual) and shape(cell) == WORD for cell, usual in pairs)
        is_record = (
            len(cells) == self.width
            and len(texts) >= min(2, self.width)
            and misplaced < 2
            and not has_comment_mark(cells[0])
            and texts != filled(list(self.header))
        )
        return None if is_record else "words"

    def names(self) -> list[str]:
        names: dict[str, None] = {}
        given = set(self.header)
        for position, text in enumerate(self.header, 1):
            name = base = text or f"column {position}"
            copy = 1
            while name in names or (name != text and name in given):
                copy += 1
                name = f"{base} ({copy})"
            names[name] = None
        return list(names)


def find_layout(rows: list[Row], options: ReadOptions, separator: str | None) -> Layout:
    head = Head(rows)
    header = head.find_header() if options.header_row is None else _chosen_header(head, options.header_row)
    remarks = []
    if header:
        first_line = header.line + 1
        if options.header_row is None and head.could_be_data(header):
            remarks.append(notes.doubtful_header(header.line, options))
    elif options.header_row == 0:
        first_line = head.rows[0].line
    else:
        first_line = next((row for row in head.rows if head.is_data(row)), head.rows[0]).line
    if skipped := [row.line for row in head.rows if row.line < (header.line if header else first_line)]:
        remarks.append(notes.above_table(skipped))

    below = [row for row in head.rows if row.line >= first_line]
    if header and (units := [row.line for row in takewhile(head.is_units, below)]):
        remarks.append(notes.left_out("units", units))
        first_line, below = units[-1] + 1, below[len(units) :]

    names = [_tidy_name(cell) for cell in header.cells] if header else []
    unnamed_cells = sum(bool(filled(row.cells[len(names) :])) for row in below)
    if header and len(names) < head.width and 2 * unnamed_cells > len(below):
        if len(names) == head.width - 1 and _starts_with_labels(below):
            remarks.append(notes.row_labels(header.line))
            names.insert(0, "")  # R and pandas leave out the name above their row labels
        else:
            remarks.append(notes.uneven_header(header.line, len(names), head.width))
    elif header and separator == SPACES and len(names) > head.width:
        remarks.append(notes.uneven_header(header.line, len(names), head.width))
        names = []  # names with spaces in them cannot be matched to their columns
    width = max(head.width, len(names))
    return Layout(
        header=names + [""] * (width - len(names)),
        header_line=header.line if header else 0,
        first_line=first_line,
        shapes=head.column_shapes + [MISSING] * (width - head.width),
        spaced=separator == SPACES,
        notes=tuple(remarks),
    )


def _chosen_header(head: Head, line: int) -> Row | None:
    header = next((row for row in head.rows if row.line == line), None)
    if line and not header:
        raise InputError(
            f"Line {line} cannot be the header: it is empty, skipped or not in the file.",
            "Choose the line that holds the column names, or 0 for no header.",
        )
    return header


def _tidy_name(cell: Cell) -> str:
    return unicodedata.normalize("NFC", " ".join(cell_text(cell).split()))


def _starts_with_labels(rows: list[Row]) -> bool:
    labels = [cell_text(row.cells[0]) for row in rows]
    if len(set(labels)) < len(labels):
        return False
    if not all(map(str.isdecimal, labels)):
        return shape(labels[-1]) != NUMBER
    # Row numbers with gaps could as well be data, in a table that ends with unnamed remarks.
    counts_rows = labels == [str(number) for number in range(1, len(rows) + 1)]
    return counts_rows or all(is_value(shape(row.cells[-1])) for row in rows)
