"""What other cards and settings add to the fit plot."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from lrviz.experiment.design import Design
from lrviz.experiment.experiment import Experiment
from lrviz.explain.formulas import column_title
from lrviz.formatting import number
from lrviz.regression import Floats
from lrviz.ui.plot.painter import PlotPainter
from lrviz.ui.plot.scatter import dot_radius
from lrviz.ui.state.session import Session
from lrviz.ui.widgets.theme import look

MOST_IN_BATCH = 250  # rows that are marked
MOST_GHOSTS = 200


def with_zero(targets: list[float]) -> list[float]:
    """The values and 0, which the default start predicts, unless that would flatten the data."""
    return [*targets, 0.0] if min(map(abs, targets)) < 2 * (max(targets) - min(targets)) else targets


def target_title(design: Design) -> str:
    return design.form.name(column_title(design.table.columns[design.target]))


def same_target(one: Design, other: Design) -> bool:
    """Whether both fit the same column in the same form, so that they can share an axis."""
    return (one.target, one.form) == (other.target, other.form)


def is_straight(design: Design) -> bool:
    """Whether the model is a straight line in each of its inputs, while the others hold still."""
    return all(
        term.power == 1 and (term.within or term.feature.operation in ("plain", "minus"))
        for term in design.terms
    )


def _point_of(design: Design, table_row: int, column: int) -> tuple[float, float] | None:
    for rows in filter(None, (design.training, design.held_out)):
        if (position := rows.position_of(table_row)) is not None:
            return float(rows.raw[column][position]), float(rows.target[position])
    return None


def draw_ghosts(plot: PlotPainter, before: Experiment, now: Experiment, column: int, colour: str) -> None:
    """Draws hollow points where a pinned run's rows were, if they have since been moved or removed."""
    if before.data.table is not now.data.table:
        return
    changed = {edit.row for edit in set(before.data.edits) ^ set(now.data.edits)}
    for row in sorted(changed)[:MOST_GHOSTS]:
        old, new = (_point_of(one.design, row, column) for one in (before, now))
        if old and old != new:
            if new:
                plot.line(np.array([plot.at(*old), plot.at(*new)]), colour, 1.3, "dotted")
            plot.marker(plot.at(*old), "ring", colour, 5)


def draw_batch(plot: PlotPainter, session: Session, column: int) -> None:
    """Marks the rows that the next update uses."""
    experiment, step = session.experiment, session.frame.step
    if experiment.batches and step < experiment.run.last:
        rows, batch = experiment.design.training, experiment.batches.rows(step)[:MOST_IN_BATCH]
        points = plot.at(rows.raw[column][batch], rows.target[batch])
        plot.dots(points, look.colours.descent, 6.5)
        plot.dots(points, look.colours.data, 3.5)


def draw_prediction(plot: PlotPainter, session: Session, column: int) -> None:
    prediction, colours = session.prediction, look.colours
    x, y = prediction.inputs[column], prediction.by(session.frame.drawn)
    if not math.isfinite(y):
        return
    plot.upright(x, colours.muted, 1, "dotted")
    if not session.display.hide_answer:
        plot.marker(plot.at(x, prediction.by(session.experiment.exact.theta)), "star", colours.exact, 10)
    plot.marker(plot.at(x, y), "ring", colours.descent, 5)
    plot.label(plot.at(x, y), f"ŷ = {number(y, 4, keep_zeros=True)}", colours.descent_text, gap=8)


def draw_stage(plot: PlotPainter, session: Session, points: Floats, on_line: Floats) -> None:
    """Draws one step in slow motion: first the predictions, then their errors."""
    stage, colours = session.stage, look.colours
    plot.error_lines(points, on_line, colours.descent, 0.95 if stage == 1 else 0.15)
    if stage == 0:
        plot.dots(on_line, colours.descent, min(dot_radius(len(on_line)) + 0.3, 4.5))


def draw_total(plot: PlotPainter, session: Session, points: Floats) -> None:
    """Draws a bar for the squares' total area, against the start's. Its label keeps clear of the points."""
    experiment, colours, rect = session.experiment, look.colours, plot.rect
    now, lowest = session.frame.outcome.fit_cost, experiment.exact.fit_cost
    # Measured against the line ŷ = 0, the bar keeps its scale while the line is dragged.
    full = max(float(experiment.design.reduction.fit_cost(0 * experiment.start)), 1.5 * lowest) or 1.0
    bar = QRectF(
        rect.right() - look.px(22), rect.top() + look.px(28), look.px(14), rect.height() - look.px(36)
    )
    for share, colour in ((1.0, colours.line), (min(now / full, 1), colours.descent)):
        top_left = np.array([bar.left(), bar.bottom() - bar.height() * share])
        plot.boxes(top_left, np.array([bar.right(), bar.bottom()]), colour)
    if not session.display.hide_answer:
        height = bar.bottom() - bar.height() * lowest / full
        plot.segments(
            np.array([bar.left() - 4, height]), np.array([bar.right() + 4, height]), colours.exact, 2.5
        )
    total = number(2 * len(experiment.design.training) * now, 4, keep_zeros=True)
    places = np.array([(rect.right(), bar.top()), (bar.left(), bar.bottom()), (bar.left(), bar.center().y())])
    plot.label(places, f"total area {total}", colours.descent_text, [(-1, -1)], avoid=points)
