"""The weights as bars, which grow toward the normal equation's marks as descent steps."""

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.explain.formulas import symbol
from lrviz.formatting import count, number
from lrviz.regression import Floats
from lrviz.ui.plot.axes import Framing
from lrviz.ui.plot.axis import Axis, NamedAxis
from lrviz.ui.plot.legend import LegendEntry
from lrviz.ui.plot.painter import PlotPainter
from lrviz.ui.state.session import Session
from lrviz.ui.views.view import PlotView
from lrviz.ui.widgets.theme import look

THICKNESS, THICKEST = 0.62, 26  # of a bar: a share of its row, and pixels
FIGURE_ROW, MOST_NAMED = 18, 300  # in an export, pixels for each of so many bars


class WeightBarsView(PlotView):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "weight-bars", "Weights as bars")
        self._pointed: int | None = None
        self.body.addWidget(self.caption(self._note))

    def _note(self) -> str:
        if self.session.experiment.scaled:
            return ""
        return "The features are not scaled, so the bars are in different units."

    def refresh(self) -> None:
        experiment, colours = self.session.experiment, look.colours
        names = tuple(" ".join(term.name.split()) for term in experiment.design.terms)
        reached = [0.0, *experiment.exact.theta.scaled[1:], *experiment.start[1:]]
        if experiment.run.status != "diverged":
            reached += [experiment.trace.thetas[:, 1:].min(), experiment.trace.thetas[:, 1:].max()]
        letter = "θ" if self.session.display.theta_notation else "w"
        title = f"{letter}′, the weight of the scaled feature" if experiment.scaled else f"weight {letter}"
        legend = [LegendEntry("Normal equation", colours.exact, "diamond")] * self.revealed
        legend.append(LegendEntry("Gradient descent", colours.descent))
        y = NamedAxis("", 0.4 - len(names), 0.6, names=names)
        self.canvas.show_framing(Framing(Axis.around(title, reached), y, legend=tuple(legend)))
        self._rows = -np.arange(len(names), dtype=np.float64)
        self._pointed = None

    def become_figure(self) -> int:
        wanted = look.px(FIGURE_ROW) * min(len(self._rows), MOST_NAMED)
        return max(wanted - int(self.canvas.mapping.rect.height()), 0)

    def describe(self) -> str:
        weights = self.session.frame.outcome.theta.scaled[1:]
        longest = self._words(int(np.abs(np.nan_to_num(weights)).argmax()))
        return f"{count(len(weights), 'bar')}. The longest is {longest}."

    def _words(self, term: int) -> str:
        experiment, notation = self.session.experiment, self.session.display.theta_notation
        name = symbol(experiment, term + 1, scaled=True, theta_notation=notation)
        now, best = (
            number(one.theta.scaled[term + 1], 4, keep_zeros=True)
            for one in (self.session.frame.outcome, experiment.exact)
        )
        return f"{experiment.design.terms[term].name}:  {name} = {now}" + f", toward {best}" * (
            self.revealed and now != best
        )

    def _half_thickness(self, plot: PlotPainter) -> float:
        return max(min(THICKNESS * plot.rect.height() / plot.mapping.y.span, look.px(THICKEST)), 1) / 2

    def draw_step(self, plot: PlotPainter) -> None:
        colours, rect, half = look.colours, plot.rect, self._half_thickness(plot)
        ends = plot.at(np.nan_to_num(self.session.frame.drawn.scaled[1:]), self._rows)
        zero = float(np.clip(plot.at(0.0, 0.0)[0], rect.left(), rect.right()))
        tips = np.clip(ends[:, 0], rect.left(), rect.right())
        roots = np.column_stack([np.full(len(ends), zero), ends[:, 1] - half])
        plot.boxes(
            roots, np.column_stack([tips, ends[:, 1] + half]), colours.descent, smooth=len(ends) <= MOST_NAMED
        )
        plot.upright(0.0, colours.muted, 1)
        if self.revealed:
            self._draw_marks(plot, plot.at(self.session.experiment.exact.theta.scaled[1:], self._rows), half)
        if self._pointed is not None:
            places = np.array([(x, ends[self._pointed, 1]) for x in (tips[self._pointed], rect.center().x())])
            plot.label(places, self._words(self._pointed), colours.text, ground=colours.note_ground, gap=9)

    def _draw_marks(self, plot: PlotPainter, marks: Floats, half: float) -> None:
        if half < look.px(2):
            plot.dots(marks, look.colours.exact, 1.6)
            return
        plot.marker(marks, "diamond", look.colours.exact, min(half / look.scale + 3, 8))

    def hover_at(self, point: QPointF | None) -> None:
        mapping = self.canvas.mapping
        row = None if point is None else round(-mapping.y.value(mapping.fractions(point)[1]))
        pointed = row if row in range(len(self._rows)) else None
        if pointed != self._pointed:
            self._pointed = pointed
            self.canvas.repaint_step()
