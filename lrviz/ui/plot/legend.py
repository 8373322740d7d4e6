"""What names a plot's marks: a legend above it, or labels at the ends of its curves. Neither covers any data."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetrics, QPainter

from lrviz.regression import Floats
from lrviz.ui.plot.mapping import Mapping
from lrviz.ui.plot.marks import Stroke, strokes, words
from lrviz.ui.plot.painter import PlotPainter
from lrviz.ui.plot.shapes import Shape, shapes
from lrviz.ui.widgets.text import LEFT, SMALLEST_TYPE, elided, text_width
from lrviz.ui.widgets.theme import SMALL, look

SAMPLE_WIDTH, ROW_HEIGHT = 22, 16  # pixels, before scaling
LEADER_WIDTH = 14


@dataclass(frozen=True)
class LegendEntry:
    text: str
    colour: str
    sample: Stroke | Shape = "solid"
    starts_row: bool = False


def legend_boxes(entries: Sequence[LegendEntry], left: float, right: float) -> list[QRectF]:
    """Where each entry goes: in a row along the canvas's top, and in further rows when that is full."""
    metrics, boxes = QFontMetrics(look.font(SMALL)), list[QRectF]()
    x, y = left, 0
    for entry in entries:
        width = min(look.px(SAMPLE_WIDTH) + metrics.horizontalAdvance(entry.text) + 2, right - left)
        if x + width > right or (entry.starts_row and boxes):
            x, y = left, y + look.px(ROW_HEIGHT)
        boxes.append(QRectF(x, y, width, look.px(ROW_HEIGHT)))
        x += width + look.px(12)
    return boxes


def draw_legend(
    painter: QPainter, mapping: Mapping, entries: Sequence[LegendEntry], boxes: Sequence[QRectF]
) -> None:
    plot, font = PlotPainter(mapping, []), look.font(SMALL)
    for entry, box in zip(entries, boxes, strict=False):
        y, room = box.center().y(), box.adjusted(look.px(SAMPLE_WIDTH), 0, 0, 0)
        match entry.sample:
            case "solid" | "dashed" | "dotted":
                ends = box.left(), y, room.left() - look.px(4), y
                sample = strokes(ends, entry.colour, 2.2, entry.sample, clipped=False)
            case shape:
                sample = shapes([room.left() - look.px(9)], [y], shape, entry.colour, 4.5)
        plot.marks += (
            sample,
            words(room, LEFT, elided(entry.text, font, room.width()), font, look.colours.text),
        )
    plot.paint(painter)


def end_label_width(entries: Sequence[LegendEntry]) -> int:
    """The margin that `draw_end_labels` needs. It grows in jumps, so that a drag of α seldom moves the axes."""
    jump, widest = look.px(24), max(text_width(entry.text, SMALL, bold=True) for entry in entries)
    return jump * ((widest + look.px(LEADER_WIDTH)) // jump + 1)


def draw_end_labels(
    plot: PlotPainter, entries: Sequence[LegendEntry], ends: Floats, canvas: QRectF, *, leaders: bool = True
) -> None:
    """Names each curve in the right margin, as nearly level with its end as the other names allow."""
    rect = plot.rect
    left, bottom = rect.right() + look.px(LEADER_WIDTH), canvas.bottom()
    height = min(look.px(ROW_HEIGHT + 1), bottom / len(entries))
    widest = max(text_width(entry.text, SMALL, bold=True) for entry in entries)
    size = max(int(SMALL * (canvas.right() - left - 2) / widest), SMALLEST_TYPE)
    font = look.font(max(min(size, SMALL, int(height / look.scale) - 1), 6), bold=True)

    ends = np.fmin(np.fmax(ends, rect.topLeft().toTuple()), rect.bottomRight().toTuple())  # NaN too
    order = np.lexsort((ends[:, 0], np.round(ends[:, 1] / 4)))
    # Labels that would overlap push each other up from the plot's foot, and then down from the canvas's top.
    places = height * (np.arange(len(order)) + 0.5)
    slack = np.minimum.accumulate((ends[order, 1] - places)[::-1])[::-1]
    places += np.maximum(slack, 0)

    for index, y in zip(order.tolist(), places.tolist(), strict=True):
        entry, box = entries[index], QRectF(left, y - height, canvas.right() - left, 2 * height)
        if leaders:
            leader = *ends[index].tolist(), left - look.px(3), y
            plot.marks.append(strokes(leader, look.tint(entry.colour, 0.6), 1, "dotted", clipped=False))
        plot.marks.append(words(box, LEFT, elided(entry.text, font, box.width()), font, entry.colour))
