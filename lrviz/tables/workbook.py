"""Rows from one sheet of a workbook."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import BinaryIO
from zipfile import ZipFile, is_zipfile

from msgspec.structs import replace
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from lrviz.errors import InputError, Progress
from lrviz.tables import limits, notes
from lrviz.tables.batches import Batch, Shortcut, batch_of_rows
from lrviz.tables.cells import Cell, Row, is_value, shape
from lrviz.tables.layout import Layout
from lrviz.tables.source import head_length
from lrviz.tables.table import ReadNote, ReadOptions

_BATCH_CELLS = 50_000
_LAST_CELL = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')


class Workbook:
    separator: str | None = None

    def __init__(self, file: BinaryIO, name: str, options: ReadOptions) -> None:
        self._options = options
        with _damage_reported(name):
            _check_size(file, name)
            file.seek(0)
            book = CalamineWorkbook.from_filelike(file)
            sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            self.sheets = tuple(sheet.name for sheet in sheets)
            if options.sheet is None:
                shown = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
                self._sheet = self._first_with_table(book, shown or list(self.sheets))
            else:
                self._sheet = _load(book, self._named(options.sheet, name))
            self.head = self._head(self._sheet)
            self.expected_rows = self._sheet.height

    def body(self, layout: Layout, shortcut: Shortcut, progress: Progress) -> Iterator[Batch]:
        rows = islice(self._rows(self._sheet), len(self.head), None)
        while batch := list(islice(rows, _BATCH_CELLS // layout.width + 1)):
            progress(batch[0].line / (self._sheet.total_height + 1))
            yield batch_of_rows(batch, layout, shortcut)

    def settled(self) -> tuple[ReadOptions, list[ReadNote]]:
        read_as = replace(self._options, separator=None, encoding=None, sheet=self._sheet.name)
        had_choice = self._options.sheet is None and len(self.sheets) > 1
        return read_as, [notes.sheet_chosen(self._sheet.name, self.sheets)] if had_choice else []

    def _named(self, wanted: str, name: str) -> str:
        for sheet in self.sheets:
            if sheet.strip().casefold() == wanted.strip().casefold():
                return sheet
        raise InputError(
            f"{name} has no sheet called “{wanted}”.", f"Its sheets are: {', '.join(self.sheets)}."
        )

    def _first_with_table(self, book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
        """Passes over cover sheets, whose rows hold at most one value each."""
        others = []
        for sheet in (_load(book, name) for name in names):
            counts = [sum(is_value(shape(cell)) for cell in row.cells) for row in self._head(sheet)]
            if sum(count > 1 for count in counts) > 1:
                return sheet
            others.append((sum(counts), sheet))
        return max(others, key=lambda other: other[0])[1]

    def _head(self, sheet: CalamineSheet) -> list[Row]:
        return list(islice(self._rows(sheet), min(head_length(self._options), limits.ROWS)))

    def _rows(self, sheet: CalamineSheet) -> Iterator[Row]:
        if sheet.start is None:
            return
        # iter_rows gives the empty rows above the first cell, but not the empty columns to its left.
        top, left = sheet.start
        margin: list[Cell] = [""] * left
        for line, cells in enumerate(sheet.iter_rows(), 1):
            if line > max(top, self._options.skip_rows):
                yield Row(line, margin + [cell if type(cell) is float else _cell(cell) for cell in cells])


def _load(book: CalamineWorkbook, name: str) -> CalamineSheet:
    return book.get_sheet_by_name(name, load_merged_cells=False)


def _cell(value: object) -> Cell:
    return float(value) if type(value) is int else str(value)  # a date prints in ISO form


def _check_size(file: BinaryIO, name: str) -> None:
    if not is_zipfile(file):
        return
    with ZipFile(file) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        limits.check_limit(name, unpacked / 1e6, limits.UNPACKED_MEGABYTES, "MB when unpacked")
        for member in archive.namelist():
            if not member.startswith("xl/worksheets/"):
                continue
            # A sheet is held as a full rectangle, so one far cell costs as much as a huge table.
            with archive.open(member) as sheet:
                if last := _LAST_CELL.search(sheet.read(4096)):
                    width = sum((letter - 64) * 26**place for place, letter in enumerate(last[1][::-1]))
                    limits.check_limit(name, width * int(last[2]), limits.SHEET_CELLS, "cells in a sheet")


@contextmanager
def _damage_reported(name: str) -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # a panic in calamine's Rust is not an Exception
        raise InputError(
            f"{name} could not be read as a workbook: it is damaged, has a password, or is something else.",
            "Open it in a spreadsheet program and save it as .xlsx or CSV. Unpack a .zip first.",
        ) from error
