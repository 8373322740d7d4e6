"""Long work that needs the interface thread. It is a generator, and the window takes a turn at each yield."""

from collections import deque
from collections.abc import Generator

from PySide6.QtCore import QObject, QTimer, Signal


class Turns(QObject):
    """Runs its jobs one after another."""

    yielded = Signal(float)  # the share done

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs: deque[Generator[float]] = deque()
        # It is started after each turn, so that other timers come first.
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._take_turn)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def add(self, job: Generator[float]) -> None:
        self._jobs.append(job)
        self._timer.start()

    def cancel(self) -> None:
        self._timer.stop()
        while self._jobs:
            self._jobs.popleft().close()

    def _take_turn(self) -> None:
        job, done = self._jobs[0], None
        try:
            done = next(job, None)
        finally:
            if done is None and job in self._jobs:  # it has ended or failed
                self._jobs.remove(job)
            if self._jobs:
                self._timer.start()
        if done is not None:
            self.yielded.emit(done)
