import pytest
from PySide6.QtCore import QTimer

from lrviz.formatting import below
from lrviz.ui.widgets.theme import look
from tests.ui.user import svg_of


def test_keys_and_buttons_move_the_step(two_points):
    user = two_points
    user.press("Right")
    assert (user.result("w column 1"), user.result("b")) == (65, 40)
    assert "w := 65.000 − 0.1 × (−427.5) = 107.75" in user.text()
    user.click("One step forward")
    user.click("One step forward")
    user.press("Left")
    assert "Step 2 of" in user.text()
    user.press("End")
    assert user.table()["w column 1"] == ("200.00", "200.00", "0.00")
    user.press("Home")
    assert user.result("Cost J") == 85000
    user.slide("Step", 0.5)
    assert 0 < user.session.player.step < user.session.player.last


def test_playing_runs_to_the_end_and_leaves_no_timer(homes):
    homes.click("Fastest")
    homes.choose("Speed", "Speed 8×")
    homes.press("Space")
    homes.wait_until(lambda: "Converged after" in homes.text())
    homes.wait_until(lambda: not any(timer.isActive() for timer in homes.window.findChildren(QTimer)))
    homes.click("Play")
    homes.click("Pause")
    assert not homes.session.player.playing


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
@pytest.mark.parametrize("scaling", ["Z-score", "None"])
def test_presented_numbers_are_whole(user, size, scaling):
    user.choose("Scaling", scaling)
    user.click("Auto")
    user.press("F5")
    look.apply(look.theme, min(size[0] / 900, size[1] / 540))
    user.window.showNormal()
    user.window.setFixedSize(*size)
    user.session.announce()
    user.settle()
    picture = svg_of(user.window.centralWidget()).decode()
    assert f"diverges above {below(user.session.experiment.alpha_limit)}<" in picture
    assert "…" not in picture
