"""Frames to a looping GIF that is small enough for slides."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from lrviz.errors import Progress
from lrviz.files.atomic import replacing

LARGEST_GIF = 5_000_000
REST_MILLISECONDS = 2000
PALETTE_FRAMES = 6


def _palette(frames: Sequence[Image.Image]) -> tuple[Image.Image, bytes]:
    """A palette to match pixels with, and the colours to show for it.

    The quantizer averages, which turns white grey, so each entry shows the commonest colour that falls to it.
    """
    samples = [*frames[:: -(-len(frames) // PALETTE_FRAMES)], frames[-1]]
    width, height = frames[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        strip.paste(sample, (0, index * height))
    strip = strip.resize((strip.width // 4, strip.height // 4), Image.Resampling.NEAREST)
    palette = strip.quantize(255, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)
    common = [colour for _, colour in sorted(strip.getcolors(strip.width * strip.height) or [])]
    swatch = Image.frombytes("RGB", (len(common), 1), np.array(common, np.uint8).tobytes())
    shown = dict(
        zip(swatch.quantize(palette=palette, dither=Image.Dither.NONE).tobytes(), common, strict=True)
    )
    colours = np.array(palette.getpalette(), np.uint8).reshape(-1, 3)
    colours[list(shown)] = np.array(list(shown.values()))
    return palette, colours.tobytes()


def _encoded(frames: Sequence[Image.Image], milliseconds: int, progress: Progress) -> bytes:
    palette, colours = _palette(frames)  # one for all frames lets the encoder leave out what did not change

    def reduced() -> Iterator[Image.Image]:
        for index, frame in enumerate(frames):
            progress(index / len(frames))
            page = frame.quantize(palette=palette, dither=Image.Dither.NONE)
            page.putpalette(colours)
            yield page

    pages, output = reduced(), io.BytesIO()
    durations = [milliseconds] * (len(frames) - 1) + [REST_MILLISECONDS]
    next(pages).save(output, "GIF", save_all=True, append_images=pages, duration=durations, loop=0)
    return output.getvalue()


def write_gif(frames: Sequence[Image.Image], milliseconds: int, path: Path, progress: Progress) -> None:
    while len(content := _encoded(frames, milliseconds, progress)) >= LARGEST_GIF and len(frames) > 2:
        frames, milliseconds = [*frames[:-1:2], frames[-1]], 2 * milliseconds
    with replacing(path) as file:
        file.write(content)
        progress(1.0)
