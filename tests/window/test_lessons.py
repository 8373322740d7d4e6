"""Preparing, saving, presenting and recovering a lesson."""

import shutil

import pytest
from PySide6.QtCore import QSize
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lrviz.files.lesson import built_in_lessons, open_lesson
from lrviz.scene import Lesson, Slide
from lrviz.ui.theme import look
from tests.window.user import LEFT


def test_a_lecture_is_prepared_saved_and_presented_without_its_csv(homes, launch, tmp_path):
    for alpha in (0.01, 0.1, 1.0, 2.5):
        homes.type("Learning rate α", alpha)
        homes.type("Go to step", 1)
        homes.menu("Lessons", "Add this")
        homes.type("Caption", f"Try <{alpha}>")
    homes.type("Answer", "It overshoots.")
    homes.click("Move earlier")
    homes.answer(tmp_path / "talk")
    homes.press("Ctrl+S")
    (tmp_path / "homes.csv").unlink()

    user = launch()
    user.open(tmp_path / "talk.lrviz")
    user.press("F5")
    assert user.window.isFullScreen()
    assert not user.window.sidebar.isVisible()
    assert "Try &lt;0.01&gt;" in user.text()
    user.press("PgDown")
    user.press("PgDown")
    assert "α = 2.5" in user.text()
    assert "The cost rose at step 1" in user.text()
    assert "It overshoots." not in user.text()
    user.press("PgDown")
    assert "It overshoots." in user.text()
    user.press("PgUp")
    assert (user.session.experiment.alpha, user.session.player.step) == (0.1, 1)
    user.press("2")
    assert [name for name, card in user.window.board.cards.items() if card.isVisible()] == ["cost"]
    user.press("Esc")
    assert not user.window.isFullScreen()
    assert user.window.sidebar.isVisible()


def test_a_removed_scene_can_be_put_back(user):
    for caption in "AB":
        user.press("Ctrl+L")
        user.type("Caption", caption)
    user.click("Remove")
    assert [slide.caption for slide in user.window.lecture.slides] == ["A"]
    user.click("Put back")
    assert [slide.caption for slide in user.window.lecture.slides] == ["A", "B"]


def test_undo_puts_a_removed_scene_back(user):
    for caption in "AB":
        user.click("× 3")
        user.press("Ctrl+L")
        user.type("Caption", caption)
    user.click("Remove")
    user.press("Ctrl+Z")
    lecture = user.window.lecture
    assert ([slide.caption for slide in lecture.slides], lecture.index) == (["A", "B"], 1)


def test_cancelling_the_way_to_a_slow_scene_stays_on_this_one(user):
    quick, lecture = user.session.scene, user.window.lecture
    slow = quick.with_settings(method="adam", stop="steps", steps=1_000_000)
    lecture.open(Lesson((Slide(quick, 7, "A"), Slide(slow, 0, "B"))), None)
    user.settle()
    QTest.mouseClick(user.find("Next scene"), LEFT)
    user.wait_until(lambda: "Computing the run" in user.text())
    user.click("Cancel")
    assert (lecture.slide.caption, user.session.player.step, lecture.unsaved) == ("A", 7, False)
    assert not user.session.workspace.can_undo


def test_two_cards_stand_side_by_side_and_leave_the_rows_their_heights(user):
    cards = user.window.board.cards
    before = cards["fit"].geometry()
    for name in ("Cost", "Results"):
        user.menu("View", "Cards", name)
    assert cards["fit"].size() == cards["curve"].size()
    assert cards["fit"].height() == user.window.board.height()
    user.window.board.splitters[0].moveSplitter(250, 1)
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    assert cards["fit"].geometry() == before


def test_a_narrow_card_shows_its_tools_once_enlarged(user):
    user.window.resize(800, 500)
    user.settle()
    assert "More digits" not in user.text()
    user.press("4")
    user.click("More digits")
    assert user.session.display.more_digits


def test_removing_the_only_scene_leaves_its_work_unsaved(homes):
    homes.press("Ctrl+L")
    homes.click("Remove")
    homes.answer("Cancel")
    homes.press("Ctrl+Q")
    assert homes.window.isVisible()


def test_saving_on_the_way_to_the_same_file_opens_what_was_saved(homes, tmp_path):
    path = tmp_path / "talk.lrviz"
    homes.press("Ctrl+L")
    homes.type("Caption", "one")
    homes.answer(path)
    homes.press("Ctrl+S")
    homes.click("Add scene")
    homes.type("Caption", "two")
    homes.answer(path, "Save")
    homes.menu("File", "Open…")
    homes.press("Ctrl+S")
    assert [slide.caption for slide in open_lesson(path).slides] == ["one", "two"]


def test_closing_asks_about_unsaved_work(homes, tmp_path):
    homes.click("× 3")
    homes.answer("Cancel")
    homes.press("Ctrl+Q")
    assert homes.window.isVisible()
    homes.answer("Save", tmp_path / "work.lrviz")
    homes.press("Ctrl+Q")
    assert not homes.window.isVisible()
    assert open_lesson(tmp_path / "work.lrviz").slides[0].scene.settings.alpha == 0.9


def test_a_failed_save_keeps_the_window_open(homes, tmp_path):
    homes.answer(tmp_path / "gone" / "work.lrviz")
    (tmp_path / "gone").mkdir()
    homes.press("Ctrl+S")
    shutil.rmtree(tmp_path / "gone")
    homes.click("× 3")
    homes.answer("Save")
    homes.press("Ctrl+Q")
    assert homes.window.isVisible()
    assert "work.lrviz was not written" in homes.text()


def test_other_data_is_not_saved_over_earlier_work(homes, tmp_path):
    homes.answer(tmp_path / "first.lrviz")
    homes.press("Ctrl+S")
    homes.menu("File", "Samples", "Palmer")
    homes.answer(tmp_path / "second.lrviz")
    homes.press("Ctrl+S")
    assert open_lesson(tmp_path / "first.lrviz").slides[0].scene.data.table.name == "homes.csv"


def test_clicked_points_are_not_replaced_without_asking(user):
    user.menu("File", "New table", "Click")
    user.click_plot("fit", 2, 3)
    user.answer("Cancel")
    user.menu("File", "Samples", "Palmer")
    assert user.session.table.name == "New table"


def test_unsaved_work_is_offered_after_a_crash(homes, launch, tmp_path):
    folder = tmp_path / "preferences" / "unsaved"
    homes.click("× 3")
    homes.wait_until(lambda: list(folder.glob("*.lrviz")))
    other = launch()
    other.window.recovery.offer(other.window.opener.open_lesson)
    assert "Restore it" not in other.text()  # its window is still alive

    shutil.copy(next(folder.glob("*.lrviz")), folder / "left by a crash.lrviz")
    other.window.recovery.offer(other.window.opener.open_lesson)
    other.settle()
    other.click("Restore it")
    assert (other.session.table.name, other.session.settings.alpha) == ("homes.csv", 0.9)
    other.answer("Cancel")
    other.menu("File", "Samples", "Palmer")
    assert other.session.table.name == "homes.csv"
    for user in (homes, other):
        user.window.close_without_asking()
    assert not list(folder.iterdir())


def test_a_newcomer_finds_the_lessons(user):
    user.click("Lessons")
    menu = QApplication.activePopupWidget()
    assert len(menu.actions()) == len(built_in_lessons()) == 10
    menu.actions()[0].trigger()
    menu.close()
    user.settle()
    assert "1 of" in user.text()


@pytest.mark.parametrize("path", built_in_lessons(), ids=lambda path: path.stem)
def test_every_built_in_scene_shows_and_fits(user, path):
    user.open(path)
    for _ in range(2 * len(user.window.lecture.slides)):
        user.press("PgDown")
        assert user.session.study
        assert user.window.size() == QSize(1280, 720)
    assert user.window.lecture.index == len(user.window.lecture.slides) - 1
    assert not user.window.lecture.unsaved


def test_theme_text_size_and_layout_are_remembered(user, launch):
    user.menu("View", "Theme", "High contrast")
    user.menu("View", "Larger text")
    user.window.board.splitters[0].moveSplitter(200, 1)
    user.press("Ctrl+Q")
    look.apply("light")
    again = launch()
    assert look.key == ("contrast", 1.15)
    top, bottom = again.window.board.splitters[0].sizes()
    assert top < bottom


def test_damaged_preferences_are_ignored(launch, tmp_path):
    (tmp_path / "preferences").mkdir()
    damaged = b"[General]\ntheme=@Variant(\\x7f)\ngeometry=12\nrecent=@Size(1 2)\nsplitter0=z\n\xff\x00[["
    (tmp_path / "preferences" / "lrviz.ini").write_bytes(damaged)
    assert launch().ink("fit", look.colours.data) > 300


def test_undo_past_opening_never_saves_other_data_over_the_file(homes, tmp_path):
    homes.answer(tmp_path / "work.lrviz")
    homes.press("Ctrl+S")
    homes.press("Ctrl+Z")
    homes.answer(tmp_path / "other.lrviz")
    homes.press("Ctrl+S")
    assert open_lesson(tmp_path / "work.lrviz").slides[0].scene.data.table.name == "homes.csv"


def test_leaving_a_scene_with_moved_points_asks(homes):
    for _ in range(2):
        homes.press("Ctrl+L")
    homes.choose("Pointer tool", "Edit points")
    homes.click_plot("fit", 70, 450)
    homes.answer("Add as a new scene")
    homes.press("PgUp")
    lecture = homes.window.lecture
    assert ([len(slide.scene.data.edits) for slide in lecture.slides], lecture.index) == ([0, 0, 1], 0)


def test_undo_goes_back_to_the_scene_that_it_changed(user):
    for alpha, caption in ((0.1, "first"), (0.2, "second")):
        user.type("Learning rate α", alpha)
        user.press("Ctrl+L")
        user.type("Caption", caption)
    user.type("Learning rate α", 0.5)
    user.answer("Leave out")
    user.press("PgUp")
    user.press("Ctrl+Z")
    assert (user.window.lecture.slide.caption, user.session.settings.alpha) == ("second", 0.5)
