"""Plots that work for any number of features: predicted against actual, and residuals against predictions."""

import numpy as np
from PySide6.QtCore import QPointF, Qt

from lrviz.experiment.design import Rows
from lrviz.formatting import number
from lrviz.regression import Floats, Indices
from lrviz.regression.problem import Parameters
from lrviz.ui.plot.axes import Framing
from lrviz.ui.plot.axis import Axis
from lrviz.ui.plot.legend import LegendEntry
from lrviz.ui.plot.painter import PlotPainter
from lrviz.ui.plot.scatter import draw_scatter, shape_for
from lrviz.ui.plot.shapes import Shape
from lrviz.ui.state.panel import Link
from lrviz.ui.state.session import Session
from lrviz.ui.views.fit_marks import MOST_IN_BATCH, target_title, with_zero
from lrviz.ui.views.row_pointer import RowPointer
from lrviz.ui.views.row_sample import RowSample, Taken, taken
from lrviz.ui.views.view import PlotView
from lrviz.ui.widgets.theme import look, translucent

MOST_ERROR_LINES = 500
AXIS_JUMPS = 8  # in the target's range


class PredictionsView(PlotView):
    """Each row is a dot that moves with the model, beside a green one where the normal equation puts it."""

    def __init__(self, session: Session, key: str, name: str, *, always_marks: bool = False) -> None:
        super().__init__(session, key, name)
        self.sample, self.pointer = RowSample(self), RowPointer(self, self, always_marks=always_marks)
        self.equation = self.add_equation()
        self.body.addWidget(self.caption(self.sample.note))

    def place(self, actual: Floats, predicted: Floats) -> tuple[Floats, Floats]:
        raise NotImplementedError

    def axes(self, actual: Floats, predicted: Floats) -> tuple[Axis, Axis]:
        raise NotImplementedError

    def refresh(self) -> None:
        experiment, colours = self.session.experiment, look.colours
        self.sample.update()
        self.pointer.refresh()
        design, theta = experiment.design, experiment.exact.theta
        legend = [LegendEntry("Normal equation", colours.exact, shape_for(len(design.training), "ring"))]
        legend = [*legend * self.revealed, LegendEntry("Gradient descent", colours.descent, "dot")]
        if design.held_out:
            legend.append(
                LegendEntry("Held out", colours.held_out, shape_for(len(design.held_out), "diamond"))
            )
        legend.append(LegendEntry("Perfect", colours.muted))
        legend += self.pointer.legend()
        groups = [*self.sample.groups, *(taken(*left_out) for left_out in self.pointer.left_out())]
        x, y = self.axes(
            np.concatenate([group.target for group in groups]),
            np.concatenate([experiment.predict(group.features, theta) for group in groups]),
        )
        self.canvas.show_framing(Framing(x, y, legend=tuple(legend)))
        self.canvas.redraw((experiment.problem, self.revealed, self.sample.groups), None)

    def drawn(self) -> list[tuple[Rows, Indices | slice]]:
        return self.sample.drawn()

    def place_rows(self, rows: Rows, positions: Indices | slice) -> tuple[Floats, Floats]:
        predicted = self.session.experiment.predict(rows.features(positions), self.session.frame.drawn)
        return self.place(rows.target[positions], predicted)

    def hover_at(self, point: QPointF | None) -> None:
        self.pointer.hover_at(point)

    def click_at(self, point: QPointF, button: Qt.MouseButton) -> None:
        self.pointer.click_at(point)

    def describe(self) -> str:
        return f"The predictions of {self.equation.text()} miss by {number(self.session.frame.outcome.rmse)} (RMSE)."

    def _placed(self, rows: Taken, theta: Parameters) -> tuple[Floats, Floats]:
        return self.place(rows.target, self.session.experiment.predict(rows.features, theta))

    def draw_still(self, plot: PlotPainter) -> None:
        ends = np.array([plot.mapping.x.low, plot.mapping.x.high])
        if self.revealed:
            exact = self._placed(self.sample.groups[0], self.session.experiment.exact.theta)
            draw_scatter(plot, *exact, look.tint(look.colours.exact, 0.7).name(), "ring")
        plot.line(plot.at(*self.place(ends, ends)), look.colours.muted, 1.2)

    def draw_step(self, plot: PlotPainter) -> None:
        colours, frame, experiment = look.colours, self.session.frame, self.session.experiment
        marks: list[tuple[str, Shape]] = [(colours.descent, "dot"), (colours.held_out, "diamond")]
        for rows, (colour, shape) in zip(self.sample.groups, marks, strict=False):
            x, y = self._placed(rows, frame.drawn)
            points = plot.at(x, y)
            if shape == "dot" and self.session.display.residuals != "none" and len(x) <= MOST_ERROR_LINES:
                self.draw_errors(plot, points, rows.target)
            draw_scatter(plot, x, y, colour, shape)
            plot.point_beyond(
                points, colour
            )  # the axes suit the finished fit, which an early step is far from
        if experiment.batches and frame.step < experiment.run.last:
            batch = taken(experiment.design.training, experiment.batches.rows(frame.step)[:MOST_IN_BATCH])
            plot.dots(plot.at(*self._placed(batch, frame.drawn)), translucent(colours.text, 0.8), 5)
        self.pointer.draw(plot)

    def draw_errors(self, plot: PlotPainter, points: Floats, actual: Floats) -> None:
        """Draws lines from each dot to where a perfect prediction would be."""


class PredictedView(PredictionsView):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "predicted", "Predicted against actual")
        against = self.choice(
            "Column on the x axis", self._columns, Link(lambda: None, self._plot_against), "flat"
        )
        self.add_tools(self.only_if(lambda: against.count() > 1, against))

    def _columns(self) -> list[tuple[object, str]]:
        design = self.session.experiment.design
        return [
            (None, "All x"),
            *((column, design.table.columns[column].name) for column in design.numeric_inputs),
        ]

    def _plot_against(self, column: int | None) -> None:
        if column is not None:
            self.session.show_view("fit", "fit", fit_column=column)

    def place(self, actual: Floats, predicted: Floats) -> tuple[Floats, Floats]:
        return actual, predicted

    def axes(self, actual: Floats, predicted: Floats) -> tuple[Axis, Axis]:
        design = self.session.experiment.design
        extent = [*design.extent(design.target), float(actual.min()), float(actual.max())]
        return Axis.around(f"actual {target_title(design)}", extent), Axis.around(
            f"predicted {design.form.name('ŷ')}", [*with_zero(extent), predicted.min(), predicted.max()]
        )

    def draw_errors(self, plot: PlotPainter, points: Floats, actual: Floats) -> None:
        stressed = self.session.stage == 1
        plot.error_lines(points, plot.at(actual, actual), look.colours.descent, 0.95 if stressed else 0.3)


class ResidualsView(PredictionsView):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "residuals", "Residuals against predictions", always_marks=True)

    def place(self, actual: Floats, predicted: Floats) -> tuple[Floats, Floats]:
        return predicted, actual - predicted

    def axes(self, actual: Floats, predicted: Floats) -> tuple[Axis, Axis]:
        reach = max(float(np.abs(actual - predicted).max()), 0.02 * float(np.ptp(actual)))
        ends = np.array([predicted.min(), predicted.max()])
        if self.session.settings.lam and (jump := float(np.ptp(actual)) / AXIS_JUMPS):
            # Axes that move in a few jumps let a drag of λ be seen to draw the predictions together.
            middle = actual.mean()
            ends = middle + jump * (np.floor((ends - middle) / jump) + np.arange(2))
            reach = float(2 ** (np.ceil(2 * np.log2(reach)) / 2))
        y, fitted = map(self.session.experiment.design.form.name, ("y", "ŷ"))
        return Axis.around(f"predicted {fitted}", ends, 0.15, 0.1), Axis.around(
            f"residual {y} − {fitted}", [-reach, reach], 0.3, 0.3
        )
