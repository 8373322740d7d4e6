"""Blocks of a large file through pandas' C parser. Its import is slow, so small files never come here."""

from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrviz.tables.batches import Batch, Coded, Piece, Shortcut
from lrviz.tables.cells import COMMENT_MARKS, has_comment_mark
from lrviz.tables.layout import Layout
from lrviz.tables.separators import SPACES, are_rows, split_rows

# Only a shortcut: any other mark for a missing number reaches the cell parser.
_COMMON_MISSING = ["", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "None", "?", "-", ".", "#N/A"]
_MANY_COLUMNS = 200


def fast_batch(
    block: bytes, lines: range, separator: str, layout: Layout, shortcut: Shortcut
) -> Batch | None:
    """None if a row is too long, or a quote is out of place."""
    try:
        pieces = _wide_numbers(block, separator, layout, shortcut) or [
            _piece(cells) for cells in _parse(block, layout.width, separator, shortcut)
        ]
    except (ValueError, OverflowError):
        return None
    row_count = len(pieces[0].codes if isinstance(pieces[0], Coded) else pieces[0])
    starts = np.arange(len(lines)) if row_count == len(lines) else _first_lines(block, separator)
    if (row_count, len(pieces)) != (len(starts), layout.width):
        return None
    batch = Batch(lines.start + starts, pieces, {})
    suspects = np.flatnonzero(_may_have_fault(batch, block, layout)).tolist()
    texts, bounds = (BytesIO(block).readlines(), [*starts.tolist(), None]) if suspects else ([], [])
    rows = {i: b"".join(texts[bounds[i] : bounds[i + 1]]).decode() for i in suspects}
    return _without_faults(batch, rows, separator, layout)


def _first_lines(block: bytes, separator: str) -> NDArray[np.intp]:
    """The lines on which rows start, where quoted cells have line breaks. Empty if a quote is out of place."""
    codes = np.frombuffer(block, np.uint8)
    quotes, ends = np.flatnonzero(codes == ord('"')), np.flatnonzero(codes == ord("\n"))
    beside = np.concatenate([codes[quotes[::2] - 1], codes[quotes[1::2] + 1]])
    if separator == SPACES or not np.isin(beside, list(f'{separator}"\n'.encode())).all():
        return ends[:0]
    starts = np.flatnonzero(np.searchsorted(quotes, np.append(0, ends[:-1])) % 2 == 0)
    texts, stops = block.decode().split("\n"), np.append(starts[1:], len(ends))
    joined = np.column_stack([starts, stops])[stops > starts + 1].tolist()
    return ends[:0] if any(are_rows(texts[start:stop], separator) for start, stop in joined) else starts


def _parse(block: bytes, width: int, separator: str, shortcut: Shortcut) -> list[NDArray[Any]]:
    # pandas takes the width from the first row, and then refuses longer ones.
    ruler = separator.join("0" * width).encode() + b"\n"
    as_written = [i for i in range(width) if i not in shortcut.columns]
    missing: Any = dict.fromkeys(shortcut.columns, _COMMON_MISSING)  # pandas-stubs allows only names as keys
    frame = pd.read_csv(
        BytesIO(ruler + block),
        sep=r"\s+" if separator == SPACES else separator,
        decimal=shortcut.mark,
        header=None,
        dtype=dict.fromkeys(as_written, object) or None,
        na_values=missing if as_written else _COMMON_MISSING,  # a list is faster when wide
        keep_default_na=False,
        skip_blank_lines=False,
        skipinitialspace=b" " in block,  # it slows the parser by a sixth
        low_memory=False,
        engine="c",
    )
    return [column.to_numpy()[1:] for _, column in frame.items()]


def _wide_numbers(block: bytes, separator: str, layout: Layout, shortcut: Shortcut) -> list[Piece] | None:
    """pandas spends more on each column than on a hundred cells, so a wide block is read as one long column."""
    width, mark = layout.width, separator.encode()
    if width < _MANY_COLUMNS or len(shortcut.columns) < width or layout.spaced or b'"' in block:
        return None
    if any(line.count(mark) != width - 1 for line in BytesIO(block)):
        return None
    (cells,) = _parse(block.replace(mark, b"\n"), 1, separator, shortcut)
    if cells.dtype.kind not in "fiu":
        return None
    return list(cells.reshape(-1, width).T.astype(np.float64, order="C"))


def _piece(cells: NDArray[Any]) -> Piece:
    if cells.dtype.kind in "fiu":
        return cells.astype(np.float64, copy=False)
    codes, distinct = pd.factorize(cells, use_na_sentinel=False)
    return Coded(codes, [cell if type(cell) is str else _text(cell) for cell in distinct.tolist()])


def _text(cell: float) -> str:
    """Beside strings, pandas gives NaN for a missing cell and int for whole numbers beyond 64 bits."""
    return str(cell) if cell == cell else ""


def _without_faults(batch: Batch, suspects: dict[int, str], separator: str, layout: Layout) -> Batch:
    left_out = {
        int(batch.lines[i]): fault
        for i, text in suspects.items()
        if (fault := layout.fault(next(split_rows([text], separator)).cells))
    }
    if not left_out:
        return batch
    keep = ~np.isin(batch.lines, list(left_out))
    pieces = [p._replace(codes=p.codes[keep]) if isinstance(p, Coded) else p[keep] for p in batch.pieces]
    return Batch(batch.lines[keep], pieces, left_out)


def _may_have_fault(batch: Batch, block: bytes, layout: Layout) -> NDArray[np.bool_]:
    suspects = np.ones(len(batch.lines), dtype=bool)
    for piece in batch.pieces:
        if not isinstance(piece, Coded):
            suspects &= ~np.isfinite(piece)
            if not suspects.any():
                break
    first, last = batch.pieces[0], batch.pieces[-1]
    if isinstance(first, Coded) and any(mark[0].encode() in block for mark in COMMENT_MARKS):
        suspects |= np.array([has_comment_mark(cell) for cell in first.distinct])[first.codes]
    if layout.spaced:  # short rows
        if isinstance(last, Coded):
            suspects |= np.array([cell == "" for cell in last.distinct])[last.codes]
        else:
            suspects |= np.isnan(last)
    return suspects
