"""Reads a webcam through pygame, and gives small JPEG pictures."""

import asyncio
import io
from typing import Any

from ...base.packages import require
from ..messages import PICTURE
from .main import Parent

_SIZE, _QUALITY, _EVERY_S, _RETRY_S = (320, 240), 60, 1 / 8, 2.0


async def run(parent: Parent, *, number: int) -> None:
    pygame, cameras = require("pygame", "pygame-ce"), require("pygame.camera", "pygame-ce")
    while True:
        try:
            cameras.init()
            if number >= len(names := cameras.list_cameras()):
                raise RuntimeError(f"{len(names)} found")
            await _watch(parent, pygame, cameras.Camera(names[number], _SIZE))
        except (RuntimeError, SystemError, ValueError, OSError) as error:
            advice = "Plug it in, close other programs that use it, and allow Blender to."
            parent.say("fault", f"The camera does not open ({error!s:.80}). {advice}")
        await asyncio.sleep(_RETRY_S)


async def _watch(parent: Parent, pygame: Any, camera: Any) -> None:
    images, loop, due_s = require("PIL.Image", "pillow"), asyncio.get_running_loop(), 0.0
    camera.start()
    try:
        while True:
            surface = camera.get_image()  # Every frame is read, or the pictures would lag.
            if loop.time() >= due_s:
                picture = images.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))
                picture.thumbnail(_SIZE)
                picture.save(file := io.BytesIO(), "JPEG", quality=_QUALITY)
                parent.stream(PICTURE + file.getvalue())
                due_s = loop.time() + _EVERY_S
            await asyncio.sleep(0.005)
    finally:
        camera.stop()
