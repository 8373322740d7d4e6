"""Rows from separated text."""

import os
import re
from collections import deque
from collections.abc import Iterator
from io import BytesIO, StringIO
from itertools import islice
from typing import BinaryIO

import numpy as np
from msgspec.structs import replace

from lrviz.errors import InputError, Progress
from lrviz.tables import limits, notes
from lrviz.tables.batches import Batch, Shortcut, batch_of_rows
from lrviz.tables.blocks import Blocks, last_row_end
from lrviz.tables.cells import Row
from lrviz.tables.layout import Layout
from lrviz.tables.separators import SPACES, find_separator, split_rows
from lrviz.tables.source import HEAD_ROWS, head_length
from lrviz.tables.table import ReadNote, ReadOptions
from lrviz.tables.wrapping import are_wrapped, unwrapped

SMALL_BYTES = 1_000_000  # below this, the file is read before pandas would be imported
_LARGE_BUFFER_BYTES = 31 << 20
_WIDE_LINE_BYTES = 2000
_WIDE_HEAD_ROWS = 12
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_LEADING_COMMENTS = re.compile(rb"(?:[#%].*\n|\n)*")
_CONTROL = re.compile(rb"[\x01-\x08\x0e-\x19]")
_MARKUP = re.compile(rb'\s*(?:<!doctype|<html|<\?xml|<table|%pdf|\{\\rtf|[\[\s]*\{\s*")', re.IGNORECASE)


class TextFile:
    sheets: tuple[str, ...] = ()

    def __init__(self, file: BinaryIO, name: str, options: ReadOptions) -> None:
        self._file, self._options = file, options
        self._size = file.seek(0, os.SEEK_END)
        self._blocks = Blocks(file, name, options.encoding)
        self._is_wrapped = False
        lines, head = next(self._stretches(), (range(0), b""))
        if len(_CONTROL.findall(head)) > len(head) / 100:
            raise self._blocks.not_text()
        if _MARKUP.match(head):
            raise InputError(
                f"{name} is a web page, a document or JSON, not a table.",
                "Download or save the data as CSV or .xlsx, or copy the table and paste it here.",
            )
        self.expected_rows = int(1.1 * self._size * len(lines) / (len(head) + 1))
        if self.expected_rows > limits.ROWS:
            limits.check_limit(name, sum(map(_line_count, self._blocks)) - 1, limits.ROWS, "rows")
        self._garbled = "\ufffd".encode() in head
        texts = _lines(head)
        if options.separator in (None, ",") and are_wrapped(texts):
            self._is_wrapped, texts = True, list(map(unwrapped, texts))
        declared = _SEPARATOR_LINE.fullmatch(texts[0]) if texts else None
        if declared:
            texts[0] = "\n"
        self._separator = options.separator or (declared[1] if declared else find_separator(texts))
        if len(self._separator) != 1 or self._separator in '"\r\n':
            raise InputError(
                f"“{self._separator}” cannot be a separator.",
                "Choose one character, such as , or ; or a tab.",
            )
        self.separator: str | None = self._separator
        self.head = list(split_rows(texts, self._separator, lines.start))
        if self.separator == SPACES:
            self.head = _with_spaced_names(self.head, texts, lines.start)

    def body(self, layout: Layout, shortcut: Shortcut, progress: Progress) -> Iterator[Batch]:
        separator = self._separator
        stretches = islice(self._stretches(), 1, None)

        def slow(lines: range, block: bytes) -> Batch:
            return batch_of_rows(split_rows(_lines(block), separator, lines.start), layout, shortcut)

        if self._size < SMALL_BYTES or not separator.isascii():
            yield from (slow(*stretch) for stretch in stretches)
            return

        from concurrent.futures import Future, ThreadPoolExecutor

        from lrviz.tables.fast_blocks import fast_batch

        def parse(lines: range, block: bytes) -> Batch:
            return fast_batch(block, lines, separator, layout, shortcut) or slow(lines, block)

        # Once glibc has seen a large buffer freed, it keeps the parser's instead of mapping them for each block.
        np.empty(_LARGE_BUFFER_BYTES, np.uint8)
        workers = min(os.cpu_count() or 1, 4)
        waiting: deque[Future[Batch]] = deque()
        with ThreadPoolExecutor(workers) as pool:
            for stretch in stretches:
                progress(self._file.tell() / self._size)
                waiting.append(pool.submit(parse, *stretch))
                if len(waiting) > workers + 1:  # more would only hold the file in memory
                    yield waiting.popleft().result()
            yield from (future.result() for future in waiting)

    def settled(self) -> tuple[ReadOptions, list[ReadNote]]:
        encoding = (self._blocks.encoding or "utf-8").replace("_", "-")
        read_as = replace(self._options, separator=self.separator, encoding=encoding, sheet=None)
        return read_as, [notes.garbled(encoding)] if self._garbled else []

    def _stretches(self) -> Iterator[tuple[range, bytes]]:
        """The head and then the other blocks, each with its line numbers, after the skipped lines."""
        line, to_skip, has_head = 1 + self._options.skip_rows, self._options.skip_rows, False
        for block in self._blocks:
            if to_skip:
                *skipped, block = block.split(b"\n", min(to_skip, len(block)))
                to_skip -= len(skipped)
            parts = [block] if has_head else _split_head(block, head_length(self._options))
            for part in filter(None, parts):
                lines = range(line, line + _line_count(part))
                line, has_head = lines.stop, True
                yield lines, "".join(map(unwrapped, _lines(part))).encode() if self._is_wrapped else part


def _split_head(block: bytes, length: int) -> list[bytes]:
    stream = BytesIO(block)
    comments = _LEADING_COMMENTS.match(block)
    stream.seek(comments.end() if comments else 0)
    wide_lines = 0
    for count, line in enumerate(islice(stream, length), 1):
        # In a very wide table, fewer rows say as much.
        wide_lines += count >= length - HEAD_ROWS and len(line) > _WIDE_LINE_BYTES
        if wide_lines == _WIDE_HEAD_ROWS:
            break
    end = last_row_end(block[: stream.tell()]) if stream.tell() < len(block) else len(block)
    return [block[:end], block[end:]]


def _line_count(block: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))  # faster than bytes.count


def _lines(block: bytes) -> list[str]:
    return StringIO(block.decode()).readlines()  # str.splitlines also splits at form feeds


def _with_spaced_names(rows: list[Row], texts: list[str], first_line: int) -> list[Row]:
    """In an aligned table, single spaces belong to the names and wider gaps part them."""
    width = len(rows[len(rows) // 2].cells) if rows else 0

    def realigned(row: Row) -> Row:
        cells = re.split(r"\s{2,}|\t", texts[row.line - first_line].strip())
        return Row(row.line, list(cells)) if len(row.cells) > width == len(cells) else row

    return [realigned(row) if row.line < first_line + 3 else row for row in rows]
