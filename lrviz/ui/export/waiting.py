"""Waits for what a stage's views compute or measure."""

from collections.abc import Generator

from lrviz.regression.timing import FEATURE_COUNTS, timings
from lrviz.ui.export.stage import Stage
from lrviz.ui.views.timing import TimingView

MOST_FEATURES_TIMED = 1024  # the larger sizes take most of a minute


def views_ready(stage: Stage, done: float) -> Generator[float]:
    """Yields `done` until they are. An answer that times both methods does so here, as it would in the window."""
    yield from stage.set_up(done)
    for view in stage.findChildren(TimingView) if stage.session.document.answer_shown else ():
        if view.isVisible() and not view.results:
            for _, timing in zip(
                (n for n in FEATURE_COUNTS if n <= MOST_FEATURES_TIMED), timings(), strict=False
            ):
                view.results.append(timing)
                yield done
            view.catch_up()
