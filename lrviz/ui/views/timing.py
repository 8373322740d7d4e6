"""Which method when: both are timed on this machine as the number of features grows."""

from collections.abc import Callable
from concurrent.futures import Future

import numpy as np
from PySide6.QtGui import QHideEvent

from lrviz.errors import InputError
from lrviz.explain.run_findings import timing_verdict
from lrviz.regression.timing import FEATURE_COUNTS, Timing, overtakes_at, timings
from lrviz.ui.plot.axes import Framing
from lrviz.ui.plot.axis import Axis
from lrviz.ui.plot.legend import LegendEntry
from lrviz.ui.plot.painter import PlotPainter
from lrviz.ui.state.panel import button
from lrviz.ui.state.session import Session
from lrviz.ui.state.workers import Worker
from lrviz.ui.views.view import PlotView, View
from lrviz.ui.widgets.overrides import guarded
from lrviz.ui.widgets.text import label
from lrviz.ui.widgets.theme import look


@guarded
class TimingView(PlotView):
    needs_results = False

    def __init__(self, session: Session) -> None:
        super().__init__(session, "timing", "Time against the number of features")
        self.results: list[Timing] = []
        self._started = False
        self.worker = Worker(self)
        self.worker.progressed.connect(self._measured)
        self.worker.busy_changed.connect(self.refresh)
        self._button = button("Start", self._start_or_cancel, "tight")
        self._verdict = label(role="caption", wrap=True)
        self.add_readout(label())
        self._header_row.addWidget(self._button)
        self.body.addWidget(self._verdict)

    def holds_work(self) -> bool:
        return bool(self.results)

    def adopt(self, other: View) -> None:
        assert isinstance(other, TimingView)
        self.results = list(other.results)
        self.catch_up()

    def _start_or_cancel(self) -> None:
        self._started = True
        if self.worker.busy:
            self.worker.cancel()
            return

        def measure(report: Callable[[Timing | None], None]) -> None:
            for timing in timings(lambda: report(None)):
                report(timing)

        self.results = []
        self.worker.start(measure, self._finished, patience=0)

    def _finished(self, result: Future[None]) -> None:
        try:
            result.result()
        except MemoryError:
            self.session.complain(InputError("The next size does not fit in this machine's memory."))

    def _measured(self, timing: Timing | None) -> None:
        if timing:
            self.results.append(timing)
            self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous() and self.worker.busy:  # it would slow whatever is shown next
            self.worker.cancel()
            self._started = False

    def _is_the_answer(self) -> bool:
        """Whether a scene's answer brought this view. A presenter's clicker cannot press Start."""
        document = self.session.document
        views = document.scene.answer_setup.display.views if document.scene and document.answer_shown else ()
        return ("curve", "timing") in views and not self.session.exporting

    def refresh(self) -> None:
        if not self._started and self._is_the_answer():
            self._start_or_cancel()
        self._button.setText("Cancel" if self.worker.busy else "Start")
        self._button.setVisible(not self.session.exporting)
        self._verdict.setText(self.describe())
        x = Axis.around("features n", [FEATURE_COUNTS[0], FEATURE_COUNTS[-1]], 0.03, 0.04, "log")
        seconds = [
            time for one in self.results for time in (one.descent_seconds, one.normal_equation_seconds)
        ]
        y = Axis.around("seconds", [1e-5, 10, *seconds], scale="log")
        legend = (
            LegendEntry("Normal equation", look.colours.exact, "dashed"),
            LegendEntry("Gradient descent", look.colours.descent),
        )
        self.canvas.show_framing(Framing(x, y, legend=legend))
        self.canvas.redraw(None)

    def describe(self) -> str:
        return timing_verdict(self.results)

    def draw_run(self, plot: PlotPainter) -> None:
        colours, features = look.colours, np.array([float(one.features) for one in self.results])
        exact = plot.at(features, np.array([one.normal_equation_seconds for one in self.results]))
        descent = plot.at(features, np.array([one.descent_seconds for one in self.results]))
        plot.line(exact, colours.exact, 2.2, "dashed")
        plot.line(descent, colours.descent, 2.4)
        plot.dots(exact, colours.exact, 3)
        plot.dots(descent, colours.descent, 3)
        if crossing := overtakes_at(self.results):
            across = plot.upright(crossing, colours.text, 1.2, "dotted")
            plot.label(
                np.array([across, plot.rect.bottom()]), "descent overtakes", colours.text, [(-1, -1), (1, -1)]
            )
