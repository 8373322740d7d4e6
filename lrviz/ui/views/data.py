"""The table itself: its cells, the rows that are used and why others are not, and how the file was read."""

from collections.abc import Callable
from functools import partial

import msgspec
import numpy as np
from PySide6.QtCore import QItemSelectionModel, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QLineEdit,
)

from lrviz.document import edits
from lrviz.document.new_tables import with_new_column
from lrviz.document.rules import with_rows_left_out, with_rows_put_back, with_rows_removed
from lrviz.document.setup import Feature, Setup
from lrviz.errors import InputError
from lrviz.explain.formulas import rows_line
from lrviz.files.source import TableSource
from lrviz.formatting import count
from lrviz.regression import Indices
from lrviz.tables.notes import notes_of
from lrviz.tables.table import ReadNote
from lrviz.ui.controls.reading import ReadingControls
from lrviz.ui.controls.shaping import FilterControls, FilterList, form_choice
from lrviz.ui.state.panel import Link, button
from lrviz.ui.state.selection import selection_of
from lrviz.ui.state.session import Session
from lrviz.ui.state.workers import Worker
from lrviz.ui.views.data_grid import CellGrid
from lrviz.ui.views.data_model import DataModel, Listing, rows_in_order
from lrviz.ui.views.pulling import PULLING_TIP, PullingRows
from lrviz.ui.views.view import View
from lrviz.ui.widgets.inputs import DropDown, Options
from lrviz.ui.widgets.layouts import column, empty, holding, row, scrolling
from lrviz.ui.widgets.overrides import guarded
from lrviz.ui.widgets.text import LiveText, as_caption, label, named
from lrviz.ui.widgets.theme import SMALL, look

MOST_NOTES = 30
NAMING_WIDTH, TYPING_WIDTH = 470, 570  # pixels that all the tools need, for a file and for a typed table
LISTINGS: Options = [
    ("all", "All rows"),
    ("unused", "Rows not used"),
    ("pulling", "Rows that pull hard", PULLING_TIP),
]
LEAVE_OUT_TIP = "Fit without these rows. Plots show them as crosses, and a pinned model keeps them"
REMOVE_TIP = (
    "Take these rows out of the table, for every model (Delete). The file that you opened is not changed"
)
KINDS: Options = [("number", "Number"), ("text", "Text", "Each value is a category"), ("date", "Date")]


@guarded
class DataView(View):
    needs_results = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._listing: Listing = "all"
        self.pulling, self._selection = PullingRows(self), selection_of(session)
        self._table: object = None
        self._noted: object = None
        self._scale = look.scale
        self._sorter = Worker(self)
        self._sorting: tuple[int, bool] | None = (
            None  # as last asked for; the model's follows once it is sorted
        )
        self._listed: tuple[ReadNote, ...] = ()
        self.model = DataModel(self, session)
        self.cells = named(CellGrid(self.model, session), "The table's cells")
        self.cells.horizontalHeader().sectionClicked.connect(self._choose_column)
        self.cells.selectionModel().currentColumnChanged.connect(self._show_name)
        self.cells.selectionModel().selectionChanged.connect(self._selection_changed)
        self.name = named(QLineEdit(placeholderText="Column name"), "Column name")
        self.name.setMaximumWidth(230)
        self.name.editingFinished.connect(self._rename)
        self.kind = DropDown("Kind of column")
        self.kind.setMaximumWidth(look.px(110))
        self.kind.chosen.connect(lambda kind: session.kind_wanted.emit(self._column(), kind))
        self._notes = column(gap=2)
        self._note_area = scrolling(holding(self._notes))

        self._filter = FilterControls(session)
        self._filtering = False
        add_column = button("Add a column", self._add_column, "tight")
        listing = self.choice("Rows to list", LISTINGS, Link(lambda: self._listing, self._list), "flat")
        naming = row(self.name, self.kind, self.only_if(self._is_typed, add_column))
        filtering = self.switch("Filter rows", Link(self._shows_filter, self._offer_filter), "flat")
        shaping = row(filtering, form_choice(self, "flat"), listing, gap=2)
        # A narrow card has room for one of the two groups.
        editing = row(
            self.only_if(lambda: self._is_typed() or self._is_wide(NAMING_WIDTH), holding(naming)),
            None,
            self.only_if(lambda: not self._is_typed() or self._is_wide(TYPING_WIDTH), holding(shaping)),
        )
        filters = column(self.only_if(self._shows_filter, self._filter), FilterList(session), gap=2)
        self._selected = LiveText("muted", SMALL)
        self._leave_out = button(
            "Leave out", lambda: self._change(with_rows_left_out), "tight", LEAVE_OUT_TIP
        )
        self._put_back = button("Put back", lambda: self._change(with_rows_put_back), "tight")
        self._remove = button("Remove", lambda: self._change(with_rows_removed), "tight", REMOVE_TIP)
        marks = self.switch(
            "Mark rows that pull hard", self.displayed("influence"), tip=f"On every plot. {PULLING_TIP}"
        )
        self.only_if(lambda: self._is_wide(NAMING_WIDTH), marks)
        actions = row(self._leave_out, self._put_back, self._remove, self._selected, marks)
        controls = ReadingControls(
            session,
            lambda: TableSource(session.table.source or "", session.table.read_as),
            lambda: session.table.sheets,
            self._reread,
            button("Reload", self._reread),
        )
        reading = self.only_if(
            lambda: session.display.enlarged and session.table.source is not None and not session.bare,
            controls,
        )
        above, below = (
            self.only_if(lambda: not session.bare, holding(tools))
            for tools in (column(editing, filters, gap=2), actions)
        )
        body = column(reading, self._note_area, above, self.cells, below, gap=3, margins=(5, 2, 5, 2))
        body.setStretchFactor(self.cells, 1)
        self.setLayout(body)
        rows = LiveText("muted", SMALL)
        self.follow(lambda: rows.show_text(rows_line(session.results.main.design) if session.results else ""))
        self.add_readout(rows)
        self.add_tools(button("Back to the plots", self._leave, "tight"))

    def holds_work(self) -> bool:
        return bool(self._sorting or self._listing != "all" or self._filtering)

    def _is_typed(self) -> bool:
        return self.session.setup.data.table.row_count == 0

    def _is_wide(self, least: int) -> bool:
        return self.width() >= look.px(least)

    def _shows_filter(self) -> bool:
        return self._filtering and self._is_wide(NAMING_WIDTH)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.catch_up()

    def _reread(self, **overrides: object) -> None:
        """The controls show all that the reader settled on, but overrule only what was chosen."""
        self.session.reread_wanted.emit(msgspec.structs.replace(self.session.table.asked, **overrides))

    def refresh(self) -> None:
        table = self.session.setup.data.table
        if table is not self._table:
            self._sorter.cancel()
            self.model.sorting, self._sorting, self._listing = None, None, "all"
            self.cells.clearSelection()
        self.pulling.update(True)
        self.model.reload(self._listing, self.pulling.table_rows)
        self.cells.verticalHeader().setDefaultSectionSize(look.px(24))
        if table is not self._table or look.scale != self._scale:
            self._scale = look.scale
            dated = any(one.kind == "date" for one in table.columns)
            self.cells.horizontalHeader().setDefaultSectionSize(look.px(190 if dated else 150))
            self.cells.widen_for_first_rows()
        if table is not self._table:
            self._table = table
            self.cells.scrollTo(self.model.index(0, 0))
            if table.row_count == 0:
                self.cells.setCurrentIndex(self.model.index(0, 1))
                self.cells.setFocus()
        dropped = self.session.results and self.session.experiment.design.dropped and table.row_count
        self.cells.setColumnWidth(0, look.px(200 if dropped else 124 if table.row_count else 90))
        self._offer_actions(self._selected_rows())
        self._list_notes()
        self._note_area.setVisible(
            bool(self._listed) and self.session.display.enlarged is not None and not self.session.exporting
        )
        self._show_name()

    def _list_notes(self) -> None:
        if (data := self.session.setup.data) is self._noted:
            return
        self._noted, notes = data, notes_of(self.session.table, data.removed)[:MOST_NOTES]
        if notes == self._listed:
            return
        self._listed = notes
        empty(self._notes)
        for note in notes:
            line = row(label(note.text, "caption", wrap=True))
            line.setStretch(0, 1)
            if other := note.other_options:
                line.addWidget(
                    button(
                        as_caption(note.other_label),
                        partial(self.session.reread_wanted.emit, other),
                        "tight",
                    )
                )
            self._notes.addWidget(holding(line))
        self._note_area.setFixedHeight(look.px(min(30 * len(notes), 96)))

    def _list(self, listing: Listing) -> None:
        self._listing = listing
        self.catch_up()

    def _offer_filter(self, filtering: bool) -> None:
        self._filtering = filtering
        self._filter.start_from(self._column())
        if filtering and not self._shows_filter():
            self.session.set_display(enlarged="fit")
        self.catch_up()

    def _sort_by(self, index: int) -> None:
        """Each click goes on: smallest first, largest first, and as in the file."""
        following = {(index, False): (index, True), (index, True): None}
        wanted = following.get(self._sorting or (-1, False), (index, False)) if index >= 0 else None
        self._sorting, columns = wanted, self.session.table.columns

        def sorted_now(_: object) -> None:
            self.model.sorting = wanted
            self.model.reload(self._listing, self.pulling.table_rows)
            self.cells.scrollToTop()

        self._sorter.start(lambda _: wanted and rows_in_order(columns[index], wanted[1]), sorted_now)

    def _go_to_selected_row(self) -> None:
        """Selects the row that was clicked in a plot."""
        chosen = self._selection.row
        if chosen is not None and self.model.place_of(chosen) is None:
            self._list("all")
        if chosen is not None and (place := self.model.place_of(chosen)) is not None:
            self.cells.selectRow(place)
            self.cells.scrollTo(self.model.index(place, 0), self.cells.ScrollHint.PositionAtCenter)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        QTimer.singleShot(0, self, self._go_to_selected_row)  # once it has its size

    def _selected_rows(self) -> Indices:
        return self.model.table_rows(self.cells.selectionModel().selection())

    def _selection_changed(self) -> None:
        if len(rows := self._selected_rows()):
            self._selection.choose(int(rows[0]) if len(rows) == 1 else None)
        self._offer_actions(rows)

    def _offer_actions(self, rows: Indices) -> None:
        setup = self.session.setup
        removed = np.array(setup.data.removed, dtype=np.intp)
        out = np.isin(
            rows, np.append(removed, np.array(setup.settings.left_out, dtype=np.intp)), kind="table"
        )
        self._leave_out.setEnabled(not out.all())
        self._remove.setEnabled(not np.isin(rows, removed, kind="table").all())
        self._put_back.setEnabled(bool(out.any()))
        self._selected.show_text(f"{count(len(rows), 'row')} selected" if len(rows) else "")

    def _change(self, edit: Callable[[Setup, Indices], Setup]) -> None:
        try:
            self.session.change(edit(self.session.latest, self._selected_rows()))
        except InputError as error:
            self.session.complain(error)

    def _column(self) -> int:
        return self.cells.currentIndex().column() - 1

    def _choose_column(self, section: int) -> None:
        """Sorts by the column. In a table that is being typed, it goes to the column's name instead."""
        typed = self._is_typed()
        if not typed:
            self._sort_by(section - 1)
        current = self.model.index(max(self.cells.rowAt(0), 0), section)
        self.cells.selectionModel().setCurrentIndex(current, QItemSelectionModel.SelectionFlag.Clear)
        if typed and self.name.isEnabled():
            self.name.setFocus()
            self.name.selectAll()

    def _show_name(self) -> None:
        chosen = 0 <= self._column() < len(self.session.table.columns)
        self.name.setEnabled(chosen)
        self.kind.setEnabled(chosen)
        self.kind.show_options(KINDS, self.session.table.columns[self._column()].kind if chosen else "number")
        self.name.setText(self.session.table.columns[self._column()].name if chosen else "")

    def _rename(self) -> None:
        if self.name.isModified() and self._column() >= 0:
            self.name.setModified(False)
            try:
                self.session.perform(edits.rename_column, self._column(), self.name.text())
            except InputError as error:
                self.session.complain(error)
                self._show_name()

    def _add_column(self) -> None:
        setup, columns = self.session.latest, self.session.table.columns
        setup = setup.but(data=with_new_column(setup.data, [one.name for one in columns]))
        setup = setup.with_settings(features=(*setup.settings.features, Feature(len(columns))))
        self.session.open(self.session.history.document.but(setup=setup), 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        erases = event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)  # a Mac has only the second
        if erases and self.focusWidget() is self.cells:
            self._change(with_rows_removed)
        else:  # the table passes on even the keys that start an edit, and the window must not act on those
            event.setAccepted(bool(event.text().strip()) and event.text().isprintable())

    def _leave(self) -> None:
        self.session.show_view("fit", None, enlarged=None)
