"""The columns that can be features, to tick."""

import math
from collections.abc import Callable, Iterable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from lrviz.document.rules import plain_features
from lrviz.document.setup import Feature
from lrviz.document.usable import passed_over
from lrviz.experiment.ranking import rows_lost
from lrviz.experiment.terms import feature_name
from lrviz.explain.columns import extent_text
from lrviz.explain.shaping import costs_many
from lrviz.formatting import count, listed
from lrviz.tables.table import Column
from lrviz.ui.state.session import Session
from lrviz.ui.widgets.overrides import guarded
from lrviz.ui.widgets.text import RIGHT, as_tip, elided
from lrviz.ui.widgets.theme import SMALL, look

ROW_HEIGHT = 22
FEWEST_ROWS, MOST_ROWS = 3, 12
LONG = 8  # items, from which on the list gets tools
TOOLS_HEIGHT = 8


def in_listed_order(features: Iterable[Feature]) -> tuple[Feature, ...]:
    """Columns as in the file, then derived features as they were added. So the order of clicks is no matter."""
    return tuple(
        sorted(dict.fromkeys(features), key=lambda one: one.column if one.operation == "plain" else math.inf)
    )


@guarded
class FeatureDelegate(QStyledItemDelegate):
    """Adds the column's range, or the many rows that it would cost, worked out only for the items in sight."""

    def __init__(self, parent: QListWidget, remark: Callable[[int], tuple[str, bool]]) -> None:
        super().__init__(parent)
        self._remark = remark

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(look.px(50), look.px(ROW_HEIGHT))

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        option.text = elided(option.text, look.font(), option.rect.width() - look.px(34))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        rect, font, (remark, warns) = option.rect, look.font(SMALL), self._remark(index.row())
        room = rect.width() - look.px(38) - QFontMetrics(look.font()).horizontalAdvance(index.data())
        named = QStyleOptionViewItem(option)
        if warns:  # the name gives way
            named.rect = rect.adjusted(0, 0, -QFontMetrics(font).horizontalAdvance(remark) - look.px(6), 0)
        super().paint(painter, named, index)
        if warns or elided(remark, font, room) == remark:
            painter.save()
            painter.setFont(font)
            painter.setPen(QColor(look.colours.trouble if warns else look.colours.muted))
            painter.drawText(rect.adjusted(0, 0, -look.px(4), 0), RIGHT, remark)
            painter.restore()


@guarded
class FeatureList(QListWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName("Features")
        self.setUniformItemSizes(True)
        self._session = session
        self._features: list[Feature] = []
        self._listed: object = None
        self._design: object = None
        self._rows: list[tuple[Feature, list[Column], bool]] = []  # what each row was drawn from
        self._touched: set[int] = set()  # rows that were clicked since, which Undo or Cancel may take back
        self._room, self._sought = 0, ""
        self.setItemDelegate(FeatureDelegate(self, self._remark))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemChanged.connect(self._ticked)

    def _remark(self, place: int) -> tuple[str, bool]:
        """What stands beside a name, and whether it is a warning."""
        feature, columns, results = self._features[place], self._session.table.columns, self._session.results
        if feature.operation != "plain" or feature.column >= len(columns):
            return "", False
        column = columns[feature.column]
        if results and column.missing_count:
            lost = rows_lost(results.main.design, feature.column)
            if costs_many(lost, results.main.design):
                return f"costs {count(lost, 'row')}", True
        return extent_text(column), False

    def refresh(self) -> None:
        table, settings = self._session.table, self._session.settings
        derived = [feature for feature in settings.features if feature.operation != "plain"]
        state = table, settings.target, settings.features
        design = self._session.results and self._session.results.main.design
        if design is not self._design:  # what a column would cost follows the rows in use
            self._design = design
            self._follow_remarks()
        if state == self._listed and not self._touched:
            return
        same_table = isinstance(self._listed, tuple) and self._listed[0].name == table.name
        self._listed = state
        plain = plain_features(table, settings.target)
        grew = len(derived + plain) > len(self._features)
        self._features, chosen = plain + derived, set(settings.features)
        self.blockSignals(True)
        while self.count() > len(self._features):
            self.takeItem(self.count() - 1)
        before = self._rows
        self._rows = [
            (feature, [table.columns[index] for index in feature.columns], feature in chosen)
            for feature in self._features
        ]
        for place, (feature, columns, is_chosen) in enumerate(self._rows):
            if place in self._touched or self._rows[place : place + 1] != before[place : place + 1]:
                item = self.item(place) if place < self.count() else QListWidgetItem(self)
                if (name := " ".join(feature_name(feature, table).split())) != item.text():
                    item.setText(name)
                    item.setToolTip(as_tip(name))
                item.setCheckState(Qt.CheckState.Checked if is_chosen else Qt.CheckState.Unchecked)
                if same_table and len(before) == len(self._rows) and columns != before[place][1]:
                    self.viewport().update(self.visualItemRect(item))  # its range follows edited points
        self.blockSignals(False)
        if not same_table:
            self.viewport().update()
        self._touched.clear()
        self.search(self._sought)
        if chosen.intersection(self._features) and (grew or not same_table):
            ticked = [place for place, feature in enumerate(self._features) if feature in chosen]
            self.scrollToItem(self.item(ticked[-1] if same_table else ticked[0]))
        self.fit_height(self._room)

    def _follow_remarks(self) -> None:
        if any(column.missing_count for column in self._session.table.columns):
            self.viewport().update()

    @property
    def is_long(self) -> bool:
        return self.count() >= LONG

    def search(self, text: str) -> None:
        """Lists only the features whose names hold every word of the text."""
        if text or self._sought:
            self._sought, words = text, text.casefold().split()
            for place in range(self.count()):
                name = self.item(place).text().casefold()
                self.setRowHidden(place, not all(word in name for word in words))

    def _in_sight(self) -> list[Feature]:
        return [feature for place, feature in enumerate(self._features) if not self.isRowHidden(place)]

    def tick_all(self) -> None:
        """Ticks what is listed, but for columns that would do harm, such as the rows' numbers. Those are named."""
        session, columns = self._session, self._session.table.columns
        unusable, chosen = (
            passed_over(session.setup.data.table, session.settings.target),
            session.latest.settings.features,
        )
        wanted = [feature for feature in self._in_sight() if feature not in chosen]
        session.set(
            features=in_listed_order([*chosen, *(one for one in wanted if one.column not in unusable)])
        )
        if skipped := [
            f"“{columns[one.column].name}” {unusable[one.column]}" for one in wanted if one.column in unusable
        ]:
            session.tell(f"Not ticked: {listed(skipped)}.")

    def tick_none(self) -> None:
        in_sight = set(self._in_sight())
        self._session.set(
            features=tuple(one for one in self._session.latest.settings.features if one not in in_sight)
        )

    def fit_height(self, room: int) -> None:
        """Whole rows only, as many as there are and as the room takes."""
        self._room, row_height = room, look.px(ROW_HEIGHT)
        room -= look.px(TOOLS_HEIGHT) * self.is_long
        rows = min(max(self.count(), 1), max(room // row_height, FEWEST_ROWS), MOST_ROWS)
        self.setFixedHeight(rows * row_height + 2 * look.px(2) + 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The whole row is the check box."""
        if item := self.itemAt(event.position().toPoint()):
            item.setCheckState(
                Qt.CheckState.Unchecked
                if item.checkState() == Qt.CheckState.Checked
                else Qt.CheckState.Checked
            )

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def _ticked(self, item: QListWidgetItem) -> None:
        feature, ticked = self._features[self.row(item)], item.checkState() == Qt.CheckState.Checked
        self._touched.add(self.row(item))
        chosen = set(self._session.latest.settings.features) - {feature} | ({feature} if ticked else set())
        self._session.set(features=tuple(one for one in self._features if one in chosen))
