"""Drawing on a plot. Points are rows of (x, y) in pixels; `PlotPainter.at` gets them from the data's units."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from lrviz.regression import Flags, Floats
from lrviz.ui.plot.lines import FAR, along, clipped, dashed, lengthened, paired
from lrviz.ui.plot.mapping import Mapping
from lrviz.ui.plot.marks import DASHES, Colour, Mark, Stroke, paint_marks, polygon, rectangles, strokes, words
from lrviz.ui.plot.shapes import Shape, shapes
from lrviz.ui.plot.trail import Trail
from lrviz.ui.widgets.text import CENTRE
from lrviz.ui.widgets.theme import SMALL, look, translucent

ALL_SIDES = ((1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1))  # right and down
FEW_LINES = 30
SPARE = 50  # pixels around the plot that are not clipped


@lru_cache(maxsize=256)
def _text_size(text: str, scale: float) -> tuple[float, float]:
    metrics = QFontMetricsF(look.font(SMALL))
    lines = text.split("\n")
    return max(map(metrics.horizontalAdvance, lines)) + 6 * scale, metrics.height() * len(lines)


def covered(box: QRectF, points: Floats | None) -> int:
    """How many of the points lie under the box, or all but."""
    if points is None:
        return 0
    near = np.abs(points - box.center().toTuple()) < (
        box.width() / 2 + look.px(6),
        box.height() / 2 + look.px(6),
    )
    return int(np.count_nonzero(near[:, 0] & near[:, 1]))


class PlotPainter:
    """Gathers the marks of one layer, and then paints them."""

    def __init__(self, mapping: Mapping, taken: list[QRectF]) -> None:
        """`taken` collects the labels' places, so that later ones keep clear of them."""
        self.mapping, self.taken = mapping, taken
        self.marks: list[Mark] = []
        self.rect, self.at = mapping.rect, mapping.at
        self._sides = self.rect.left(), self.rect.top(), self.rect.right(), self.rect.bottom()
        self._low, self._high = np.array(self._sides[:2]), np.array(self._sides[2:])

    def paint(self, painter: QPainter, wanted: QRect | None = None) -> None:
        paint_marks(painter, self.marks, self.rect, wanted)

    def inside(self, points: Floats, margin: float = 1.0) -> Flags:
        within = (points >= self._low - margin) & (points <= self._high + margin)
        return np.asarray(within[..., 0] & within[..., 1])

    def _near(self, points: Floats, margin: float) -> tuple[list[float], list[float]]:
        """x and y of the points that are `inside`. For a few, this is far quicker than numpy."""
        left, top, right, bottom = self._sides
        left, top, right, bottom = left - margin, top - margin, right + margin, bottom + margin
        near = [
            (x, y) for x, y in points.reshape(-1, 2).tolist() if left <= x <= right and top <= y <= bottom
        ]
        return [x for x, _ in near], [y for _, y in near]

    def _clipped(self, lines: Floats) -> Floats:
        if self.inside(lines, SPARE).all():
            return lines
        return clipped(lines, self._low - SPARE, self._high + SPARE)[0]

    def end_in_sight(self, points: Floats) -> Floats:
        """Where a line through these points ends, or leaves the plot for good."""
        if self.inside(points[-1]):
            return np.asarray(points[-1])
        seen = clipped(paired(points[:-1], points[1:]), self._low - 1, self._high + 1)[0]
        return np.asarray(seen[-1, 1] if len(seen) else points[-1])

    def _stroke(
        self, lines: Floats, colour: Colour, width: float, stroke: Stroke = "solid", *, smooth: bool = True
    ) -> None:
        if len(lines):
            self.marks.append(strokes(lines.ravel().tolist(), colour, width, stroke, smooth=smooth))

    def segments(
        self, starts: Floats, ends: Floats, colour: Colour, width: float, stroke: Stroke = "solid"
    ) -> None:
        lines = self._clipped(paired(starts, ends))
        if len(lines) and stroke != "solid":
            lines = dashed(lines, *(width * look.scale * part for part in DASHES[stroke]))
        self._stroke(lines, colour, width)

    def error_lines(self, starts: Floats, ends: Floats, colour: str, opacity: float) -> None:
        """Draws upright lines, which need no smoothing. A few are bolder, to carry across a hall."""
        few = len(starts) <= FEW_LINES
        faded, width = translucent(colour, min(opacity * (1.7 if few else 1), 1)), look.px(1.6 if few else 1)
        self._stroke(self._clipped(paired(starts, ends)), faded, width / look.scale, smooth=False)

    def line(self, points: Floats, colour: Colour, width: float, stroke: Stroke = "solid") -> None:
        if len(points) == 2 == len(self._near(points, SPARE)[0]):
            self._stroke(points, colour, width, stroke)
            return
        lines, pixels = self._clipped(along(points)), width * look.scale
        if len(lines) > 1 and stroke != "solid":
            lines, stroke = dashed(lines, *(pixels * part for part in DASHES[stroke])), "solid"
        elif len(lines) > 1 and pixels > 1:
            lines = lengthened(lines, pixels / 4)
        self._stroke(lines, colour, width, stroke)

    def trail_through(self, points: Floats) -> Trail:
        return Trail(points, self._low - SPARE, self._high + SPARE)

    def trail(
        self, trail: Trail, count: int, colour: Colour, width: float, on_to: Floats | None = None
    ) -> None:
        """Draws the line through the trail's first points, and from the last of them `on_to` one more."""
        self.marks += trail.marks(count, colour, width)
        if on_to is not None:
            self.line(np.array([trail.end(count), on_to]), colour, width)

    def level(self, y: float, colour: Colour, width: float, stroke: Stroke = "solid") -> float:
        """A line right across the plot. Returns its height in pixels."""
        height = float(self.at(0.0, y)[1])
        self.line(np.array([[self.rect.left(), height], [self.rect.right(), height]]), colour, width, stroke)
        return height

    def upright(self, x: float, colour: Colour, width: float, stroke: Stroke = "solid") -> float:
        across = float(self.at(x, 1.0)[0])
        self.line(np.array([[across, self.rect.top()], [across, self.rect.bottom()]]), colour, width, stroke)
        return across

    def area(
        self,
        points: Floats,
        fill: Colour | None,
        edge: Colour | None = None,
        width: float = 1.0,
        *,
        smooth: bool = True,
    ) -> None:
        """Draws a polygon."""
        self.marks.append(polygon(points, fill, edge, width, smooth=smooth))

    def boxes(
        self,
        corners: Floats,
        opposite: Floats,
        fill: Colour,
        edge: Colour | None = None,
        *,
        smooth: bool = True,
    ) -> None:
        near, far = (
            np.clip(one.reshape(-1, 2), self._low - 5, self._high + 5) for one in (corners, opposite)
        )
        known = ~np.isnan(near + far).any(axis=1)
        if known.any():
            self.marks.append(rectangles(near[known], far[known], fill, edge, smooth=smooth))

    def band(self, lower: Floats, upper: Floats, colour: Colour) -> None:
        """Fills between two curves, where both are defined."""
        known = np.isfinite(lower[:, 1] + upper[:, 1])
        for part in np.split(np.arange(len(known)), np.flatnonzero(np.diff(known)) + 1):
            if known[part[0]]:
                outline = np.concatenate([lower[part], upper[part[::-1]]])
                self.area(np.clip(outline, self._low - 100 * SPARE, self._high + 100 * SPARE), colour)

    def dots(self, points: Floats, colour: Colour, radius: float) -> None:
        xs, ys = self._near(points, 10)
        if xs:
            self.marks.append(shapes(xs, ys, "plain", colour, radius, clipped=True))

    def marker(self, points: Floats, shape: Shape, colour: Colour, radius: float) -> None:
        """Marks one point or several, where they are in sight. A mark is whole even on the plot's edge."""
        xs, ys = self._near(points, 1)
        if xs:
            self.marks.append(shapes(xs, ys, shape, colour, radius))

    def reserve(self, point: Floats, radius: float = 10) -> None:
        """Keeps later labels off this point."""
        if self.inside(point):
            radius *= look.scale
            self.taken.append(QRectF(point[0] - radius, point[1] - radius, 2 * radius, 2 * radius))

    def arrow(self, start: Floats, end: Floats, colour: Colour, width: float = 2.0) -> None:
        starts, ends = self._clipped(paired(start, end)).swapaxes(0, 1)
        length = float(np.hypot(*(ends[0] - starts[0]))) if len(starts) else 0.0
        if length > 3:
            forward = (ends[0] - starts[0]) / length * min((4 + 3 * width) * look.scale, length)
            side = np.array([-forward[1], forward[0]]) * 0.45
            self.segments(starts, ends - 0.8 * forward, colour, width)
            self.area(np.array([ends[0], ends[0] - forward + side, ends[0] - forward - side]), colour)

    def follow(self, point: Floats, colour: Colour, radius: float = 6) -> None:
        """Draws the moving point, or an arrow at the edge that shows which way it has left."""
        if self.inside(point):
            self.marker(point, "dot", colour, radius)
        elif not np.isnan(point).any():
            edge = np.clip(point, self._low + 3, self._high - 3)
            away = np.clip(point - edge, -FAR, FAR)
            self.arrow(edge - away / np.hypot(*away) * look.px(22), edge, colour, 3)

    def point_beyond(self, points: Floats, colour: Colour) -> None:
        """Draws arrowheads along the edge toward the points that lie past it: one for each short stretch of it."""
        points = np.clip(points[~self.inside(points)], -FAR, FAR)
        points = points[~np.isnan(points[:, 0] + points[:, 1])]
        tips, size = np.clip(points, self._low + 2, self._high - 2), look.px(5)
        _, apart = np.unique(tips // (2.4 * size) @ (1, 1 << 16), return_index=True)
        tips, back = tips[apart], np.sign(tips[apart] - points[apart])
        back *= size / np.hypot(*back.T)[:, None]
        side = back[:, ::-1] * (-0.8, 0.8)
        self.segments(np.vstack([tips, tips]), np.vstack([tips + back + side, tips + back - side]), colour, 2)

    def label(
        self,
        points: Floats,
        text: str,
        colour: Colour,
        sides: Sequence[tuple[int, int]] = ALL_SIDES,
        ground: Colour | None = None,
        gap: float = 5,
        avoid: Floats | None = None,
    ) -> bool:
        """Writes at the first point and side where it covers no other label and, if it can, none to avoid."""
        box, offset = QRectF(0, 0, *_text_size(text, look.scale)), gap * look.scale
        for x, y in points.reshape(-1, 2).tolist():
            for right, down in sides:
                box.moveCenter(
                    QPointF(x + right * (box.width() / 2 + offset), y + down * (box.height() / 2 + offset))
                )
                if (
                    self.rect.contains(box)
                    and not any(map(box.intersects, self.taken))
                    and not covered(box, avoid)
                ):
                    self.taken.append(box)
                    ground = ground or translucent(look.colours.card, 0.8)
                    self.marks.append(words(box, CENTRE, text, look.font(SMALL), colour, ground))
                    return True
        return avoid is not None and self.label(points, text, colour, sides, ground, gap)
