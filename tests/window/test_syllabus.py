"""Features, regularization, singular matrices, comparisons and predictions."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from lrviz.regression import timing
from lrviz.ui.theme import look
from tests import textbook
from tests.window.test_main_job import ROWS
from tests.window.user import LEFT

SIZE, PRICE = ROWS[:, 0], ROWS[:, 3]


def test_degree_and_intercept(homes):
    homes.click("Polynomial")
    homes.type("Degree", 2)
    assert [homes.result(label, 1) for label in ("w₂ size²", "w₁ size", "b")] == pytest.approx(
        np.polyfit(SIZE, PRICE, 2), rel=1e-4
    )
    homes.slide("Degree", 0)
    homes.click("Intercept b")
    assert homes.result("w size", 1) == pytest.approx(SIZE @ PRICE / (SIZE @ SIZE), rel=1e-4)
    assert "b" not in homes.table()
    assert homes.find("View in the cost card").currentText() == "Cost slice"


def test_derived_features_drop_what_is_outside_their_domain(user, csv_file):
    user.open(csv_file("front,depth,price\n2,3,19\n4,5,61\n0,9,1\n6,2,37\n3,7,64\n"))
    user.click("+ Add a derived feature")
    user.choose("Kind of feature", "Product of")
    user.choose("Second column", "depth")
    user.click("Add")
    assert user.result("w₂ front × depth", 1) == 3
    user.click("+ Add a derived feature")
    user.choose("Kind of feature", "Logarithm (ln) of")
    user.click("Add")
    assert "4 rows used, 1 dropped" in user.text()


def test_a_crawl_is_cured_by_scaling_and_then_by_lambda(homes):
    homes.click("Polynomial")
    homes.type("Degree", 4)
    homes.choose("Scaling", "None")
    homes.click("Scale with z-score")
    assert "nearly redundant, even when scaled" in homes.text()
    homes.click(homes.window.banner.finding.fixes[0].label)
    assert homes.session.settings.lam > 0
    assert homes.session.player.last < 50_000


def test_lambda_shrinks_the_weight_and_splits_the_cost(homes):
    homes.click("Regularization")
    homes.type("Regularization λ", 8)  # equal to m, it halves a z-scored weight
    assert homes.result("w size", 1) == pytest.approx(np.polyfit(SIZE, PRICE, 1)[0] / 2, rel=1e-4)
    assert homes.result("fit part", 1) + homes.result("penalty", 1) == pytest.approx(
        homes.result("Cost J", 1), rel=1e-4
    )
    homes.click("Plot the weights against λ")
    homes.click_plot("curve", 100, 50)
    assert homes.session.settings.lam == 100
    homes.slide("Regularization λ", 0)
    assert homes.session.settings.lam == 0


def test_validation_and_picking_a_degree(user):
    user.menu("File", "Samples", "Fertilizer")
    user.click("Validation")
    user.choose("Rows to hold out", "Hold out 30%")
    x, y = (column.values for column in user.session.table.columns)
    held = np.isin(np.arange(22), np.random.default_rng(0).permutation(22)[:7])
    errors = [
        np.mean((np.polyval(np.polyfit(x[~held], y[~held], d), x[held]) - y[held]) ** 2) / 2
        for d in range(1, 7)
    ]
    assert user.result("J held-out rows", 1) == pytest.approx(errors[1], rel=1e-4)
    assert user.ink("fit", look.colours.held_out) > 100
    assert user.ink("curve", look.colours.held_out) > 10
    user.click("Plot the error against degree")
    assert user.view("curve").sweep.held_out[:6] == pytest.approx(errors, rel=1e-7)
    user.click_plot("curve", 5, errors[0])
    assert user.session.settings.degree == 5
    user.click("Plot the error against λ")
    user.click_plot("curve", 0.01, errors[0])
    assert user.session.settings.lam == 0.01


def test_the_normal_equation_shows_its_matrices(two_points):
    board = two_points.show("results", "Normal equation").board
    assert "[2 3; 3 5]^−1[800; 1300] = [100; 200]" in board.accessibleDescription()
    assert "of rank 2" in two_points.text()
    assert f"condition number {np.linalg.cond([[2, 3], [3, 5]]):.3g}" in two_points.text()


@pytest.mark.parametrize("cure", ["Drop size_m2", "Add λ = 0.3"])
def test_redundant_columns_are_named_and_cured(user, cure):
    user.click("Auto")
    user.choose("Scaling", "Z-score")
    star_only = user.ink("cost", look.colours.exact)
    user.tick("size_m2")
    assert "size_m2 = 0.0929 × size" in user.text()
    assert user.ink("cost", look.colours.exact) > 2 * star_only
    user.click(cure)
    assert user.session.experiment.problem.unique


def test_years_too_alike_are_rebased(user, csv_file):
    user.open(
        csv_file("year,y\n" + "".join(f"{year},{np.sin(year / 3):.4f}\n" for year in range(2001, 2021)))
    )
    user.click("Polynomial")
    user.type("Degree", 6)
    assert "too alike to tell apart" in user.text()
    user.click("Subtract 2000")
    assert user.session.experiment.problem.unique


def test_a_pinned_run_stays_on_the_plots(user):
    user.click("Compare")
    user.click("Pin this run")
    user.click("÷ 3")
    user.press("End")
    assert [run.alpha for run in user.session.study.compared] == [1.7]
    assert user.ink("cost", look.colours.compared[0]) > 100
    user.click("Remove the pinned runs")
    assert not user.session.study.compared


def test_the_ladder_and_the_race(homes):
    homes.click("Compare")
    homes.click("Try a ladder of α")
    names = sorted(curve.name for curve in homes.view("curve").curves)
    assert [name.split(":")[0] for name in names] == [
        f"α = {alpha}" for alpha in ("0.01", "0.03", "0.1", "0.3", "10", "1", "3")
    ]
    assert {"α = 1: converged in 1", "α = 3: diverged"} <= set(names)
    assert names[0].startswith("α = 0.01: too slow")
    homes.click("Race scaled against unscaled")
    unscaled, scaled = (lane.experiment.run.last for lane in homes.view("cost").lanes)
    assert unscaled > 1000 * scaled
    assert f"Converges in {unscaled:,} steps" in homes.text()


def test_predict(homes):
    view = homes.show("results", "Predict")
    homes.type("size", 200)
    homes.press("End")
    expected = f"{np.polyval(np.polyfit(SIZE, PRICE, 1), 200):.2f}"
    assert view.answers.rows()[0][1:] == (expected, expected)
    assert view.sheet.rows()[0] == (
        "size",
        "200.00",
        f"{textbook.scale(SIZE, 'z-score')[-1] + 20 / SIZE.std():.4f}",
    )
    assert "This extrapolates" in homes.text()
    assert homes.view("fit").canvas.mapping.x.high > 200


def test_the_methods_are_timed_until_cancelled(user):
    view = user.show("curve", "Which method when?")
    user.find("Start").click()
    user.wait_until(lambda: len(view.results) >= 2)
    user.click("Cancel")
    assert [one.features for one in view.results[:2]] == [2, 8]
    assert len(view.results) < len(timing.FEATURE_COUNTS)
    assert user.ink("curve", look.colours.descent) > 100


def test_theta_notation(two_points):
    two_points.click("θ")
    assert list(two_points.table())[:2] == ["θ₀", "θ₁ column 1"]
    assert "θ₀ := 0 − 0.1 × (−400.0) = 40.000" in two_points.text()


def test_a_slow_run_shows_progress_and_can_be_cancelled(user):
    before = user.session.scene
    user.session.set(method="adam", stop="steps", steps=1_000_000)
    features = user.find("Features")
    QTest.mouseClick(features.viewport(), LEFT, pos=features.visualItemRect(features.item(1)).center())
    user.wait_until(lambda: "Computing the run" in user.text())
    user.click("Cancel")
    assert (user.session.scene, user.session.latest) == (before, before)
    assert features.item(1).checkState() == Qt.CheckState.Unchecked
    assert "Computing the run" not in user.text()
