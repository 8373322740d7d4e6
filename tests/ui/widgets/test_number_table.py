import pytest
from PySide6.QtCore import Qt

from lrviz.ui.widgets.number_table import NumberTable
from lrviz.ui.widgets.theme import look


def shown(table):
    cells = table.cells
    return [[cells.item(r, c).text() for c in range(cells.columnCount())] for r in range(cells.rowCount())]


@pytest.fixture
def table(qtbot):
    look.apply("light")
    look.dress(table := NumberTable("Numbers"))
    qtbot.addWidget(table)
    table.set_columns(("i", "value"), ("text", "text"), (1, 1))
    table.resize(300, 110)
    table.show()
    table.show_rows(5_000_000, lambda row: (f"{row:,}", f"−{row}.0625e−12"), [("sum", "7")])
    return table


def test_the_footer_stays_while_millions_of_rows_scroll(table, qtbot):
    assert shown(table)[:2] == [["i", "value"], ["0", "−0.0625e−12"]]
    qtbot.keyClick(table, Qt.Key.Key_Down)
    assert shown(table)[1][0] == "1"
    table.verticalScrollBar().setValue(5_000_000)
    assert shown(table)[-2:] == [["4,999,999", "−4999999.0625e−12"], ["sum", "7"]]


def test_a_number_is_never_cut(table):
    seen = set()
    for width in range(300, 40, -7):
        table.setFixedWidth(width)
        seen.add(shown(table)[1][1])
    assert seen == {"−0.0625e−12", "…"}


def test_it_can_be_resized_between_new_headings_and_their_rows(qtbot):
    qtbot.addWidget(table := NumberTable("Numbers"))
    table.show()
    for headings in (("a", "b"), ("a", "b", "c")):
        table.set_columns(headings, ("text",) * len(headings), (1,) * len(headings))
        table.resize(100 * len(headings), 200)
        table.show_rows(1, lambda _, headings=headings: ("1",) * len(headings))
    assert [table.cells.item(1, column).text() for column in range(3)] == ["1"] * 3
