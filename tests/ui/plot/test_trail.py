import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from lrviz.ui.plot.axis import Axis
from lrviz.ui.plot.mapping import Mapping
from lrviz.ui.plot.painter import PlotPainter
from tests.ui.user import pixels_of

BOX = QRectF(0, 0, 300, 200)


def darkness(draw):
    image = QImage(300, 200, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw(painter)
    return 255 - pixels_of(image)[..., 0]


@pytest.mark.parametrize("count", [1, 2, 16, 17, 18, 33, 59])
def test_a_trail_is_qts_polyline_even_where_it_leaves_the_plot_and_comes_back(qapp, count):
    turns = np.linspace(0, 14, 60)
    points = (150, 100) + (2 + turns[:, None]) * np.column_stack([np.cos(turns), np.sin(turns)]) * (24, 6)
    on_to = (points[count - 1] + points[count]) / 2
    plot = PlotPainter(Mapping(BOX, Axis("", 0, 1), Axis("", 0, 1)), [])
    trail = plot.trail_through(points)
    trail.marks(60, "black", 2)  # as after playing to the end and going back
    plot.trail(trail, count, "black", 2, on_to)

    def polyline(width):
        corners = QPolygonF([QPointF(x, y) for x, y in [*points[:count], on_to]])
        return darkness(
            lambda painter: (painter.setPen(QPen(QColor("black"), width)), painter.drawPolyline(corners))
        )

    drawn = darkness(plot.paint)
    assert (drawn[polyline(0.5) > 100] > 0).all()
    assert not drawn[polyline(6) == 0].any()
    assert drawn.any()
