"""Open a file or a pasted text as a table. All bad input raises InputError."""

import csv
import os
import time
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from msgspec.structs import replace

from lrviz.errors import InputError, NoTableFound, Progress
from lrviz.tables import limits
from lrviz.tables.assembly import assemble
from lrviz.tables.source import Source
from lrviz.tables.table import ReadOptions, Table
from lrviz.tables.text_file import TextFile

_AUTOMATIC = ReadOptions()
_WORK_SECONDS, _REST_SECONDS = 0.03, 0.0005
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls


def read_table(path: Path, options: ReadOptions = _AUTOMATIC, progress: Progress | None = None) -> Table:
    """`progress` is given the share done, from 0 to 1, and may raise Cancelled."""
    name = os.fsencode(path.name or path).decode(errors="replace")  # a file name need not be valid text
    try:
        if not path.exists():
            raise InputError(f"There is no file {path}.", "Check its name and its folder.")
        if not path.is_file():
            raise InputError(f"{path} is not an ordinary file.", "Choose a CSV file or a workbook.")
        limits.check_limit(name, path.stat().st_size / 1e6, limits.FILE_MEGABYTES, "MB")
        with path.open("rb") as file:
            return _read(file, name, options, progress)
    except OSError as error:
        raise InputError(
            f"{name} could not be read: {error.strerror}.",
            "Check that you may open it, and close any program that is using it.",
        ) from error


def read_text(text: str, name: str, options: ReadOptions = _AUTOMATIC) -> Table:
    return _read(BytesIO(text.encode(errors="replace")), name, replace(options, encoding="utf-8"), None)


def _read(file: BinaryIO, name: str, options: ReadOptions, progress: Progress | None) -> Table:
    if options.skip_rows < 0 or (options.header_row or 0) < 0:
        raise InputError("The rows to skip and the header row cannot be negative.", "Use 0 or more.")
    furthest, rested = 0.0, time.monotonic()

    def report(share: float) -> None:
        nonlocal furthest, rested
        furthest = max(furthest, min(share, 1))  # a second pass must not move the bar back
        if progress:
            progress(furthest)
        # Short numpy calls let go of the interpreter too briefly for the window's thread to take it.
        if time.monotonic() > rested + _WORK_SECONDS:
            time.sleep(_REST_SECONDS)
            rested = time.monotonic()

    report(0)
    try:
        return assemble(_open(file, name, options), name, options, report)
    except csv.Error as error:
        raise NoTableFound(
            f"{name} has a cell too long for a table.", "Check the file and its separator."
        ) from error
    except UnicodeError as error:
        raise NoTableFound(f"{name} is not in the encoding {options.encoding}.", "Choose another.") from error
    except MemoryError as error:
        raise InputError(
            f"{name} does not fit in memory.", "Close other programs, or open fewer rows."
        ) from error


def _open(file: BinaryIO, name: str, options: ReadOptions) -> Source:
    # Content decides, because exports often name a text file .xls.
    if file.read(4) in _WORKBOOK_STARTS:
        from lrviz.tables.workbook import Workbook

        return Workbook(file, name, options)
    return TextFile(file, name, options)
