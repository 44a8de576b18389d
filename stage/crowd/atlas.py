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
    "#6f3a40", "#44607c", "#d8d5cd", "#4c6350", "#a98452", "#31343c", "#665c78", "#9db0c2", "#94584a", "#2b3c52",
    "#b5aa8c", "#436f70", "#b8979b", "#6b6f76", "#939d84", "#513845", "#ada267",
)  # fmt: skip
_JACKETS = ("#303749", "#6d6f75", "#54473d", "#2a2a2e", "#4a5448", "#80786a", "#48343a")
_TROUSERS = ("#2c2e35", "#7f7563", "#3a465c", "#55574f", "#453a33")
_HAIRS = {
    "woman": ("#33241d", "#4a2e22"),
    "man": ("#4a382a", "#6b5238"),
    "young_woman": ("#2e241e", "#6a4430"),
    "older_woman": ("#c4c1bb", "#55504b"),
    "older_man": ("#c4c1bb", "#55504b"),
}
_DARK_HAIRS = ("#2b2623", "#4d4946")


def in_atlas(piece: str, uvs: Floats) -> Floats:
    left, top, size = CELLS[piece]
    placed: Floats = ((left + _MARGIN, SIZE - top - size + _MARGIN) + uvs.clip(0, 1) * (size - 2 * _MARGIN)) / SIZE
    return placed


def prop_uv(colour: int) -> Floats:
    return in_atlas("props", np.array(((colour + 0.5) / len(PROP_COLOURS), 0.5)))


def paint_atlas(pictures: Mapping[str, Path], number: int, member: str, out: Path) -> None:
    """`number` counts the figures, so that each takes other colours."""
    page = np.zeros((SIZE, SIZE, 4), np.uint8)
    for piece, (left, top, size) in CELLS.items():
        picture = _swatches(size) if piece == "props" else _shrunk(pictures[piece], size)
        for step, variant in enumerate(
            [picture, *((_tinted if piece == "hair" else _dyed)(picture, dye) for dye in _dyes(piece, number, member))]
        ):
            page[top : top + size, left + step * size : left + (step + 1) * size] = variant
    page[..., :3] &= 0xFE  # The lowest bit cannot be seen, and does not compress.
    Image.fromarray(page).save(out, compress_level=6)


def _dyes(piece: str, number: int, member: str) -> list[str]:
    palette, count = {
        "top": (_JACKETS if number % 2 else _TOPS, TOPS),
        "trousers": (_TROUSERS, TROUSERS),
        "hair": (_HAIRS.get(member, _DARK_HAIRS), HAIRS),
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


def _tinted(picture: Floats, dye: str) -> Floats:
    """For hair. The strands of black hair differ many times over, which would glitter in a lighter colour."""
    shade = (picture[..., :3].mean(axis=-1, keepdims=True) + 25.0) / (_usual_colour(picture).mean() + 25.0)
    return np.dstack((np.minimum(shade.clip(0.6, 1.35) * ImageColor.getrgb(dye), 255.0), picture[..., 3]))
