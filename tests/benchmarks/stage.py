"""The window under test, its data, and how things are timed and printed."""

import gc
import itertools
import statistics
import sys
import time
from functools import cache, lru_cache

import numpy as np
import pandas as pd
from PySide6.QtCore import QEventLoop, Qt, QTimer

from lrviz.document.document import new_document
from lrviz.document.setup import VIEW_CARDS, Data, Feature, Settings, Setup
from lrviz.files.samples import samples
from lrviz.tables.table import Column, Table
from lrviz.ui.shell.application import application
from lrviz.ui.shell.window import Window
from lrviz.ui.state.preferences import Preferences
from lrviz.ui.state.turns import Turns
from lrviz.ui.state.workers import Worker
from tests.ui.user import User

SIZES = (100, 10_000, 1_000_000)
FRAME, LONGEST_STALL = 1 / 60, 0.1


@lru_cache(maxsize=3)
def rows_of(count, features=10):
    rng = np.random.default_rng(count)
    x = (rng.gamma(3, size=(count, features)) * 10 ** rng.uniform(0, 2, features)).round(3)
    return x, (x / x.std(axis=0) @ rng.uniform(1, 5, features) + 3 * rng.normal(size=count)).round(3)


def setup_of(count, features=10, chosen=1, **settings):
    x, y = rows_of(count, features)
    columns = [Column(f"x{j}", np.ascontiguousarray(x[:, j])) for j in range(features)]
    table = Table("generated", (*columns, Column("y", y)))
    return Setup(Data(table), Settings(features, tuple(map(Feature, range(chosen))), **settings))


def showing(setup, view, **display):
    return setup.with_display(views=((VIEW_CARDS[view], view),), **display)


def seconds(work, repeats=5, between=lambda: None):
    """The median. `work` gets the number of the try, so that no try can reuse the one before."""
    times = []
    for index in range(repeats):
        began = time.perf_counter()
        work(index)
        times.append(time.perf_counter() - began)
        between()
    return statistics.median(times)


def duration(value):
    return f"{value:.2f} s" if value >= 1 else f"{1000 * value:.3g} ms"


def report(what, ours, peer=None, most=None, show=duration, file=None):
    """`most` is the largest ratio that meets the target; without a peer, the largest value."""
    measure = ours / peer if peer else ours
    target = (
        "" if most is None else f"≤ {f'{most:.3g}' if peer else show(most)}{' **missed**' * (measure > most)}"
    )
    cells = what, show(ours), show(peer) if peer else "", f"{measure:.2g}" if peer else "", target
    print(f"| {' | '.join(cells)} |", file=file, flush=True)


class Kind:
    """One kind of work. Each of its cases goes to standard error, and the worst is the table's row."""

    def __init__(self, name, most=None, peer=""):
        self._name, self._most, self._peer, self._cases = name, most, peer and f": {peer}", []

    def add(self, case, ours, peer=None):
        self._cases.append((ours / (peer or 1), case, ours, peer))
        report(f"  {self._name} ({case})", ours, peer, self._most, file=sys.stderr)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if not failure:
            _, case, ours, peer = max(self._cases)
            what = f"{self._name} (worst of {len(self._cases)}: {case}){self._peer}"
            report(what, ours, peer, self._most)


class Stage:
    def __init__(self, folder):
        self.folder, self.qt = folder, application()
        self.window = Window(new_document(samples()[0].setup()), Preferences(folder / "lrviz.ini"))
        self.window.setGeometry(0, 0, 1920, 1080)
        self.window.show()
        self.session, self.user = self.window.session, User(self.window)
        self.workers = []
        self.user.settle()
        gc.freeze()  # as the program does once its window is up
        self.csv = cache(self._csv)

    def _csv(self, count):
        path = self.folder / f"clean-{count}.csv"
        x, y = rows_of(count)
        pd.DataFrame(x).add_prefix("x").assign(y=y).to_csv(path, index=False)
        return path

    def flush(self):
        """Until the new picture is on the display."""
        self.qt.processEvents()
        self.qt.sendPostedEvents()  # a plot asks to be painted only once it knows which part
        self.qt.sync()

    def finish(self):
        """Until nothing is left to compute, and the last picture is on the display."""
        while any(worker.busy for worker in self.workers):
            self.qt.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        self.flush()

    def answer(self):
        """Until the picture answers the latest change. A view may go on looking for outliers."""
        while self.session.worker.busy:
            self.qt.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        self.flush()

    def show(self, setup, step=0):
        self.session.open(new_document(setup), step)
        self.user.settle()
        self.workers = [*self.window.findChildren(Worker), *self.window.findChildren(Turns)]

    def stop_presenting(self):
        self.window.appearance.leave()
        self.user.settle()
        self.window.setGeometry(0, 0, 1920, 1080)
        self.user.settle()

    def watched(self, work):
        """How long the work takes to its last picture, and the longest that the interface stood still."""
        beats, heart = [time.perf_counter()], QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        heart.timeout.connect(lambda: beats.append(time.perf_counter()))
        heart.start()
        work()
        for _ in range(2):  # what the first result shows can bring workers of its own
            self.workers = [*self.window.findChildren(Worker), *self.window.findChildren(Turns)]
            self.finish()
        heart.stop()
        beats.append(time.perf_counter())
        return beats[-1] - beats[0], max(later - earlier for earlier, later in itertools.pairwise(beats))
