import re
from pathlib import Path

import openpyxl
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QPushButton

from tests.ui.projects import fitted, open_flats
from tests.ui.user import LEFT, svg_of


def column_of(model, column):
    return [model.index(row, column).data() for row in range(model.rowCount())]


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


def test_dropped_rows_say_why(user, csv_file):
    user.open(csv_file("x,y\n1,2\n2,oops\n3,7\n,9\n5,11\n6,12\n7,15\n8,17\n9,18\n10,21\n"))
    user.press("Ctrl+D")
    model = user.view("fit").model
    assert model.headerData(2, Qt.Orientation.Horizontal) == "y\nnumber, 1 missing\n2 to 21"
    user.choose("Rows to list", "Rows not used")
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


def test_names_stay_text_and_can_be_changed(user, csv_file):
    user.open(csv_file("<b>x</b>,price <18\n1,2\n2,5\n3,6\n"))
    assert "w <b>x</b>" in user.table()
    assert "&lt;b&gt;" in user.find("Features").item(0).toolTip()
    user.press("Ctrl+D")
    header = user.view("fit").cells.horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(1) + 20, 10))
    user.type("Column name", "=1+1")
    user.click("Back to the plots")
    assert "w =1+1" in user.table()


def test_numbers_are_pasted_into_cells_and_anything_else_opens_as_a_table(user):
    user.menu("File", "New table", "Type")
    for text in ("1\t3\n2\t5\n4\t9\n", "0"):
        QApplication.clipboard().setText(text)
        user.press("Ctrl+V")
    model = user.view("fit").model
    assert (column_of(model, 1), column_of(model, 2)) == (["0", "2", "4", ""], ["3", "5", "9", ""])
    for text in ("oops", "1 2 3"):
        QApplication.clipboard().setText(text)
        user.press("Ctrl+V")
        assert ("That does not fit here" in user.text(), column_of(model, 1)[0]) == (True, "0")
    QApplication.clipboard().setText("x,y\n1,300\n2,500\n3,700\n")
    user.answer("Don't save")
    user.press("Ctrl+V")
    assert user.session.experiment.exact.theta.file == pytest.approx([100, 200])
    user.press("Space")
    assert user.session.player.playing


def test_a_paste_is_read_as_its_file_would_be(user):
    user.menu("File", "New table", "Type")
    QApplication.clipboard().setText("0,750\t2,9\n1,000\t4,2\n1,250\t5,0\n1,5\t6,1\n")
    user.press("Ctrl+V")
    assert column_of(user.view("fit").model, 1) == ["0.75", "1", "1.25", "1.5", ""]


def click_cell(user, row, column):
    cells = user.view("fit").cells
    QTest.mouseClick(cells.viewport(), LEFT, pos=cells.visualRect(cells.model().index(row, column)).center())
    cells.setFocus()
    return cells


def type_in_cell(user, row, column, text):
    cells = click_cell(user, row, column)
    QTest.keyClick(cells, text[0])
    QTest.keyClicks(cells.focusWidget(), text[1:])
    QTest.keyClick(cells.focusWidget(), Qt.Key.Key_Return)
    user.settle()


def test_a_typed_cell_follows_the_tables_mark_and_ends_the_note_on_it(user, csv_file):
    user.open(csv_file("x;y\n0,5;1,1\n1,0;ill\n1,5;2,9\n2,0;4,1\n"))
    user.press("Ctrl+D")
    assert "ill" in user.text()
    type_in_cell(user, 1, 2, "1,250")
    assert column_of(user.view("fit").model, 2)[1] == "1.25"
    assert "ill" not in user.text().replace("Fill", "")


def test_a_coded_column_becomes_a_category_and_edits_stay(user, csv_file):
    user.open(csv_file("x,y\n1,10\n2,50\n3,20\n1,12\n2,52\n3,22\n"))
    user.press("Ctrl+D")
    type_in_cell(user, 0, 2, "8")
    click_cell(user, 0, 1)
    user.choose("Kind of column", "Text")
    assert user.session.experiment.exact.theta.file == pytest.approx([10, 41, 11])
    user.press("Ctrl+Z")
    assert user.session.table.columns[0].kind == "number"


def test_the_encoding_list_previews_the_header(user, tmp_path):
    (tmp_path / "ru.csv").write_bytes("площадь;цена\n1;2\n2;5\n3;6\n".encode("cp1251"))
    user.open(tmp_path / "ru.csv")
    user.press("Ctrl+D")
    box = user.find("Encoding", QComboBox)
    QTest.mouseClick(box, LEFT)
    (text,) = [text for text in map(box.itemText, range(box.count())) if text.startswith("Cyrillic")]
    box.hidePopup()
    assert "площадь" in text
    user.choose("Encoding", "Cyrillic")
    assert user.session.table.columns[0].name == "площадь"


def test_far_dates_show(user):
    for name in ("sentinel.csv", "editdate.lrviz"):
        user.open(Path(__file__).parents[2] / "files" / name)
        user.press("Ctrl+D")
        model = user.view("fit").model
        assert any(
            "9999-12-31" in cell for index in range(model.columnCount()) for cell in column_of(model, index)
        )


def click_heading(user, section):
    cells = user.view("fit").cells
    cells.scrollTo(cells.model().index(0, section))
    header = cells.horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(section) + 20, 10))
    user.settle()


def test_sorted_rows_are_selected_left_out_removed_and_put_back(user, csv_file):
    table = open_flats(user, csv_file, features=["area"])
    user.press("Ctrl+D")
    model, cells = user.view("fit").model, user.view("fit").cells
    for _ in range(2):
        click_heading(user, 3)
    assert column_of(model, 1)[:-1] == table.sort_values("area", ascending=False, kind="stable").name.tolist()
    click_cell(user, 0, 1)
    last = cells.visualRect(model.index(2, 2)).center()
    QTest.mouseClick(cells.viewport(), LEFT, Qt.KeyboardModifier.ShiftModifier, last)
    assert "3 rows selected" in user.text()
    rest = table.drop(table.area.nlargest(3).index)
    for action, state in (("Leave out", "left out"), ("Remove", "removed")):
        user.click(action)
        assert column_of(model, 0)[:4] == [state] * 3 + ["used"]
        assert user.session.experiment.exact.theta.file == pytest.approx(fitted(rest, ["area"]))
        user.click("Put back")
        assert "60 rows used" in user.text()
    type_in_cell(user, 0, 2, "99")
    assert user.session.table.columns[1].values[7] == 99
    click_heading(user, 3)
    assert column_of(model, 1)[:-1] == table.name.tolist()
    user.choose("Rows to list", "Rows that pull hard")
    assert column_of(model, 1) == ["<b>flat</b> 7"]


def test_missing_values_sort_last_either_way(user, csv_file):
    user.open(csv_file("x,y\n2,1\n,2\n3,4\n1,3\n"))
    user.press("Ctrl+D")
    for expected in (["1", "2", "3", "", ""], ["3", "2", "1", "", ""]):
        click_heading(user, 1)
        assert column_of(user.view("fit").model, 1) == expected


def test_a_narrow_column_cuts_no_number(user, csv_file):
    user.open(csv_file("x,y\n123456.789012,1\n234567.890123,2\n345678.901234,4\n"))
    user.press("Ctrl+D")
    cells = user.view("fit").cells
    for width in range(40, 160, 10):
        cells.setColumnWidth(1, width)
        texts = re.findall(r">([^<>]*)</text>", svg_of(cells).decode())
        assert not [text for text in texts if re.search(r"[\d.]…", text)]
    assert "123456.789012" in texts


def test_a_narrow_card_clips_no_button(user):
    user.window.resize(960, 600)
    view = user.show("fit", "Data")
    for one in view.findChildren(QPushButton) + view.findChildren(QCheckBox):
        assert not one.isVisible() or one.width() >= one.sizeHint().width(), one.text()
    user.click("Filter rows")
    assert user.find("Add the filter") and user.session.display.enlarged == "fit"


def test_columns_widen_with_the_text(homes):
    cells = homes.show("fit", "Data").cells
    width = cells.columnWidth(1)
    homes.menu("View", "Larger text")
    assert cells.columnWidth(1) == pytest.approx(1.15 * width, abs=1)
