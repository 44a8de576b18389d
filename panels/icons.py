"""The PAD figures as Blender icons, drawn when first shown."""

from typing import Any

import bpy.utils.previews

from ..study.questionnaires.figures import draw_figure

_STEPS = 20
"""On each side of zero."""
_PIXELS = 96
_collections: list[Any] = []


def figure_icon(axis: str, value: float) -> int:
    if not _collections:
        _collections.append(bpy.utils.previews.new())
    previews, step = _collections[0], round(value * _STEPS)
    key = f"{axis} {step}"
    if key not in previews:
        preview = previews.new(key)
        pixels = draw_figure(axis, step / _STEPS, _PIXELS)
        pixels[..., :3] *= pixels[..., 3:]  # Blender draws previews premultiplied.
        preview.image_size = preview.icon_size = _PIXELS, _PIXELS
        preview.image_pixels_float.foreach_set(pixels.ravel())
        preview.icon_pixels_float.foreach_set(pixels.ravel())
    return int(previews[key].icon_id)


def forget() -> None:
    while _collections:
        bpy.utils.previews.remove(_collections.pop())
