"""Open a table and watch descent beside the normal equation."""

import io

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from lrviz.files.samples import samples
from lrviz.ui.theme import look
from tests import textbook
from tests.window.conftest import HOMES
from tests.window.user import LEFT, PLAIN, RIGHT

ROWS = np.loadtxt(io.StringIO(HOMES), delimiter=",", skiprows=1)
PLOTS = ("fit", "cost", "curve")


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_no_plot_is_blank_and_all_move(user, theme):
    user.menu("View", "Theme", theme)
    before = {card: user.pixels(card) for card in PLOTS}
    user.type("Go to step", 9)
    for card in PLOTS:
        assert user.ink(card, look.colours.descent) > 100
        assert user.ink(card, look.colours.exact) > 50
        assert (user.pixels(card) != before[card]).any()
    assert user.ink("fit", look.colours.data) > 300
    assert (before["fit"][0, 0].sum() < 200) == (theme == "Dark")


def test_the_opening_sample_zigzags_to_its_minimum(user):
    b = user.session.experiment.run.thetas(np.arange(8.0))[:, 0]
    assert (np.diff(np.sign(np.diff(b))) != 0).all()
    user.press("End")
    assert "Converged after" in user.text()


@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample.file)
def test_every_sample_opens_and_converges(user, sample):
    user.choose("Data", f"Sample: {sample.title}")
    user.press("End")
    assert user.result("Cost J") == pytest.approx(user.result("Cost J", 1))
    assert sample.licence in user.find("Data").toolTip()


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


def test_a_file_opens_with_sensible_choices(user, csv_file):
    user.open(csv_file("id,area,noise,rent\n1,30,4,500\n2,45,1,,\n3,60,9,910\n4,72,2,1100\n5,90,7,1290\n"))
    assert [user.find(name).currentText() for name in ("Target", "Scaling")] == ["rent", "Z-score"]
    assert "4 rows used, 1 dropped" in user.text()
    assert user.result("w area", 1) == pytest.approx(
        np.polyfit([30, 60, 72, 90], [500, 910, 1100, 1290], 1)[0], rel=1e-4
    )


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # Qt 6.11 has only the form that 6.12 deprecates
def test_dropped_and_recent_files_open(user, csv_file):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(csv_file(HOMES, "R&D.csv"))])
    how = Qt.DropAction.CopyAction, mime, LEFT, PLAIN
    QApplication.sendEvent(user.window, QDragEnterEvent(QPoint(500, 300), *how))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(500, 300), *how))
    user.settle()
    assert "8 rows used" in user.text()
    user.menu("File", "Samples", "Palmer")
    user.menu("File", "Open recent", "RD.csv")
    assert "8 rows used" in user.text()


def test_several_features(homes):
    homes.tick("age")
    homes.tick("rooms")
    b, *w = textbook.least_squares(ROWS[:, :3], ROWS[:, 3])
    shown = [homes.result(label, 1) for label in ("w₁ size", "w₂ rooms", "w₃ age", "b")]
    assert shown == pytest.approx([*w, b], rel=1e-4)
    assert homes.find("View in the fit card").currentText() == "Predicted vs actual"
    homes.choose("Parameter upward", "b′")
    assert "w₂′ and w₃′ held at the minimum" in homes.text()
    homes.choose("Column on the x axis", "age")
    assert "other features at their means" in homes.text()
    assert homes.view("fit").canvas.mapping.x.title == "age"


def test_the_scaling_formula_has_the_columns_numbers(homes):
    assert f"(x − 107.5) / {ROWS[:, 0].std():.4g}" in homes.text()
    homes.choose("Divisor of σ", "σ with m − 1")
    assert f"/ {ROWS[:, 0].std(ddof=1):.4g}" in homes.text()
    homes.choose("Scaling", "Min-max")
    assert "(x − 50) / 130 → 0\xa0to\xa01" in homes.text()
    homes.choose("Scaling", "None")
    assert "far outside −1 to 1" in homes.text()


def test_the_same_alpha_without_scaling_explodes_and_one_click_mends_it(homes):
    assert homes.find("Auto").isChecked()
    homes.click("÷ 3")
    assert (homes.find("Auto").isChecked(), homes.session.experiment.alpha) == (False, 0.1)
    homes.choose("Scaling", "None")
    assert "The cost rose" not in homes.text()
    homes.press("Right")
    assert (
        "The cost rose at step 1. α = 0.1 overshoots: on this data α must stay below 0.00015." in homes.text()
    )
    assert "can also mean a bug" in homes.text()
    homes.press("End")
    assert all(homes.ink(card, look.colours.exact) > 50 for card in PLOTS)
    assert homes.ink("curve", look.colours.trouble) > 100
    homes.click("Use α = 3e−5")
    homes.press("End")
    assert "The cost rose" not in homes.text()
    assert homes.result("b") == pytest.approx(homes.result("b", 1))


def test_dragging_alpha_redraws_the_path_live_and_undoes_at_once(user):
    user.press("End")
    pictures = []

    def look_at_it():
        user.settle()
        pictures.append(user.pixels("cost").tobytes())

    user.slide("Learning rate", 0.3, 0.4, 0.6, between=look_at_it)
    assert pictures[0] != pictures[1]
    dragged = user.session.settings.alpha
    user.press("Ctrl+Z")
    assert user.session.settings.alpha == 1.7
    user.press("Ctrl+Y")
    assert user.session.settings.alpha == dragged


@pytest.mark.parametrize(
    ("typed", "alpha"), [("9.9e-7", 9.9e-7), ("0,010", 0.01), ("-1", 1.7), ("fast", 1.7)]
)
def test_typed_alpha(user, typed, alpha):
    user.type("Learning rate α", typed)
    assert user.session.experiment.alpha == alpha


def test_the_start_is_clicked_dragged_or_typed(two_points):
    user = two_points
    user.click_plot("cost", 250, 50)
    assert (user.result("w column 1"), user.result("b")) == pytest.approx((250, 50), abs=3)
    user.drag_plot("cost", (250, 50), (200, 20), (120, 140))
    assert (user.result("w column 1"), user.result("b")) == pytest.approx((120, 140), abs=3)
    user.click("Start and stop")
    user.type("Start of the parameter across", 200)
    user.type("Start of the parameter upward", 90)
    assert user.result("Cost J") == 50


def test_the_cost_under_the_pointer(two_points):
    user = two_points
    user.move(user.view("cost").canvas.viewport(), user.spot("cost", 100, 50))
    w, b, cost = map(
        float, user.view("cost").pointer_cost.text().replace("J(", "").replace(") =", ",").split(",")
    )
    assert (w, b) == pytest.approx((100, 50), abs=3)
    assert cost == pytest.approx(((w + b - 300) ** 2 + (2 * w + b - 500) ** 2) / 4, rel=1e-3)


@pytest.mark.parametrize("card", PLOTS)
def test_zoom_pan_and_reset(user, card):
    canvas = user.view(card).canvas
    whole, middle = canvas.mapping.x, canvas.mapping.rect.center().toPoint()
    user.scroll(canvas.viewport(), middle, 2)
    zoomed = canvas.mapping.x
    assert zoomed.span < whole.span
    user.drag(canvas.viewport(), middle, middle + QPoint(40, 0), button=RIGHT)
    assert canvas.mapping.x.low < zoomed.low
    user.click("Reset view")
    assert canvas.mapping.x == whole


def test_axis_switches(homes):
    def aspect():
        mapping = homes.view("cost").canvas.mapping
        return mapping.x.span / mapping.rect.width() / (mapping.y.span / mapping.rect.height())

    assert aspect() == pytest.approx(1)
    homes.click("Equal axes")
    assert aspect() != pytest.approx(1)
    assert homes.view("curve").canvas.mapping.x.scale == "linear"
    homes.choose("Scaling", "None")
    homes.click("Log cost")
    mapping = homes.view("curve").canvas.mapping
    assert (mapping.x.scale, mapping.y.scale) == ("log-steps", "log")


def test_the_ways_to_stop(two_points):
    user = two_points
    user.click("Start and stop")
    user.choose("When to stop", "Stop after N steps")
    user.type("Steps N", 25)
    user.press("End")
    assert "Stopped after 25 steps, as asked" in user.text()
    user.choose("When to stop", "Automatic test (ε)")
    assert "less than ε = 0.001" in user.text()
    assert "fired on a plateau" in user.text()


def test_the_table_is_copied_at_full_precision(two_points):
    two_points.press("Right")
    two_points.click("Copy")
    rows = {
        line.split("\t")[0]: line.split("\t")[1:] for line in QApplication.clipboard().text().splitlines()
    }
    assert list(map(float, rows["b"])) == pytest.approx([40, 100, -60], rel=1e-13)


def test_nothing_to_fit_is_said_and_undone(homes):
    homes.tick("size")
    assert "There is no feature to predict from" in homes.text()
    homes.press("Space")
    homes.press("Ctrl+Z")
    assert "w size" in homes.table()
