"""Work off the interface thread. Workers touch no widget."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Event
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from lrviz.errors import Cancelled

Report = Callable[[Any], None]
TURN_SECONDS, BREATH_SECONDS = 0.001, 0.00002
CALM_MILLISECONDS = 120  # without a new job, after which a drag has paused
LONGEST_WAIT_SECONDS = 1.0  # in case the timer never fires, as when the window closes

_free_to_go = Event()
_free_to_go.set()


@contextmanager
def right_of_way() -> Iterator[None]:
    """Holds every job at its next report, so that it does not compete for Python's lock."""
    _free_to_go.clear()
    try:
        yield
    finally:
        _free_to_go.set()


class Worker(QObject):
    """Runs one job at a time. The latest wins: an earlier job is cancelled, and its result never arrives."""

    busy_changed = Signal()
    progressed = Signal(object)
    _reported = Signal(object, object)
    _finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(max_workers=1)
        self._ticket: object = None
        self._gives_way_at = 0.0
        self._wake = Event()  # ends the pause before a job
        self._job: tuple[Future[Any], Callable[[Future[Any]], None]] | None = None
        self._reported.connect(self._relay, Qt.ConnectionType.QueuedConnection)
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start[Result](
        self,
        work: Callable[[Report], Result],
        done: Callable[[Future[Result]], None],
        patience: float | None = 0.025,
    ) -> None:
        """`work` gets a function that reports progress, and raises Cancelled once nobody waits for the result.

        What finishes within `patience` seconds is delivered before this returns, so quick work never flickers.
        With None it is never delivered that soon.
        """
        if self._job:
            self._job[0].cancel()
            patience = 0  # the thread is still taken
        ticket = self._ticket = object()
        self._wake.set()

        def report(progress: object) -> None:
            self._give_way()
            if ticket is not self._ticket:
                raise Cancelled
            if progress is not None:
                self._reported.emit(ticket, progress)

        future = self._pool.submit(work, report)
        self._job = future, done
        if patience is not None and wait([future], patience).done:
            self._deliver()
        else:
            future.add_done_callback(lambda _: self._finished.emit() if ticket is self._ticket else None)
            self.busy_changed.emit()

    def _give_way(self) -> None:
        """Small NumPy calls drop Python's lock and retake it so fast that the interface would never get it."""
        if time.perf_counter() > self._gives_way_at:
            time.sleep(BREATH_SECONDS)
            _free_to_go.wait(LONGEST_WAIT_SECONDS)
            self._gives_way_at = time.perf_counter() + TURN_SECONDS

    def start_when_calm[Result](
        self, work: Callable[[Report], Result], done: Callable[[Future[Result]], None]
    ) -> None:
        """Starts after a pause, for long work that would slow the drag or the drawing that has just begun."""
        wake = Event()

        def later(report: Report) -> Result:
            wake.wait(LONGEST_WAIT_SECONDS)
            report(None)
            return work(report)

        self.start(later, done, patience=None)
        self._wake = wake
        QTimer.singleShot(CALM_MILLISECONDS, self, wake.set)  # a timer also waits for a slow drawing to end

    def _relay(self, ticket: object, progress: object) -> None:
        if ticket is self._ticket and self._job:
            self.progressed.emit(progress)

    def _deliver(self) -> None:
        if self._job and self._job[0].done():
            (future, done), self._job = self._job, None
            self.busy_changed.emit()
            done(future)

    def cancel(self) -> None:
        if self._job:
            self._job[0].cancel()
            self._job = self._ticket = None
            self._wake.set()
            self.busy_changed.emit()

    def close(self) -> None:
        self.cancel()
        self._pool.shutdown(cancel_futures=True)


def any_busy(owner: QObject) -> bool:
    return any(worker.busy for worker in owner.findChildren(Worker))


def close_workers(owner: QObject) -> None:
    for worker in owner.findChildren(Worker):
        worker.close()
