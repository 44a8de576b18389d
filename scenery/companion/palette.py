"""Stores a picture in 256 colours. That is a third of the size, and grass and leaves are too grainy to show it."""

import io
from dataclasses import replace

from PIL import Image

from ..model import Part


def in_256_colours(part: Part) -> Part:
    """For a part that has no cut-outs."""
    with Image.open(io.BytesIO(part.png)) as picture:
        reduced = picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    reduced.save(stored := io.BytesIO(), "PNG", compress_level=6)
    return replace(part, png=stored.getvalue())
