"""The rows that pull the fit hard, found by a worker since that takes a look at every row."""

from concurrent.futures import Future

import numpy as np

from lrviz.experiment.influence import influence_of
from lrviz.regression import Indices
from lrviz.ui.state.workers import Report, Worker
from lrviz.ui.views.view import View

NO_ROWS: Indices = np.zeros(0, np.intp)
MOST_SEARCHED_AT_ONCE, MOST_SEARCHED_WHILE_TUNING = 20_000, 2000  # rows; more wait for a drag to pause
PULLS = "pulls the fit hard"
PULLING_TIP = "Without such a row, the normal equation's answer would be clearly different (Cook's distance)."


class PullingRows:
    def __init__(self, view: View) -> None:
        self._view, self._worker = view, Worker(view)
        self._found_for: object = None
        self._updating = False
        self.positions = self.table_rows = NO_ROWS  # among the training rows, and in the table; both in order

    def update(self, wanted: bool) -> None:
        """None are named while the answer is hidden, since they would give it away."""
        results = self._view.session.results
        key = (
            (results.main.design, results.main.problem)
            if results and wanted and self._view.revealed
            else None
        )
        if key == self._found_for:
            return
        self._found_for, self.positions, self.table_rows = key, NO_ROWS, NO_ROWS
        self._worker.cancel()
        if key is None or results is None:
            return

        def arrived(result: Future[Indices]) -> None:
            self.positions = result.result()
            self.table_rows = results.main.design.training.table_rows(self.positions)
            if not self._updating:
                self._view.catch_up()

        def search(_: Report) -> Indices:
            return np.sort(influence_of(results.main).pulling)

        most = MOST_SEARCHED_WHILE_TUNING if self._view.session.tuning else MOST_SEARCHED_AT_ONCE
        if len(results.main.design.training) > most:
            self._worker.start_when_calm(search, arrived)
            return
        self._updating = True
        try:
            self._worker.start(search, arrived, patience=0.01)
        finally:
            self._updating = False
