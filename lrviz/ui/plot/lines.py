"""Lines as rows of (start, end) in pixels, made ready for Qt to draw quickly."""

import math

import numpy as np

from lrviz.regression import Flags, Floats, Indices

FAR = 1e12  # pixels; further out, clipping has no digits left
LEAST_TURN, LONGEST_STRAIGHT = math.radians(1.5), 20  # together they keep a line within half a pixel


def paired(starts: Floats, ends: Floats) -> Floats:
    return np.concatenate([starts, ends], axis=-1).reshape(-1, 2, 2)


def spaced(points: Floats) -> Indices:
    """The points of a line to draw. Neighbours in the same few pixels add nothing, nor do those on a straight."""
    cells, kept = np.floor(points / 2), np.ones(len(points), bool)
    moved = cells[1:-1] != cells[:-2]
    kept[1:-1] = moved[:, 0] | moved[:, 1]
    apart = np.flatnonzero(kept)
    with np.errstate(over="ignore", invalid="ignore"):
        hops, stretches = np.diff(points[apart], axis=0), np.floor(points[apart] / LONGEST_STRAIGHT)
        long = np.hypot(*hops[1:].T) > LONGEST_STRAIGHT
    headings, kept = np.floor(np.arctan2(hops[:, 1], hops[:, 0]) / LEAST_TURN), np.ones(len(apart), bool)
    moved = stretches[1:-1] != stretches[:-2]
    kept[1:-1] = (headings[1:] != headings[:-1]) | moved[:, 0] | moved[:, 1] | long
    return apart[kept]


def along(points: Floats) -> Floats:
    """The lines from each point to the next."""
    points = points[spaced(points)]
    return paired(points[:-1], points[1:])


def legible_corners(points: Floats, gap: float) -> Indices:
    """The corners of a path to draw. Where its zigzag is finer than `gap`, hops are skipped in pairs."""
    with np.errstate(over="ignore", invalid="ignore"):
        hops = np.diff(points, axis=0)
        turns_back = ((hops[:-1] * hops[1:]).sum(axis=1) < 0) & (np.hypot(*hops[1:].T) > 1)
    if not turns_back.any():
        return np.arange(len(points))
    places, back, kept, index = points.tolist(), turns_back.tolist(), [0, 1], 2
    while index < len(places) - 2:
        # A zigzag shows as one when each corner stands clear of the hop before.
        (x0, y0), (x1, y1), (x, y) = places[kept[-2]], places[kept[-1]], places[index]
        twice_area = abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0))
        if back[index - 1] and back[index] and twice_area < gap * math.hypot(x1 - x0, y1 - y0):
            index += 2
        else:
            kept.append(index)
            index += 1
    return np.array([*kept, *range(index, len(places))])


def clipped(lines: Floats, low: Floats, high: Floats) -> tuple[Floats, Flags]:
    """The parts of the lines inside a box, and which lines have one. Qt drops or stalls on huge coordinates."""
    starts, ends = np.clip(lines, -FAR, FAR).swapaxes(0, 1)
    run = ends - starts
    run[run == 0] = 1e-9
    near, far = (low - starts) / run, (high - starts) / run
    enter = np.maximum(np.minimum(near, far).max(axis=1), 0)  # Liang-Barsky
    leave = np.minimum(np.maximum(near, far).min(axis=1), 1)
    seen = enter <= leave  # false for NaN too
    return starts[seen, None] + np.column_stack([enter, leave])[seen, :, None] * run[seen, None], seen


def lengthened(lines: Floats, by: float) -> Floats:
    """The lines made longer at both ends, which closes the seams between them."""
    run = lines[:, 1] - lines[:, 0]
    overlap = run * (by / np.maximum(np.hypot(*run.T), 1e-9))[:, None]
    return paired(lines[:, 0] - overlap, lines[:, 1] + overlap)


def dashed(lines: Floats, on: float, off: float) -> Floats:
    """The pieces of these lines that a dash pattern draws as it runs along them. Qt's own is five times slower."""
    run = lines[:, 1] - lines[:, 0]
    lengths = np.maximum(np.hypot(*run.T), 1e-9)
    ends = lengths.cumsum()
    dashes = np.arange(0, ends[-1], on + off)
    cuts = np.sort(np.concatenate([dashes, np.minimum(dashes + on, ends[-1]), ends]))
    pieces = np.column_stack([cuts[:-1], cuts[1:]])
    middles = (cuts[:-1] + cuts[1:]) / 2
    drawn = middles % (on + off) < on
    owner = np.searchsorted(ends, middles[drawn])
    short_of_end = (ends[owner, None] - pieces[drawn]) / lengths[owner, None]
    return np.asarray(lines[owner, 1:] - short_of_end[..., None] * run[owner, None])
