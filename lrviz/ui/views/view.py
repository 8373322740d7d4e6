"""What a card needs of a view, and what plots have in common."""

import sys
from collections.abc import Iterator

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QWidget

from lrviz.document.setup import Zoom
from lrviz.experiment.experiment import Experiment
from lrviz.explain.formulas import run_name
from lrviz.ui.plot.canvas import Canvas, Drag, Ends
from lrviz.ui.plot.painter import PlotPainter
from lrviz.ui.state.panel import Panel
from lrviz.ui.state.session import Session
from lrviz.ui.views.equation import Equation
from lrviz.ui.widgets.layouts import column, row
from lrviz.ui.widgets.theme import look


class View(Panel):
    needs_results = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.header = QWidget()  # the card shows it beside its title
        self._header_row = row(gap=8)
        self._tools: QWidget | None = None
        self._room = sys.maxsize  # until a card says
        self.header.setLayout(self._header_row)

    def add_readout(self, widget: QWidget) -> None:
        self._header_row.insertWidget(0, widget, 1)

    def add_tools(self, *widgets: QWidget) -> None:
        self._tools = QWidget()
        self._tools.setLayout(row(*widgets, gap=2))
        if self._header_row.count() == 0:
            self._header_row.addStretch(0)
        self._header_row.addWidget(self._tools, 0, Qt.AlignmentFlag.AlignRight)
        self.follow(lambda: self.fit_tools(self._room))  # some tools come and go

    def fit_tools(self, room: int) -> None:
        """Shows the header's controls, except in presenter mode, in exports and in a card too narrow for them."""
        self._room = room
        if self._tools:
            self._tools.setVisible(not self.session.bare and self._tools.minimumSizeHint().width() <= room)

    def adopt(self, other: View) -> None:
        """Takes over what a view of the same kind shows that is in no document, such as a measurement."""

    def holds_work(self) -> bool:
        """Whether the user has put anything in it that is in no document, such as typed numbers."""
        return False

    def become_figure(self) -> int:
        """Prepares to be drawn once, into a picture that can grow. Returns how much taller it should be."""
        return 0

    @property
    def revealed(self) -> bool:
        return not self.session.display.hide_answer

    def run_title(self, experiment: Experiment) -> str:
        """What sets a run apart. A mistake goes unnamed while the class is to find it."""
        assert self.session.results
        if self.session.answer_pending and experiment.mistake != "none":
            return "this code"
        return run_name(experiment, self.session.results.experiments)

    def compared(self) -> Iterator[tuple[Experiment, str]]:
        """The other runs, each with its colour."""
        palette = look.colours.compared
        for index, experiment in enumerate(self.session.results.compared if self.session.results else ()):
            yield experiment, palette[index % len(palette)]


class PlotView(View):
    def __init__(
        self, session: Session, key: str, name: str, *, grid: bool = True, axes: bool = True
    ) -> None:
        """The display keeps the plot's zoom under `key`, and a screen reader calls it `name`."""
        super().__init__(session)
        self._key = key
        self.canvas = Canvas(self, name, grid=grid, axes=axes)
        self.canvas.drag_changed.connect(session.set_dragging)
        self.canvas.zoom_wanted.connect(self._ask_for_zoom)
        session.viewpoint_moved.connect(self._viewpoint_moved)
        self.body = column(self.canvas, gap=2)
        self.body.setStretch(0, 1)
        self.setLayout(self.body)
        self._equation: Equation | None = None

    def add_equation(self) -> Equation:
        """Shows the model's equation in the header or, in a figure that has no room there, beneath the plot."""
        self._equation = Equation(self.session)
        self.add_readout(self._equation)
        self.body.addWidget(self._equation.beneath)
        return self._equation

    def become_figure(self) -> int:
        """The plot gives up to a tenth of its height to the equation."""
        taken = self._equation.spell_out(self.width()) if self._equation else 0
        return taken if taken > self.height() / 10 else 0

    @property
    def _zoom_key(self) -> str:
        """Names the logarithmic axes too, since lrviz can switch to them, and ends mean nothing on another scale."""
        framing = self.canvas.framing
        return "/".join(
            [self._key, *(axis.scale for axis in (framing.x, framing.y) if axis.scale != "linear")]
        )

    def _ask_for_zoom(self, ends: Ends | None, gesture: object) -> None:
        zoom = Zoom(self._zoom_key, *ends) if ends else None
        self.session.move_viewpoint(
            gesture, zooms=self.session.latest.display.with_zoom(self._zoom_key, zoom).zooms
        )

    def _viewpoint_moved(self) -> None:
        if self.active:
            self.show_viewpoint()

    def show_viewpoint(self) -> None:
        zoom = self.session.display.zoom_of(self._zoom_key)
        self.canvas.show_zoom((zoom.x, zoom.y) if zoom else None, bare=self.session.bare)

    def advance(self) -> None:
        if self._equation:
            self._equation.advance()
        self.show_viewpoint()
        self.canvas.repaint_step()
        if not self.session.player.playing:
            self.canvas.setAccessibleDescription(self.describe())

    def describe(self) -> str:
        """The plot in words, for a screen reader."""
        raise NotImplementedError

    def draw_still(self, plot: PlotPainter) -> None:
        """What changes only with the problem."""

    def draw_run(self, plot: PlotPainter) -> None:
        """What changes with the run."""

    def draw_step(self, plot: PlotPainter) -> None:
        """What changes every frame."""

    def grab_at(self, point: QPointF) -> Drag | None:
        """What dragging from here does. None pans."""
        return None

    def click_at(self, point: QPointF, button: Qt.MouseButton) -> None:
        """A press and release in one place."""

    def nudge(self, right: float, up: float) -> bool:
        """Shift and an arrow key. False pans."""
        return False

    def hover_at(self, point: QPointF | None) -> None:
        """The pointer moved, or left."""
