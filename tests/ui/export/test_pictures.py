import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from lrviz.ui.export.headless import finish
from lrviz.ui.export.pictures import capture, image_of
from lrviz.ui.plot.canvas import AXES, RUN, STEP, STILL
from tests.ui.user import pixels_of

SCREENSHOT = """
import sys
from pathlib import Path
from PySide6.QtTest import QTest
from lrviz.document.document import new_document
from lrviz.files.samples import samples
from lrviz.ui.export.headless import finish
from lrviz.ui.export.pictures import capture
from lrviz.ui.shell.application import application
from lrviz.ui.shell.window import Window
from lrviz.ui.state.preferences import Preferences

qt, folder = application(), Path(sys.argv[1])
window = Window(new_document(samples()[0].setup()), Preferences(folder / "lrviz.ini"))
window.show()
window.move(0, 0)
for width in range(1201, 1205):
    window.resize(width, width - 500)
    QTest.qWait(100)
    window.screen().grabWindow(window.winId()).save(f"{folder}/{width}.png")
(folder / "card.svg").write_bytes(finish(capture(window.grid.cards["cost"], ".svg")))
window.close_without_asking()
"""


def on_another_screen(folder, **variables):
    subprocess.run(
        [sys.executable, "-c", SCREENSHOT, folder],
        env=os.environ | variables,
        check=True,
        capture_output=True,
    )


def rendered(path):
    renderer = QSvgRenderer(str(path))
    image = QImage(renderer.viewBox().size(), QImage.Format.Format_RGB32)
    image.fill(QColor("black"))
    with QPainter(image) as painter:
        renderer.render(painter)
    return pixels_of(image)


def test_vector_files_hold_no_bitmap_of_a_plot_that_is_cached(user):
    user.pixels("cost")
    assert b"<image" not in finish(capture(user.window.grid, ".svg"))
    assert b"/Subtype /Image" not in finish(capture(user.window.grid, ".pdf"))


def test_the_layers_can_be_drawn_apart_on_any_painter(user):
    canvas = user.view("cost").canvas
    image, taken = QImage(canvas.size() * 2, QImage.Format.Format_RGB32), []
    image.setDevicePixelRatio(2)
    expected = pixels_of(image_of(canvas))
    for layer in (AXES, STILL, RUN, STEP):
        with QPainter(image) as painter:
            canvas.draw_layer(painter, layer, taken)
    assert np.abs(pixels_of(image) - expected).mean() < 0.1


@pytest.mark.parametrize("scale", ["1.25", "1.75"])
def test_plots_have_no_dark_edge_on_a_scaled_screen(qapp, tmp_path, scale):
    size = qapp.primaryScreen().size()
    if (
        qapp.platformName() == "offscreen"
        or size.width() < 1250 * float(scale)
        or size.height() < 750 * float(scale)
    ):
        pytest.skip("needs a large real screen: see LRVIZ_TEST_PLATFORM")
    on_another_screen(tmp_path, QT_SCALE_FACTOR=scale)
    for width in range(1201, 1205):
        with Image.open(tmp_path / f"{width}.png") as picture:
            black = np.array(picture.convert("RGB"))[:-3, :-3].max(axis=-1) < 10
        assert max(black.sum(axis=0).max(), black.sum(axis=1).max()) < 20


def test_an_svg_is_the_same_from_a_screen_of_72_dpi(qapp, tmp_path):
    pictures = []
    for dpi in ("96", "72"):
        on_another_screen(tmp_path, QT_FONT_DPI=dpi, QT_ENABLE_HIGHDPI_SCALING="0")
        pictures.append(rendered(tmp_path / "card.svg"))
    assert pictures[0].shape == pictures[1].shape
    assert np.abs(pictures[0] - pictures[1]).mean() < 1
