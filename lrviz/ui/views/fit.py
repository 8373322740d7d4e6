"""The points, the moving line and the normal equation's line, against one column."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QPointF, Qt

from lrviz.experiment.design import Design, Rows
from lrviz.experiment.experiment import Experiment
from lrviz.experiment.target_forms import TARGET_FORMS
from lrviz.experiment.uncertainty import Uncertainty, resampled_fits, uncertainty_of, why_no_uncertainty
from lrviz.explain.formulas import column_title, point_text, run_name
from lrviz.explain.results import headings
from lrviz.formatting import count, number
from lrviz.regression import Floats, Indices
from lrviz.regression.problem import Parameters
from lrviz.ui.plot.axes import Framing
from lrviz.ui.plot.axis import Axis
from lrviz.ui.plot.canvas import Drag
from lrviz.ui.plot.legend import LegendEntry
from lrviz.ui.plot.painter import PlotPainter
from lrviz.ui.plot.scatter import MOST_DOTS, MOST_SHAPES, dot_radius, draw_scatter, shape_for
from lrviz.ui.state.panel import Link
from lrviz.ui.state.session import Session
from lrviz.ui.views.fit_marks import (
    draw_batch,
    draw_ghosts,
    draw_prediction,
    draw_stage,
    draw_total,
    is_straight,
    same_target,
    with_zero,
)
from lrviz.ui.views.fit_tools import LineHandles, PointEditor
from lrviz.ui.views.levels import Levels, levels_of
from lrviz.ui.views.outliers import worst_fitted
from lrviz.ui.views.row_pointer import RowPointer
from lrviz.ui.views.view import PlotView
from lrviz.ui.widgets.theme import look, translucent

Level = tuple[int, int] | None  # a text column and one of its levels; None for all of them, mixed
Sweeps = dict[tuple[Level, bool], tuple[Floats, Floats]]
CURVE_POINTS = 160
MOST_RESIDUALS, MOST_SQUARES = 500, 100  # that are all drawn; of more rows, half as many are
MOST_SEARCHED = 50_000  # rows among which the largest residuals are sought at every change
MOST_NAMED_RUNS = 2  # more are named on the learning curve alone
TOOLS = [
    (
        "look",
        "Inspect",
        "Point at a dot to name it, and click it for its numbers. Drag to pan, scroll to zoom.",
    ),
    ("points", "Edit points", "Drag a point to move it, click to add one, right-click to remove one."),
    ("line", "Move the line", "Drag the line by its two handles."),
]
RESIDUALS = [("lines", "Residuals"), ("squares", "Squares"), ("none", "No residuals")]


def _sweep(design: Design, column: int, axis: Axis, level: Level, smooth: bool) -> tuple[Floats, Floats]:
    """Places along the axis, and the model's terms there."""
    xs = np.linspace(axis.low, axis.high, 2 if is_straight(design) and not smooth else CURVE_POINTS)
    given = {level[0]: np.full(len(xs), float(level[1]))} if level and level[0] in design.inputs else {}
    return xs, design.features_where({column: xs} | given)


def _clear_of_dots(points: Floats, on_line: Floats, rows: int) -> Floats:
    """Where residuals begin, so as not to strike through the dots of so many rows."""
    starts, reach = points.copy(), dot_radius(rows) * look.scale
    starts[:, 1] += np.clip(on_line[:, 1] - points[:, 1], -reach, reach)
    return starts


class FitView(PlotView):
    needs_results = False  # points can be clicked onto a blank plot

    def __init__(self, session: Session) -> None:
        super().__init__(session, "fit", "Fit plot")
        self.column = 0
        self._sweeps: WeakKeyDictionary[Design, tuple[object, Sweeps]] = WeakKeyDictionary()
        self._chosen_for: object = None
        self._levels: Levels | None = None
        self._band: Uncertainty | None = None
        self._resampled: list[Parameters] = []
        self._resampled_for: object = None
        self.pointer = RowPointer(self, self, self._numbers)
        self._points = PointEditor(session, self.canvas, lambda: self.column, self.pointer)
        self._handles = LineHandles(session, self.canvas, lambda: self.column)
        session.drag_ended.connect(self.canvas.repaint_step)  # a dragged point loses its label
        self.equation = self.add_equation()
        against = self.choice(
            "Column on the x axis", self._columns, Link(lambda: self.column, self._choose_column), "flat"
        )
        self.add_tools(
            self.only_if(lambda: against.count() > 1, against),
            self.only_if(
                lambda: against.count() == 1,
                self.choice("Residuals", RESIDUALS, self.displayed("residuals"), "flat"),
            ),
            self.choice("Pointer tool", TOOLS, self.displayed("tool"), "flat"),
        )
        self.body.addWidget(self.caption(self._note))

    @property
    def _alone(self) -> bool:
        """Whether ŷ depends only on this column and the colour. Otherwise the lines miss the predictions."""
        return len(self.session.experiment.design.inputs) == 1 + bool(self._levels)

    @property
    def _held_out_by_level(self) -> bool:
        """Whether the held-out rows are few enough for their shape to set them apart."""
        return shape_for(len(self.session.experiment.design.held_out or ()), "diamond") == "diamond"

    def _columns(self) -> list[tuple[object, str]]:
        """The numbers to plot against and, where there are several, the categories to colour by."""
        columns, results = self.session.table.columns, self.session.results
        numbers = results.main.design.numeric_inputs if results else (self.column,)
        texts = list(results.main.design.level_shares) if results else []
        return [
            *((column, columns[column].name) for column in numbers),
            *((column, f"Colour by {columns[column].name}") for column in texts if len(texts) > 1),
        ]

    def _choose_column(self, column: int) -> None:
        is_text = self.session.table.columns[column].kind == "text"
        self.session.set_display(**{"fit_category" if is_text else "fit_column": column})

    def _note(self) -> str:
        if not self.session.results:
            return "Click to add points."
        rows, style = len(self.session.experiment.design.training), self.session.display.residuals
        notes = [] if self._alone else ["The lines hold the other features at their means."]
        if self.session.display.band and self.revealed and not self._band:
            notes.append(f"No band. {why_no_uncertainty(self.session.experiment)}")
        if rows > MOST_DOTS:
            notes.append("Every row is drawn, as a density.")
        if self._alone and style != "none" and len(self._with_residual) < rows:
            kind = "Squares" if style == "squares" else "Residuals"
            notes.append(f"{kind}: {len(self._with_residual)} of {count(rows, 'row')}.")
        return " ".join(notes)

    def refresh(self) -> None:
        session, table = self.session, self.session.table
        self.pointer.inspecting = session.display.tool == "look"
        self.pointer.refresh()
        if not session.results:
            if session.settings.features:
                self.column = session.settings.features[0].column
            self._show_axes([0.0, 10.0], [0.0, 10.0], ())
            self.canvas.redraw(table)
            return
        design = session.experiment.design
        if not design.numeric_inputs:
            return  # the card is about to show another view
        chosen = session.display.fit_column
        self.column = (
            chosen if chosen in design.numeric_inputs and chosen is not None else design.numeric_inputs[0]
        )
        self._levels, display = levels_of(design, session.display.fit_category), session.display
        self._band = uncertainty_of(session.experiment) if display.band and self.revealed else None
        resampling = session.experiment.problem, session.settings.seed, display.resamples * self.revealed
        if resampling != self._resampled_for:  # a drag of α makes new experiments, but no new fits
            self._resampled_for, self._resampled = (
                resampling,
                resampled_fits(session.experiment, resampling[2]),
            )
        xs, ys = design.extent(self.column), design.extent(design.target)
        if left_out := design.left_out_rows:
            xs, ys = [*xs, *left_out.extents[self.column][:2]], [*ys, *left_out.target_extent[:2]]
        for other, _ in self._others():
            xs, ys = [*xs, *other.design.extent(self.column)], [*ys, *other.design.extent(design.target)]
        if session.shows("predict") and (marked := session.prediction) and self.revealed:
            xs = [*xs, marked.inputs[self.column]]
            ys = [*ys, marked.by(session.experiment.exact.theta)]
        self._show_axes(xs, with_zero(ys), self._legend())
        self.canvas.redraw(
            (design, self.column, self._levels and self._levels.column),
            (
                session.experiment.exact.theta.file.tobytes(),
                self.revealed,
                bool(self._band),
                tuple(self._resampled),
                session.results.compared and session.results.experiments,
            ),
        )
        self._choose_residuals()

    def _others(self) -> list[tuple[Experiment, str]]:
        """The compared runs that have a line on this plot."""
        design = self.session.experiment.design
        return [
            (other, colour)
            for other, colour in self.compared()
            if same_target(other.design, design) and self.column in other.design.numeric_inputs
        ]

    def _line_name(self) -> str:
        return headings(self.session.display, self.session.player.step)[1]

    def _legend(self) -> tuple[LegendEntry, ...]:
        assert self.session.results
        colours, others, everyone = look.colours, self._others(), self.session.results.experiments
        # With a category, the colour tells the level and the stroke tells the method.
        exact, descent = (colours.muted,) * 2 if self._levels else (colours.exact, colours.descent)
        entries = [LegendEntry("Normal equation", exact, "dashed")] * self.revealed
        entries.append(LegendEntry(self._line_name(), descent))
        entries += [LegendEntry("95% band", look.tint(exact, 0.3).name(), "square")] * bool(self._band)
        entries += [LegendEntry("Sampled again", look.tint(exact, 0.6).name())] * bool(self._resampled)
        if len(others) <= MOST_NAMED_RUNS:
            entries += [LegendEntry(run_name(other, everyone), colour) for other, colour in others]
        if held_out := self.session.experiment.design.held_out:
            colour = colours.muted if self._levels and self._held_out_by_level else colours.held_out
            entries.append(LegendEntry("Held out", colour, shape_for(len(held_out), "diamond")))
        entries += [*self.pointer.legend(), *(self._levels.legend() if self._levels else ())]
        # When presenting, the results' headings name the two usual colours.
        return tuple(entries) if len(entries) > 1 + self.revealed or not self.session.presenting else ()

    def _choose_residuals(self) -> None:
        """Picks the rows whose residuals are drawn: all of them, or the largest and an even sample."""
        experiment, squares = self.session.experiment, self.session.display.residuals == "squares"
        if self._chosen_for == (experiment.problem, squares) or not self._alone:
            return
        self._chosen_for = experiment.problem, squares
        rows, most = experiment.design.training, MOST_SQUARES if squares else MOST_RESIDUALS
        chosen = rows.sample(most if len(rows) <= most else most // 2)
        if len(rows) > most and (squares or len(rows) <= MOST_SEARCHED):
            chosen = np.union1d(chosen, worst_fitted(experiment, most // 10))
        self._with_residual, self._residual_features = chosen, rows.features(chosen)

    def _show_axes(self, xs: list[float], ys: list[float], legend: tuple[LegendEntry, ...]) -> None:
        table, target = self.session.table, self.session.settings.target
        # Squares need room for the bar of their total.
        beside = 0.13 if self.session.display.residuals == "squares" else 0.05
        x = Axis.around(column_title(table.columns[self.column]), xs, after=beside)
        form = TARGET_FORMS[self.session.settings.target_as]
        y = Axis.around(form.name(column_title(table.columns[target])), ys, 0.06, 0.08)
        self.canvas.show_framing(Framing(x, y, legend=legend))

    def advance(self) -> None:
        if self.session.results and self.session.display.tool == "line":  # descent takes over from the hand
            self.canvas.show_framing(replace(self.canvas.framing, legend=self._legend()))
        super().advance()

    def describe(self) -> str:
        if not self.session.results:
            return "An empty plot."
        design, name = self.session.experiment.design, self.session.table.columns[self.column].name
        return f"{count(design.rows_used, 'point')} of {design.target_name} against {name}, and {self.equation.text()}."

    def _along(
        self, plot: PlotPainter, design: Design, level: Level, *, smooth: bool = False
    ) -> tuple[Floats, Floats]:
        place = self.column, plot.mapping.x
        if design not in self._sweeps or self._sweeps[design][0] != place:
            self._sweeps[design] = place, {}
        known = self._sweeps[design][1]
        if (level, smooth) not in known:
            known[level, smooth] = _sweep(design, *place, level, smooth)
        return known[level, smooth]

    def _curve(self, plot: PlotPainter, experiment: Experiment, theta: Parameters, level: Level) -> Floats:
        xs, features = self._along(plot, experiment.design, level)
        return plot.at(xs, experiment.predict(features, theta))

    def _lines(self, colour: str) -> list[tuple[Level, str]]:
        """The one line in this colour or, with a category, a line for each level in the level's."""
        if not (levels := self._levels):
            return [(None, colour)]
        return [((levels.column, level), own) for level, own in levels.colours().items()]

    def drawn(self) -> list[tuple[Rows, Indices | slice]]:
        design = self.session.experiment.design
        return [(rows, slice(None)) for rows in (design.training, design.held_out) if rows]

    def place_rows(self, rows: Rows, positions: Indices | slice) -> tuple[Floats, Floats]:
        return rows.raw[self.column][positions], rows.target[positions]

    def _numbers(self, rows: Rows, position: int, fitted: float) -> str:
        x, y = float(rows.raw[self.column][position]), float(rows.target[position])
        if rows is self.session.experiment.design.training:
            return point_text(position + 1, x, y, fitted)
        return f"x = {number(x, 6)},  y = {number(y, 6)},  ŷ = {number(fitted, 5, keep_zeros=True)}"

    def draw_still(self, plot: PlotPainter) -> None:
        if not self.session.results:
            return
        design, colours, levels = self.session.experiment.design, look.colours, self._levels
        places = self.place_rows(design.training, slice(None))
        if levels:
            levels.draw(plot, *places, design.training.raw[levels.column])
        else:
            draw_scatter(plot, *places, colours.data)
        if (rows := design.held_out) and levels and self._held_out_by_level:
            levels.draw(plot, *self.place_rows(rows, slice(None)), rows.raw[levels.column], "diamond")
        elif rows:
            draw_scatter(plot, *self.place_rows(rows, slice(None)), colours.held_out, "diamond")

    def draw_run(self, plot: PlotPainter) -> None:
        if not self.session.results:
            return
        experiment = self.session.experiment
        for other, colour in self._others():
            draw_ghosts(plot, other, experiment, self.column, colour)
        if self.revealed:
            for level, colour in self._lines(look.colours.exact):
                self._draw_doubt(plot, level, colour)
                plot.line(self._curve(plot, experiment, experiment.exact.theta, level), colour, 2.2, "dashed")

    def _draw_doubt(self, plot: PlotPainter, level: Level, colour: str) -> None:
        """Draws the 95% band, and the fits to resampled rows with the newest boldest."""
        experiment = self.session.experiment
        if self._band:
            xs, features = self._along(plot, experiment.design, level, smooth=True)
            lower, upper = self._band.band(features)
            plot.band(plot.at(xs, lower), plot.at(xs, upper), translucent(colour, 0.18))
        for theta in self._resampled:
            newest = theta is self._resampled[-1]
            faded = translucent(colour, 0.9 if newest else 0.35)
            plot.line(self._curve(plot, experiment, theta, level), faded, 1.8 if newest else 1.1)

    def draw_step(self, plot: PlotPainter) -> None:
        if not self.session.results:
            return
        session, colours = self.session, look.colours
        experiment, frame = session.experiment, session.frame
        if self._alone:
            self._draw_residuals(plot)
        for other, colour in self._others():
            own = self._levels and self._levels.column in other.design.inputs
            for level, _ in self._lines(colour) if own else [(None, colour)]:
                plot.line(self._curve(plot, other, session.frame_of(other).drawn, level), colour, 2.4)
        lines = []
        for level, colour in self._lines(colours.descent):
            lines.append(self._curve(plot, experiment, frame.drawn, level))
            plot.line(lines[-1], colour, 3 if len(self._lines(colour)) <= 3 else 2)
        if self._levels and session.display.tool == "line":  # the handles move the levels' mixture
            plot.line(self._curve(plot, experiment, frame.drawn, None), colours.muted, 1.5, "dotted")
        self._point_to_lost_line(plot, np.concatenate(lines))
        draw_batch(plot, session, self.column)
        if session.shows("predict"):
            draw_prediction(plot, session, self.column)
        self._handles.draw(plot)
        self.pointer.draw(plot, dragged=session.dragging and session.display.tool == "points")

    def _draw_residuals(self, plot: PlotPainter) -> None:
        session, style = self.session, self.session.display.residuals
        rows = session.experiment.design.training
        points = plot.at(rows.raw[self.column][self._with_residual], rows.target[self._with_residual])
        on_line = points.copy()
        on_line[:, 1] = plot.at(
            0.0, session.experiment.predict(self._residual_features, session.frame.drawn)
        )[:, 1]
        if session.stage in (0, 1):
            draw_stage(plot, session, points, on_line)
        elif style == "lines":
            colour = look.colours.muted if self._levels else look.colours.descent
            plot.error_lines(_clear_of_dots(points, on_line, len(rows)), on_line, colour, 0.35)
            self._draw_held_out_errors(plot)
        elif style == "squares":
            opposite = on_line
            opposite[:, 0] += np.where(points[:, 0] < plot.rect.center().x(), 1, -1) * np.abs(
                opposite[:, 1] - points[:, 1]
            )
            fill, edge = (
                translucent(look.colours.descent, share) for share in (min(0.1, 2 / len(points)), 0.45)
            )
            plot.boxes(points, opposite, fill, edge, smooth=False)
            draw_total(plot, session, points)

    def _draw_held_out_errors(self, plot: PlotPainter) -> None:
        experiment = self.session.experiment
        if (rows := experiment.design.held_out) and len(rows) <= MOST_SHAPES:
            x, y = self.place_rows(rows, slice(None))
            points = plot.at(x, y)
            on_line = plot.at(x, experiment.predict(rows.features(slice(None)), self.session.frame.drawn))
            colour = look.colours.muted if self._levels else look.colours.held_out
            plot.error_lines(_clear_of_dots(points, on_line, len(rows)), on_line, colour, 0.35)

    def _point_to_lost_line(self, plot: PlotPainter, line: Floats) -> None:
        heights = line[~np.isnan(line[:, 1]), 1]
        above, below = (heights < plot.rect.top()).all(), (heights > plot.rect.bottom()).all()
        if above != below:
            edge = np.array([plot.rect.center().x(), plot.rect.top() if above else plot.rect.bottom()])
            plot.follow(edge + np.array([0, -99 if above else 99]), look.colours.descent)
            plot.label(
                edge, "the line is out of sight", look.colours.descent_text, [(1, 1 if above else -1)], gap=7
            )

    def grab_at(self, point: QPointF) -> Drag | None:
        return self._handles.grab_at(point) or self._points.grab_at(point)

    def hover_at(self, point: QPointF | None) -> None:
        self.pointer.hover_at(point)

    def click_at(self, point: QPointF, button: Qt.MouseButton) -> None:
        if self.pointer.inspecting:
            self.pointer.click_at(point)
        elif button == Qt.MouseButton.RightButton and self.session.display.tool == "points":
            self._points.remove_at(point)
