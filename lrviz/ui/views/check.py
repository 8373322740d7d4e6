"""Check my numbers: the student's own w and b, or cost history."""

from concurrent.futures import Future

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from lrviz.checking.own_numbers import check_typed
from lrviz.checking.verdict import Verdict
from lrviz.document.setup import Settings
from lrviz.document.typed_numbers import bounds_of
from lrviz.errors import InputError
from lrviz.formatting import number
from lrviz.ui.checking.verdict_box import VerdictBox
from lrviz.ui.state.panel import Link, button
from lrviz.ui.state.session import Session
from lrviz.ui.state.workers import Worker
from lrviz.ui.views.view import View
from lrviz.ui.widgets.layouts import column, row
from lrviz.ui.widgets.text import label, named


class CheckView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.worker = Worker(self)
        self._checked: object = None
        self._switched = False  # so the numbers are checked again once the new run is there
        self.w = named(QLineEdit(placeholderText="as printed, or all of θ"), "Your w")
        self.b = named(QLineEdit(), "Your b")
        self.history = QPlainTextEdit(placeholderText="Or paste your cost history", tabChangesFocus=True)
        self.history.setAccessibleName("Your cost history")
        self.history.setMinimumHeight(28)
        self.verdict = VerdictBox()
        self._switch = button(
            "Switch to that", self._take_over, "tight", "Give lrviz the settings that match"
        )
        self._switch.hide()
        for field in (self.w, self.b):
            field.returnPressed.connect(self._check)
        steps = Link(
            lambda: session.experiment.run.last,
            lambda steps: session.set(stop="steps", steps=steps),
            bounds_of(Settings, "steps"),
        )
        rate = label(role="caption")
        self.follow(lambda: rate.setText(f"steps at α = {number(session.experiment.alpha, 6)}"))
        parameters = row(label("w"), self.w, label("b"), self.b)
        parameters.setStretchFactor(self.w, 2)
        parameters.setStretchFactor(self.b, 1)
        after = row(
            label("after", "caption"),
            self.field("Your number of steps", steps),
            rate,
            None,
            self._switch,
            button("Check", self._check, "strong"),
        )
        body = column(parameters, self.history, after, self.verdict, margins=(5, 2, 5, 2))
        body.setStretchFactor(self.history, 1)
        body.setStretchFactor(self.verdict, 4)
        self.setLayout(body)

    def adopt(self, other: View) -> None:
        assert isinstance(other, CheckView)
        self._checked = self.session.experiment
        self.w.setText(other.w.text())
        self.b.setText(other.b.text())
        self.history.setPlainText(other.history.toPlainText())
        self._show(other.verdict.shown)

    def holds_work(self) -> bool:
        return bool(self.w.text() or self.b.text() or self.history.toPlainText())

    def refresh(self) -> None:
        if self._checked is not self.session.experiment:  # the verdict was about another run
            self.worker.cancel()
            self._show("")
            if self._switched:
                self._check()
        else:
            self._show(self.verdict.shown)  # the theme may have changed

    def _show(self, shown: Verdict | str) -> None:
        self.verdict.show_verdict(shown)
        self._switch.setVisible(isinstance(shown, Verdict) and bool(shown.switch) and not self.session.bare)

    def _take_over(self) -> None:
        """The number of steps stays, since it is the student's."""
        assert isinstance(self.verdict.shown, Verdict)
        self._switched, settings = True, self.session.settings
        steps = settings.steps if settings.stop == "steps" else self.session.experiment.run.last
        self.session.set(
            **{"stop": "steps", "steps": steps, "start": settings.start, **self.verdict.shown.switch}
        )

    def _check(self) -> None:
        experiment = self._checked = self.session.experiment
        texts, self._switched = (self.w.text(), self.b.text(), self.history.toPlainText()), False

        def done(result: Future[Verdict]) -> None:
            try:
                self._show(result.result())
            except InputError as error:
                self._show(str(error))

        self._show("Checking…")
        self.worker.start(lambda report: check_typed(experiment, *texts, report), done)
