"""The learning curve: the cost at each step."""

import math
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from lrviz.experiment.experiment import Experiment, Frame
from lrviz.explain.run_findings import verdict
from lrviz.formatting import count, number
from lrviz.regression import Floats
from lrviz.ui.plot.axes import Framing
from lrviz.ui.plot.axis import Axis
from lrviz.ui.plot.legend import LegendEntry, draw_end_labels, end_label_width
from lrviz.ui.plot.marks import Stroke
from lrviz.ui.plot.painter import PlotPainter
from lrviz.ui.state.session import Session
from lrviz.ui.views.view import PlotView
from lrviz.ui.widgets.theme import look

LEFTWARD = np.array([[0, 0], [0.2, 0], [0.4, 0], [0.6, 0]])  # where along its line a label is tried
LOG_STEPS_FROM = 5000
DECADES_SHOWN = 16  # below the highest cost, when the lowest is zero


@dataclass(frozen=True, eq=False)
class Curve:
    experiment: Experiment
    costs: Floats
    colour: str
    name: str
    stroke: Stroke = "solid"

    def point_at(self, frame: Frame) -> tuple[float, float]:
        trace = self.experiment.trace
        if self.costs is trace.costs:
            return frame.position, frame.drawn_cost
        return frame.position, float(np.interp(frame.position, trace.steps, self.costs))


def _rounded_up(value: float) -> float:
    """The next round number. Axes that move in a few jumps let a drag of α be seen to shorten the curve."""
    if not 0 < value < 1e299:
        return value
    decade = 10.0 ** math.floor(math.log10(value))
    return next(decade * mark for mark in (1, 1.5, 2, 3, 4, 5, 6, 8, 10, 15) if decade * mark >= value)


class CurveView(PlotView):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "curve", "Learning curve")
        self.add_tools(
            self.switch("Log steps", self.displayed("log_steps", lambda: self._log_steps), "flat"),
            self.switch("Log cost", self.displayed("log_cost", lambda: self._log_cost), "flat"),
        )

    def _gather(self) -> list[Curve]:
        """The curves to draw. The main run's comes last, to be drawn on top."""
        assert self.session.results
        main, everyone, colours = self.session.experiment, self.session.results.experiments, look.colours

        def name(experiment: Experiment) -> str:
            return self.run_title(experiment) + (
                f": {verdict(experiment, everyone)}" if self.revealed else ""
            )

        curves = [Curve(other, other.trace.costs, colour, name(other)) for other, colour in self.compared()]
        main_name = name(main) if curves else "cost J" if main.problem.lam else "training rows"
        if main.problem.lam and not curves:
            curves.append(
                Curve(main, main.trace_costs(main.design.reduction), colours.data, "fit part", "dotted")
            )
            curves.append(
                Curve(main, main.problem.penalty(main.trace.thetas), colours.muted, "penalty", "dotted")
            )
        if held_out := main.design.held_out_reduction:
            curves.append(
                Curve(main, main.trace_costs(held_out), colours.held_out, "held-out rows", "dashed")
            )
        return [*curves, Curve(main, main.trace.costs, colours.descent, main_name)]

    def refresh(self) -> None:
        self.curves = self._gather()
        self._names = [LegendEntry(curve.name, curve.colour) for curve in self.curves]
        if self.revealed:
            lowest = self.session.experiment.problem.lowest_cost
            # A run with other rows, features or λ has another cost, which may go lower.
            undercut = any(other.problem.lowest_cost < lowest * (1 - 1e-9) for other, _ in self.compared())
            name = "main run's lowest" if undercut else "lowest possible"
            self._names.append(LegendEntry(f"{name} {number(lowest, 4)}", look.colours.exact))
        self._fit_axes()
        self.canvas.redraw(None, (self.revealed, *self._names, *(curve.experiment for curve in self.curves)))

    def advance(self) -> None:
        if not self.revealed:
            scales = self._log_steps, self._log_cost
            self._fit_axes()
            if scales != (self._log_steps, self._log_cost):
                self.catch_up()  # for the header's switches
        super().advance()

    def _fit_axes(self) -> None:
        """Sets the axes. While the answer is hidden they grow with the run, or they would give away how it ends."""
        player, display, main = self.session.player, self.session.display, self.session.experiment
        known = player.last if self.revealed else math.ceil(player.position)
        last = max(known, 1) if self.revealed else 10 ** math.ceil(math.log10(max(known, 10)))
        shortest = min(curve.experiment.run.last for curve in self.curves) if self.revealed else last
        long_run = last > LOG_STEPS_FROM or last > 20 * max(shortest, 10)
        self._log_steps = long_run if display.log_steps is None else display.log_steps
        x = Axis.around("step", [0, _rounded_up(last)], 0, 0.01, "log-steps" if self._log_steps else "linear")

        # A compared run that diverges leaves by the top, and must not flatten the others.
        start = max(float(curve.costs[0]) for curve in self.curves)
        ceiling = 1.6 * start if any(self.compared()) else np.inf
        highest = (
            np.nanmax(curve.costs[: curve.experiment.trace.count_until(known)]) for curve in self.curves
        )
        top = min(float(max(highest)), ceiling)
        # A cost that explodes looks flat until its last steps, unless its axis is logarithmic.
        self._log_cost = top > 50 * start > 0 if display.log_cost is None else display.log_cost
        if self._log_cost:
            lowest = main.problem.lowest_cost or float(main.trace.costs.min())
            y = Axis.around(
                "cost J (log scale)",
                [max(lowest, start * 10.0**-DECADES_SHOWN) or 1.0, top or 1.0],
                0.08,
                0.06,
                "log",
            )
        else:
            y = Axis.around("cost J", [0, _rounded_up(1.04 * top)], 0, 0)
        margin = end_label_width(self._names) if len(self.curves) > 1 else 0
        self.canvas.show_framing(Framing(replace(x, whole=True), y, right_margin=margin))

    def describe(self) -> str:
        frame, run = self.session.frame, self.session.experiment.run
        first = number(float(self.session.experiment.trace.costs[0]))
        lowest = f" The lowest possible is {number(run.problem.lowest_cost)}." if self.revealed else ""
        return f"The cost went from {first} to {number(frame.outcome.cost)} in {count(frame.step, 'step')}.{lowest}"

    def _points(self, plot: PlotPainter, steps: Floats | float, costs: Floats | float) -> Floats:
        """Places on the plot. A cost of zero has no place on a log axis, so it lies along the bottom."""
        floor = plot.mapping.y.value(0) if self._log_cost and not self.canvas.zoom else 0.0
        return plot.at(steps, np.maximum(costs, floor))

    def draw_run(self, plot: PlotPainter) -> None:
        drawn = [self._points(plot, curve.experiment.trace.steps, curve.costs) for curve in self.curves]
        self._trails = [plot.trail_through(points) for points in drawn]
        if self.revealed:
            width = 1 if len(self.curves) == 1 else 1.6
            for curve, trail in zip(self.curves, self._trails, strict=True):
                plot.trail(trail, len(trail.points), look.tint(curve.colour, 0.4), width)
            lowest, colour = self.session.experiment.problem.lowest_cost, look.colours.exact
            ends = self._points(plot, np.array([plot.mapping.x.value(0), plot.mapping.x.value(1)]), lowest)
            plot.line(ends, colour, 2, "dashed")
            self._label_ends(plot, [*drawn, ends])
            if len(self.curves) == 1:
                places, sides = ends[1] - LEFTWARD * plot.rect.width(), [(-1, -1), (-1, 1)]
                plot.label(places, self._names[-1].text, colour, sides, gap=8, avoid=drawn[0])

    def _label_ends(self, plot: PlotPainter, curves: list[Floats]) -> None:
        """Names each curve at its end, or where it leaves the plot."""
        if len(self.curves) > 1:
            begun = self.revealed or self.session.player.position > 0  # or the leaders would pass for curves
            ends = [plot.end_in_sight(points) for points in curves]
            draw_end_labels(plot, self._names, np.array(ends), QRectF(self.canvas.rect()), leaders=begun)

    def draw_step(self, plot: PlotPainter) -> None:
        colours, main = look.colours, self.session.experiment
        alarm = next(
            (f for f in self.session.findings if f.level == "alarm" and f.step <= self.session.frame.step),
            None,
        )
        frames = [self.session.frame_of(curve.experiment) for curve in self.curves]
        now = np.array([curve.point_at(frame) for curve, frame in zip(self.curves, frames, strict=True)])
        moving = list(zip(self.curves, self._trails, frames, self._points(plot, *now.T), strict=True))
        for curve, trail, frame, here in moving:
            colour = colours.trouble if alarm and len(self.curves) == 1 else curve.colour
            is_main = curve is self.curves[-1]
            if curve.stroke == "solid":
                plot.trail(trail, frame.taken, colour, 3 if is_main else 2.4, here)
            else:
                plot.line(np.vstack([trail.points[: frame.taken], here]), colour, 2.4, curve.stroke)
            if is_main:
                plot.follow(here, colour)
                plot.reserve(here)
            else:
                plot.marker(here, "dot", colour, 4)
        if not self.revealed:
            self._label_ends(
                plot, [np.vstack([trail.points[: frame.taken], here]) for _, trail, frame, here in moving]
            )
        if alarm:
            rise = self._points(
                plot, float(alarm.step), float(main.run.costs(np.array([float(alarm.step)]))[0])
            )
            above = rise - np.array([0, look.px(15)])
            plot.marker(above, "triangle", colours.trouble, 7)
            plot.label(
                above,
                f"rose at step {count(alarm.step)}",
                colours.trouble,
                [(0, -1), (1, -1), (-1, -1), (1, 1), (-1, 1)],
                gap=8,
            )

    def click_at(self, point: QPointF, button: Qt.MouseButton) -> None:
        if button == Qt.MouseButton.LeftButton:
            self.session.player.go_to(round(self.canvas.mapping.pointed_at(point)[0]))
