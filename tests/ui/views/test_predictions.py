import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor

from lrviz.document.document import new_document
from lrviz.document.setup import Data, Feature, Settings, Setup
from lrviz.tables.table import Column, Table
from lrviz.ui.widgets.theme import look


def is_marked(pixels, spot, *colours):
    near = pixels[spot.y() - 3 : spot.y() + 4, spot.x() - 3 : spot.x() + 4]
    return any(
        (np.abs(near - QColor(colour).getRgb()[:3]).max(axis=-1) < 100).sum() > 6 for colour in colours
    )


@pytest.mark.parametrize(
    ("rows", "validation"), [(392, 0), (392, 0.5), (5000, 0.3), (300_000, 0), (300_000, 0.3)]
)
def test_every_outlier_is_drawn(user, rows, validation):
    rng = np.random.default_rng(rows)
    x = rng.uniform(0, 10, rows)
    y = 3 * x + rng.normal(size=rows)
    outliers = rng.choice(rows, 12, replace=False)
    x[outliers] = np.linspace(0.5, 9.5, 12)
    y[outliers] = 3 * x[outliers] + np.tile([25, -40, 60], 4)
    table = Table("outliers", (Column("x", x), Column("y", y)))
    user.session.open(new_document(Setup(Data(table), Settings(1, (Feature(0),), validation=validation))))
    user.settle()
    user.press("End")
    user.choose("Residuals", "No residuals")
    b, w = user.session.frame.outcome.theta.file
    fitted, colours = w * x + b, look.colours
    for title, across, up, colour in (
        ("Fit", x, y, colours.data),
        ("Residual plot", fitted, y - fitted, colours.descent),
        ("Predicted vs actual", y, fitted, colours.descent),
    ):
        rect = user.show("fit", title).canvas.mapping.rect
        pixels = user.pixels("fit")
        for row in outliers:
            spot = user.spot("fit", across[row], up[row])
            assert rect.contains(spot), title
            assert is_marked(pixels, spot, colour, colours.held_out), title
        assert not is_marked(pixels, rect.topLeft().toPoint(), colour, colours.held_out)
    assert ("of 300,000 rows. They include every outlier." in user.text()) == (rows > 20_000)


def test_rows_that_an_early_step_puts_off_the_plot_are_pointed_at(user):
    x = np.linspace(0, 10, 40)
    y = np.sin(7 * x) + np.where(x < 9, 0, 1) + 3 * x
    table = Table("line", (Column("x", x), Column("y", y)))
    user.session.open(new_document(Setup(Data(table), Settings(1, (Feature(0),)))), 1)
    user.settle()
    mapping = user.show("fit", "Residual plot").canvas.mapping
    b, w = user.session.frame.outcome.theta.file
    fitted = w * x + b
    assert (y - fitted)[0] < mapping.y.high < (y - fitted)[-1]

    def pointed_at(row):
        edge = user.spot("fit", fitted[row], mapping.y.high) + QPoint(0, 4)
        return any(
            is_marked(user.pixels("fit"), edge + QPoint(by, 0), look.colours.descent) for by in (-8, 0, 8)
        )

    assert pointed_at(-1)
    user.press("End")
    assert not pointed_at(-1)


def test_the_rows_drawn_follow_the_intercept(user):
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, 60_000)
    table = Table("offset", (Column("x", x), Column("y", 100 - 3 * x + rng.normal(size=len(x)))))
    user.session.open(new_document(Setup(Data(table), Settings(1, (Feature(0),)))))
    user.settle()
    view = user.show("fit", "Residual plot")
    user.session.set(intercept=False)
    user.settle()
    y = table.columns[1].values
    worst = np.argsort(np.abs(y - x * (x @ y) / (x @ x)))[-50:]
    assert set(worst) <= set(view.sample.groups[0].positions)


def test_the_residual_plots_axes_hold_still_for_a_small_change_of_lambda_and_hold_every_row(homes):
    view, framings = homes.show("fit", "Residual plot"), []
    for lam in (3.0, 3.02, 500.0):
        homes.session.set(lam=lam)
        homes.settle()
        experiment, framing = homes.session.experiment, view.canvas.framing
        rows = experiment.design.training
        predicted = experiment.predict(rows.features(slice(None)), experiment.exact.theta)
        for axis, values in ((framing.x, predicted), (framing.y, rows.target - predicted)):
            assert axis.low < values.min() <= values.max() < axis.high
        framings.append((framing.x, framing.y))
    assert framings[0] == framings[1] != framings[2]
