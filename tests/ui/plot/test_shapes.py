from typing import get_args

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter, QPicture

from lrviz.ui.plot.shapes import Shape, shapes
from tests.ui.user import pixels_of


@pytest.mark.parametrize("shape", get_args(Shape))
@pytest.mark.parametrize("ratio", [1, 1.25, 2])
def test_a_stamp_looks_like_the_shape_that_is_drawn_and_stays_in_its_box(qapp, shape, ratio):
    mark = shapes([20.3, 51.9], [25.6, 31.1], shape, "#804000", 7)
    outlines = QPicture()
    with QPainter(outlines) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        mark.paint(painter)

    def painted(draw):
        image = QImage(160, 120, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        image.fill("#8080ff")
        with QPainter(image) as painter:
            painter.translate(3, 5)
            draw(painter)
        return pixels_of(image)

    stamped, drawn = painted(mark.paint), painted(outlines.play)
    assert np.abs(stamped - drawn).max() < 80  # half a pixel out of place would give 128
    down, across = np.nonzero((stamped != stamped[0, 0]).any(axis=-1))
    left, top, right, bottom = np.add(mark.box, (3, 5, 3, 5)) * ratio
    assert left <= across.min() < across.max() < right
    assert top <= down.min() < down.max() < bottom
