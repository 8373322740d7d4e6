"""Drives the window as a person does: it finds controls by their names, and sends real clicks and keys."""

import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QListWidget,
    QMenu,
    QPlainTextEdit,
    QWidget,
)

from lrviz.ui.export.headless import finish
from lrviz.ui.export.pictures import capture, settle_layout
from lrviz.ui.lessons.caption import Caption
from lrviz.ui.plot.canvas import Canvas
from lrviz.ui.state.workers import any_busy
from lrviz.ui.widgets.text import LiveText

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier


def pixels_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)


def svg_of(widget):
    return finish(capture(widget, ".svg"))


def name_of(widget):
    return widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton) else "")


class User:
    def __init__(self, window):
        self.window, self.session = window, window.session
        self.unanswered, self.wrong_dialogs = [], []

    def wait_until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "gave up waiting"
            QApplication.processEvents()
            time.sleep(0.002)

    def settle(self):
        for _ in range(3):
            QApplication.processEvents()
            self.wait_until(lambda: not (any_busy(self.window) or self.window.appearance.turns.busy))
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def visible(self, kind=QWidget):
        return [widget for widget in self.window.findChildren(kind) if widget.isVisible()]

    def find(self, name, kind=QWidget):
        found = [widget for widget in self.visible(kind) if name_of(widget) == name]
        assert found, f"nothing in sight is named {name!r}"
        return found[0]

    def click(self, name):
        widget = self.find(name, QAbstractButton)
        QTest.mouseClick(widget, LEFT, pos=QPoint(10, widget.height() // 2))
        self.settle()

    def press(self, keys):
        self.window.activateWindow()
        QApplication.processEvents()
        QTest.keySequence(self.window.focusWidget(), QKeySequence(keys))
        self.settle()

    def type(self, name, text):
        field = self.find(name, QPlainTextEdit if name in ("Caption", "Answer") else QLineEdit)
        QTest.mouseClick(field, LEFT)
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, str(text))
        if isinstance(field, QLineEdit):
            QTest.keyClick(field, Qt.Key.Key_Return)
        else:
            self.window.setFocus()
        self.settle()

    def choose(self, name, text):
        box = self.find(name, QComboBox)
        assert box.findText(text) >= 0, f"{name} offers no {text!r}"
        self.pick(box, box.findText(text))
        self.settle()
        assert not box.hasFocus()  # or Space would open it again instead of playing

    def pick(self, box, index):
        QTest.mouseClick(box, LEFT)
        view = box.view()
        QTest.keyClick(view, Qt.Key.Key_Home)
        for _ in range(index):
            QTest.keyClick(view, Qt.Key.Key_Down)
        QTest.keyClick(view, Qt.Key.Key_Return)

    def tick(self, name):
        features = self.find("Features", QListWidget)
        (item,) = features.findItems(name, Qt.MatchFlag.MatchExactly)
        features.scrollToItem(item)
        QTest.mouseClick(features.viewport(), LEFT, pos=features.visualItemRect(item).center())
        self.settle()

    def menu(self, *path):
        holder = self.window.menuBar()
        for text in path:
            action = next(one for one in holder.actions() if one.text().replace("&", "").startswith(text))
            QTest.mouseClick(holder, LEFT, pos=holder.actionGeometry(action).center())
            holder = QMenu.menuInAction(action) if text != path[-1] else None
            self.wait_until(lambda holder=holder: holder is None or holder.isVisible())
        self.settle()

    def answer(self, *replies, after=None):
        """Answers the next dialogs: a path is typed into a file dialog, and a text is a button to click.

        The `launch` fixture fails the test if a dialog never came, or was not the one expected.
        """
        self.unanswered.append(replies[0])

        def reply():
            dialog = QApplication.activeModalWidget()
            if dialog is None or dialog is after:
                QTimer.singleShot(5, self.window, reply)
                return
            self.unanswered.remove(replies[0])
            if len(replies) > 1:
                self.answer(*replies[1:], after=dialog)
            buttons = [one for one in dialog.findChildren(QAbstractButton) if one.text() == replies[0]]
            if isinstance(dialog, QFileDialog) and isinstance(replies[0], Path):
                field = dialog.findChild(QLineEdit, "fileNameEdit")
                field.setText(str(replies[0]))
                QTest.keyClick(field, Qt.Key.Key_Return)
            elif callable(replies[0]):
                replies[0](dialog)
            elif buttons:
                QTest.mouseClick(buttons[0], LEFT)
            else:
                self.wrong_dialogs.append((replies[0], dialog.windowTitle()))
                dialog.reject()

        QTimer.singleShot(0, self.window, reply)

    def open(self, path):
        self.answer(path)
        self.menu("File", "Open…")

    def show(self, card, title):
        self.choose(f"View in the {card} card", title)
        return self.view(card)

    def view(self, card):
        return self.window.grid.cards[card].view

    def spot(self, card, x, y):
        return QPoint(*np.rint(self.view(card).canvas.mapping.at(x, y)).astype(int).tolist())

    def click_plot(self, card, x, y, button=LEFT):
        QTest.mouseClick(self.view(card).canvas.viewport(), button, pos=self.spot(card, x, y))
        self.settle()

    def move(self, widget, point, buttons=Qt.MouseButton.NoButton):
        point = QPointF(point)
        event = QMouseEvent(
            QEvent.Type.MouseMove, point, widget.mapToGlobal(point), Qt.MouseButton.NoButton, buttons, PLAIN
        )
        QApplication.sendEvent(widget, event)

    def drag(self, widget, *points, button=LEFT, between=None):
        QTest.mousePress(widget, button, pos=points[0])
        for point in points[1:]:
            self.move(widget, point, button)
            (between or self.settle)()
        QTest.mouseRelease(widget, button, pos=points[-1])
        (between or self.settle)()

    def drag_plot(self, card, *places, **options):
        self.drag(
            self.view(card).canvas.viewport(), *(self.spot(card, *place) for place in places), **options
        )

    def slide(self, name, *fractions, **options):
        track = self.find(name)
        self.drag(track, *(track.point_at(fraction).toPoint() for fraction in fractions), **options)

    def scroll(self, widget, point, notches):
        point = QPointF(point)
        turn = QPoint(0, 120 * notches)
        phase = Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(
            point, widget.mapToGlobal(point), QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, phase, False
        )
        QApplication.sendEvent(widget, event)

    def text(self):
        """All the words in sight, apart from those painted on plots and tables."""
        labels = [label.accessibleName() or label.text() for label in self.visible(QLabel)]
        return "\n".join(
            labels
            + [one.text() for one in (*self.visible(LiveText), *self.visible(QAbstractButton))]
            + [one.accessibleName() for one in self.visible(Caption)]
        )

    def table(self):
        """The results: for each label, descent, normal equation and gap."""
        return {" ".join(cells[0].split()): cells[1:] for cells in self.view("results").sheet.rows()}

    def result(self, label, column=0):
        return float(self.table()[label][column].replace("−", "-"))

    def pixels(self, card):
        return pixels_of(self.view(card).canvas.grab().toImage())

    def on_screen(self):
        """The pixels that were painted. Unlike a grab of the widget, this paints nothing anew."""
        self.settle()
        return pixels_of(self.window.screen().grabWindow(self.window.winId()).toImage())

    def stale_pixels(self):
        """How many pixels on the screen change visibly when everything is drawn afresh."""
        before = self.on_screen()
        for canvas in self.visible(Canvas):
            canvas.redraw_picture()
        self.window.update()
        return int((np.abs(self.on_screen() - before) > 40).any(axis=-1).sum())

    def stale_plot_pixels(self):
        """As `stale_pixels`, but on the plots alone, and with no time for anything else to move."""
        self.settle()
        settle_layout()
        shots, canvases = [], self.visible(Canvas)
        for _ in range(2):
            QApplication.sendPostedEvents()
            QApplication.sendPostedEvents()
            shots.append(self.window.screen().grabWindow(self.window.winId()).toImage())
            for canvas in canvases:
                canvas.redraw_picture()
        boxes = (QRect(canvas.mapTo(self.window, QPoint()), canvas.size()) for canvas in canvases)
        pairs = ([pixels_of(shot.copy(box)) for shot in shots] for box in boxes if not box.isEmpty())
        return sum(int((np.abs(old - new) > 40).any(axis=-1).sum()) for old, new in pairs)

    def ink(self, card, colour):
        """How many of the plot's pixels have about this colour."""
        return int((np.abs(self.pixels(card) - QColor(colour).getRgb()[:3]).max(axis=-1) < 50).sum())
