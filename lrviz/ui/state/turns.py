"""Long work that needs the interface thread. It is a generator, and the window takes a turn at each yield."""

from collections.abc import Generator

from PySide6.QtCore import QObject, QTimer, Signal


class Turns(QObject):
    yielded = Signal(float)  # the share done

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: Generator[float] | None = None
        self._timer = QTimer(
            self, singleShot=True
        )  # started after each turn, so that other timers come first
        self._timer.timeout.connect(self._take_turn)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, work: Generator[float]) -> None:
        self.cancel()
        self._job = work
        self._timer.start()

    def finish(self) -> None:
        """Does all that is left, at once."""
        while self._job:
            self._take_turn()

    def cancel(self) -> None:
        self._timer.stop()
        if job := self._job:
            self._job = None
            job.close()

    def _take_turn(self) -> None:
        assert self._job
        try:
            self.yielded.emit(next(self._job))
        except StopIteration:
            self.cancel()
        except Exception:
            self.cancel()
            raise
        else:
            if self._job:
                self._timer.start()
