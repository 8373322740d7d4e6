import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtTest import QTest

from lrviz.ui.widgets.theme import look
from tests.ui.projects import fitted, ink_near, open_flats
from tests.ui.user import LEFT, svg_of

NAMES = ["floor", "area"]


@pytest.mark.parametrize("title", ["Fit", "Predicted vs actual", "Residual plot"])
def test_a_dot_is_named_selected_left_out_and_put_back(user, csv_file, title):
    table = open_flats(user, csv_file, features=["area"])
    canvas = user.show("fit", title).canvas
    user.press("End")
    b, w = fitted(table, ["area"])
    y, predicted = table.rent[7], b + 14 * w
    place = {
        "Fit": (14, y),
        "Predicted vs actual": (y, predicted),
        "Residual plot": (predicted, y - predicted),
    }
    user.move(canvas.viewport(), user.spot("fit", *place[title]))
    assert b"line 9: &lt;b&gt;flat&lt;/b&gt; 7" in svg_of(canvas)
    user.click_plot("fit", *place[title])
    user.click("Leave out")
    assert user.session.experiment.exact.theta.file == pytest.approx(fitted(table.drop(7), ["area"]))
    assert b"(left out)" in svg_of(canvas)
    user.click("Put back")
    assert user.session.experiment.exact.theta.file == pytest.approx([b, w])
    user.click("Show in the table")
    cells = user.view("fit").cells
    (selected,) = cells.selectionModel().selectedRows()
    assert selected.siblingAtColumn(1).data() == "<b>flat</b> 7"
    assert cells.viewport().rect().contains(cells.visualRect(selected).center())


def test_rows_that_pull_hard_are_marked_but_not_on_the_first_screen(user, csv_file):
    table = open_flats(user, csv_file, features=NAMES)
    model = sm.OLS(table.rent, sm.add_constant(table[NAMES])).fit()
    assert np.flatnonzero(model.get_influence().cooks_distance[0] > 0.5).tolist() == [7]
    assert "Leave out" not in user.text()
    canvas = user.show("fit", "Residual plot").canvas
    user.press("End")
    spot = user.spot("fit", model.fittedvalues[7], model.resid[7])
    assert ink_near(user.pixels("fit"), spot, look.colours.trouble, 10, 30) > 20
    user.click("Leave out the 1 marked")
    assert user.session.settings.left_out == (7,)
    QTest.mouseClick(canvas.viewport(), LEFT, pos=canvas.mapping.rect.topRight().toPoint())
    user.click("Put back 1 row")
    assert user.session.settings.left_out == ()
    user.menu("View", "Hide the answer")
    assert ink_near(user.pixels("fit"), spot, look.colours.trouble, 10, 30) == 0
