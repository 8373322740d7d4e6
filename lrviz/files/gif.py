"""Frames to a looping GIF that is small enough for slides."""

import io
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from PIL import Image

from lrviz.files.atomic import replacing

LARGEST_GIF = 5_000_000
REST_MILLISECONDS = 2000
PALETTE_FRAMES = 6


def _encoded(frames: Sequence[Image.Image], milliseconds: int, progress: Callable[[float], None]) -> bytes:
    # One palette for all frames lets the encoder leave out every pixel that did not change.
    samples = [*frames[:: -(-len(frames) // PALETTE_FRAMES)], frames[-1]]
    width, height = frames[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        strip.paste(sample, (0, index * height))
    palette = strip.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)

    def reduced() -> Iterator[Image.Image]:
        for index, frame in enumerate(frames):
            progress(index / len(frames))
            yield frame.quantize(palette=palette, dither=Image.Dither.NONE)

    pages, output = reduced(), io.BytesIO()
    durations = [milliseconds] * (len(frames) - 1) + [REST_MILLISECONDS]
    next(pages).save(output, "GIF", save_all=True, append_images=pages, duration=durations, loop=0)
    return output.getvalue()


def write_gif(
    frames: Sequence[Image.Image], milliseconds: int, path: Path, progress: Callable[[float], None]
) -> None:
    while len(content := _encoded(frames, milliseconds, progress)) >= LARGEST_GIF and len(frames) > 2:
        frames, milliseconds = [*frames[:-1:2], frames[-1]], 2 * milliseconds
    with replacing(path) as file:
        file.write(content)
        progress(1.0)
