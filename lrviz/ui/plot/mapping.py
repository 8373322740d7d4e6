"""From the data's units to a canvas's pixels, and back."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from lrviz.regression import Floats
from lrviz.ui.plot.axis import Axis, warp


@dataclass(frozen=True)
class Mapping:
    """Where the axes lie on the canvas."""

    rect: QRectF
    x: Axis
    y: Axis

    @property
    def stretch(self) -> float:
        """How much longer a unit is across than upward."""
        return min(max(self.y.span / self.x.span * self.rect.width() / self.rect.height(), 1e-300), 1e300)

    def at(self, x: Floats | float, y: Floats | float) -> Floats:
        x, y = np.asarray(x, dtype=np.float64), np.asarray(y, dtype=np.float64)
        points = np.empty((*np.broadcast(x, y).shape, 2))
        rect, across, up = self.rect, self.x, self.y
        with np.errstate(over="ignore", invalid="ignore"):
            points[..., 0] = rect.left() + rect.width() * ((warp(x, across.scale) - across.low) / across.span)
            points[..., 1] = rect.bottom() - rect.height() * ((warp(y, up.scale) - up.low) / up.span)
        return points

    def corners(self) -> Floats:
        rect = self.rect
        return np.array([(x, y) for y in (rect.bottom(), rect.top()) for x in (rect.left(), rect.right())])

    def fractions(self, point: QPointF) -> tuple[float, float]:
        rect = self.rect
        return (point.x() - rect.left()) / rect.width(), (rect.bottom() - point.y()) / rect.height()

    def pointed_at(self, point: QPointF) -> tuple[float, float]:
        """The values under the pointer, which counts as at the edge when it is beyond it."""
        across, up = (min(max(fraction, 0.0), 1.0) for fraction in self.fractions(point))
        return self.x.rounded(across), self.y.rounded(up)
