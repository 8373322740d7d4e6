from PySide6.QtCore import QObject

from lrviz.ui.state.turns import Turns


def job(log, name, fails=False):
    try:
        log.append(f"{name} begun")
        yield 0.5
        if fails:
            raise ValueError(name)
    finally:
        log.append(f"{name} ended")


def test_jobs_run_in_order_and_one_that_fails_does_not_hold_up_the_next(qtbot):
    owner, log = QObject(), []
    turns = Turns(owner)
    turns.yielded.connect(log.append)
    with qtbot.capture_exceptions() as errors:
        turns.add(job(log, "a", fails=True))
        turns.add(job(log, "b"))
        qtbot.waitUntil(lambda: not turns.busy)
    assert log == ["a begun", 0.5, "a ended", "b begun", 0.5, "b ended"]
    assert [str(error) for _, error, _ in errors] == ["a"]


def test_a_cancelled_job_cleans_up_and_those_behind_it_never_begin(qtbot):
    owner, log = QObject(), []
    turns = Turns(owner)
    turns.yielded.connect(lambda _: turns.cancel())
    turns.add(job(log, "a"))
    turns.add(job(log, "b"))
    qtbot.waitUntil(lambda: not turns.busy)
    assert log == ["a begun", "a ended"]
