"""The cost as a bowl that can be turned."""

import numpy as np

from lrviz.explain.formulas import symbol
from lrviz.formatting import number
from lrviz.regression import Floats
from lrviz.regression.landscape import landscape_of
from lrviz.ui.plot.axes import stretch_in_words
from lrviz.ui.plot.painter import PlotPainter
from lrviz.ui.plot.turntable import EDGE, framing
from lrviz.ui.state.session import Session
from lrviz.ui.views.cost_axes import axis_picker, cost_axes, held_caption, honest_stretch, parameter_axis
from lrviz.ui.views.turning import TurningView
from lrviz.ui.widgets.theme import look, translucent

RINGS, SPOKES = 8, 48
HEIGHT = 1.25  # of the rim, where the floor runs from −1 to 1
HEADROOM = 1.25  # the rim's cost over the start's
LONGEST_VALLEY = 2.5  # times the width of the contour plot


class BowlView(TurningView):
    angles, middle = ("turn", "tilt"), 0.42 * HEIGHT

    def __init__(self, session: Session) -> None:
        super().__init__(session, "bowl", "Cost in three dimensions", axes=False)
        self.add_tools(
            *(
                self.only_if(lambda: session.experiment.problem.size > 2, axis_picker(self, which))
                for which in (0, 1)
            )
        )
        self.body.addWidget(self.caption(self._note))

    def _note(self) -> str:
        held = held_caption(self.session.experiment, self._axes, self.session.display, "at the minimum")
        stretch = stretch_in_words(self._stretch)
        stretch = f"The {self._symbol(self._axes[0])} axis is {stretch}." if stretch else ""
        return " ".join(filter(None, ["Drag to turn it.", stretch, held]))

    def _symbol(self, index: int) -> str:
        theta_notation = self.session.display.theta_notation
        return symbol(self.session.experiment, index, scaled=True, theta_notation=theta_notation)

    def refresh(self) -> None:
        experiment, display = self.session.experiment, self.session.display
        self._axes = cost_axes(experiment, display)
        self._bowl = landscape_of(experiment.run, self._axes)
        x, y = (parameter_axis(experiment, index, display) for index in self._axes)
        self._stretch = 1.0 if display.equal_axes else honest_stretch(self._bowl, x, y)
        units = np.array([1 / self._stretch, 1])  # lengths that are drawn alike along the floor's two sides
        spans = units * max(x.span / units[0], y.span)
        start, nearby = (
            experiment.start[list(self._axes)],
            self._bowl.centre + 0.1 * np.array([x.span, y.span]) * EDGE,
        )
        self._rim = (
            HEADROOM * max(float(self._bowl.excess(start)), float(self._bowl.excess(nearby).min())) or 1.0
        )
        self._mesh = self._bowl.mesh(self._rim, spans, LONGEST_VALLEY, RINGS, SPOKES)
        self._half = units * (np.abs(self._mesh - self._bowl.centre) / units).max()
        self.canvas.show_framing(framing(-1.36, 1.4))
        self.canvas.redraw(
            (experiment.problem, self._rim, self._mesh.tobytes(), self._axes, display.but(zooms=()))
        )

    def describe(self) -> str:
        frame = self.session.frame
        return (
            f"The cost is a bowl. At step {frame.step:,} descent is at height {number(frame.outcome.cost)}."
        )

    def _on_bowl(self, plot: PlotPainter, points: Floats, lift: float = 1.0) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            height = lift * HEIGHT * self._bowl.excess(points) / self._rim
            return self.turntable.project(plot, (points - self._bowl.centre) / self._half, height)

    def draw_still(self, plot: PlotPainter) -> None:
        colours, turntable = look.colours, self.turntable
        turntable.draw_floor(plot)
        shadow, surface = self._on_bowl(plot, self._mesh, 0.0), self._on_bowl(plot, self._mesh)
        plot.segments(shadow[2::2, :-1], shadow[2::2, 1:], look.tint(colours.muted, 0.3), 1 / look.scale)
        # Seen through, the bowl needs no sorting by depth: stacked discs shade it.
        for ring in surface[:0:-1]:
            plot.area(ring, translucent(colours.data, 0.07))
        plot.segments(surface[:-1, ::3], surface[1:, ::3], translucent(colours.data, 0.3), 1 / look.scale)
        plot.segments(surface[1:, :-1], surface[1:, 1:], translucent(colours.data, 0.55), 1 / look.scale)
        for which, index in enumerate(self._axes):
            ticks = [(at, number(self._bowl.centre[which] + at * self._half[which])) for at in (-0.8, 0.8)]
            turntable.draw_floor_axis(plot, which, self._symbol(index), ticks)
        turntable.draw_upright_axis(plot, HEIGHT, f"J = {number(self._bowl.lowest + self._rim)}")

    def draw_run(self, plot: PlotPainter) -> None:
        experiment = self.session.experiment
        thetas = experiment.trace.thetas[:, self._axes]
        self._path, self._shadow = (plot.trail_through(self._on_bowl(plot, thetas, lift)) for lift in (1, 0))
        if self.revealed and experiment.run.status != "diverged":
            plot.trail(self._path, len(thetas), look.tint(look.colours.descent, 0.45), 1)

    def draw_step(self, plot: PlotPainter) -> None:
        frame, colours = self.session.frame, look.colours
        theta = frame.drawn.scaled[list(self._axes)]
        here, below = self._on_bowl(plot, theta), self._on_bowl(plot, theta, 0.0)
        plot.trail(self._shadow, frame.taken, look.tint(colours.muted, 0.6), 1, below)
        plot.line(np.array([here, below]), colours.muted, 1, "dotted")
        plot.trail(self._path, frame.taken, colours.descent, 2.2, here)
        plot.marker(self._path.points[0], "ring", colours.descent, 6)
        if self.revealed:
            plot.marker(self._on_bowl(plot, self._bowl.centre), "star", colours.exact, 11)
        plot.follow(here, colours.descent, 6.5)
