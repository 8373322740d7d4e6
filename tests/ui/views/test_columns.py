import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.projects import fitted, open_columns, open_flats
from tests.ui.user import LEFT, svg_of


def names(user):
    model = user.view("fit").grid.model()
    return [model.index(row).data() for row in range(model.rowCount())]


def tile(user, name):
    view = user.view("fit")
    return view.tile(view.grid.tiles.order[names(user).index(name)])


def click_tile(user, name):
    grid = user.view("fit").grid
    index = grid.model().index(names(user).index(name))
    grid.scrollTo(index)
    QTest.mouseClick(grid.viewport(), LEFT, pos=grid.visualRect(index).center())
    user.settle()


def test_columns_are_sorted_by_gain_and_hold_their_places_while_clicked(user, csv_file):
    table = open_flats(user, csv_file, features=["door"])
    user.click("Columns ›")
    before = names(user)
    assert before[:3] == ["door", "area", "floor"]
    assert float(tile(user, "area").change) == pytest.approx(table.area.corr(table.rent) ** 2, abs=0.06)
    for name in ("area", "door", "floor"):
        click_tile(user, name)
        assert names(user) == before
    assert user.session.experiment.exact.theta.file == pytest.approx(fitted(table, ["floor", "area"]))
    assert tile(user, "area").change.startswith("−")
    QApplication.sendEvent(user.view("fit"), QEvent(QEvent.Type.Leave))
    assert names(user)[:3] == ["area", "floor", "district"]


def test_a_model_is_built_up_from_nothing(user, csv_file):
    open_flats(user, csv_file, features=["door"])
    user.click("Columns ›")
    user.click("None")
    assert user.session.results is None
    assert names(user)[0] == "area"
    click_tile(user, "area")
    assert user.session.experiment.design.terms[0].name == "area"


def test_columns_that_do_harm_say_so(user, csv_file):
    open_flats(user, csv_file, features=["area"])
    user.click("Columns ›")
    assert (tile(user, "lift").remark, tile(user, "lift").costly) == ("−40 rows", True)
    assert tile(user, "name").change == "names the rows"
    click_tile(user, "name")
    assert "60 different values" in user.window.banner.finding.text
    assert len(user.session.settings.features) == 1


def test_a_hidden_answer_hides_the_ranking(user, csv_file):
    table = open_flats(user, csv_file, features=["door"])
    user.click("Columns ›")
    user.menu("View", "Hide the answer")
    assert names(user) == list(table.columns[:-1])
    assert tile(user, "area").change == ""
    assert "R²" not in user.text()


def test_names_stay_text_and_keys_pick(user):
    x = np.arange(30.0)
    open_columns(user, 1, **{"x": x % 7, "<i>a</i>": x**1.1, "y": x**1.1 + x % 3 + x % 7})
    grid = user.show("fit", "Columns").grid
    assert "&lt;i&gt;a" in grid.model().index(1).data(Qt.ItemDataRole.ToolTipRole)
    assert b"&lt;i&gt;a&lt;/i&gt;" in svg_of(user.window.grid)
    grid.setCurrentIndex(grid.model().index(1))
    QTest.keyClick(grid, Qt.Key.Key_Space)
    user.settle()
    assert (len(user.session.settings.features), user.session.player.playing) == (2, False)


def test_a_screenful_of_tiles_is_drawn_in_the_end_and_follows_the_target(user):
    rng = np.random.default_rng(0)
    open_columns(user, 1, **{f"c{index}": rng.normal(size=40) for index in range(30)}, y=rng.normal(size=40))
    user.session.show_view("fit", "columns", enlarged="fit")
    user.settle()
    grid = user.view("fit").grid

    def tiles():
        user.settle()
        screen, corner = user.on_screen(), grid.viewport().mapTo(user.window, QPoint())
        boxes = (grid.visualRect(grid.model().index(row)).translated(corner) for row in range(30))
        plots = (box.adjusted(9, 25, -9, -25) for box in boxes)
        return [screen[box.top() : box.bottom(), box.left() : box.right()] for box in plots]

    before = dict(zip(names(user), tiles(), strict=True))
    assert all((plot[..., 0] < 160).sum() > 40 for plot in before.values())
    user.choose("Target", "c29")
    after = dict(zip(names(user), tiles(), strict=True))
    assert all((after[name] != before[name]).any() for name in after.keys() & before.keys())
