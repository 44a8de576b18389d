"""Pointing at a page on a flat screen, by mouse and keys."""

from collections.abc import Callable

import bpy
from mathutils import Vector

from ..base.observation import Head
from ..base.pointing import Pointing, Ray
from ..stage.cameras import head_matrix
from ..stage.viewport import Viewport

_DIGITS = ("ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE")
_PRESSES = {
    **{key: str(digit) for digit, name in enumerate(_DIGITS) for key in (name, f"NUMPAD_{digit}")},
    **{"LEFTMOUSE": "click", "BACK_SPACE": "back", "PAGE_DOWN": "next", "PAGE_UP": "previous"},
}
_HALF_SENSOR_MM = 36.0
"""Of a viewport, along its longer side."""


class Mouse:
    """It takes clicks and keys only while a page asks for them, so that they mean what they did in a scene."""

    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._view: Head | None = None
        self._pixel: tuple[int, int] | None = None
        self._press, self._is_asked = "", False

    def follow(self, view: Head | None) -> None:
        """Once a frame, before `pointing`."""
        if not self._is_asked:
            self._press = ""
        self._view, self._is_asked = view or self._view, False

    def takes(self, event: bpy.types.Event, is_over_the_picture: Callable[[bpy.types.Event], bool]) -> bool:
        if self._press != "click":  # A click counts where it was made, wherever the mouse has gone by the next frame.
            self._pixel = event.mouse_x, event.mouse_y
        if not self._is_asked or event.type not in _PRESSES or event.value != "PRESS":
            return False
        if event.ctrl or event.alt or event.oskey or not is_over_the_picture(event):
            return False
        if not event.is_repeat:
            self._press = self._press or _PRESSES[event.type]
        return True

    def pointing(self) -> Pointing:
        press, self._press, self._is_asked = self._press, "", True
        area, view = self._viewport.area, self._view
        if area is None or view is None:
            return Pointing()
        region, a_pixel = _picture(area)
        middle_x, middle_y = region.x + region.width / 2, region.y + region.height / 2
        # The sidebar and the header may lie over the picture.
        right = min([region.x + region.width, *(one.x for one in area.regions if one.type == "UI" and one.width > 1)])
        headers = [one.y for one in area.regions if one.type.endswith("HEADER") and one.height > 1 and one.y > middle_y]
        top = min([region.y + region.height, *headers])
        window = max(right - middle_x, region.width / 4) * a_pixel, (top - middle_y) * a_pixel
        return Pointing(view, tuple(filter(None, [self.ray()])), press, window)

    def ray(self) -> Ray | None:
        """From the eyes, through the pointer."""
        area, view = self._viewport.area, self._view
        if area is None or view is None or self._pixel is None:
            return None
        region, a_pixel = _picture(area)
        right, up = self._pixel[0] - region.x - region.width / 2, self._pixel[1] - region.y - region.height / 2
        x, y, z = head_matrix(view).to_3x3() @ Vector((right * a_pixel, up * a_pixel, -1.0)).normalized()
        return Ray("mouse", view.position, (x, y, z))


def _picture(area: bpy.types.Area) -> tuple[bpy.types.Region, float]:
    """Its region, and a pixel's width at a metre."""
    region = next(region for region in area.regions if region.type == "WINDOW")
    return region, 2 * _HALF_SENSOR_MM / area.spaces.active.lens / max(region.width, region.height, 1)
