"""A drop-down list and a number field. A click leaves the focus alone, so Space and the arrows still play."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QLocale, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
    QToolTip,
)

from lrviz.document.typed_numbers import Bounds, read_typed
from lrviz.errors import InputError
from lrviz.formatting import number
from lrviz.tables.table import Mark
from lrviz.ui.widgets.icons import draw_icon
from lrviz.ui.widgets.overrides import guarded
from lrviz.ui.widgets.text import RIGHT, as_tip, elided, set_role
from lrviz.ui.widgets.theme import look

Options = Sequence[tuple[object, str] | tuple[object, str, str]]  # value, text and perhaps a tooltip


def computer_mark() -> Mark:
    """The decimal mark of this computer's language and region."""
    return "," if QLocale().decimalPoint() == "," else "."


@guarded
class DropDown(QComboBox):
    chosen = Signal(object)
    about_to_open = Signal()

    def __init__(self, name: str, role: str = "") -> None:
        super().__init__()
        self._options: Options = []
        self._flat, self.arrow = bool(role), True
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setItemDelegate(QStyledItemDelegate(self))  # the default one ignores the style sheet
        self.setMaxVisibleItems(20)
        self.setSizePolicy(
            QSizePolicy.Policy.Maximum if role else QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed
        )
        set_role(self, role)
        self._reached_by_tab = False
        self.currentIndexChanged.connect(self.updateGeometry)
        self.activated.connect(lambda index: self.chosen.emit(self._options[index][0]))

    def show_options(self, options: Options, current: object) -> None:
        if options != self._options:
            self._options = options
            self.clear()
            self.addItems([option[1] for option in options])
            self.updateGeometry()
        index = next((index for index, option in enumerate(options) if option[0] == current), -1)
        self.setCurrentIndex(index)

    def sizeHint(self) -> QSize:
        self.ensurePolished()
        metrics = self.fontMetrics()
        width = min(metrics.horizontalAdvance(self.currentText()), look.px(220))
        return QSize(
            width + look.px(26 if self._flat else 36), metrics.height() + look.px(6 if self._flat else 12)
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(look.px(70), self.sizeHint().height()))

    def show_details(self, details: Mapping[Any, str]) -> None:
        """Adds a few words after these options' texts, until the list closes."""
        for index, (value, text, *_) in enumerate(self._options):
            self.setItemText(index, f"{text}:  {details[value]}" if value in details else text)

    def showPopup(self) -> None:
        self.about_to_open.emit()
        for index, option in enumerate(self._options):
            if len(option) == 3:
                self.setItemData(index, as_tip(option[2]), Qt.ItemDataRole.ToolTipRole)
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + look.px(16), look.px(520)))
        self._reached_by_tab = self.hasFocus()
        super().showPopup()

    def hidePopup(self) -> None:
        super().hidePopup()
        self.show_details({})
        # The list took the pointer, so Qt never learns that it left, and the box would stay lit.
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        if self.hasFocus() and not self._reached_by_tab:
            self.window().setFocus()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the sidebar must not change a setting on the way

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draws as Qt does, except that Qt would clip a long text, even within a number."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        option.currentText = self.shown_text()
        painter = QStylePainter(self)
        with painter:
            painter.setPen(self.palette().text().color())
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
            if self.arrow:
                centre = QPointF(self.width() - look.px(10 if self._flat else 14), self.height() / 2 + 0.5)
                draw_icon(painter, "down", centre, 4 * look.scale, look.colours.muted)

    def shown_text(self) -> str:
        return elided(self.currentText(), self.font(), self.width() - look.px(23 if self._flat else 32))


@guarded
class NumberField(QLineEdit):
    """A spin box would round 0.001 to 0, refuse 9.9e-7 and read 0.010 as ten in a German locale."""

    entered = Signal(object)

    def __init__(
        self, name: str, bounds: Bounds, table_mark: Callable[[], Mark | None] = lambda: None, width: int = 76
    ) -> None:
        super().__init__(alignment=RIGHT)
        self._bounds, self._table_mark, self._width = bounds, table_mark, width
        self._shown = ""
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.editingFinished.connect(self._commit)

    def show_value(self, value: float | None) -> None:
        text = "" if value is None else f"{int(value):,}" if self._bounds.whole else number(value, 6)
        if text != self._shown:
            self._shown = text
            if self.sizeHint().width() != self.width():
                self.updateGeometry()
            if not self.isModified():
                self._revert()

    def _revert(self) -> None:
        self.setText(self._shown)
        self.setCursorPosition(0)
        set_role(self, "")

    def _commit(self) -> None:
        if not self.isModified():
            return
        try:
            value = read_typed(self.text(), self._bounds, self._table_mark(), computer_mark())
        except InputError as error:
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), as_tip(str(error)), self)
            if self.hasFocus():
                set_role(self, "trouble")
                return
        else:
            self.setModified(False)
            self.entered.emit(value)
        self._revert()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        escape = event.key() == Qt.Key.Key_Escape
        if escape:
            self._revert()
        else:
            super().keyPressEvent(event)
        if escape or (event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.isModified()):
            self.window().setFocus()
            event.accept()

    def sizeHint(self) -> QSize:
        """As wide as asked, or wider where the number would be cut short."""
        needed = self.fontMetrics().horizontalAdvance(self._shown) + look.px(18)
        return QSize(max(look.px(self._width), needed), self.fontMetrics().height() + look.px(10))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()
