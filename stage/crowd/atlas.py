"""One picture for a light figure, with its top, trousers and hair in several colours."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor

from ...base.listener import HAIRS, TOPS, TROUSERS
from ...cast.arrays import Floats

SIZE = 1024
CELLS = {
    "top": (0, 0, 256),
    "hair": (0, 256, 256),
    "hands": (768, 256, 256),
    "trousers": (0, 512, 256),
    "head": (512, 512, 512),
    "shoes": (0, 768, 256),
    "eyes": (256, 768, 128),
    "socks": (384, 768, 128),
    "teeth": (256, 896, 128),
    "props": (384, 896, 128),
}
"""Left, top and size in pixels. A garment's other colours follow to its right."""
PROP_COLOURS = ("#1c1e24", "#cfe6ff", "#f4f1e6", "#d9a520", "#23408e")
_MARGIN = 3
_TOPS = (
    "#8c2f39", "#2f5d8a", "#e8e4da", "#3f6b4a", "#d08a3c", "#31343c", "#7a5c99", "#9db8d2", "#b5533c", "#1f3a5a",
    "#c9b98f", "#2e7f80", "#d79aa3", "#6b6f76", "#a3b18a", "#5a2e48", "#d8c24a",
)  # fmt: skip
_JACKETS = ("#2b3550", "#6d6f75", "#5b4636", "#2a2a2e", "#4a5a48", "#8a7f6c", "#55303a")
_TROUSERS = ("#2c2e35", "#8b7d62", "#38496b", "#55574f", "#4b3a30")
_HAIRS = ("#1d1815", "#9a7443", "#6a3520", "#3a2a20", "#b99a62")
_GREYS = ("#cfccc6", "#55504b")


def in_atlas(piece: str, uvs: Floats) -> Floats:
    left, top, size = CELLS[piece]
    placed: Floats = ((left + _MARGIN, SIZE - top - size + _MARGIN) + uvs.clip(0, 1) * (size - 2 * _MARGIN)) / SIZE
    return placed


def prop_uv(colour: int) -> Floats:
    return in_atlas("props", np.array(((colour + 0.5) / len(PROP_COLOURS), 0.5)))


def paint_atlas(pictures: Mapping[str, Path], number: int, is_old: bool, out: Path) -> None:
    """`number` counts the figures, so that each takes other colours."""
    page = np.zeros((SIZE, SIZE, 4), np.uint8)
    for piece, (left, top, size) in CELLS.items():
        picture = _swatches(size) if piece == "props" else _shrunk(pictures[piece], size)
        for step, variant in enumerate(
            [picture, *(_dyed(picture, dye) for dye in _dyes(piece, picture, number, is_old))]
        ):
            page[top : top + size, left + step * size : left + (step + 1) * size] = variant
    page[..., :3] &= 0xFE  # The lowest bit cannot be seen, and does not compress.
    Image.fromarray(page).save(out, compress_level=6)


def _dyes(piece: str, picture: Floats, number: int, is_old: bool) -> list[str]:
    is_suit = number % 2 and _usual_colour(picture).mean() < 110
    palette, count = {
        "top": (_JACKETS if is_suit else _TOPS, TOPS),
        "trousers": (_TROUSERS, TROUSERS),
        "hair": (_GREYS if is_old else _HAIRS, HAIRS),
    }.get(piece, ((), 1))
    return [palette[(number * (count - 1) + step) % len(palette)] for step in range(count - 1)]


def _swatches(size: int) -> Floats:
    colours = np.array([ImageColor.getcolor(colour, "RGBA") for colour in PROP_COLOURS], np.float32)
    return np.tile(colours[np.arange(size) * len(colours) // size], (size, 1, 1))


def _shrunk(path: Path, size: int) -> Floats:
    with Image.open(path) as picture:  # Band by band, so that colour is kept where hair is transparent.
        bands = [
            band.resize((size - 2 * _MARGIN,) * 2, Image.Resampling.BOX) for band in picture.convert("RGBA").split()
        ]
    pixels = np.dstack([np.asarray(band) for band in bands]).astype(np.float32)
    pixels[..., 3] = np.where(pixels[..., 3] > 70, 255, 0)
    return np.pad(pixels, ((_MARGIN, _MARGIN), (_MARGIN, _MARGIN), (0, 0)), mode="edge")


def _usual_colour(picture: Floats) -> Floats:
    colour: Floats = np.median(picture[picture[..., 3] > 0][:, :3], axis=0) + 1.0
    return colour


def _dyed(picture: Floats, dye: str) -> Floats:
    """Keeps the shading, and what is of another colour, such as a shirt under a jacket."""
    colour, usual = picture[..., :3], _usual_colour(picture)
    shade = colour.mean(axis=-1, keepdims=True) / usual.mean()
    unlike = np.linalg.norm(colour - shade * usual, axis=-1, keepdims=True) / 45 + np.maximum(shade - 1.7, 0.0) * 2
    share = np.clip(2.0 - 2.0 * unlike, 0.0, 1.0)
    dyed = colour + (np.minimum(shade * ImageColor.getrgb(dye), 255.0) - colour) * share
    return np.dstack((dyed, picture[..., 3]))
