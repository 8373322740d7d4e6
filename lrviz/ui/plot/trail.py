"""A path that is drawn a little further in every frame."""

from bisect import bisect_left

import numpy as np

from lrviz.regression import Floats
from lrviz.ui.plot.lines import clipped, lengthened, paired, spaced
from lrviz.ui.plot.marks import Colour, Mark, rgba, strokes
from lrviz.ui.widgets.theme import look

STRETCH = 16  # lines in one mark
OVERLAP = 0.6  # pixels at each end of a line, which close the seams


class Trail:
    """The points are thinned and clipped once, and each finished stretch keeps its mark."""

    def __init__(self, points: Floats, low: Floats, high: Floats) -> None:
        self.points, kept = points, spaced(points)
        lines, seen = clipped(paired(points[kept[:-1]], points[kept[1:]]), low, high)
        self._kept: list[int] = kept.tolist()
        self._reached: list[int] = kept[1:][seen].tolist()  # the point at which each line ends
        self._ends: list[float] = lengthened(lines, OVERLAP * look.scale).ravel().tolist()
        self._stretches: dict[tuple[int, float], list[Mark]] = {}

    def end(self, count: int) -> Floats:
        """Where the line through so many points stops."""
        return np.asarray(self.points[self._kept[bisect_left(self._kept, count) - 1]])

    def marks(self, count: int, colour: Colour, width: float) -> list[Mark]:
        """The line through so many points."""
        style, lines = (rgba(colour), width), bisect_left(self._reached, count)

        def stretch(first: int, last: int) -> Mark:
            return strokes(self._ends[4 * first : 4 * last], colour, width)._replace(
                key=(self, style, first, last)
            )

        whole, known = lines // STRETCH, self._stretches.setdefault(style, [])
        known += [stretch(index * STRETCH, (index + 1) * STRETCH) for index in range(len(known), whole)]
        return known[:whole] + ([stretch(whole * STRETCH, lines)] if lines % STRETCH else [])
