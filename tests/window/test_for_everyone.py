"""Keyboard, screen readers, contrast, help, and export from the menu."""

import sys

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QSlider, QTextBrowser

from lrviz.explain.glossary import meaning_of
from lrviz.ui.application import catch_errors
from lrviz.ui.controls.sidebar import SECTIONS
from lrviz.ui.plot.canvas import Canvas
from lrviz.ui.theme import THEMES
from lrviz.ui.views.registry import VIEW_CARDS, VIEWS
from tests.window.user import name_of


def controls(user):
    found = [
        widget
        for kind in (QAbstractButton, QComboBox, QLineEdit, QSlider, Canvas)
        for widget in user.visible(kind)
    ]
    return {widget for widget in found if widget.isEnabled() and not widget.objectName().startswith("qt_")}


def test_every_control_has_a_name_and_is_reached_by_tab(user):
    for section in SECTIONS.values():
        user.click(section.title)
    user.press("Ctrl+L")
    for key, entry in VIEWS.items():
        user.show(VIEW_CARDS[key], entry.title)
        reached = set()
        for _ in range(160):
            QTest.keyClick(user.window.focusWidget(), Qt.Key.Key_Tab)
            reached.add(user.window.focusWidget())
        missed = [widget for widget in controls(user) if widget not in reached or not name_of(widget)]
        assert [
            (type(widget).__name__, name_of(widget))
            for widget in missed
            if "Corner" not in widget.metaObject().className()
        ] == [], key
        assert all(canvas.accessibleDescription() for canvas in user.visible(Canvas)), key


def test_the_keyboard_works_a_slider_and_a_feature(user):
    user.find("Learning rate").setFocus()
    user.press("Left")
    assert (user.session.settings.alpha < 1.7, user.session.player.step) == (True, 0)
    user.find("Features").setFocus()
    for key in ("Home", "Down", "Down", "Space"):
        user.press(key)
    assert "w₂ bedrooms" in user.table()


def contrast(one, other):
    def luminance(colour):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(luminance(one), luminance(other)) / min(luminance(one), luminance(other))


@pytest.mark.parametrize("theme", THEMES)
def test_text_meets_wcag_aa(theme):
    c = THEMES[theme]
    pairs = [
        (ink, c.card) for ink in (c.text, c.muted, c.data, c.descent_text, c.exact, c.trouble, c.held_out)
    ]
    pairs += [(ink, ground) for ink in (c.text, c.muted, c.data) for ground in (c.window, c.note_ground)]
    pairs += [(ink, c.trouble_ground) for ink in (c.text, c.trouble)]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@pytest.mark.parametrize(
    ("keys", "words"), [("F1", "The number of features"), ("Ctrl+/", "Add this as a scene")]
)
def test_help_and_shortcuts(user, keys, words):
    user.press(keys)
    assert words in user.visible(QTextBrowser)[0].toPlainText()


def test_every_row_of_the_results_explains_itself(user):
    assert all(meaning_of(label) for label in user.table())


def test_exports_from_the_menu(two_points, tmp_path):
    user = two_points
    for entry, name in (
        ("Picture: Cost", "a.svg"),
        ("Picture: Window", "b"),
        ("History", "c.csv"),
        ("Predictions", "d.csv"),
        ("NumPy", "e.py"),
    ):
        user.answer(tmp_path / name)
        user.menu("File", "Export", entry)
        assert f"Exported {name}" in user.text()
    with Image.open(tmp_path / "b.png") as picture:
        assert picture.width == 2560
    user.menu("Edit", "Copy a picture", "Fit")
    assert QApplication.clipboard().image().width() == 2 * user.window.board.cards["fit"].width()
    assert "Equal axes" in user.text()


def test_a_cancelled_animation_leaves_the_old_file(homes, tmp_path):
    homes.click("Fastest")
    homes.answer(tmp_path / "run.gif")
    homes.menu("File", "Export", "Animation")
    homes.wait_until(lambda: "Exported run.gif" in homes.text())
    finished = (tmp_path / "run.gif").read_bytes()
    homes.click("÷ 3")
    homes.answer(tmp_path / "run.gif", "&Yes")
    homes.menu("File", "Export", "Animation")
    homes.click("Cancel")
    assert not homes.window.exporter.busy
    assert (tmp_path / "run.gif").read_bytes() == finished


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_logged_and_the_work_survives(homes, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    catch_errors(homes.session, tmp_path / "errors.log")
    before = homes.table()
    homes.find("× 3").clicked.connect(lambda: homes.session.set(target=99))
    homes.click("× 3")
    assert "Something went wrong in lrviz" in homes.text()
    assert "IndexError" in (tmp_path / "errors.log").read_text()
    homes.click("÷ 3")
    assert homes.table() == before


def test_a_chosen_title_is_never_cut(user):
    user.show("fit", "Predicted vs actual")
    title = user.find("View in the fit card")
    assert title.width() > title.fontMetrics().horizontalAdvance(title.currentText())
