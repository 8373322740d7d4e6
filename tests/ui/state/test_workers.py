from threading import Event

from PySide6.QtCore import QObject

from lrviz.ui.state.workers import Worker, right_of_way


def test_of_jobs_that_wait_for_calm_only_the_last_is_begun(qtbot):
    owner, begun, results = QObject(), [], []
    worker = Worker(owner)
    for move in range(5):
        worker.start_when_calm(
            lambda _, move=move: begun.append(move) or move, lambda done: results.append(done.result())
        )
    assert worker.busy
    qtbot.waitUntil(lambda: not worker.busy)
    worker.start_when_calm(begun.append, results.append)
    worker.close()
    assert (begun, results) == ([4], [4])


def test_a_job_waits_at_its_report_while_the_interface_has_right_of_way(qtbot):
    owner, begun, reported, results = QObject(), Event(), Event(), []
    worker = Worker(owner)

    def work(report):
        begun.set()
        report(None)
        reported.set()

    with right_of_way():
        worker.start(work, results.append, patience=None)
        assert begun.wait(10)
        assert not reported.wait(0.02)
    qtbot.waitUntil(lambda: bool(results))
    assert reported.is_set()
    worker.close()
