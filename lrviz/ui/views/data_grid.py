"""The Data view's grid. It cuts no number short, and stays quick with a million rows selected."""

from PySide6.QtCore import QEvent, QMimeData, QModelIndex, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QGuiApplication, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from lrviz.errors import InputError
from lrviz.ui.state.session import Session
from lrviz.ui.views.data_model import DataModel, Index
from lrviz.ui.widgets.icons import draw_icon
from lrviz.ui.widgets.overrides import guarded
from lrviz.ui.widgets.text import LEFT, RIGHT, fitted
from lrviz.ui.widgets.theme import BODY, SMALL, look

PADDING = 9  # pixels at each side of a cell's text
HEADING_LINES = 3
MOST_MEASURED, ROWS_MEASURED, WIDEST = 100, 12, 280  # columns, rows and pixels


@guarded
class WholeNumbers(QStyledItemDelegate):
    """Paints a cell. Qt's own painting would ask the model seven questions for each, and take four times as long."""

    def __init__(self, model: DataModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, colours, place = self._model, look.colours, (index.row(), index.column())
        rect, state, padding = option.rect, option.state, look.px(PADDING)
        selected = QStyle.StateFlag.State_Selected in state
        if selected:
            painter.fillRect(rect, colours.note_ground)
        if QStyle.StateFlag.State_HasFocus in state:
            painter.setPen(colours.data)
            painter.drawRect(rect.adjusted(0, 0, -1, -1))
        box = rect.adjusted(padding, 0, -padding, 0)
        text, font = fitted(" ".join(model.text(*place).split()), BODY, box.width() - 2)
        painter.setFont(font)
        painter.setPen(colours.text if selected else model.colour(*place))
        painter.drawText(box, RIGHT if model.holds_numbers(place[1]) else LEFT, text)


@guarded
class ColumnHeadings(QHeaderView):
    """Qt's own would cut numbers short, and ask every row whether it is selected."""

    def __init__(self, model: DataModel, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self._model = model
        self.setSectionsClickable(True)

    def sizeHint(self) -> QSize:
        return QSize(0, HEADING_LINES * QFontMetrics(look.font(SMALL)).height() + look.px(8))

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        colours, model, height = look.colours, self._model, QFontMetrics(look.font(SMALL)).height()
        painter.fillRect(rect, QColor(colours.window))
        box = QRectF(rect).adjusted(look.px(PADDING), look.px(4), -look.px(PADDING), 0)
        box.setHeight(height)
        align = RIGHT if model.holds_numbers(section) else LEFT
        sorting = model.sorting if model.sorting and model.sorting[0] == section - 1 else None
        lines = str(model.headerData(section, Qt.Orientation.Horizontal)).rsplit("\n", HEADING_LINES - 1)
        for place, line in enumerate(lines):
            room = box.width() - look.px(12) * bool(sorting and place == 0)
            text, font = fitted(" ".join(line.split()), SMALL, room, bold=place == 0)
            painter.setFont(font)
            painter.setPen(QColor(colours.muted if place else colours.text))
            painter.drawText(box.translated(0, place * height), align, text)
            if sorting and place == 0:
                reach = QFontMetrics(font).horizontalAdvance(text) + look.px(8)
                centre = QPointF(
                    box.right() - reach if align == RIGHT else box.left() + reach, box.center().y()
                )
                draw_icon(painter, "down" if sorting[1] else "up", centre, 4 * look.scale, colours.data)


@guarded
class CellGrid(QTableView):
    def __init__(self, model: DataModel, session: Session) -> None:
        super().__init__(wordWrap=False)
        self._model, self._session = model, session
        self.setHorizontalHeader(ColumnHeadings(model, self))
        self.setModel(model)
        self.setItemDelegate(WholeNumbers(model, self))
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)  # so that Tab leaves the table; while typing it goes to the next cell
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        # A click on a heading sorts, and selects no column.
        self.horizontalHeader().sectionPressed.disconnect()
        self.horizontalHeader().sectionEntered.disconnect()
        model.reordered.connect(self.clearSelection)

    def widen_for_first_rows(self) -> None:
        """Gives the first columns room for long numbers and names."""
        model, usual = self._model, self.horizontalHeader().defaultSectionSize()
        width_of = QFontMetrics(look.font()).horizontalAdvance
        for column in range(1, min(model.columnCount(), MOST_MEASURED)):
            texts = (model.text(row, column) for row in range(min(model.rowCount(), ROWS_MEASURED)))
            needed = max(map(width_of, texts), default=0) + look.px(2 * PADDING + 12)
            self.setColumnWidth(column, min(max(needed, usual), look.px(WIDEST)))

    def event(self, event: QEvent) -> bool:
        """Numbers that fit are pasted into the cells. Another table, or a file, is left to the window to open."""
        if not (isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)):
            return super().event(event)
        clipboard = QGuiApplication.clipboard().mimeData() or QMimeData()
        pasted = self._model.edits_from(self.currentIndex(), clipboard.text())
        if not pasted and ("\n" in clipboard.text().strip() or clipboard.hasUrls()):
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress and pasted:
            self._session.edit(*pasted)
        elif event.type() == QEvent.Type.KeyPress:
            self._session.complain(
                InputError("That does not fit here.", "Only cells of numbers can be changed.")
            )
        event.accept()
        return True

    def moveCursor(
        self, action: QAbstractItemView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """Typing goes on to the next row's first value, past the cell that says whether the row is used."""
        index = super().moveCursor(action, modifiers)
        return (
            index.siblingAtColumn(1)
            if action == self.CursorAction.MoveNext and index.column() == 0
            else index
        )

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter goes on to the next cell, as Tab does."""
        entered = hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache
        super().closeEditor(editor, hint)
        if entered:
            self.setCurrentIndex(self.moveCursor(self.CursorAction.MoveNext, Qt.KeyboardModifier.NoModifier))
