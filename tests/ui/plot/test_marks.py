import pytest
from PySide6.QtCore import QEvent, QObject, QRect

from lrviz.document.setup import VIEW_CARDS, Feature
from lrviz.experiment.comparisons import with_ladder

MOVING = ("fit", "plane", "predicted", "residuals", "bowl", "slice", "race", "weight-bars", "step", "predict")


class Repaints(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.part = QRect()
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.part |= event.rect()
        return False


@pytest.mark.parametrize("view", MOVING)
@pytest.mark.parametrize("compared", [False, True])
def test_playing_forward_and_back_leaves_nothing_behind(homes, view, compared):
    features = (Feature(0), Feature(2)) if view in ("plane", "weight-bars") else (Feature(0),)
    setup = homes.session.setup.with_settings(features=features, scaling="min-max", alpha=1.2)
    homes.session.change(with_ladder(setup) if compared else setup)
    homes.session.show_view(VIEW_CARDS[view], view)
    first = homes.on_screen()
    for steps in ((0.3, 1, 2.5, 3.7), (16.2, 17.9, 33, 70.5), (34.5, 2)):
        for step in steps:
            homes.session.player.go_to(step)
            homes.settle()
        assert (homes.on_screen() != first).any()
        assert homes.stale_pixels() == 0


def test_a_step_repaints_only_the_part_of_the_curve_that_grows(user):
    user.type("Learning rate α", 0.01)
    user.type("Go to step", 298)
    user.press("Right")
    user.press("Right")
    canvas = user.view("curve").canvas
    repaints = Repaints(canvas.viewport())
    user.press("Right")
    assert repaints.part.contains(user.spot("curve", 301, user.session.frame.outcome.cost))
    assert repaints.part.width() < canvas.width() / 4


def test_the_focus_ring_comes_and_goes_whole(user):
    user.press("Right")
    plain = user.on_screen()
    user.view("fit").canvas.setFocus()
    assert (user.on_screen() != plain).any()
    assert user.stale_pixels() == 0
    user.window.setFocus()
    assert user.stale_pixels() == 0
