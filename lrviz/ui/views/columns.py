"""Every column as a small plot against the target, the most useful first. A click adds it or takes it out."""

from concurrent.futures import Future
from contextlib import suppress

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtGui import QShowEvent

from lrviz.document.rules import can_be_feature, check_model
from lrviz.document.setup import Feature
from lrviz.errors import InputError
from lrviz.experiment.ranking import ColumnGain, column_gains
from lrviz.experiment.target_forms import TARGET_FORMS
from lrviz.explain.columns import extent_text
from lrviz.explain.shaping import costs_many
from lrviz.formatting import MINUS, count
from lrviz.ui.controls.feature_list import in_listed_order
from lrviz.ui.controls.shaping import SkewOffer
from lrviz.ui.plot.axis import Axis
from lrviz.ui.state.panel import button
from lrviz.ui.state.session import Session
from lrviz.ui.state.workers import Report, Worker
from lrviz.ui.views.column_tiles import Tile, TileGrid, TileSource
from lrviz.ui.views.view import View
from lrviz.ui.widgets.layouts import column
from lrviz.ui.widgets.overrides import guarded
from lrviz.ui.widgets.text import RIGHT, LiveText
from lrviz.ui.widgets.theme import SMALL

MOST_PLOTTED = 5000  # rows
MOST_RANKED_AT_ONCE, MOST_CELLS_AWAITED = 200, 100_000
PATIENCE = 0.03  # seconds, so that an ordinary table shows in its order at once
SMALLEST_CHANGE = 0.0005  # of R², that shows in three decimals


def _change_text(change: float) -> str:
    if abs(change) < SMALLEST_CHANGE:
        return "±0.000"
    return f"{change:+.3f}".replace("-", MINUS) if abs(change) < 10 else f"{change:+.1e}".replace("-", MINUS)


@guarded
class ColumnsView(View, TileSource):
    needs_results = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.worker = Worker(self)
        self._gains: dict[int, ColumnGain] = {}  # in their order
        self._ranked_for: object = None
        self._listed_for: object = None
        self._clicked = False  # since the pointer came, so the tiles must hold their places
        self.grid = TileGrid(self, exporting=session.exporting)
        self.grid.picked.connect(self._toggle)
        self._score = LiveText("muted", SMALL, align=RIGHT)
        self.add_readout(self._score)
        self._sort = button(
            "Sort again", self._release, "link", "The tiles keep their places while you click"
        )
        self._sort.hide()
        self.add_tools(self._sort)
        body = column(self.grid, self.caption(self._note), SkewOffer(session), gap=2)
        body.setStretchFactor(self.grid, 1)
        self.setLayout(body)

    def _note(self) -> str:
        session, settings = self.session, self.session.settings
        target = TARGET_FORMS[settings.target_as].name(session.table.columns[settings.target].name)
        sampled = f", on {count(len(self.rows))} of {count(self._row_count, 'row')}"
        notes = [f"Each column against {target}{sampled * (len(self.rows) < self._row_count)}."]
        if self.revealed and self._gains:
            act = "adding it, or taking out a ticked one," if session.exporting else "a click"
            notes.append(
                f"The number is what {act} would do to R² on new rows{', without λ' * bool(settings.lam)}."
            )
        elif not session.exporting:
            notes.append("A click adds a column, or takes it out.")
        return " ".join(notes)

    def refresh(self) -> None:
        session, settings = self.session, self.session.settings
        self._inputs = {index for feature in settings.features for index in feature.columns}
        self._take_rows()
        ranked_for = (session.experiment.design if session.results else session.setup, settings.intercept)
        if ranked_for != self._ranked_for:
            self._ranked_for, self._gains = ranked_for, {}
            self._rank()
        self._arrange()

    def _take_rows(self) -> None:
        """Takes the training rows or, while there is nothing to fit, those of the table."""
        session, settings = self.session, self.session.settings
        if session.results:
            training = session.experiment.design.training
            self._row_count, self.rows = len(training), training.table_rows(training.sample(MOST_PLOTTED))
        else:
            self._row_count = session.table.row_count
            self.rows = np.arange(0, self._row_count, self._row_count // MOST_PLOTTED + 1)
        values = session.table.columns[settings.target].values
        self.target = TARGET_FORMS[settings.target_as].apply(values[self.rows])
        self.plotted = self.rows.tobytes(), self.target.tobytes()
        self.target_axis = Axis.around("", self.target, 0.06, 0.06)

    def _rank(self) -> None:
        setup, waited = self.session.setup, False

        def work(report: Report) -> list[ColumnGain]:
            with suppress(InputError):  # nothing can be fitted, and the other cards say why
                return column_gains(setup.data, setup.settings, lambda _: report(None))
            return []

        def arrived(result: Future[list[ColumnGain]]) -> None:
            self._gains = {one.column: one for one in result.result()}
            if waited:
                self.catch_up()

        table = self.session.table
        if len(table.columns) > MOST_RANKED_AT_ONCE:
            self.worker.start_when_calm(work, arrived)  # the tiles are drawn first
        else:
            quick = table.row_count * len(table.columns) <= MOST_CELLS_AWAITED
            self.worker.start(work, arrived, PATIENCE if quick else None)
        waited = True

    def _arrange(self) -> None:
        """Sorts the tiles, unless they are being clicked or their new order is yet to come."""
        session, tiles = self.session, self.grid.tiles
        in_file = [index for index in range(len(session.table.columns)) if index != session.settings.target]
        wanted = list(self._gains) if self._gains and self.revealed else in_file
        listed_for = session.setup.data.table, session.settings.target, self.revealed
        if listed_for != self._listed_for or not (self._clicked or self.worker.busy):
            self._listed_for = listed_for
            tiles.show_order(wanted)
            self.grid.fit_tiles()
        self._sort.setVisible(tiles.order != wanted and not self.worker.busy)
        self.grid.viewport().update()
        r2 = session.experiment.exact.r2 if session.results and self.revealed else None
        score = "" if r2 is None else f", training R² {r2:.3f}".replace("-", MINUS)
        chosen = f"{count(len(self._inputs))} of {count(len(in_file))} chosen{score}"
        self._score.show_text("Ranking…" if self.worker.busy else chosen)

    def _release(self) -> None:
        if self._clicked:
            self._clicked = False
            self.catch_up()

    def leaveEvent(self, event: QEvent) -> None:
        self._release()

    def showEvent(self, event: QShowEvent) -> None:
        self._clicked = False
        super().showEvent(event)

    def tile(self, index: int) -> Tile:
        source, found = self.session.table.columns[index], self._gains.get(index)
        chosen, missing = index in self._inputs, source.missing_count
        change = (
            None
            if found is None or found.gain is None or not self.revealed
            else found.gain * (1 - 2 * chosen)
        )
        lost = found.rows_lost if found else 0
        costly = bool(self.session.results) and costs_many(lost, self.session.experiment.design)
        passed_over = found.passed_over if found else None
        tip = [source.name, f"{extent_text(source)}, {count(missing) if missing else 'none'} missing"]
        if passed_over:
            tip.append(f"It {passed_over}.")
        if change is not None:
            tip.append(
                f"{'Taking it out' if chosen else 'Adding it'}: R² on new rows {_change_text(change)}."
            )
        if lost:
            tip.append(f"Adding it drops {count(lost, 'row')}.")
        remark = f"{MINUS}{count(lost, 'row')}" if costly else f"{count(missing)} missing" * bool(missing)
        # A column such as the rows' numbers says so, in place of a gain that would mislead.
        unfit = passed_over and not chosen and not costly
        return Tile(
            source,
            chosen,
            str(passed_over) if unfit else "" if change is None else _change_text(change),
            not unfit and change is not None and change >= SMALLEST_CHANGE,
            "" if unfit else remark,
            costly,
            "\n".join(tip),
        )

    def _toggle(self, index: int) -> None:
        session, settings = self.session, self.session.latest.settings
        features = [feature for feature in settings.features if index not in feature.columns]
        if len(features) == len(settings.features):
            features.append(Feature(index))
        if not can_be_feature(session.table.columns[index]):
            try:
                check_model(session.table, settings.but(features=(Feature(index),)))
            except InputError as error:
                session.complain(error)
                return
        self._clicked = True
        session.set(features=in_listed_order(features))
