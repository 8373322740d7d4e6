"""Seeded random use of the real window. For a long run, set LRVIZ_MONKEY_ACTIONS and LRVIZ_MONKEY_SEEDS."""

import os
import random
import re

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTableView,
)

from lrviz.document import history
from lrviz.experiment.experiment import Experiment
from lrviz.explain.results import all_results, digits_for
from lrviz.files.lesson import built_in_lessons
from lrviz.ui.controls.feature_list import FeatureList
from lrviz.ui.plot.canvas import Canvas
from lrviz.ui.plot.painter import PlotPainter
from lrviz.ui.views.results import ResultsView
from lrviz.ui.widgets.number_table import NumberTable
from lrviz.ui.widgets.slider import Slider
from tests.ui.conftest import HOMES
from tests.ui.user import LEFT, RIGHT, name_of

ACTIONS = int(os.environ.get("LRVIZ_MONKEY_ACTIONS", "250"))
SEEDS = [int(seed) for seed in os.environ.get("LRVIZ_MONKEY_SEEDS", "0,1,2").split(",")]
KEYS = [
    "Space",
    "Left",
    "Right",
    "Home",
    "End",
    "End",
    "Ctrl+Z",
    "Ctrl+Y",
    "PgDown",
    "PgUp",
    "Esc",
    "Tab",
    "2",
    "Del",
    "PgDown",
    "Ctrl+L",
    "F5",
    "P",
    "B",
]
TYPED = [
    "0",
    "1",
    "2",
    "3",
    "12",
    "0.5",
    "0,01",
    "-4",
    "300",
    "1e-9",
    "1e9",
    "1e100",
    "-1e150",
    "1e-300",
    "",
    "<b>",
    "1,250",
    r"$\frac{a}{ {{w}} }$ {{before.cost}}",
    r"$\left( {$",
]
FILES = {
    "homes.csv": HOMES,
    "one.csv": "x,y\n3,4\n",
    "flat.csv": "a,b,y\n1,0,5\n2,0,5\n3,0,5\n",
    "wide.csv": "a,b,c,d,y\n1,2,3,5,4\n2,4,1,0,9\n",
    "huge.csv": "t,tiny,y\n1.7e18,1e-100,1e100\n1.70001e18,3e-100,-2e100\n1.70003e18,2e-100,5e100\n",
    "mixed.csv": "day;<i>shop</i>;n;sum\n01.02.2024;a;1;2,5\n03.02.2024;b;;3,5\n04.02.2024;a;-3;1,5\n",
    "many.csv": "x,z,y\n" + "".join(f"{i % 97},{i * 7 % 31},{i * i % 101}\n" for i in range(2000)),
    "wider.csv": "id,kind,"
    + ",".join("abcdefghijk")
    + ",price\n"
    + "".join(
        f"r{i},{'xyz'[i % 3]}," + ",".join(str(i**j % 53) for j in range(1, 13)) + "\n" for i in range(40)
    ),
    "mine.py": "def gradient(x, y, w, b):\n    e = x * w + b - y\n    return (e * x).sum(), e.mean()\n",
    "empty.csv": "",
    "broken.lrviz": '{"lrviz": 1, "scenes": [',
}
NOT_A_NUMBER = re.compile(r"\b(nan|inf)\b", re.I)


class Monkey:
    def __init__(self, user, seed, folder):
        self.user, self.window, self.folder, self.random = user, user.window, folder, random.Random(seed)
        self.pick, self.log = self.random.choice, []
        self.last, self.seen = user.session.document, []
        self.dialogs = QTimer(self.window, interval=5)
        self.dialogs.timeout.connect(self.answer_dialog)
        self.dialogs.start()

    def any_of(self, kind):
        widgets = [
            widget
            for widget in self.user.visible(kind)
            if widget.isEnabled() and widget.window() is self.window
        ]
        widget = self.pick(widgets) if widgets else None
        self.log.append(widget and name_of(widget))
        return widget

    def point_in(self, widget):
        return QPoint(
            self.random.randrange(-5, widget.width() + 5) or 1, self.random.randrange(1, widget.height() + 5)
        )

    def answer_dialog(self):
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QFileDialog):
            saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
            files = sorted(self.folder.glob("*.*")) + built_in_lessons()
            dialog.findChild(QLineEdit, "fileNameEdit").setText(
                str(self.folder / f"out{len(self.log)}" if saving else self.pick(files))
            )
            QTimer.singleShot(0, dialog, dialog.accept)  # it may ask a question, which this timer must answer
        elif dialog:
            QTest.mouseClick(self.pick(dialog.findChildren(QAbstractButton)), LEFT)

    def click(self):
        # Timing the methods takes minutes and gigabytes.
        if (widget := self.any_of(QAbstractButton)) and name_of(widget) != "Start":
            QTest.mouseClick(widget, LEFT, pos=QPoint(10, widget.height() // 2))

    def choose(self):
        if (box := self.any_of(QComboBox)) and box.count():
            self.user.pick(box, self.random.randrange(box.count()))

    def type(self):
        if field := self.any_of(self.pick([QLineEdit, QLineEdit, QLineEdit, QPlainTextEdit])):
            field.selectAll()
            self.log.append(text := self.pick(TYPED))
            QTest.keyClicks(field, text)
            QTest.keyClick(field, self.pick([Qt.Key.Key_Return] * 5 + [Qt.Key.Key_Escape]))

    def press(self):
        self.log.append(keys := self.pick(KEYS))
        QTest.keySequence(self.window.focusWidget() or self.window, keys)

    def drag(self):
        if widget := self.any_of(self.pick([Canvas, Canvas, Slider])):
            widget = widget.viewport() if isinstance(widget, Canvas) else widget
            points = [self.point_in(widget) for _ in range(self.random.randint(1, 3))]
            self.user.drag(
                widget,
                *points,
                button=self.pick([LEFT, LEFT, LEFT, RIGHT]),
                between=QApplication.processEvents,
            )

    def scroll(self):
        if widget := self.any_of(self.pick([Canvas, Canvas, NumberTable])):
            self.user.scroll(widget.viewport(), self.point_in(widget), self.pick([-30, -2, 1, 3, 60]))

    def tick(self):
        if widget := self.any_of(self.pick([FeatureList, FeatureList, QTableView, QAbstractScrollArea])):
            QTest.mouseClick(widget.viewport(), LEFT, pos=self.point_in(widget))
            if isinstance(widget, QTableView):
                QTest.keyClick(widget, self.pick("1234"))

    def command(self):
        holder = self.window.menuBar()
        while holder:
            action = self.pick([one for one in holder.actions() if not one.isSeparator()])
            if holder := QMenu.menuInAction(action):
                holder.aboutToShow.emit()
        self.log.append(action.text())
        if action.text() != "&Quit":
            action.trigger()

    def open(self):
        self.log.append(name := self.pick(list(FILES)))
        self.window.opener.open_file(self.folder / name)

    def open_lesson(self):
        self.log.append(path := self.pick(built_in_lessons()))
        self.window.opener.open_file(path)
        self.user.settle()
        self.window.navigator.go_to(self.random.randrange(7))

    def point(self):
        if widget := self.any_of(Canvas):
            self.user.move(widget.viewport(), self.point_in(widget))

    def resize(self):
        self.window.resize(self.random.randint(700, 1400), self.random.randint(450, 900))

    def act(self):
        weights = {
            self.click: 20,
            self.choose: 20,
            self.type: 12,
            self.press: 14,
            self.drag: 12,
            self.scroll: 3,
        }
        weights |= {
            self.tick: 6,
            self.command: 8,
            self.open: 2,
            self.open_lesson: 1,
            self.point: 3,
            self.resize: 1,
        }
        (action,) = self.random.choices(list(weights), list(weights.values()))
        self.log.append(action.__name__)
        action()
        QApplication.processEvents()
        for popup in (QApplication.activePopupWidget(), *self.user.visible(QDialog)):
            if popup:
                popup.close()
        if self.random.random() < 0.6:  # the other actions land while work is still going on
            self.user.settle()

    def check(self, painted):
        session = self.user.session
        cells = [
            cell
            for sheet in self.user.visible(NumberTable)
            for index in sheet._visible()
            for cell in sheet._cells(index)
        ]
        assert not NOT_A_NUMBER.search(" ".join([self.user.text(), *cells, *painted]))
        painted.clear()
        document = session.history.document
        # A move to another scene brings that scene's own plots.
        moved = document.lesson == self.last.lesson and document.index != self.last.index
        if moved and document not in self.seen:
            assert document.setup in (*document.scene.setups, document.scene.answer_setup)
        self.last = document
        self.seen.append(document)
        moving = session.player.playing or self.window.navigator.acting or self.window.exporter.busy
        if len(self.log) % 5 == 0 and not moving:
            assert self.user.stale_plot_pixels() == 0
        view = self.window.grid.cards["results"].view
        if (
            isinstance(view, ResultsView)
            and view.isVisible()
            and session.results
            and not session.player.playing
            and not session.worker.busy
        ):
            cached = session.experiment
            engine = Experiment(session.setup.data, session.settings) if cached.closed_form else cached
            results = all_results(
                engine, engine.frame(session.player.step).outcome, session.display.but(units="both")
            )
            expected = {result.cells(digits_for(session.display))[:2] for result in results}
            assert {tuple(row[:2]) for row in view.sheet.rows()} <= expected


@pytest.mark.parametrize("seed", SEEDS)
def test_random_use(user, seed, tmp_path, monkeypatch, qtbot, qtlog):
    folder = tmp_path / "files"
    folder.mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    monkeypatch.setenv("HOME", str(folder))
    painted, label = [], PlotPainter.label
    monkeypatch.setattr(
        PlotPainter,
        "label",
        lambda ink, at, text, *rest, **more: painted.append(text) or label(ink, at, text, *rest, **more),
    )

    monkeypatch.setattr(history, "MOST_UNDOS", 10 * ACTIONS)
    monkey, first = Monkey(user, seed, folder), user.session.document
    with qtbot.capture_exceptions() as errors:
        try:
            for _ in range(ACTIONS):
                monkey.act()
                monkey.check(painted)
                assert not errors
                assert not [record.message for record in qtlog.records if not record.ignored]
            user.settle()
            last, undone = user.session.document, 0
            while user.session.history.can_undo:
                user.session.history.undo()
                undone += 1
            assert user.session.history.document == first
            for _ in range(undone):
                user.session.history.redo()
            assert user.session.history.document == last
        finally:
            monkey.dialogs.stop()
            print(monkey.log[-12:], user.session.table.name, user.session.settings, user.session.display)
