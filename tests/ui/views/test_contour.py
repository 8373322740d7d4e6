import numpy as np
import pytest

from lrviz.experiment.comparisons import with_pin
from tests.ui.user import svg_of


def test_the_opening_sample_zigzags_to_its_minimum(user):
    b = user.session.experiment.run.thetas(np.arange(8.0))[:, 0]
    assert (np.diff(np.sign(np.diff(b))) != 0).all()
    user.press("End")
    assert "Converged after" in user.text()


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


def test_the_contour_closes_in_again_once_divergence_is_mended(user):
    canvas = user.view("cost").canvas
    before = canvas.mapping.y
    user.type("Learning rate α", 2.5)
    assert canvas.mapping.y.span > 2 * before.span
    user.press("Ctrl+Z")
    assert canvas.mapping.y == before


def drawn_elongation(view):
    """The length over the width of the level curves on screen, from the rows themselves."""
    experiment, mapping = view.experiment, view.canvas.mapping
    x = experiment.design.training.raw[0]
    if experiment.scaled:
        x = (x - x.mean()) / x.std()
    per_pixel = np.array([mapping.x.span / mapping.rect.width(), mapping.y.span / mapping.rect.height()])
    return np.linalg.cond(np.column_stack([x, np.ones_like(x)]) * per_pixel)


@pytest.mark.parametrize(("unit", "offset"), [(1, 0), (1, 5e6), (1000, 0), (1e-4, 50), (30, -400)])
def test_a_scaled_bowl_is_round_and_an_unscaled_valley_is_a_valley(user, csv_file, unit, offset):
    user.open(csv_file("".join(f"{unit * k},{offset + 2 * k + k % 3}\n" for k in range(5, 25))))
    user.choose("Scaling", "Z-score")
    assert drawn_elongation(user.view("cost")) == pytest.approx(1)
    user.choose("Scaling", "None")
    assert drawn_elongation(user.view("cost")) >= 8
    unscaled, scaled = user.show("cost", "Unscaled vs scaled").lanes
    assert drawn_elongation(unscaled) >= 8
    assert drawn_elongation(scaled) == pytest.approx(1)


def test_a_stretched_picture_says_by_how_much(user):
    def exported():
        return svg_of(user.window.grid.cards["cost"]).decode()

    assert "×" not in exported()
    user.choose("Scaling", "None")
    mapping = user.view("cost").canvas.mapping
    stretch = (mapping.rect.width() / mapping.x.span) / (mapping.rect.height() / mapping.y.span)
    assert stretch > 2
    assert f"stretched {stretch:.0f}×" in exported()
    user.show("cost", "Cost in 3D")
    assert f"The w axis is stretched {stretch:.0f}×." in user.text()


def test_the_axes_hold_still_as_lambda_pulls_the_minimum_in(user):
    canvas = user.view("cost").canvas
    before = canvas.mapping
    user.session.set(lam=5.0)
    user.click_plot("cost", 300, 300)
    assert (canvas.mapping.x, canvas.mapping.y, user.session.display.zooms) == (before.x, before.y, ())


def test_pinned_paths_are_named_when_the_learning_curve_is_out_of_sight(user):
    user.session.change(with_pin(user.session.setup).with_settings(alpha=0.5))
    user.settle()
    assert user.view("cost").canvas.framing.legend == ()
    user.press("2")
    assert [entry.text for entry in user.view("cost").canvas.framing.legend] == ["α = 0.5", "α = 1.7"]


def test_the_legend_names_the_runs_that_are_there_now(user):
    def named():
        return [entry.text for entry in user.view("cost").canvas.framing.legend]

    user.session.set_display(hidden_cards=("curve",))
    user.click("Compare")
    user.click("Pin this run")
    user.type("Learning rate α", "0.5")
    assert named() == ["α = 0.5", "α = 1.7"]
    user.menu("Edit", "Undo")
    user.menu("Edit", "Undo")
    assert named() == []
