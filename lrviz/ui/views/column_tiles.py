"""The tiles of the Columns view. Only those in sight are worked out and drawn, so there can be thousands."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QRectF,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from lrviz.regression import Floats, Indices
from lrviz.tables.table import Column
from lrviz.ui.plot.axis import Axis
from lrviz.ui.plot.mapping import Mapping
from lrviz.ui.plot.marks import in_screen_pixels
from lrviz.ui.plot.painter import PlotPainter
from lrviz.ui.plot.scatter import draw_density
from lrviz.ui.widgets.icons import draw_icon
from lrviz.ui.widgets.overrides import guarded
from lrviz.ui.widgets.text import LEFT, RIGHT, as_tip, elided, fitted, set_role
from lrviz.ui.widgets.theme import SMALL, look, translucent

Index = QModelIndex | QPersistentModelIndex
NARROWEST, WIDEST = 124, 400  # a tile's width in pixels
FLATTEST, USUAL, TALLEST = 0.62, 0.8, 0.95  # its height over its width
ROOMY, LARGEST_TYPE = 190, 18  # from this width on, a tile's type grows with it
GAP, PADDING = 3, 7
NEW_AT_ONCE = 24  # tiles in one repaint
MOST_DOTS = 420  # more rows are drawn as a density


@dataclass(frozen=True)
class Tile:
    """What a tile shows, apart from its rows."""

    column: Column
    chosen: bool
    change: str  # what a click would do to R²
    improves: bool
    remark: str
    costly: bool  # whether the remark is a warning
    tip: str


class TileSource:
    """What the grid asks of its view."""

    rows: Indices  # of the table, that are plotted
    target: Floats  # on those rows
    target_axis: Axis
    plotted: object  # changes with the rows or the target

    def tile(self, column: int) -> Tile:
        raise NotImplementedError


@guarded
class TileModel(QStringListModel):
    """Its strings are blank. They let Qt count thousands of tiles, for each of them, without asking Python."""

    def __init__(self, source: TileSource, parent: QListView) -> None:
        super().__init__(parent)
        self._source = source
        self.order: list[int] = []

    def show_order(self, order: list[int]) -> None:
        if order != self.order:
            self.order = order
            self.setStringList([""] * len(order))

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        roles = Qt.ItemDataRole
        if role not in (roles.DisplayRole, roles.ToolTipRole, roles.AccessibleDescriptionRole):
            return None
        tile = self._source.tile(self.order[index.row()])
        if role == roles.DisplayRole:
            return tile.column.name
        return as_tip(tile.tip) if role == roles.ToolTipRole else tile.tip


@guarded
class TileDelegate(QStyledItemDelegate):
    def __init__(self, source: TileSource, grid: TileGrid) -> None:
        super().__init__(grid)
        self._source, self._grid = source, grid
        self._images: dict[int, tuple[object, QPixmap]] = {}  # by column, each with what it shows
        self.allowance = 0  # of tiles that may yet be drawn afresh in this repaint

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._grid.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """On the screen each tile is kept as an image. Of many new ones, some wait for the next repaint."""
        grid, rect, ratio = self._grid, option.rect, self._grid.devicePixelRatioF()
        tile = self._source.tile(column := grid.tiles.order[index.row()])
        pointed = bool(option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus))
        if grid.exporting or not in_screen_pixels(painter, grid):
            self._draw(painter, tile, rect, pointed)
            return
        shown, image = self._images.pop(column, (None, QPixmap()))
        wanted = tile, self._source.plotted, pointed, rect.size(), ratio, look.key
        if shown != wanted and self.allowance > 0:
            self.allowance -= 1
            shown, image = wanted, QPixmap(rect.size() * ratio)
            image.setDevicePixelRatio(ratio)
            image.fill(look.colours.card)
            with QPainter(image) as recorder:
                self._draw(recorder, tile, QRect(QPoint(), rect.size()), pointed)
        elif shown != wanted:
            grid.viewport().update(rect)
        if image.size() == rect.size() * ratio:
            painter.drawPixmap(rect.topLeft(), image)
        self._images[column] = shown, image
        screenful = (grid.width() // rect.width() + 1) * (grid.height() // rect.height() + 2)
        while len(self._images) > 2 * screenful:
            del self._images[next(iter(self._images))]  # the one longest out of sight

    def _draw(self, painter: QPainter, tile: Tile, rect: QRect, pointed: bool) -> None:
        colours = look.colours
        gap, padding, line = (look.px(size) for size in (GAP, PADDING, self._type_size + 5))
        box = QRectF(rect).adjusted(gap - 0.5, gap - 0.5, 0.5 - gap, 0.5 - gap)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        edge = colours.data if tile.chosen else colours.muted if pointed else colours.line
        painter.setPen(QPen(QColor(edge), 2 if pointed and tile.chosen else 1))
        painter.setBrush(QColor(colours.note_ground if tile.chosen else colours.card))
        painter.drawRoundedRect(box, look.px(6), look.px(6))
        inner = box.adjusted(padding, gap, -padding, -gap)
        self._write_name(painter, tile, QRectF(inner.left(), inner.top(), inner.width(), line))
        self._write_foot(painter, tile, QRectF(inner.left(), inner.bottom() - line, inner.width(), line))
        self._plot(painter, tile.column, inner.adjusted(0, line + 1, 0, -line - 1))
        painter.restore()

    @property
    def _type_size(self) -> int:
        return min(max(SMALL * self._grid.gridSize().width() // look.px(ROOMY), SMALL), LARGEST_TYPE)

    def _write_name(self, painter: QPainter, tile: Tile, box: QRectF) -> None:
        if tile.chosen:
            draw_icon(
                painter,
                "tick",
                box.adjusted(box.width() - look.px(12), 0, 0, 0).center(),
                look.px(5),
                look.colours.data,
            )
        name = " ".join(tile.column.name.split())
        name, font = fitted(name, self._type_size, box.width() - look.px(14) * tile.chosen, bold=True)
        painter.setFont(font)
        painter.setPen(QColor(look.colours.text))
        painter.drawText(box, LEFT, name)

    def _write_foot(self, painter: QPainter, tile: Tile, box: QRectF) -> None:
        colours, font = look.colours, look.font(self._type_size, bold=tile.improves)
        change = elided(tile.change, font, box.width())
        painter.setFont(font)
        painter.setPen(QColor(colours.text if tile.improves else colours.muted))
        painter.drawText(box, LEFT, change)
        room = box.width() - QFontMetrics(font).horizontalAdvance(change) - look.px(3)
        remark, font = fitted(tile.remark, self._type_size - 1, room)
        painter.setFont(font)
        painter.setPen(QColor(colours.trouble if tile.costly else colours.muted))
        painter.drawText(box, RIGHT, remark)

    def _plot(self, painter: QPainter, column: Column, box: QRectF) -> None:
        source = self._source
        x = column.values[source.rows]
        if column.kind == "text":  # each level is a strip, so that its rows do not hide one another
            x = x + 0.55 * (np.arange(len(x)) * 0.6180339887498949 % 1 - 0.5)
        spare = 0.12 if column.kind == "text" else 0.05
        plot = PlotPainter(Mapping(box, Axis.around("", x, spare, spare), source.target_axis), [])
        if len(x) > MOST_DOTS:
            draw_density(plot, x, source.target, look.colours.data, small=True)
        else:
            plot.dots(
                plot.at(x, source.target),
                translucent(look.colours.data, 0.6),
                (2.4 if len(x) <= 100 else 1.4) * self._type_size / SMALL,
            )
        plot.paint(painter)


@guarded
class TileGrid(QListView):
    picked = Signal(int)  # a column

    def __init__(self, source: TileSource, *, exporting: bool) -> None:
        super().__init__()
        self.exporting = exporting
        self.tiles, self._delegate = TileModel(source, self), TileDelegate(source, self)
        self.setAccessibleName("Columns")
        self.setModel(self.tiles)
        self.setItemDelegate(self._delegate)
        self.setFlow(self.Flow.LeftToRight)
        self.setWrapping(True)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setUniformItemSizes(True)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        set_role(self, "tiles")

    def fit_tiles(self) -> None:
        """Fills the width with tiles: the largest that all show at once, or else the smallest."""
        width = self.width() - look.px(8) - 4  # with room for the scroll bar
        most, room = max(width // look.px(NARROWEST), 1), self.height() - 1
        for across in range(min(-(-width // look.px(WIDEST)) or 1, most), most + 1):
            side, lines = max(width // across, look.px(40)), max(-(-len(self.tiles.order) // across), 1)
            if (height := min(room // lines, int(TALLEST * side))) >= FLATTEST * side:
                break
        else:  # whole lines of tiles, so that no number is cut in half
            height = max(room // max(round(room / (USUAL * side)), 1), int(FLATTEST * side))
        if (size := QSize(side, height)) != self.gridSize():
            self.setGridSize(size)
        self.executeDelayedItemsLayout()
        self.verticalScrollBar().setSingleStep(look.px(20))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_tiles()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._delegate.allowance = NEW_AT_ONCE
        super().paintEvent(event)

    def minimumSizeHint(self) -> QSize:
        return QSize(look.px(NARROWEST), look.px(50))

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid():
            self.picked.emit(self.tiles.order[index.row()])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pick(self.indexAt(event.position().toPoint()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick(self.currentIndex())
        else:
            super().keyPressEvent(event)
