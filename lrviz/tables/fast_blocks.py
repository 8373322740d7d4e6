"""Blocks of a large file through pandas' C parser. Its import is slow, so small files never come here."""

from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrviz.tables.batches import Batch, Coded, Piece, Shortcut
from lrviz.tables.cells import has_comment_mark
from lrviz.tables.layout import Layout
from lrviz.tables.separators import split_rows

# Only a shortcut: any other mark for a missing number reaches the cell parser.
_COMMON_MISSING = ["", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "None", "?", "-", ".", "#N/A"]


def fast_batch(
    block: bytes, lines: range, separator: str, layout: Layout, shortcut: Shortcut
) -> Batch | None:
    """None unless the block has one row on each line, and none of them too long."""
    # pandas takes the width from the first row, and then refuses longer ones.
    ruler = separator.join("0" * layout.width).encode() + b"\n"
    as_written = [i for i in range(layout.width) if i not in shortcut.columns]
    missing: Any = dict.fromkeys(shortcut.columns, _COMMON_MISSING)  # pandas-stubs allows only names as keys
    try:
        frame = pd.read_csv(
            BytesIO(ruler + block),
            sep=r"\s+" if layout.spaced else separator,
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
    except (ValueError, OverflowError):
        return None
    if frame.shape != (len(lines) + 1, layout.width):
        return None
    pieces: list[Piece] = []
    for _, column in frame.items():
        cells = column.to_numpy()[1:]
        if cells.dtype.kind in "fiu":
            pieces.append(cells.astype(np.float64, copy=False))
        else:
            codes, distinct = pd.factorize(cells, use_na_sentinel=False)
            pieces.append(Coded(codes, [cell if isinstance(cell, str) else _text(cell) for cell in distinct]))
    return _without_faults(Batch(np.arange(lines.start, lines.stop), pieces, {}), block, separator, layout)


def _text(cell: float) -> str:
    """Beside strings, pandas gives NaN for a missing cell and int for whole numbers beyond 64 bits."""
    return str(cell) if cell == cell else ""


def _without_faults(batch: Batch, block: bytes, separator: str, layout: Layout) -> Batch:
    suspects = np.flatnonzero(_may_have_fault(batch, layout)).tolist()
    texts = block.split(b"\n") if suspects else []
    left_out = {
        int(batch.lines[i]): fault
        for i in suspects
        if (fault := layout.fault(next(split_rows([texts[i].decode()], separator)).cells))
    }
    if not left_out:
        return batch
    keep = ~np.isin(batch.lines, list(left_out))
    pieces = [p._replace(codes=p.codes[keep]) if isinstance(p, Coded) else p[keep] for p in batch.pieces]
    return Batch(batch.lines[keep], pieces, left_out)


def _may_have_fault(batch: Batch, layout: Layout) -> NDArray[np.bool_]:
    suspects = np.ones(len(batch.lines), dtype=bool)
    for piece in batch.pieces:
        if not isinstance(piece, Coded) and suspects.any():
            suspects &= ~np.isfinite(piece)
    first, last = batch.pieces[0], batch.pieces[-1]
    if isinstance(first, Coded):
        suspects |= np.array([has_comment_mark(cell) for cell in first.distinct])[first.codes]
    if layout.spaced:  # short rows
        if isinstance(last, Coded):
            suspects |= np.array([cell == "" for cell in last.distinct])[last.codes]
        else:
            suspects |= np.isnan(last)
    return suspects
