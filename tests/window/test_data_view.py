"""Tables as people have them, in the window."""

import json

import openpyxl
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from lrviz.ui.theme import look
from tests.window.user import LEFT


def column_of(model, column):
    return [model.index(row, column).data() for row in range(model.rowCount())]


def test_every_wild_file_opens(user, reference):
    expected = json.loads((reference / "wild/expected.json").read_text())
    assert expected
    for name in expected:
        user.open(reference / "wild" / name)
        assert user.session.table.name.startswith(name)
        assert user.ink("cost", look.colours.exact) > 50


def test_dropped_rows_say_why(user, csv_file):
    user.open(csv_file("x,y\n1,2\n2,oops\n3,7\n,9\n5,11\n6,12\n7,15\n8,17\n9,18\n10,21\n"))
    user.press("Ctrl+D")
    model = user.view("fit").model
    assert model.headerData(2, Qt.Orientation.Horizontal) == "y\nnumber, 1 missing\n2 to 21"
    user.click("Dropped rows only")
    assert column_of(model, 0) == ["dropped: y is missing", "dropped: x is missing"]
    assert column_of(model, 2) == ["oops", "9"]
    assert [model.headerData(row, Qt.Orientation.Vertical) for row in (0, 1)] == ["line 3", "line 5"]


def test_the_reading_can_be_overruled_and_the_file_reloaded(user, csv_file):
    path = csv_file("1;10\n2;20\n3;35\n4;40\n")
    user.open(path)
    user.press("Ctrl+D")
    assert user.find("Separator").currentText() == "Semicolon"
    user.type("Skip lines", 1)
    assert "3 rows used" in user.text()
    user.type("Header line", 2)
    assert [column.name for column in user.session.table.columns] == ["2", "20"]
    path.write_text("1;10\n2;20\n3;35\n4;40\n5;51\n6;60\n")
    user.click("Reload")
    assert "4 rows used" in user.text()
    path.unlink()
    user.click("Reload")
    assert "table.csv" in user.window.banner.finding.text
    assert "4 rows used" in user.text()


def test_a_file_with_no_table_in_sight_can_be_told_how_to_be_read(user, csv_file):
    user.open(csv_file("Notes on the survey\n" * 300 + "x|y\n1|3\n2|5\n4|9\n"))
    assert "has no column of numbers" in user.text()
    user.click("Choose how to read it…")
    user.type("Skip lines", 300)
    user.click("Open")
    assert user.session.experiment.exact.theta.file == pytest.approx([1, 2])
    assert not user.visible(QDialog)


def test_an_ambiguous_number_offers_the_other_reading(user, csv_file):
    user.open(csv_file("x\ty\n1\t28,801\n2\t30,332\n3\t31,863\n"))
    first = user.result("w x", 1)
    user.click(user.window.banner.finding.fixes[0].label)
    assert sorted([first, user.result("w x", 1)]) == [1.531, 1531]


def test_a_sheet_is_chosen(user, tmp_path):
    book = openpyxl.Workbook()
    for sheet, slope in ((book.active, 2), (book.create_sheet("Steep"), 50)):
        for cells in (["x", "y"], *([x, slope * x] for x in (1, 2, 4))):
            sheet.append(cells)
    book.save(tmp_path / "book.xlsx")
    user.open(tmp_path / "book.xlsx")
    user.press("Ctrl+D")
    user.choose("Sheet", "Steep")
    user.click("Back to the plots")
    assert user.result("w x", 1) == 50


def test_a_pasted_table_with_text_and_dates(user):
    QApplication.clipboard().setText(
        "day\tshop\tsales\n2024-01-01\ta\t10\n2024-01-03\tb\t19\n2024-01-06\ta\t20\n2024-01-08\tb\t29\n"
    )
    user.press("Ctrl+V")
    user.tick("shop")
    assert [user.result(label, 1) for label in ("w₁ day", "w₂ shop = b", "b")] == [2, 5, 10]
    user.click("Polynomial")
    user.click("Keep every level of text")
    assert "(shop = b) = −(shop = a) + 1" in user.text()


def test_names_stay_text_and_can_be_changed(user, csv_file):
    user.open(csv_file("<b>x</b>,age <18\n1,2\n2,5\n3,6\n"))
    assert "w <b>x</b>" in user.table()
    assert "&lt;b&gt;" in user.find("Features").item(0).toolTip()
    user.press("Ctrl+D")
    header = user.view("fit").cells.horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(1) + 20, 10))
    user.type("Column name", "=1+1")
    user.click("Back to the plots")
    assert "w =1+1" in user.table()


@pytest.mark.parametrize("content", [b"", b"\x00\x01\x02\xff" * 200, b"name,town\nAnn,Oslo\nBo,Rome\n"])
def test_a_bad_file_leaves_the_work_as_it_was(homes, tmp_path, content):
    before = homes.table()
    (tmp_path / "bad.csv").write_bytes(content)
    homes.open(tmp_path / "bad.csv")
    finding = homes.window.banner.finding
    assert "bad.csv" in finding.headline
    assert finding.body
    assert homes.table() == before


def test_a_large_file_shows_progress_and_can_be_cancelled(homes, csv_file):
    homes.window.opener.open_file(csv_file("x,y\n" + "$1.5,$2.25\n$3,$7.5\n" * 2_000_000))
    assert "Opening table.csv" in homes.text()
    homes.click("Cancel")
    assert "8 rows used" in homes.text()
    assert "Opening" not in homes.text()


def test_numbers_are_pasted_into_cells_and_anything_else_opens_as_a_table(user):
    user.menu("File", "New table", "Type")
    for text in ("1\t3\n2\t5\n4\t9\n", "0"):
        QApplication.clipboard().setText(text)
        user.press("Ctrl+V")
    model = user.view("fit").model
    assert (column_of(model, 1), column_of(model, 2)) == (["0", "2", "4", ""], ["3", "5", "9", ""])
    for text in ("oops", "1 2"):
        QApplication.clipboard().setText(text)
        user.press("Ctrl+V")
        assert ("That does not fit here" in user.text(), column_of(model, 1)[0]) == (True, "0")
    QApplication.clipboard().setText("1,300\n2,500\n3,700\n")
    user.answer("Don't save")
    user.press("Ctrl+V")
    assert user.session.experiment.exact.theta.file == pytest.approx([100, 200])
    user.press("Space")
    assert user.session.player.playing
