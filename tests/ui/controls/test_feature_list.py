from PySide6.QtWidgets import QLineEdit

from tests.ui.projects import NOISE, open_flats
from tests.ui.user import svg_of


def chosen(user):
    return [user.session.table.columns[one.column].name for one in user.session.settings.features]


def test_a_short_list_has_no_tools(homes):
    assert "All" not in homes.text().split("\n")
    assert "Search the columns" not in [field.accessibleName() for field in homes.visible(QLineEdit)]


def test_a_long_list_is_searched_and_ticked_at_once(user, csv_file):
    open_flats(user, csv_file, features=["area"])
    user.type("Search the columns", "OO")
    user.click("All")
    assert chosen(user) == ["floor", "area", "door", "roof"]
    user.type("Search the columns", "oor")
    user.click("None")
    assert chosen(user) == ["area", "roof"]
    user.type("Search the columns", "lift")
    assert b"costs 40 rows" in svg_of(user.find("Features"))
    user.find("Search the columns").clear()
    user.click("All")
    assert chosen(user) == ["floor", "area", *NOISE, "district"]
    assert "“lift” is missing in most rows" in user.window.banner.finding.text


def test_a_number_is_multiplied_by_a_category(user, csv_file):
    open_flats(user, csv_file, features=["area", "district"])
    user.click("+ Add a derived feature")
    user.choose("Kind of feature", "Product of")
    user.choose("Second column", "district (a slope for each level)")
    user.click("Add")
    assert user.session.experiment.design.terms[-1].name == "area × (district = north)"
