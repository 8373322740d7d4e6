"""Movable points, the line's handles, more views of the cost, other methods and classic mistakes."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lrviz.explain.formulas import point_text
from lrviz.ui.theme import look
from tests.window.conftest import HOMES
from tests.window.user import LEFT, RIGHT


def points(user):
    rows = user.session.experiment.design.training
    return rows.raw[0], rows.target


def test_points_are_dragged_added_removed_and_undone(homes, tmp_path):
    original = homes.table()
    homes.choose("Pointer tool", "Edit points")
    slopes = []

    def note_slope():
        homes.settle()
        slopes.append(homes.result("w size", 1))

    homes.drag_plot("fit", (180, 502), (180, 400), (170, 200), between=note_slope)
    assert slopes[0] > slopes[1]
    assert (points(homes)[0][-1], points(homes)[1][-1]) == pytest.approx((170, 200), abs=3)
    homes.click_plot("fit", 70, 450)
    homes.click_plot("fit", 95, 301, RIGHT)
    x, y = points(homes)
    assert (95 in x, len(x), y[-1]) == (False, 8, pytest.approx(450, abs=3))
    assert homes.result("w size", 1) == pytest.approx(np.polyfit(x, y, 1)[0], rel=1e-4)
    for _ in range(3):
        homes.press("Ctrl+Z")
    assert homes.table() == original
    assert (tmp_path / "homes.csv").read_text() == HOMES


def test_a_clicked_point_shows_its_numbers(two_points):
    before = two_points.pixels("fit")
    two_points.click_plot("fit", 2, 500)
    assert (two_points.pixels("fit") != before).any(axis=-1).sum() > 2000
    assert point_text(2, 2, 500, 170) == "i = 2:  x⁽²⁾ = 2,  y⁽²⁾ = 500,  ŷ⁽²⁾ = 170.00"


def test_a_table_is_typed(user):
    user.menu("File", "New table", "Type")
    cells = user.view("fit").cells
    QTest.mouseClick(cells.viewport(), LEFT, pos=cells.visualRect(cells.model().index(0, 1)).center())
    for text in ("1", "300", "2", "500"):
        QTest.keyClick(cells, text[0])
        editor = cells.indexWidget(cells.currentIndex())
        QTest.keyClicks(editor, text[1:])
        QTest.keyClick(editor, Qt.Key.Key_Return)
        user.settle()
    assert (user.result("w x", 1), user.result("b", 1)) == (200, 100)


def test_points_are_clicked_onto_a_blank_plot(user):
    user.menu("File", "New table", "Click")
    for x, y in ((2, 3), (4, 5), (8, 9)):
        user.click_plot("fit", x, y)
    assert (user.result("w x", 1), user.result("b", 1)) == pytest.approx((1, 1), abs=0.1)


def test_generated_data_follows_its_recipe(user):
    user.menu("File", "New table", "Generate")
    user.type("Rows", 200)
    user.type("Noise", 0)
    assert (user.result("w x", 1), user.result("b", 1)) == pytest.approx((2, 5), abs=1e-3)
    user.type("Outliers", 3)
    x, y = points(user)
    assert np.count_nonzero(np.abs(y - 2 * x - 5) > 1) == 3
    user.type("Seed", 4)
    user.choose("Shape", "Wave")
    assert not np.array_equal(points(user)[0], x)


def test_the_line_is_dragged_by_its_handles(two_points):
    user = two_points
    user.choose("Pointer tool", "Move the line")
    axis = user.view("fit").canvas.mapping.x
    for x in (axis.value(0.2), axis.value(0.8)):
        user.drag_plot("fit", (x, 0), (x, 200 * x + 100))
    assert user.session.experiment.start == pytest.approx([100, 200], abs=10)


def test_squares_and_guessing_first(two_points):
    user = two_points
    before = user.pixels("fit")
    user.choose("Residuals", "Squares")
    assert (user.pixels("fit") != before).any(axis=-1).sum() > 10_000
    user.menu("View", "Hide the answer")
    assert user.table()["b"][1:] == ("?", "?")
    assert [user.ink(card, look.colours.exact) for card in ("fit", "cost", "curve")] == [0, 0, 0]
    assert "Converges in" not in user.text()
    user.menu("View", "Hide the answer")
    assert user.result("b", 1) == 100


def test_hidden_curve_gives_nothing_away(user):
    user.menu("View", "Hide the answer")
    pictures = []
    for alpha in (0.001, 1.7, 3):
        user.type("Learning rate α", alpha)
        pictures.append(user.pixels("curve"))
    assert all((picture == pictures[0]).all() for picture in pictures)
    user.press("End")
    assert user.find("Log cost").isChecked()
    assert user.view("curve").canvas.mapping.y.value(1) > user.session.frame.outcome.cost


def test_the_bowl_turns(user):
    user.type("Go to step", 5)
    canvas = user.show("cost", "Cost in 3D").canvas
    before, middle = user.pixels("cost"), canvas.rect().center()
    user.drag(canvas.viewport(), middle, middle + QPoint(60, 20))
    assert (user.session.display.turn, user.session.display.tilt) == (-5, 38)
    assert (user.pixels("cost") != before).any(axis=-1).sum() > 5000
    assert user.ink("cost", look.colours.descent) > 200


def test_slice_gradient_and_residuals(two_points):
    user = two_points
    plain = user.ink("cost", look.colours.text)
    user.click("Gradient")
    assert user.ink("cost", look.colours.text) > plain + 100
    assert "the slope is −650" in user.show("cost", "Cost slice").canvas.accessibleDescription()
    assert user.ink("cost", look.colours.data) > 300
    user.show("fit", "Residual plot")
    assert user.ink("fit", look.colours.exact) > 10


def test_one_step_in_slow_motion(two_points):
    user = two_points
    view = user.show("results", "One step")
    assert view.sheet.rows()[1] == ("2", "2.0000", "500.00", "0", "−500.00", "−1000.0")
    for expected in (
        "= 0 − 300.0 = −300.0",
        "−1300/2 = −650.0",
        "b := 0 − 0.1 × (−400.0) = 40.000",
        "65.00 × 1.000 + 40.00 = 105.0",
    ):
        pictures = user.pixels("fit").tobytes() + user.pixels("cost").tobytes()
        user.click("Next")
        assert expected in view.board.accessibleDescription()
        assert user.pixels("fit").tobytes() + user.pixels("cost").tobytes() != pictures


@pytest.mark.parametrize("method", ["Stochastic", "Mini-batch", "Momentum", "Adam"])
def test_other_methods_end_calmly_near_the_minimum(user, method):
    user.choose("Scaling", "Z-score")
    user.click("Method")
    user.choose("Method", method)
    user.press("End")
    assert user.result("Cost J") < 1.2 * user.result("Cost J", 1)
    assert "that is normal" in user.text()
    assert "Converges in" not in user.text()


def test_a_mistake_is_blamed_or_shown_to_hide(homes):
    homes.click("Method")
    homes.choose("Classic mistake", "The sign flipped")
    homes.press("Right")
    assert "α is not at fault" in homes.text()
    assert [run.mistake for run in homes.session.study.compared] == ["none"]
    homes.choose("Classic mistake", "b updated with the new w")
    assert "changes nothing" in homes.text()
    homes.click("Show it with min-max")
    assert "changes nothing" not in homes.text()


def test_check_my_numbers(two_points):
    user = two_points
    view = user.show("results", "Check my numbers")
    user.type("Your number of steps", 1)
    for w, b, verdict in (
        ("65.0", "40.0", "The correct run"),
        ("65.0", "30.25", "b updated with the new w"),
        ("1.5", "7", "Nothing"),
    ):
        user.type("Your w", w)
        user.type("Your b", b)
        assert verdict in view.verdict.toPlainText()
    view.w.clear()
    view.b.clear()
    QApplication.clipboard().setText("[170000.0, 73462.5]")
    QTest.keySequence(view.history, "Ctrl+V")
    user.click("Check")
    assert "1/m for 1/2m in the cost" in view.verdict.toPlainText()


def test_the_contour_closes_in_again_once_divergence_is_mended(user):
    canvas = user.view("cost").canvas
    before = canvas.mapping.y
    user.type("Learning rate α", 2.5)
    assert canvas.mapping.y.span > 2 * before.span
    user.press("Ctrl+Z")
    assert canvas.mapping.y == before


@pytest.mark.parametrize(("method", "alpha"), [("Adam", 100_000), ("Stochastic", 1.7)])
def test_an_absurd_alpha_is_not_called_normal(user, method, alpha):
    user.click("Method")
    user.choose("Method", method)
    user.type("Learning rate α", alpha)
    user.press("End")
    assert "is too large for this method" in user.text()
