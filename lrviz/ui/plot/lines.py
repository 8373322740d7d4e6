"""Lines as rows of (start, end) in pixels, made ready for Qt to draw quickly."""

import numpy as np

from lrviz.regression import Floats

FAR = 1e12  # pixels; further out, clipping has no digits left


def paired(starts: Floats, ends: Floats) -> Floats:
    return np.concatenate([starts, ends], axis=-1).reshape(-1, 2, 2)


def along(points: Floats) -> Floats:
    """From each point to the next. Neighbours that fall in the same few pixels add nothing."""
    if len(points) > 2:
        cells = np.floor(points / 2)
        moved = cells[1:-1] != cells[:-2]
        points = points[np.concatenate([[True], moved[:, 0] | moved[:, 1], [True]])]
    return paired(points[:-1], points[1:])


def clipped(lines: Floats, low: Floats, high: Floats) -> Floats:
    """Liang-Barsky. Qt drops, or takes seconds over, lines with huge coordinates."""
    starts, ends = np.clip(lines, -FAR, FAR).swapaxes(0, 1)
    run = ends - starts
    run[run == 0] = 1e-9
    near, far = (low - starts) / run, (high - starts) / run
    enter = np.maximum(np.minimum(near, far).max(axis=1), 0)
    leave = np.minimum(np.maximum(near, far).min(axis=1), 1)
    seen = enter <= leave  # false for NaN too
    return np.asarray(starts[seen, None] + np.column_stack([enter, leave])[seen, :, None] * run[seen, None])


def lengthened(lines: Floats, by: float) -> Floats:
    """At both ends, which closes the seams between them."""
    run = lines[:, 1] - lines[:, 0]
    overlap = run * (by / np.maximum(np.hypot(*run.T), 1e-9))[:, None]
    return paired(lines[:, 0] - overlap, lines[:, 1] + overlap)


def dashed(lines: Floats, on: float, off: float) -> Floats:
    """The pieces of these lines that a dash pattern inks as it runs along them. Qt's own is five times slower."""
    run = lines[:, 1] - lines[:, 0]
    lengths = np.maximum(np.hypot(*run.T), 1e-9)
    ends = lengths.cumsum()
    dashes = np.arange(0, ends[-1], on + off)
    cuts = np.sort(np.concatenate([dashes, np.minimum(dashes + on, ends[-1]), ends]))
    pieces = np.column_stack([cuts[:-1], cuts[1:]])
    middles = (cuts[:-1] + cuts[1:]) / 2
    inked = middles % (on + off) < on
    owner = np.searchsorted(ends, middles[inked])
    short_of_end = (ends[owner, None] - pieces[inked]) / lengths[owner, None]
    return np.asarray(lines[owner, 1:] - short_of_end[..., None] * run[owner, None])
