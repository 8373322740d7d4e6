"""What other cards and settings add to the fit plot."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from lrviz.explain.numbers import number
from lrviz.regression import Floats
from lrviz.ui.plot.ink import Ink
from lrviz.ui.session import Session
from lrviz.ui.theme import look, translucent
from lrviz.ui.views.cloud import MOST_MOVING


def draw_batch(ink: Ink, session: Session, column: int) -> None:
    """The rows that the next update uses."""
    experiment, step = session.experiment, session.frame.step
    if experiment.batches and step < experiment.run.last:
        rows, batch = experiment.design.training, experiment.batches.rows(step)[:MOST_MOVING]
        points = ink.at(rows.raw[column][batch], rows.target[batch])
        ink.dots(points, look.colours.descent, 6.5)
        ink.dots(points, look.colours.data, 3.5)


def draw_prediction(ink: Ink, session: Session, column: int) -> None:
    prediction, colours = session.prediction, look.colours
    x, y = prediction.inputs[column], prediction.by(session.frame.drawn)
    if not math.isfinite(y):
        return
    ink.upright(x, colours.muted, 1, "dotted")
    if not session.display.hide_answer:
        ink.marker(ink.at(x, prediction.by(session.experiment.exact.theta)), "star", colours.exact, 10)
    ink.marker(ink.at(x, y), "ring", colours.descent, 5)
    ink.label(ink.at(x, y), f"ŷ = {number(y, 4, keep_zeros=True)}", colours.descent_text, gap=8)


def draw_stage(ink: Ink, session: Session, points: Floats, on_line: Floats) -> None:
    """One step in slow motion: first the predictions, then their errors."""
    stage, colours = session.stage, look.colours
    ink.stems(points, on_line, translucent(colours.descent, 0.95 if stage == 1 else 0.15))
    if stage == 0:
        ink.dots(on_line, colours.descent, 4.5)


def draw_total(ink: Ink, session: Session) -> None:
    """A bar for the squares' total area, against the start's."""
    experiment, colours, rect = session.experiment, look.colours, ink.rect
    now, lowest = session.frame.outcome.fit_cost, experiment.exact.fit_cost
    # Measured against the line ŷ = 0, the bar keeps its scale while the line is dragged.
    full = max(float(experiment.design.reduction.fit_cost(0 * experiment.start)), 1.5 * lowest) or 1.0
    bar = QRectF(
        rect.right() - look.px(22), rect.top() + look.px(28), look.px(14), rect.height() - look.px(36)
    )
    ink.painter.fillRect(bar, QColor(colours.line))
    ink.painter.fillRect(
        bar.adjusted(0, bar.height() * (1 - min(now / full, 1)), 0, 0), QColor(colours.descent)
    )
    if not session.display.hide_answer:
        height = bar.bottom() - bar.height() * lowest / full
        ink.segments(
            np.array([bar.left() - 4, height]), np.array([bar.right() + 4, height]), colours.exact, 2.5
        )
    total = number(2 * len(experiment.design.training) * now, 4, keep_zeros=True)
    ink.label(np.array([rect.right(), bar.top()]), f"total area {total}", colours.descent_text, [(-1, -1)])
