"""The rows that a view draws afresh in every frame: all of them, or a sample to which a worker adds the outliers."""

from concurrent.futures import Future
from dataclasses import dataclass

from lrviz.experiment.design import Rows
from lrviz.formatting import count
from lrviz.regression import Floats, Indices
from lrviz.ui.plot.scatter import MOST_DOTS
from lrviz.ui.state.workers import Report, Worker
from lrviz.ui.views.outliers import even_sample, sample_with_outliers
from lrviz.ui.views.view import View


@dataclass(frozen=True, eq=False)
class Taken:
    """Some of a group's rows, with their features and targets at hand."""

    rows: Rows
    positions: Indices
    features: Floats
    target: Floats


def taken(rows: Rows, positions: Indices) -> Taken:
    return Taken(rows, positions, rows.features(positions), rows.target[positions])


class RowSample:
    def __init__(self, view: View) -> None:
        self._view, self.worker = view, Worker(view)
        self._design: object = None
        self._fit: object = None
        self.groups: tuple[Taken, ...] = ()  # the training rows, and any held-out ones

    def update(self, floor: tuple[int, ...] = ()) -> None:
        """`floor` is as for `sample_with_outliers`."""
        experiment, design = self._view.session.experiment, self._view.session.experiment.design
        settings = experiment.settings
        fit = (
            experiment.problem if settings.lam else settings.intercept
        )  # without λ, scaling leaves the fit alone
        if fit is self._fit and design is self._design:
            return
        groups = list(filter(None, (design.training, design.held_out)))
        if design is not self._design:
            self.groups = tuple(taken(rows, even_sample(rows)) for rows in groups)
        self._design, self._fit = design, fit

        def arrived(result: Future[tuple[Taken, ...]]) -> None:
            self.groups = result.result()
            self._view.catch_up()

        def search(report: Report) -> tuple[Taken, ...]:
            return tuple(
                taken(rows, sample_with_outliers(experiment, rows, report, floor)) for rows in groups
            )

        if all(len(even_sample(rows)) == len(rows) for rows in groups):
            self.worker.cancel()
        else:
            self.worker.start_when_calm(search, arrived)

    def drawn(self) -> list[tuple[Rows, Indices | slice]]:
        return [(group.rows, group.positions) for group in self.groups]

    def note(self) -> str:
        design, drawn = self._view.session.experiment.design, sum(len(one.target) for one in self.groups)
        if drawn == design.rows_used:
            return "Every row is drawn, as a density." if len(design.training) > MOST_DOTS else ""
        outliers = "Looking for outliers…" if self.worker.busy else "They include every outlier."
        return f"Drawn: {count(drawn)} of {count(design.rows_used, 'row')}. {outliers}"
