"""A widget as PNG, SVG or PDF. The same painting code draws the screen, so vector files stay vector."""

import re
from collections.abc import Generator
from pathlib import Path

from PySide6.QtCore import QBuffer, QCoreApplication, QEvent, QMarginsF, QPoint, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter, QPicture
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from lrviz.files.atomic import replacing
from lrviz.ui.widgets.theme import look

PNG_SCALE = 2
PIXELS_IN_A_TURN = 1_000_000
POINTS_PER_INCH, PIXELS_PER_INCH = 72, 96
NOT_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def settle_layout() -> None:
    """Lays the widgets out now. Each pass carries a changed size up one level of widgets."""
    for _ in range(8):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def _paint(widget: QWidget, device: QPaintDevice) -> None:
    with QPainter(device) as painter:
        painter.fillRect(widget.rect(), QColor(look.colours.window))
        QWidget.render(widget, painter, QPoint(), renderFlags=QWidget.RenderFlag.DrawChildren)


def image_of(widget: QWidget, scale: float = PNG_SCALE) -> QImage:
    return _painted(QImage(widget.size() * scale, QImage.Format.Format_RGB32), widget, scale)


def _painted(image: QImage, widget: QWidget, scale: float) -> QImage:
    image.setDevicePixelRatio(scale)
    _paint(widget, image)
    image.setDevicePixelRatio(1)
    return image


def _blank(size: QSize) -> Generator[float, None, QImage]:
    """The first touch of new memory can take longer than the painting, so it goes a band at a time."""
    image, band = QImage(size, QImage.Format.Format_RGB32), PIXELS_IN_A_TURN // size.width() + 1
    for top in range(0, size.height(), band):
        with QPainter(image) as painter:
            painter.fillRect(0, top, size.width(), band, QColor(look.colours.window))
        yield 0.0
    return image


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def pdf_writer(buffer: QBuffer, points: QSizeF) -> QPdfWriter:
    """Pages of this size with no margins, on which a recording plays true to size."""
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(QPicture().logicalDpiX())
    writer.setCreator("lrviz")
    writer.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    return writer


def _vectors(widget: QWidget, suffix: str, size: QSize | None) -> Generator[float, None, bytes]:
    buffer, size = QBuffer(), size or widget.size()
    dpi = QPicture().logicalDpiX()  # Qt scales a recording that it plays at any other resolution
    # Painted directly, child widgets' clips land in the wrong place in the SVG. A recording carries them right.
    recording = QPicture()
    _paint(widget, recording)
    box = widget.rect()
    yield 0.0
    if suffix == ".pdf":
        with QPainter(writer := pdf_writer(buffer, QSizeF(size) * (POINTS_PER_INCH / dpi))) as painter:
            painter.scale(*[writer.width() / box.width()] * 2)
            recording.play(painter)
        return bytes(buffer.data().data())
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version cannot clip
    generator.setOutputDevice(buffer)
    generator.setResolution(dpi)
    generator.setSize(size * (dpi / PIXELS_PER_INCH))
    generator.setViewBox(box)
    generator.setTitle("lrviz")
    with QPainter(generator) as painter:
        recording.play(painter)
    svg = bytes(buffer.data().data()).replace(
        b'font-family="Inter"', b'font-family="Inter, Helvetica, Arial, sans-serif"'
    )
    return NOT_IN_XML.sub(b" ", svg)


def capture(
    widget: QWidget, suffix: str, size: QSize | None = None
) -> Generator[float, None, QImage | bytes]:
    """Draws the picture, which needs the interface thread. With a `size` in its proportions, it is scaled to that."""
    if suffix != ".png":
        return (yield from _vectors(widget, suffix, size))
    image = yield from _blank((size or widget.size()) * PNG_SCALE)
    return _painted(image, widget, max(image.width() / widget.width(), image.height() / widget.height()))


def write_picture(picture: QImage | bytes, path: Path) -> None:
    with replacing(path) as file:
        file.write(picture if isinstance(picture, bytes) else png_bytes(picture))
