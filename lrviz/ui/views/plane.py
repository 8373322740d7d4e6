"""The rows in three dimensions, with the model's plane and its residuals moving as descent steps."""

import numpy as np
from PySide6.QtCore import QPointF, Qt

from lrviz.experiment.design import Rows
from lrviz.explain.formulas import column_title
from lrviz.formatting import count
from lrviz.regression import Floats, Indices
from lrviz.regression.problem import Parameters
from lrviz.ui.plot.axis import Axis
from lrviz.ui.plot.legend import LegendEntry
from lrviz.ui.plot.painter import PlotPainter
from lrviz.ui.plot.scatter import dot_radius, draw_scatter, shape_for
from lrviz.ui.plot.surface import border_between, lines_between, strips_between
from lrviz.ui.plot.turntable import Ticks, framing
from lrviz.ui.state.session import Session
from lrviz.ui.views.fit_marks import is_straight, target_title, with_zero
from lrviz.ui.views.outliers import largest
from lrviz.ui.views.row_pointer import RowPointer
from lrviz.ui.views.row_sample import RowSample, Taken, taken
from lrviz.ui.views.turning import TurningView
from lrviz.ui.widgets.text import elided
from lrviz.ui.widgets.theme import SMALL, look, translucent

HEIGHT = 1.9  # of the box, where the floor runs from −1 to 1
CELLS, CURVED_PIECES = 6, 3  # of the mesh along each side, and the straight pieces of a curved cell's edge
MOST_RESIDUALS = 400  # that are all drawn; of more rows, half as many are
SHOWN = -0.03 * HEIGHT, 1.03 * HEIGHT  # the heights between which the surface is drawn
STRETCH = 1.3  # of the picture across, since cards are wide
WIDEST_TITLE = 170  # pixels


def _ticks(axis: Axis) -> Ticks:
    return [(float(axis.fraction(np.array(value))), text) for value, text in axis.ticks(5)]


class PlaneView(TurningView):
    angles, middle = ("plane_turn", "plane_tilt"), 0.5 * HEIGHT

    def __init__(self, session: Session) -> None:
        super().__init__(session, "plane", "The plane in three dimensions", axes=False)
        self.sample, self.pointer = RowSample(self), RowPointer(self, self)
        self._prepared_for: object = None
        self.equation = self.add_equation()
        self.body.addWidget(self.caption(self._note))

    def _note(self) -> str:
        design, lines = self.session.experiment.design, len(self._with_residual.target)
        notes = ["Drag to turn it." * (not self.session.exporting), self.sample.note()]
        if not self._alone:
            notes.append("The surface holds the other features at their means.")
        elif self.session.display.residuals != "none" and lines < len(design.training):
            notes.append(f"Residuals: {count(lines)}.")
        return " ".join(filter(None, notes))

    @property
    def _alone(self) -> bool:
        """Whether ŷ depends on the floor's columns only. Otherwise the surface is not where the predictions are."""
        return len(self.session.experiment.design.inputs) == 2

    def refresh(self) -> None:
        experiment, colours = self.session.experiment, look.colours
        design = experiment.design
        if len(design.numeric_inputs) != 2:
            return  # the card is about to show another view
        self._columns = design.numeric_inputs
        self.sample.update(self._columns)
        if self._prepared_for != (*self.sample.groups, experiment.problem):
            self._prepared_for = (*self.sample.groups, experiment.problem)
            self._prepare()
        self.pointer.refresh()
        legend = [LegendEntry("Normal equation", colours.exact, "dashed")] * self.revealed
        legend.append(LegendEntry("Gradient descent", colours.descent))
        if design.held_out:
            legend.append(
                LegendEntry("Held out", colours.held_out, shape_for(len(design.held_out), "diamond"))
            )
        self.canvas.show_framing(framing(-1.85, 1.68, STRETCH, (*legend, *self.pointer.legend())))
        self.canvas.redraw((self._prepared_for, self.revealed), None)

    def _prepare(self) -> None:
        """Works out what stays the same as the view turns and the run plays."""
        experiment, design = self.session.experiment, self.session.experiment.design
        left_out = design.left_out_rows
        self._axes = [
            Axis.around(
                column_title(design.table.columns[column]),
                [*design.extent(column), *(left_out.extents[column][:2] if left_out else ())],
                0.03,
                0.03,
            )
            for column in self._columns
        ]
        targets = [*design.extent(design.target), *(left_out.target_extent[:2] if left_out else ())]
        self._upward = Axis.around(target_title(design), with_zero(targets), 0.0, 0.05)
        self._pieces = 1 if is_straight(design) else CURVED_PIECES
        side = np.linspace(0, 1, CELLS * self._pieces + 1)
        shares = np.stack(np.meshgrid(side, side, indexing="ij"), axis=-1)
        self._mesh = 2 * shares - 1
        self._mesh_features = design.features_where(
            {
                column: axis.low + axis.span * shares[..., which].ravel()
                for which, (column, axis) in enumerate(zip(self._columns, self._axes, strict=True))
            }
        )
        self._solid = [self._in_box(group.rows, group.positions) for group in self.sample.groups]
        training = self.sample.groups[0]
        chosen = worst = np.arange(len(training.target))
        if len(chosen) > MOST_RESIDUALS:
            misses = np.abs(training.target - experiment.predict(training.features, experiment.exact.theta))
            even = np.linspace(0, len(chosen) - 1, MOST_RESIDUALS // 2).astype(np.intp)
            worst = largest(misses, MOST_RESIDUALS // 10)
            chosen = np.union1d(even, worst)
        self._is_worst = np.isin(chosen, worst)
        self._with_residual: Taken = taken(training.rows, training.positions[chosen])
        self._residual_floor = self._solid[0][0][chosen]

    def _height(self, values: Floats) -> Floats:
        return HEIGHT * self._upward.fraction(values)

    def _in_box(self, rows: Rows, positions: Indices | slice) -> tuple[Floats, Floats]:
        """These rows' places on the floor, and their heights."""
        shares = [
            axis.fraction(rows.raw[column][positions])
            for column, axis in zip(self._columns, self._axes, strict=True)
        ]
        return 2 * np.column_stack(shares) - 1, self._height(rows.target[positions])

    def drawn(self) -> list[tuple[Rows, Indices | slice]]:
        return self.sample.drawn()

    def place_rows(self, rows: Rows, positions: Indices | slice) -> tuple[Floats, Floats]:
        return self.turntable.flatten(*self._in_box(rows, positions))

    def describe(self) -> str:
        design, (first, second) = self.session.experiment.design, (axis.title for axis in self._axes)
        points = f"{count(design.rows_used, 'point')} of {design.target_name}"
        return f"{points} over {first} and {second}, and {self.equation.text()}."

    def _surface(self, theta: Parameters) -> tuple[Floats, Floats]:
        """The model's mesh in the box, and as few of its points as give its shape: four, if it is straight."""
        heights = self._height(self.session.experiment.predict(self._mesh_features, theta))
        mesh = np.dstack([self._mesh, heights.reshape(self._mesh.shape[:2])])
        return mesh, mesh[::CELLS, ::CELLS] if self._pieces == 1 else mesh

    def _on_canvas(self, plot: PlotPainter, points: Floats) -> Floats:
        return self.turntable.project(plot, points[..., :2], points[..., 2])

    def draw_still(self, plot: PlotPainter) -> None:
        turntable, colours, font = self.turntable, look.colours, look.font(SMALL)
        turntable.draw_floor(plot)
        for which, axis in enumerate(self._axes):
            ticks = [(2 * share - 1, text) for share, text in _ticks(axis)]
            turntable.draw_floor_axis(plot, which, elided(axis.title, font, look.px(WIDEST_TITLE)), ticks)
        title = elided(self._upward.title, font, look.px(WIDEST_TITLE))
        turntable.draw_upright_axis(plot, HEIGHT, title, _ticks(self._upward))
        training, *held_out = (turntable.flatten(*solid) for solid in self._solid)
        draw_scatter(plot, *training, colours.data)
        for places in held_out:
            draw_scatter(plot, *places, colours.held_out, "diamond")
        if self.revealed:
            shape = self._surface(self.session.experiment.exact.theta)[1]
            border = self._on_canvas(plot, border_between(shape, strips_between(shape, SHOWN), SHOWN))
            plot.segments(border[:, 0], border[:, 1], colours.exact, 2, "dashed")

    def draw_step(self, plot: PlotPainter) -> None:
        colours, (mesh, shape) = look.colours, self._surface(self.session.frame.drawn)
        strips = strips_between(shape, SHOWN)
        for strip in strips:  # smoothing would show seams between them
            plot.area(self._on_canvas(plot, strip), translucent(colours.descent, 0.16), smooth=False)
        inner, stride = slice(self._pieces, -1, self._pieces), CELLS if self._pieces == 1 else 1
        rules = np.concatenate([mesh[inner, ::stride], mesh.swapaxes(0, 1)[inner, ::stride]])
        lines = self._on_canvas(plot, lines_between(rules, SHOWN))
        plot.segments(lines[:, 0], lines[:, 1], translucent(colours.descent, 0.45), 1 / look.scale)
        border = self._on_canvas(plot, border_between(shape, strips, SHOWN))
        plot.segments(border[:, 0], border[:, 1], colours.descent, 2)
        if self._alone:
            self._draw_residuals(plot, self._on_canvas(plot, mesh[[0, 0, -1, -1, 0], [0, -1, -1, 0, 0]]))
        if not strips:
            above = bool((mesh[..., 2] > HEIGHT).any())
            edge = np.array(
                [plot.rect.right() - look.px(30), plot.rect.top() if above else plot.rect.bottom()]
            )
            plot.follow(edge + np.array([0, -99 if above else 99]), colours.descent)
            plot.label(
                edge, "the plane is out of sight", colours.descent_text, [(-1, 1 if above else -1)], gap=7
            )
        self.pointer.draw(plot)

    def _draw_residuals(self, plot: PlotPainter, rim: Floats) -> None:
        """Draws the residuals, and then once more the dots that the surface must not veil."""
        session, rows, floor = self.session, self._with_residual, self._residual_floor
        predicted = session.experiment.predict(rows.features, session.frame.drawn)
        points, feet = (
            self.turntable.project(plot, floor, self._height(y)) for y in (rows.target, predicted)
        )
        if session.display.residuals != "none":
            plot.error_lines(points, feet, look.colours.descent, 0.4)
        if len(points) == len(session.experiment.design.training):
            with np.errstate(over="ignore", invalid="ignore"):
                from_above = (rim[:-1, 0] * rim[1:, 1] - rim[1:, 0] * rim[:-1, 1]).sum() > 0
            near = (rows.target >= predicted) == from_above
            plot.dots(points[near], look.colours.data, dot_radius(len(points)))
        else:  # from some sides, an outlier stands before the crowd and would be lost in it
            plot.dots(points[self._is_worst], look.colours.data, dot_radius(len(rows.rows)))

    def hover_at(self, point: QPointF | None) -> None:
        self.pointer.hover_at(point)

    def click_at(self, point: QPointF, button: Qt.MouseButton) -> None:
        self.pointer.click_at(point)
