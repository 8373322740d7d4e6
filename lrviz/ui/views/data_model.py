"""The table's cells, for the Data view. One spare row at the end takes a new one."""

from functools import lru_cache
from typing import Literal

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)

from lrviz.document.setup import LARGEST_NUMBER, Edit
from lrviz.document.typed_numbers import TABLE_VALUE, read_typed
from lrviz.errors import InputError
from lrviz.explain.columns import cell_text, extent_text
from lrviz.formatting import count
from lrviz.regression import Indices
from lrviz.tables.reading import read_numbers
from lrviz.tables.table import Column
from lrviz.ui.state.session import Session
from lrviz.ui.views.pulling import PULLS
from lrviz.ui.widgets.inputs import computer_mark
from lrviz.ui.widgets.overrides import guarded
from lrviz.ui.widgets.text import as_tip
from lrviz.ui.widgets.theme import look

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
CELL_ROLES = {Role.DisplayRole, Role.EditRole, Role.ToolTipRole}
READ_ONLY = Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemNeverHasChildren
EDITABLE = READ_ONLY | Qt.ItemFlag.ItemIsEditable
Listing = Literal["all", "unused", "pulling"]
SHORT_TEXT = 14  # characters
ROOT = QModelIndex()
MOST_PASTED_ROWS = 1000  # more are opened as a table


@lru_cache(maxsize=1)
def rows_in_order(column: Column, descending: bool) -> Indices:
    """Missing values come last either way."""
    return np.argsort(-column.values if descending else column.values, kind="stable")


@guarded
class DataModel(QAbstractTableModel):
    """Column 0 says whether the row is used; the table's own columns follow."""

    reordered = Signal()  # other rows now stand in the selected places

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._table = session.table
        self._shape = 0, 0
        self._loaded: object = None
        self._only: Indices | None = None  # the table's rows in their order on screen; None for all, unsorted
        self.sorting: tuple[int, bool] | None = None  # a column, and whether its largest value comes first

    def _order(self) -> Indices | None:
        if self.sorting is None:
            return None
        return rows_in_order(self._table.columns[self.sorting[0]], self.sorting[1])

    def _unused(self) -> list[tuple[str, Indices]]:
        """The rows that are not used, in order, under each reason."""
        session, data = self._session, self._session.setup.data
        groups = [
            ("removed", np.array(sorted(data.removed), dtype=np.intp)),
            ("left out", np.array(session.settings.left_out, dtype=np.intp)),
        ]
        if session.results:
            groups.insert(1, ("filtered out", session.experiment.design.filtered))
            for group in session.experiment.design.dropped:
                why = f"dropped: {group.name} is {'missing' if group.missing else 'not defined'}"
                groups.append((why if data.table.row_count else "unfinished", group.rows))
        return [(why, rows) for why, rows in groups if len(rows)]

    def reload(self, listing: Listing, pulling: Indices) -> None:
        """Cells are slow to paint, so it does nothing unless they can have changed."""
        session, before = self._session, self._only
        used = session.experiment.design if session.results else session.setup
        state = session.setup.data, session.settings.left_out, used, listing, pulling.tobytes(), self.sorting
        if state == self._loaded:
            return
        self._loaded = state
        self._table, self.unused, self._pulling = session.table, self._unused(), pulling
        self._held_out = session.experiment.design.held_out if session.results else None
        self._only, self._spare_row = self._order(), listing == "all"
        if listing != "all":
            listed = np.zeros(self._table.row_count, dtype=bool)
            for rows in [pulling] if listing == "pulling" else [rows for _, rows in self.unused]:
                listed[rows[rows < len(listed)]] = True
            self._only = np.flatnonzero(listed) if self._only is None else self._only[listed[self._only]]
        shape = (
            (self._table.row_count if self._only is None else len(self._only)) + self._spare_row,
            len(self._table.columns) + 1,
        )
        if before is not self._only and not np.array_equal(before, self._only):  # type: ignore[arg-type]
            self.reordered.emit()
        if shape[0] > self._shape[0] and shape[1] == self._shape[1]:  # a reset would lose the selected cell
            self.beginInsertRows(ROOT, self._shape[0], shape[0] - 1)
            self._shape = shape
            self.endInsertRows()
        elif shape != self._shape:
            self.beginResetModel()
            self._shape = shape
            self.endResetModel()
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, shape[1] - 1)
        if shape[0]:
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, min(shape[0] - 1, 100))
            self.dataChanged.emit(self.index(0, 0), self.index(shape[0] - 1, shape[1] - 1))

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._shape[0]

    def columnCount(self, parent: Index = ROOT) -> int:
        return self._shape[1]

    def holds_numbers(self, section: int) -> bool:
        return 0 < section <= len(self._table.columns) and self._table.columns[section - 1].kind != "text"

    def table_row(self, shown: int) -> int:
        """The spare row counts as the one after the table's last."""
        if self._only is None:
            return shown
        return int(self._only[shown]) if shown < len(self._only) else self._table.row_count

    def table_rows(self, selection: QItemSelection) -> Indices:
        """The table's rows that have a selected cell, in order."""
        if selection.isEmpty():
            return np.zeros(0, np.intp)
        shown = np.zeros(self._shape[0], dtype=bool)
        for part in selection.toList():
            shown[part.top() : part.bottom() + 1] = True
        places = np.flatnonzero(shown[: self._shape[0] - self._spare_row])
        return places if self._only is None else np.sort(self._only[places])

    def place_of(self, table_row: int) -> int | None:
        places = [table_row] if self._only is None else np.flatnonzero(self._only == table_row)
        return int(places[0]) if len(places) else None

    def _left_out(self, row: int) -> str:
        for why, rows in self.unused:
            if rows[min(int(np.searchsorted(rows, row)), len(rows) - 1)] == row:
                return why
        return ""

    def _cell(self, shown: int, section: int) -> tuple[int, Column | None]:
        """The table's row and column."""
        columns = self._table.columns
        return self.table_row(shown), columns[section - 1] if 0 < section <= len(columns) else None

    def colour(self, shown: int, section: int) -> str:
        row, column = self._cell(shown, section)
        colours, why = look.colours, self._left_out(row)
        if column is None:
            in_trouble = why.startswith("dropped") or (not why and row in self._pulling)
            return colours.trouble if in_trouble else colours.muted
        if not why:
            return colours.text
        return colours.trouble if row >= len(column.values) or np.isnan(column.values[row]) else colours.muted

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if role not in CELL_ROLES:
            return None
        text = self.text(index.row(), index.column())
        if role == Role.ToolTipRole:  # for a cell too narrow for its text
            return as_tip(text) if len(text) > SHORT_TEXT else None
        return text

    def text(self, shown: int, section: int) -> str:
        row, column = self._cell(shown, section)
        if row >= self._table.row_count:
            return "" if column else "type →"
        if column is None:
            held_out = self._held_out and self._held_out.position_of(row) is not None
            used = PULLS if row in self._pulling else "used" if self._session.results else ""
            return self._left_out(row) or ("held out" if held_out else used)
        return cell_text(column, row)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        if orientation == Qt.Orientation.Vertical:
            row, lines = self.table_row(section), self._table.lines
            if lines is not None:
                return f"line {count(lines[row])}" if row < len(lines) else "new"
            return count(row + 1) if row < self._table.row_count else "new"
        if not 0 < section <= len(self._table.columns):
            return "Row"
        column = self._table.columns[section - 1]
        missing = count(column.missing_count) if column.missing_count else "none"
        text = f"{column.name}\n{column.kind}, {missing} missing\n{extent_text(column)}"
        return text if role == Role.DisplayRole else as_tip(text)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not 0 < index.column() <= len(self._table.columns):
            return Qt.ItemFlag.NoItemFlags if index.column() else READ_ONLY
        return EDITABLE if self._table.columns[index.column() - 1].kind == "number" else READ_ONLY

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        text = str(value).strip()
        if not text or text == self.data(index):
            return False
        try:
            number = read_typed(text, TABLE_VALUE, self._table.read_as.decimal, computer_mark())
        except InputError as error:
            self._session.complain(
                InputError(error.happened, f"{error.advice} The cell is as it was.".strip())
            )
            return False
        self._session.edit(Edit(self.table_row(index.row()), ((index.column() - 1, number),)))
        return True

    def edits_from(self, corner: QModelIndex, text: str) -> list[Edit]:
        """Pasted numbers as edits, from this cell on. Empty if they are no block of numbers that fits there."""
        if not corner.isValid() or text.count("\n") > MOST_PASTED_ROWS:
            return []
        block = read_numbers(text, self._table.read_as.decimal or computer_mark())
        if block is None or not (np.abs(block) <= LARGEST_NUMBER).all():
            return []
        if self._only is not None and corner.row() + len(block) > self._shape[0]:
            return []
        columns = range(corner.column() - 1, corner.column() - 1 + block.shape[1])
        if not all(self.flags(self.index(0, column + 1)) & Qt.ItemFlag.ItemIsEditable for column in columns):
            return []
        return [
            Edit(self.table_row(row), tuple(zip(columns, numbers, strict=True)))
            for row, numbers in enumerate(block.tolist(), corner.row())
        ]
