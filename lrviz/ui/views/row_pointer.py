"""Pointing at the rows of a plot: naming one, selecting it, leaving it out, and marking those that pull hard."""

from collections.abc import Callable, Iterable
from typing import Protocol

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QGridLayout

from lrviz.document.rules import with_rows_left_out
from lrviz.experiment.design import Rows
from lrviz.formatting import count, number
from lrviz.regression import Floats, Indices
from lrviz.ui.plot.legend import LegendEntry
from lrviz.ui.plot.painter import PlotPainter
from lrviz.ui.state.panel import button
from lrviz.ui.state.selection import selection_of
from lrviz.ui.views.pulling import PULLING_TIP, PULLS, PullingRows
from lrviz.ui.views.row_names import line_name, row_label
from lrviz.ui.views.view import PlotView
from lrviz.ui.widgets.layouts import holding, row
from lrviz.ui.widgets.text import elided
from lrviz.ui.widgets.theme import SMALL, look

REACH = 11  # pixels
WIDEST_LABEL = 220
MOST_LEFT_OUT = 200  # that are drawn
SIDES = [(1, -1), (-1, -1), (0, -1), (1, 1), (-1, 1), (0, 1)]


class RowPicture(Protocol):
    def drawn(self) -> Iterable[tuple[Rows, Indices | slice]]:
        """The rows that have a dot."""

    def place_rows(self, rows: Rows, positions: Indices | slice) -> tuple[Floats, Floats]:
        """Where these rows' dots are now, in the units of the axes."""


def nearest(points: Floats, pointer: QPointF) -> int | None:
    with np.errstate(over="ignore"):
        distances = np.nan_to_num(
            np.hypot(points[:, 0] - pointer.x(), points[:, 1] - pointer.y()), nan=np.inf
        )
    return int(distances.argmin()) if len(points) and distances.min() <= look.px(REACH) else None


class RowPointer:
    def __init__(
        self,
        view: PlotView,
        picture: RowPicture,
        numbers: Callable[[Rows, int, float], str] | None = None,
        *,
        always_marks: bool = False,
    ) -> None:
        """`numbers` words the selected row's values, from its group, its position there and its ŷ."""
        self._view, self._picture, self._session, self._canvas = view, picture, view.session, view.canvas
        self._numbers, self._always_marks = numbers or self._target_and_prediction, always_marks
        self.inspecting = True  # or else the pointer is there to edit
        self._pointed: int | None = None
        self.pulling, self.selection = PullingRows(view), selection_of(view.session)
        self.selection.changed.connect(view.catch_up)
        self._show = button("Show in the table", self._show_in_table, "link")
        self._leave = button("", lambda: self._change(self._to_leave_out(), True), "link")
        self._return = button("", lambda: self._change(self._to_put_back(), False), "link")
        self._links = holding(row(self._show, self._leave, self._return, gap=10))
        self._links.hide()
        corner = QGridLayout(self._canvas)
        corner.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)
        corner.setContentsMargins(0, 0, 0, 0)
        corner.addWidget(self._links, 0, 0, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight)

    def refresh(self) -> None:
        self._pointed = None
        self.pulling.update(self._always_marks or self._session.display.influence)
        selected, out, back = self._selected(), self._to_leave_out(), self._to_put_back()
        self._leave.setText("Leave out" + f" the {count(len(out))} marked" * (selected is None))
        self._leave.setToolTip("" if selected is not None else PULLING_TIP)
        self._return.setText("Put back" + f" {count(len(back), 'row')}" * (selected is None))
        self._show.setVisible(selected is not None)
        self._leave.setVisible(bool(out))
        self._return.setVisible(bool(back))
        shown = not self._session.bare and (selected is not None or bool(out or back))
        self._links.setVisible(shown)
        self._canvas.leave_room_for_links((self._links.sizeHint().width() + look.px(8)) * shown)

    def legend(self) -> list[LegendEntry]:
        marks = [LegendEntry(PULLS.capitalize(), look.colours.trouble, "halo")] * bool(
            len(self.pulling.positions)
        )
        return marks + [LegendEntry("Left out", look.colours.muted, "cross")] * bool(self.left_out())

    def left_out(self) -> list[tuple[Rows, Indices]]:
        """The left-out rows that are drawn."""
        rows = self._session.results and self._session.experiment.design.left_out_rows
        return [(rows, rows.sample(MOST_LEFT_OUT))] if rows else []

    def _find(self, table_row: int | None) -> tuple[Rows, int] | None:
        if table_row is not None and self._session.results:
            design = self._session.experiment.design
            for rows in filter(None, (design.training, design.held_out, design.left_out_rows)):
                if (position := rows.position_of(table_row)) is not None:
                    return rows, position
        return None

    def _selected(self) -> int | None:
        """The selected row, if it is on this plot and the pointer is not there to edit."""
        return self.selection.row if self.inspecting and self._find(self.selection.row) else None

    def _to_leave_out(self) -> list[int]:
        selected = self._selected()
        if selected is None:
            return list(self.pulling.table_rows.tolist())
        return [] if selected in self._session.settings.left_out else [selected]

    def _to_put_back(self) -> list[int]:
        selected, left_out = self._selected(), self._session.settings.left_out
        return list(left_out) if selected is None else [selected] * (selected in left_out)

    def _change(self, rows: list[int], left_out: bool) -> None:
        self._session.change(with_rows_left_out(self._session.latest, rows, left_out))

    def _show_in_table(self) -> None:
        self._session.show_view("fit", "data")

    def row_at(self, pointer: QPointF, *, left_out_too: bool = True) -> int | None:
        """The table's row whose dot is nearest, if one is within reach."""
        if not self._session.results:
            return None
        mapping, found, places = self._canvas.mapping, [], []
        reach = look.px(REACH) / mapping.rect.width()
        low, high = (mapping.x.value(mapping.fractions(pointer)[0] + side) for side in (-reach, reach))
        for rows, positions in (*self._picture.drawn(), *self.left_out() * left_out_too):
            x, y = self._picture.place_rows(rows, positions)
            near = np.flatnonzero((x >= low) & (x <= high))  # spares a long table the distances
            found.append(rows.table_rows(near if isinstance(positions, slice) else positions[near]))
            places.append(mapping.at(x[near], y[near]))
        index = nearest(np.concatenate(places), pointer)
        return None if index is None else int(np.concatenate(found)[index])

    def hover_at(self, pointer: QPointF | None) -> None:
        pointed = None if pointer is None else self.row_at(pointer)
        if pointed != self._pointed:
            self._pointed = pointed
            self._canvas.repaint_step()

    def click_at(self, pointer: QPointF) -> None:
        self.selection.choose(self.row_at(pointer))

    def _points(self, plot: PlotPainter, rows: Rows, positions: Indices) -> Floats:
        return plot.at(*self._picture.place_rows(rows, positions))

    def draw(self, plot: PlotPainter, *, dragged: bool = False) -> None:
        """Draws the marks and labels. The selected row keeps its label while it is `dragged`."""
        colours = look.colours
        for rows, positions in self.left_out():
            plot.marker(self._points(plot, rows, positions), "cross", colours.muted, 4)
        if len(self.pulling.positions):
            pulling = self._points(plot, self._session.experiment.design.training, self.pulling.positions)
            plot.marker(pulling, "halo", colours.trouble, 8)
        selected = self.selection.row if dragged else self._selected()
        for table_row in dict.fromkeys((selected, None if self._session.dragging else self._pointed)):
            if table_row is not None and (found := self._find(table_row)):
                point = self._points(plot, found[0], np.array([found[1]]))[0]
                if plot.inside(point):
                    plot.marker(point, "halo", colours.text, 6)
                    places = np.array([point, (plot.rect.center().x(), point[1])])
                    text = self.words(table_row, with_numbers=table_row == selected)
                    plot.label(places, text, colours.text, SIDES, colours.note_ground, gap=8)

    def words(self, table_row: int, *, with_numbers: bool = False) -> str:
        session, found = self._session, self._find(table_row)
        assert found
        (rows, position), design = found, session.experiment.design
        name = elided(row_label(session, table_row), look.font(SMALL), look.px(WIDEST_LABEL))
        states = {
            "held out": rows is design.held_out,
            "left out": rows is design.left_out_rows,
            PULLS: table_row in self.pulling.table_rows,
        }
        text = line_name(session, table_row) + f": {name}" * bool(name)
        text += "".join(f" ({state})" for state, holds in states.items() if holds)
        if not with_numbers:
            return text
        fitted = session.experiment.predict(rows.features(np.array([position])), session.frame.outcome.theta)
        return f"{text}\n{self._numbers(rows, position, float(fitted[0]))}"

    @staticmethod
    def _target_and_prediction(rows: Rows, position: int, fitted: float) -> str:
        return f"y = {number(rows.target[position], 6)},  ŷ = {number(fitted, 5, keep_zeros=True)}"
