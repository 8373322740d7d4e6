"""The cost over two parameters, with the path that descent takes."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, Qt

from lrviz.document.setup import Display
from lrviz.experiment.experiment import Experiment
from lrviz.explain.formulas import symbol
from lrviz.formatting import digits_to_tell, number
from lrviz.regression import Floats
from lrviz.regression.landscape import Landscape, landscape_of
from lrviz.ui.plot.axes import Framing
from lrviz.ui.plot.canvas import Drag
from lrviz.ui.plot.legend import LegendEntry
from lrviz.ui.plot.lines import legible_corners
from lrviz.ui.plot.painter import ALL_SIDES, PlotPainter
from lrviz.ui.state.session import Session
from lrviz.ui.views.cost_axes import (
    axis_picker,
    cost_axes,
    held_caption,
    honest_stretch,
    overshoots,
    parameter_axis,
)
from lrviz.ui.views.fit_marks import same_target
from lrviz.ui.views.view import PlotView
from lrviz.ui.widgets.text import RIGHT, LiveText
from lrviz.ui.widgets.theme import SMALL, look

RING_RADII = np.linspace(0.93, 0.17, 9) ** 1.9  # as shares of the part of the bowl that is in sight
PROBES = np.mgrid[0:1:9j, 0:1:9j].reshape(2, -1).T
MOST_STEP_DOTS = 40
MOST_BOLD_STEPS = 150  # a longer path can be a thicket, which is clearer and quicker in thin lines
ZIGZAG_GAP = 6  # pixels between a zigzag's corners, below which its hops would run together
# Labels line up to the right of the minimum, where a path from zero seldom runs.
LABEL_RAYS = np.array(
    [(np.sin(turn), -np.cos(turn)) for turn in np.radians([35, 45, 55, 65, 75, 90, 105, 120, 135, 150])]
)
HINT = "Click or drag to set the start. Right-drag or Shift-drag pans, and scrolling zooms."


class ContourView(PlotView):
    def __init__(
        self, session: Session, key: str = "contour", pick: Callable[[], Experiment] | None = None
    ) -> None:
        """With `pick` it shows that run alone, as one lane of a race."""
        super().__init__(session, key, "Cost contour", grid=False)
        self._pick, self._in_race = pick or (lambda: session.experiment), pick is not None
        self._framed_for: object = None
        self.pointer_cost = LiveText("muted", SMALL, align=RIGHT)
        self.add_readout(self.pointer_cost)
        self.canvas.viewport().setCursor(Qt.CursorShape.CrossCursor)
        if pick is None:
            self.add_tools(
                *(
                    self.only_if(lambda: self.experiment.problem.size > 2, axis_picker(self, which))
                    for which in (0, 1)
                ),
                self.switch(
                    "Gradient", self.displayed("gradient"), "flat", "Show the way downhill, and its two parts"
                ),
                self.switch(
                    "Equal axes",
                    self.displayed("equal_axes", lambda: self.canvas.framing.stretch == 1),
                    "flat",
                    "Show the valley's true shape",
                ),
            )
            self.body.addWidget(self.caption(self._note))

    @property
    def experiment(self) -> Experiment:
        return self._pick()

    @property
    def _shows_gradient(self) -> bool:
        return self.session.display.gradient or self.session.stage == 2

    def _note(self) -> str:
        held = held_caption(self.experiment, self.axes, self.session.display, "at the minimum")
        return f"{held} The path is its shadow on this slice." if held else ""

    def refresh(self) -> None:
        experiment, display = self.experiment, self.session.display
        subject = (
            experiment.problem,
            experiment.start.tobytes(),
            overshoots(experiment).tobytes(),
            display.but(zooms=()),
        )
        if subject != self._framed_for:  # α alone changes only the path
            self._framed_for = subject
            self._frame_bowl(experiment, display)
        self.canvas.show_framing(replace(self._framing, legend=self._legend()))
        self.canvas.redraw(
            (experiment.problem, self.landscape.centre.tobytes(), self.revealed, self._shows_gradient),
            self.session.results and self.session.results.experiments,
        )

    def _frame_bowl(self, experiment: Experiment, display: Display) -> None:
        self.axes = cost_axes(experiment, display)
        self.landscape = landscape_of(experiment.run, self.axes)
        x, y = (parameter_axis(experiment, index, display) for index in self.axes)
        stretch = {None: honest_stretch(self.landscape, x, y), True: 1.0, False: None}[display.equal_axes]
        self._framing = Framing(x, y, stretch, shape_matters=True)

    def describe(self) -> str:
        frame = self.session.frame_of(self.experiment)
        here = ", ".join(
            f"{self._symbol(index)} = {number(frame.outcome.theta.scaled[index])}" for index in self.axes
        )
        return f"At step {frame.step:,} descent is at {here}, where the cost is {number(frame.outcome.cost)}. {HINT}"

    def _symbol(self, index: int) -> str:
        return symbol(self.experiment, index, scaled=True, theta_notation=self.session.display.theta_notation)

    def _at(self, plot: PlotPainter, thetas: Floats) -> Floats:
        return plot.at(thetas[..., self.axes[0]], thetas[..., self.axes[1]])

    def draw_still(self, plot: PlotPainter) -> None:
        rect, mapping, colours = plot.rect, plot.mapping, look.colours
        best = plot.at(*self.landscape.centre)
        bowl = self.landscape.in_units(
            best, np.array([mapping.x.span / rect.width(), -mapping.y.span / rect.height()])
        )
        middle = np.array([rect.center().x(), rect.center().y()])
        costs = self._levels(bowl, plot)
        outlines = bowl.outlines(
            costs - bowl.lowest, middle, float(np.hypot(rect.width(), rect.height())) / 2 + 5
        )
        shades = [look.tint(colours.data, 0.06 + 0.028 * index) for index in range(len(outlines) + 1)]
        plot.boxes(mapping.corners()[0], mapping.corners()[-1], shades[0], smooth=False)
        for outline, shade in zip(outlines, shades[1:], strict=True):
            plot.area(outline, shade, smooth=False)
        for outline in outlines:
            plot.area(outline, None, look.tint(colours.data, 0.55))

        plot.reserve(best, 13)
        if self.revealed and not self.experiment.problem.unique:
            self._draw_minima(plot, best)
        if self._shows_gradient:
            return  # its labels need the room
        texts = [number(cost, digits_to_tell(cost, bowl.lowest, 2)) for cost in costs.tolist()]
        for text, spots, shade in zip(
            texts, self._label_spots(plot, bowl, costs, outlines), shades[1:], strict=True
        ):
            plot.label(spots, text, colours.muted, [(0, 0)], shade)

    @staticmethod
    def _label_spots(plot: PlotPainter, bowl: Landscape, costs: Floats, outlines: Floats) -> list[Floats]:
        """Places for each level's label: along the ray with room for most, or else wherever the level shows."""
        excesses = costs - bowl.lowest
        on_rays = bowl.on_levels(excesses, LABEL_RAYS)
        with np.errstate(invalid="ignore"):
            apart = (np.abs(np.diff(on_rays, axis=0)) > [look.px(44), look.px(15)]).any(axis=-1)
        room = (apart & plot.inside(on_rays, -look.px(14))[:-1]).sum(axis=0)
        if room.max() >= 2:
            return list(on_rays[:, room.argmax()])
        return [
            outline[plot.inside(outline) & np.isclose(bowl.excess(outline), excess, 0.02, 0)][::3]
            for outline, excess in zip(outlines, excesses, strict=True)
        ]

    @staticmethod
    def _levels(bowl: Landscape, plot: PlotPainter) -> Floats:
        """Round costs, highest first, whose rings are spread over the part of the bowl that is in sight."""
        rect = plot.rect
        seen = np.sqrt(bowl.excess((rect.left(), rect.top()) + PROBES * (rect.width(), rect.height())))
        nearest = 0.0 if plot.inside(bowl.centre) else seen.min()
        if not 0 < seen.max() < 1e150:
            return np.empty(0)
        costs = bowl.lowest + (nearest + (seen.max() - nearest) * RING_RADII) ** 2
        rounded = {float(f"{cost:.{digits_to_tell(cost, bowl.lowest, 2) - 1}e}") for cost in costs.tolist()}
        return np.array(sorted((cost for cost in rounded if cost > bowl.lowest), reverse=True))

    def _draw_minima(self, plot: PlotPainter, best: Floats) -> None:
        ways = self.experiment.problem.flat_directions[:, self.axes]
        ways = ways / [plot.mapping.x.span / plot.rect.width(), -plot.mapping.y.span / plot.rect.height()]
        lengths = np.hypot(*ways.T)
        if lengths.max() > 0:
            way = ways[lengths.argmax()] / lengths.max()
            plot.line(best + np.array([[-1e5], [1e5]]) * way, look.colours.exact, 2.2, "dashed")
            plot.label(
                best + np.array([[70], [-70], [35], [-35]]) * way, "equally good minima", look.colours.exact
            )

    def _paths(self) -> list[tuple[Experiment, str]]:
        """The compared runs over the same parameters, which can share the plot whatever their scaling."""
        design = self.experiment.design
        others = [] if self._in_race else self.compared()
        return [
            run
            for run in others
            if run[0].design.terms == design.terms and same_target(run[0].design, design)
        ]

    def _legend(self) -> tuple[LegendEntry, ...]:
        """Names the paths, unless the learning curve is in sight to do so."""
        display, paths = self.session.display, self._paths()
        curve_shows = (
            dict(display.views).get("curve", "curve") == "curve" and "curve" not in display.hidden_cards
        )
        if not paths or (curve_shows and not display.enlarged):
            return ()
        runs = (self.experiment, look.colours.descent), *paths
        return tuple(LegendEntry(self.run_title(run), colour) for run, colour in runs)

    def _in_my_units(self, other: Experiment, thetas: Floats) -> Floats:
        mine, theirs = self.experiment.problem.scaling, other.problem.scaling
        if mine is theirs:
            return thetas
        with np.errstate(over="ignore", invalid="ignore"):
            return mine.converted(thetas, theirs)

    def draw_run(self, plot: PlotPainter) -> None:
        experiment, colours = self.experiment, look.colours
        path = self._at(plot, experiment.trace.thetas)
        self._trail = self._bold_trail = plot.trail_through(path)
        self._other_trails = [
            (other, colour, plot.trail_through(self._at(plot, self._in_my_units(other, other.trace.thetas))))
            for other, colour in self._paths()
        ]
        # Noise is no zigzag, and a growing one is read by its last hop.
        zigzags = experiment.closed_form and experiment.run.status != "diverged"
        self._corners = legible_corners(path, look.px(ZIGZAG_GAP)) if zigzags else np.arange(len(path))
        if len(self._corners) < len(path):
            self._bold_trail = plot.trail_through(path[self._corners])
        if self.revealed and experiment.run.status != "diverged":
            plot.trail(self._bold_trail, len(self._corners), look.tint(colours.descent, 0.55), 1)

    def _draw_others(self, plot: PlotPainter) -> None:
        frames = [self.session.frame_of(other) for other, _, _ in self._other_trails]
        thetas = [self._in_my_units(frame.experiment, frame.drawn.scaled) for frame in frames]
        heres = self._at(plot, np.array(thetas))
        for (other, colour, trail), frame, here in zip(self._other_trails, frames, heres, strict=True):
            taken, on_to = frame.taken, here
            if other.run.status == "diverged" and not (seen := plot.inside(trail.points[:taken])).all():
                taken = int(seen.argmin()) + 1  # once it has left, its swings would only stripe the plot
                on_to = trail.points[taken - 1]
            plot.trail(
                trail, taken, colour, 2 if taken < MOST_BOLD_STEPS or other.closed_form else 1.2, on_to
            )
            plot.marker(here, "dot", colour, 4.5)

    def draw_step(self, plot: PlotPainter) -> None:
        session, colours, experiment = self.session, look.colours, self.experiment
        if self._other_trails:
            self._draw_others(plot)
        frame = session.frame_of(experiment)
        here = self._at(plot, frame.drawn.scaled)
        self._draw_path(plot, frame.taken, here)
        plot.marker(self._trail.points[0], "ring", colours.descent, 6)
        best = plot.at(*self.landscape.centre)
        if self.revealed:
            plot.marker(best, "star", colours.exact, 11)
        if self._shows_gradient:
            self._draw_gradient(plot, here, frame.gradient[list(self.axes)])
        if session.stage == 3:
            plot.arrow(here, self._at(plot, frame.following), colours.text)
        if frame.position > 0 or not plot.inside(here):
            arrived = self.revealed and math.dist(here, best) < look.px(3)  # a smaller dot lets the star show
            plot.follow(here, colours.descent, 3.8 if arrived else 6.5)

    def _draw_path(self, plot: PlotPainter, taken: int, here: Floats) -> None:
        """Draws the steps so far. Of a zigzag too fine to see, only some hops are bold, over a wash of them all."""
        colour, path = look.colours.descent, self._trail.points
        corners = self._corners[self._corners < taken]
        if taken - len(corners) <= 4:
            width = 2.2 if taken < MOST_BOLD_STEPS or self.experiment.closed_form else 1.4
            plot.trail(self._trail, taken, colour, width, here)
            plot.dots(path[1 : min(taken, MOST_STEP_DOTS)], colour, 2.6)
            return
        plot.trail(self._trail, taken, look.tint(colour, 0.3), 1 / look.scale)
        plot.trail(self._bold_trail, len(corners), colour, 1.5)
        plot.line(np.array([path[taken - 1], here]), colour, 1.5)
        plot.dots(path[corners[1:MOST_STEP_DOTS]], colour, 1.8)
        plot.label(
            plot.mapping.corners(), "only some hops are bold", look.colours.muted, gap=2, avoid=path[:taken]
        )

    def _draw_gradient(self, plot: PlotPainter, here: Floats, gradient: Floats) -> None:
        """Draws downhill, −∇J, and its two parts. Only the direction shows: the gradient shrinks a millionfold."""
        mapping, colours = plot.mapping, look.colours
        way = (
            gradient
            / (np.abs(gradient).max() or 1.0)
            * [-plot.rect.width() / mapping.x.span, plot.rect.height() / mapping.y.span]
        )
        if not plot.inside(here) or not np.hypot(*way) > 0:
            return
        length = min(look.px(75), 1.3 * float(np.hypot(*(plot.at(*self.landscape.centre) - here))))
        if length < look.px(16):
            slopes = ", ".join(number(slope, 2, keep_zeros=True) for slope in gradient)
            plot.label(here, f"gradient ({slopes})", colours.text, gap=10)
            return
        way *= length / np.hypot(*way)
        plot.arrow(here, here + way, colours.text, 2.2)
        parts = np.diag(way)
        shafts = here + np.linspace(0, 1, 6)[:, None, None] * np.vstack([parts, way])
        right, down = (1 if part > 0 else -1 for part in way)
        # Each part's label goes beyond its tip, or else on the side away from the other arrows.
        sides = [(right, 0), (right, -down), (0, -down)], [(0, down), (-right, down), (-right, 0)]
        plot.reserve(here, 7)
        for which, (part, index, slope) in enumerate(zip(parts, self.axes, gradient, strict=True)):
            plot.arrow(here, here + part, colours.muted, 1.3)
            text = f"∂J/∂{self._symbol(index)} = {number(slope, 3, keep_zeros=True)}"
            places = np.vstack([shafts[:1:-1, which], here + part * 1.3 + np.sign(part) * look.px(14)])
            plot.label(
                places, text, colours.text, [*sides[which], *ALL_SIDES], avoid=shafts.reshape(-1, 2), gap=7
            )
        plot.label(here + way, "downhill", colours.text, [(right, down), *ALL_SIDES], gap=2)

    def grab_at(self, point: QPointF) -> Drag | None:
        if self._in_race:
            return None
        start = self.experiment.start.copy()

        def drag(to: QPointF) -> None:
            start[list(self.axes)] = self.canvas.mapping.pointed_at(to)
            self.session.start_at(start, self.canvas.gesture)
            self.hover_at(to)

        return drag

    def hover_at(self, point: QPointF | None) -> None:
        text = ""
        if point is not None and self.active:
            across, up = self.canvas.mapping.pointed_at(point)
            cost = float(self.landscape.cost(np.array([across, up])))
            text = f"J({number(across, 4)}, {number(up, 4)}) = {number(cost, 4)}"
        self.pointer_cost.show_text(text)
