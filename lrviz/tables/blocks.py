"""A text file as blocks of whole rows, in UTF-8 with plain line ends."""

import codecs
import locale
import os
from collections.abc import Iterator
from math import inf
from typing import BinaryIO

import numpy as np

from lrviz.errors import InputError, NoTableFound

BLOCK_BYTES = 1 << 21
_LONGEST_LINE_BYTES = 1 << 23
_LONGEST_CELL_LINES = 200


class Blocks:
    """Each iteration starts again at the top of the file."""

    def __init__(self, file: BinaryIO, name: str, encoding: str | None) -> None:
        self._file = file
        self._name = name
        self.encoding = encoding  # stays None for as long as the file is plain ASCII

    def __iter__(self) -> Iterator[bytes]:
        rest = b""
        for block, is_last in self._utf8():
            block, held = rest + block, b""
            if is_last and block and not block.endswith(b"\n"):
                block = block.removesuffix(b"\x1a") + b"\n"  # old programs end a file with Ctrl-Z
            if b"\r" in block:
                held = b"\r" if block.endswith(b"\r") else b""  # its "\n" may open the next block
                block = _plain_line_ends(block.removesuffix(held))
            end = len(block) if is_last else last_row_end(block)
            rest = block[end:] + held
            if end:
                yield block[:end]
            elif len(rest) > _LONGEST_LINE_BYTES:
                raise self.not_text()

    def not_text(self) -> InputError:
        return NoTableFound(
            f"{self._name} does not look like a table: it is neither lines of text nor a workbook.",
            "Save it as CSV or .xlsx and open that. If it is text, choose its encoding.",
        )

    def _utf8(self) -> Iterator[tuple[bytes, bool]]:
        size = self._file.seek(0, os.SEEK_END)
        decoder, end = None, 0
        while end < size:
            # A block that already ends with a line needs no copying to cut it and carry the rest over.
            start = end
            end = self._file.seek(start + BLOCK_BYTES) + len(self._file.readline(BLOCK_BYTES))
            self._file.seek(start)
            block, is_last = self._file.read(min(end, size) - start), end >= size
            if not self.encoding and not block.isascii():
                self.encoding = self._detect(block, is_last)
            if self.encoding:
                decoder = decoder or _decoder(self.encoding)
                block = decoder.decode(block, is_last).replace("\ufeff", "").encode(errors="replace")
            yield block.replace(b"\0", b""), is_last  # fixed-width exports pad cells with NUL

    def _detect(self, block: bytes, is_last: bool) -> str:
        from charset_normalizer import from_bytes

        end = len(block) if is_last else len(block) // 4 * 4
        while not is_last and end > 4 and block[end - 1] > 127:
            end -= 4  # a block can stop in the middle of a character
        likely = ["utf_8", "utf_16", "utf_32", "cp1252", locale.getencoding(), "latin_1"]
        # Tables are full of symbols, which the default threshold takes for a wrong encoding.
        matches = from_bytes(block[:end], cp_isolation=likely, threshold=inf)
        # Hardly anything is valid UTF-8 by chance, and everything is valid Latin-1.
        names = (match.encoding for match in matches)
        return min(names, key=lambda name: (name != "utf_8", name == "latin_1"), default="latin_1")


def last_row_end(block: bytes) -> int:
    """The position after the last line end that is not inside quotes."""
    end = last = block.rfind(b"\n") + 1
    if b'"' not in block:
        return last
    quotes = block.count(b'"', 0, end)
    for _ in range(_LONGEST_CELL_LINES):
        if quotes % 2 == 0:
            return end or last
        start = block.rfind(b"\n", 0, end - 1) + 1
        quotes -= block.count(b'"', start, end)
        end = start
    return last  # the odd quote is a lone one, such as an inch mark


def _plain_line_ends(block: bytes) -> bytes:
    """Removing one byte is several times faster than replacing two."""
    codes = np.frombuffer(block, np.uint8)
    returns = np.flatnonzero(codes == ord("\r"))
    if (codes.take(returns + 1, mode="clip") == ord("\n")).all():
        return block.replace(b"\r", b"")
    return block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # refuses the codecs that are not for text
        return codecs.getincrementaldecoder(encoding)(errors="replace")
    except (LookupError, ValueError) as error:
        raise InputError(
            f"There is no encoding called “{encoding}”.", "Try utf-8, utf-16 or cp1252."
        ) from error
