"""Predict a second file with the model as it is, score it, and export the predictions."""

import math
from pathlib import Path

from lrviz.errors import Progress
from lrviz.experiment.second_table import Applied, applied
from lrviz.explain.columns import cell_text
from lrviz.explain.results import digits_for
from lrviz.explain.scores import score_text, second_table_findings
from lrviz.files.atomic import refuse_to_overwrite
from lrviz.files.second_table import read_second_table
from lrviz.files.spreadsheet import write_test_predictions
from lrviz.formatting import number
from lrviz.ui.state.computed import Computed
from lrviz.ui.state.panel import button
from lrviz.ui.state.session import Session
from lrviz.ui.state.tasks import BackgroundTask
from lrviz.ui.storage.dialogs import ask_what_to_open, ask_where_to_save
from lrviz.ui.views.view import View
from lrviz.ui.widgets.layouts import column, holding, row
from lrviz.ui.widgets.number_table import LOOSEST_ROW, Cells, NumberTable
from lrviz.ui.widgets.text import RIGHT, LiveText, as_tip
from lrviz.ui.widgets.theme import SMALL, look

INVITATION = (
    "Apply this model to a second table, such as a test set. Its columns are matched by name. "
    "The model stays as it is, and the second table is never saved in a lesson."
)
MOST_NOTES = 2


class SecondTableView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.test: Computed[Applied | None] = Computed(self)
        self.sheet = NumberTable("Predictions for the file")
        self._task = BackgroundTask(self, session)
        self._status = LiveText("muted", SMALL, align=RIGHT)
        self.add_readout(self._status)
        choose = holding(row(button("Choose a file…", self._choose, "strong"), None))
        body = column(
            self.caption(self._score, "text"),
            self.caption(self._summary),
            self.caption(self._troubles, "trouble"),
            self.only_if(lambda: not (session.setup.test or session.exporting), choose),
            self._task,
            self.sheet,
            None,
            gap=3,
            margins=(5, 2, 5, 0),
        )
        body.setStretchFactor(self.sheet, 100)
        self.setLayout(body)
        tools = row(
            self.only_if(
                lambda: self.test.value, button("Export…", self._export, "flat", "One row for each, as CSV")
            ),
            button("Another file…", self._choose, "flat"),
            button("Close", lambda: session.change(session.latest.but(test=None)), "flat"),
            gap=2,
        )
        self.add_tools(self.only_if(lambda: session.setup.test, holding(tools)))

    @property
    def _folder(self) -> Path:
        tables = filter(None, [self.session.setup.test, self.session.setup.data.table])
        paths = [*(table.source for table in tables), self.session.document.file.path]
        return next((path.absolute().parent for path in paths if isinstance(path, Path)), Path.home())

    def _choose(self) -> None:
        session, setup = self.session, self.session.setup
        if path := ask_what_to_open(self.window(), self._folder):
            self._task.run(
                f"Opening {path.name}",
                lambda report: read_second_table(path, setup, report),
                lambda table: session.change(session.latest.but(test=table)),
            )

    def _export(self) -> None:
        session, test, step = self.session, self.session.setup.test, self.session.player.step
        assert test
        experiment, suggestion = session.experiment, self._folder / f"{Path(test.name).stem} predictions"
        tables = [test, session.setup.data.table, *session.document.lesson.tables]
        if path := ask_where_to_save(self.window(), "Export predictions", suggestion, {".csv": "CSV table"}):

            def write(report: Progress) -> None:
                refuse_to_overwrite(path, tables)
                write_test_predictions(applied(experiment, test), step, path, report)

            self._task.run(f"Writing {path.name}", write, lambda _: session.tell(f"Exported {path.name}."))

    def _score(self) -> str:
        test = self.test.value
        if not (test and test.score and self.revealed):
            return ""
        design = test.experiment.design
        return (
            f"The exact fit{f' of {design.target_name}' * (not design.form.plain)}: {score_text(test.score)}."
        )

    def _summary(self) -> str:
        if not self.session.setup.test:
            return INVITATION
        return next(second_table_findings(self.test.value)).text if self.test.value else ""

    def _troubles(self) -> str:
        if not self.test.value:
            return self.test.complaint
        texts = [finding.text for finding in second_table_findings(self.test.value)][1:]
        self.setToolTip(as_tip("\n".join(texts)))
        more = f" And {len(texts) - MOST_NOTES} more: point here to see them." * (len(texts) > MOST_NOTES)
        return " ".join(texts[:MOST_NOTES]) + more

    def refresh(self) -> None:
        experiment, table = self.session.experiment, self.session.setup.test
        self.test.ask(
            (experiment.design, experiment.problem, table),
            lambda _: applied(experiment, table) if table else None,
        )
        self._status.show_text(self.test.status)
        self.sheet.setVisible(self.test.value is not None)
        if test := self.test.value:
            self._list(test)

    def _list(self, test: Applied) -> None:
        design, digits = test.experiment.design, digits_for(self.session.display)
        name, columns = design.table.columns[design.target].name, 2 + test.has_target

        def cells(index: int) -> Cells:
            predicted = float(design.form.undo(test.exact[index]))
            shown = "none" if math.isnan(predicted) else number(predicted, digits, keep_zeros=True)
            actual = cell_text(test.columns[design.target], index) if test.has_target else ""
            return (
                cell_text(test.label, index) if test.label else f"row {index + 1}",
                shown if self.revealed else "?",
                actual,
            )

        self.sheet.set_columns(
            ("", f"Predicted {name}", "Actual")[:columns],
            ("muted", "exact", "text")[:columns],
            (1, 1.2, 0.8)[:columns],
        )
        self.sheet.setMaximumHeight(look.px(LOOSEST_ROW) * (min(test.table.row_count, 100) + 1))
        self.sheet.show_rows(test.table.row_count, cells)
