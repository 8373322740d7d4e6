"""The one state that every widget shows, and the one way to change it."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial, reduce
from typing import Any, Final

from PySide6.QtCore import QObject, Signal

from lrviz.document.document import Document
from lrviz.document.history import History
from lrviz.document.lesson import END
from lrviz.document.rules import with_target
from lrviz.document.setup import LARGEST_NUMBER, CardName, Data, Display, Edit, Settings, Setup
from lrviz.document.table_edits import edited_table
from lrviz.errors import InputError, Progress
from lrviz.experiment.experiment import Experiment, Frame
from lrviz.experiment.prediction import Prediction, prediction_for
from lrviz.experiment.results import SetupResults, results_of
from lrviz.experiment.uncertainty import uncertainty_of
from lrviz.explain.captions import Words, words_of
from lrviz.explain.finding import Finding, Fix
from lrviz.explain.findings import findings_of
from lrviz.explain.target_findings import target_findings
from lrviz.regression import Floats
from lrviz.tables.table import Table
from lrviz.ui.state.player import Player
from lrviz.ui.state.workers import Worker

MANY_PARAMETERS = 100  # beyond which the contour's axes are slow to work out


def prepared(setup: Setup, progress: Progress = lambda _: None) -> SetupResults | InputError:
    """Everything slow, so that the interface thread finds it cached."""
    try:
        results = results_of(setup, progress)
    except InputError as error:
        return error
    findings_of(results.main)
    list(target_findings(setup))
    for experiment in results.experiments:
        _ = experiment.trace
    if results.main.problem.size > MANY_PARAMETERS:
        _ = results.main.reachable
    if setup.display.band and (sure := uncertainty_of(results.main)):
        _ = sure.reach  # the first needs scipy, which is slow to import
    return results


class Session(QObject):
    """`document` is what is on screen. The history runs ahead of it while a slow change is being computed."""

    document: Document
    setup: Setup
    results: SetupResults | None

    changed = Signal()
    stepped = Signal()
    viewpoint_moved = Signal()  # in place of `changed`, which only the plots would heed
    told = Signal(object)  # a Finding about something that the user just did
    reread_wanted = Signal(object)  # ReadOptions
    kind_wanted = Signal(int, str)  # a column, and the kind to read it as
    drag_ended = Signal()

    def __init__(
        self, parent: QObject, document: Document, step: float = 0, *, exporting: bool = False
    ) -> None:
        """An `exporting` session serves widgets that are only ever drawn into files, so it shows no tools."""
        super().__init__(parent)
        self.history = History(document)
        self.exporting: Final = exporting
        self.presenting = self.controls_wanted = self.editing = self.dragging = False
        self.offers: list[Finding] = []  # notes that stay, whatever is on screen, until they are answered
        self._cue: Callable[[], None] | None = None  # what the player does once the latest change shows
        self._guest: Experiment | None = None
        self._gesture: object = None  # that made the latest change
        self.tuning = False  # while widgets follow one more move of a drag of α, λ or the start
        self.player = Player(self)
        self.player.park(step)
        self.worker = Worker(self)
        self.player.moved.connect(self._step)
        self._show(document, document.setup, prepared(document.setup))

    @property
    def settings(self) -> Settings:
        return self.setup.settings

    @property
    def display(self) -> Display:
        return self.setup.display

    @property
    def table(self) -> Table:
        return edited_table(self.setup.data)

    @property
    def experiment(self) -> Experiment:
        """For widgets that only show while there is something to fit."""
        assert self.results
        return self.results.main

    @property
    def frame(self) -> Frame:
        return self.frame_of(self.experiment)

    def frame_of(self, experiment: Experiment) -> Frame:
        if experiment not in self._frames:
            self._frames[experiment] = experiment.frame(self.player.position)
        return self._frames[experiment]

    @property
    def bare(self) -> bool:
        """Whether the tools are out of sight."""
        return self.exporting or (self.presenting and not self.controls_wanted)

    @property
    def answer_pending(self) -> bool:
        """Whether the scene's answer is yet to be shown, or is still gliding in."""
        return self.document.can_reveal or self.setup is not self.document.setup

    def shows(self, view: str) -> bool:
        """Whether a card was set to this view. Some views add marks to the other cards."""
        return any(view == chosen for _, chosen in self.display.views)

    @property
    def stage(self) -> int | None:
        """The stage of one step in slow motion, while that view is up."""
        return self.display.stage if self.shows("step") else None

    @property
    def prediction(self) -> Prediction:
        return prediction_for(self.experiment, self.display.prediction)

    @property
    def step_to_store(self) -> int:
        """The step on screen. The run's end is stored as such, so that it stays the end when a setting changes."""
        return END if self.player.step == self.player.last > 0 else self.player.step

    @property
    def latest(self) -> Setup:
        """The setup to base a change on."""
        return self.history.document.setup if self._caught_up else self.setup

    @property
    def _caught_up(self) -> bool:
        """While another table is on its way, widgets still speak of the old one's columns."""
        return self.history.document.setup.data.table is self.setup.data.table

    def perform(
        self, edit: Callable[..., Document], *arguments: Any, gesture: object = None, **named: Any
    ) -> None:
        """Applies one of `document.edits`. Going to another scene also goes to its step."""
        before = self.history.document
        self.history.change(edit(before, *arguments, **named), gesture)
        self._compute_from(before)

    def open(self, document: Document, step: float | None = None) -> None:
        """Shows a document, paused at this step or else at its own."""
        self.history.change(document)
        stored_step = document.stored[1] if document.stored else 0
        self.show(partial(self.player.park, stored_step if step is None else step))

    def show(self, cue: Callable[[], None]) -> None:
        """Shows the history's latest document, and then gives the player its cue."""
        self._cue = cue
        self._compute()

    def show_on_the_way(self, setup: Setup) -> None:
        """Shows a setup that is in no document: one frame of a glide to the latest."""
        self._compute(setup)

    def change(self, setup: Setup, gesture: object = None) -> None:
        if self._caught_up:
            before, goes_on, now = self.history.document, self._goes_on(gesture), self.settings
            self.history.change(before.but(setup=setup), gesture)
            tuned = setup.with_settings(alpha=now.alpha, lam=now.lam, start=now.start) == self.setup
            self._compute(tuning=goes_on and tuned)
            self._gesture = gesture if goes_on or self.history.document is not before else None

    def _goes_on(self, gesture: object) -> bool:
        """Whether an earlier move of this gesture is what is on screen."""
        return gesture is not None and gesture is self._gesture and not self.worker.busy

    def replay(self, setup: Setup) -> None:
        """Changes the setup, and plays its run from the start."""
        self._cue = partial(self.player.play, 0)
        self.change(setup)

    def set(self, gesture: object = None, **changes: Any) -> None:
        self.change(self.latest.with_settings(**changes), gesture)

    def choose_target(self, column: int) -> None:
        self.change(with_target(self.latest, column))

    def set_display(self, gesture: object = None, **changes: Any) -> None:
        self.change(self.latest.with_display(**changes), gesture)

    def move_viewpoint(self, gesture: object, **changes: Any) -> None:
        """Zooms, pans or turns a plot. After a gesture's first move, nothing but the plots needs to follow."""
        if self._goes_on(gesture):
            self.history.change(self.document.but(setup=self.setup.with_display(**changes)), gesture)
            self.document, self.setup = self.history.document, self.history.document.setup
            self.results = self.results and replace(self.results, setup=self.setup)
            self.viewpoint_moved.emit()
        else:
            self.set_display(gesture, **changes)

    def show_view(self, card: CardName, view: str | None, **changes: Any) -> None:
        self.change(self.latest.but(display=self.latest.display.with_view(card, view).but(**changes)))

    def edit(self, *edits: Edit, gesture: object = None) -> None:
        self.change(self.latest.but(data=reduce(Data.with_edit, edits, self.latest.data)), gesture)

    def show_beside(self, guest: Experiment | None) -> None:
        """Plays one more run, such as that of the user's own code, while it has the screen's data and settings."""
        self._guest = guest
        self._compute()

    def set_editing(self, editing: bool) -> None:
        self.editing = editing
        self.announce()

    def set_dragging(self, dragging: bool) -> None:
        self.dragging = dragging
        if not dragging:
            self.drag_ended.emit()

    def start_at(self, theta: Floats, gesture: object = None) -> None:
        self.player.park(0)
        self.set(gesture, start=tuple(theta.clip(-LARGEST_NUMBER, LARGEST_NUMBER).tolist()))

    def apply(self, fix: Fix) -> None:
        if fix.action:
            fix.action()
        elif fix.reread:
            self.reread_wanted.emit(fix.reread)
        else:
            self.set(**fix.changes)

    def complain(self, error: InputError, *fixes: Fix) -> None:
        self.told.emit(Finding("error", "alarm", error.happened, error.advice, fixes))

    def tell(self, news: str, *fixes: Fix) -> None:
        self.told.emit(Finding("news", "note", "", news, fixes))

    def offer(self, finding: Finding) -> None:
        self.offers.append(finding)
        self.stepped.emit()

    def withdraw(self, kind: str) -> None:
        if any(offer.kind == kind for offer in self.offers):
            self.offers = [offer for offer in self.offers if offer.kind != kind]
            self.stepped.emit()

    def undo(self) -> None:
        before = self.history.document
        self.history.undo()
        self._compute_from(before)

    def redo(self) -> None:
        before = self.history.document
        self.history.redo()
        self._compute_from(before)

    def give_up(self) -> None:
        """Drops the change that is being computed."""
        self.history.return_to(self.document)
        self._cue = None
        self._compute()

    def _compute_from(self, before: Document) -> None:
        after = self.history.document
        if after.stored and after.place != before.place:
            self._cue = partial(self.player.park, after.stored[1])
        self._compute()

    def _compute(self, on_the_way: Setup | None = None, *, tuning: bool = False) -> None:
        document, self._gesture = self.history.document, None
        setup = on_the_way or document.setup

        def work(report: Progress) -> SetupResults | InputError:
            if document.scene:
                words_of(document.scene)
            return prepared(setup, report)

        def done(result: Future[SetupResults | InputError]) -> None:
            if result.exception():  # not the user's doing: go back to what is on screen, then report it
                self.history.return_to(self.document)
                self._cue = None
                self.announce()
            self.tuning = tuning and self.results is not None and isinstance(result.result(), SetupResults)
            try:
                self._show(document, setup, result.result())
            finally:
                self.tuning = False

        self.worker.start(work, done)

    def _show(self, document: Document, setup: Setup, result: SetupResults | InputError) -> None:
        self.document, self.setup, guest = document, setup, self._guest
        self.words = words_of(document.scene) if document.scene else Words()
        if (
            guest
            and isinstance(result, SetupResults)
            and (guest.data, guest.settings) == (self.setup.data, self.settings)
        ):
            result = replace(result, compared=(guest, *result.compared))
        self.results = result if isinstance(result, SetupResults) else None
        self.failure = result if isinstance(result, InputError) else None
        asking = not (document.on_scene or self.exporting)
        about_target = target_findings(
            self.setup.but(guessed=self.setup.guessed and asking), self.choose_target
        )
        self.findings = (*about_target, *(findings_of(self.results.main) if self.results else ()))
        self.player.last = self.results.last if self.results else 0
        self._frames: dict[Experiment, Frame] = {}
        if cue := self._cue:
            self._cue = None
            cue()
        self.announce()

    def announce(self) -> None:
        """Has every widget show the state afresh."""
        self.changed.emit()
        self.stepped.emit()

    def _step(self) -> None:
        self._frames.clear()
        self.stepped.emit()
