"""The animation, frame by frame."""

import math
from collections.abc import Generator

from PIL import Image
from PySide6.QtCore import QSize

from lrviz.document.document import Document
from lrviz.experiment.pace import seconds_at, step_at
from lrviz.ui.export.pictures import image_of, settle_layout
from lrviz.ui.export.stage import Stage
from lrviz.ui.widgets.theme import look

SIZE = QSize(1024, 640)
FRAME_MILLISECONDS = 60
MOST_FRAMES = 160  # a longer run plays faster


def film(document: Document, size: QSize = SIZE) -> Generator[float, None, list[Image.Image]]:
    """Draws the whole run. After each frame it yields the share done, so that the window can take a turn."""
    stage = Stage(document, 0, size * look.scale, framed=True)
    try:
        yield from stage.set_up()
        player, frames = stage.session.player, []
        seconds = seconds_at(player.last)
        last = min(math.ceil(1000 * seconds / FRAME_MILLISECONDS), MOST_FRAMES - 1)
        for index in range(last + 1):
            player.go_to(player.last if index == last else step_at(seconds * index / last))
            settle_layout()
            image = image_of(stage, 1 / look.scale)
            frames.append(
                Image.frombytes("RGB", image.size().toTuple(), bytes(image.constBits()), "raw", "BGRX")
            )
            yield index / (last + 1)
        return frames
    finally:
        stage.dispose()
