"""drawing.py FOLDER PIXELS SECONDS [NAME]...: plays scenes live, and draws two eyes off screen after each frame.

Each eye is PIXELS square. It prints the table of docs/benchmarks.md, and leaves a picture of each scene in FOLDER.
It needs a `bpy` that has `gpu.init`, and is of use only with a graphics card.
"""

import os
import sys
import time
from pathlib import Path

import bpy
import gpu
import numpy as np
from mathutils import Matrix
from PIL import Image

from affect_stage.cli.bench_frames import PLAYS, playing
from affect_stage.stage.detail import DETAILS
from affect_stage.stage.theatre import FAR_CLIP_M, NEAR_CLIP_M

HALF_VIEW_DEG, BETWEEN_EYES_M, FRAMES_A_TURN = 50.0, 0.063, 180


class Eyes:
    def __init__(self, viewport, pixels):
        self.viewport, self.screens = viewport, [gpu.types.GPUOffScreen(pixels, pixels) for _ in range(2)]
        zoom, near, far = 1 / np.tan(np.radians(HALF_VIEW_DEG)), NEAR_CLIP_M, FAR_CLIP_M
        depth = 0, 0, (far + near) / (near - far), 2 * far * near / (near - far)
        self.lens = Matrix(((zoom, 0, 0, 0), (0, zoom, 0, 0), depth, (0, 0, -1, 0)))

    def draw(self):
        window, area = self.viewport.window, self.viewport.area
        where = window.scene, window.view_layer, area.spaces.active, area.regions[-1]
        for screen, side in zip(self.screens, (-0.5, 0.5), strict=True):
            eye = self.viewport.matrix @ Matrix.Translation((side * BETWEEN_EYES_M, 0.0, 0.0))
            screen.draw_view3d(*where, eye.inverted(), self.lens, do_color_management=True)

    def read(self, side=1):
        """This waits until the card has finished."""
        with self.screens[-1].bind():
            return gpu.state.active_framebuffer_get().read_color(0, 0, side, side, 4, 0, "UBYTE")

    def picture(self):
        pixels = self.read(side := self.screens[-1].width)
        pixels.dimensions = 4 * side * side
        upside_down = Image.frombytes("RGBA", (side, side), bytes(pixels))
        return upside_down.convert("RGB").transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def measure(name, folder, pixels, seconds):
    """All detail and the least take turns."""
    times = [], []
    with playing(PLAYS[name]._replace(seconds=seconds)) as (live, frames):
        eyes = Eyes(live.viewport, pixels)
        eyes.draw()  # Shaders are compiled and the set is uploaded while a participant waits for the start.
        for number, frame in enumerate(frames):
            is_shed = number // FRAMES_A_TURN % 2
            live.pace.rota.detail, moments = DETAILS[-is_shed], [time.perf_counter()]
            for work in (frame, eyes.draw, eyes.read):
                work()
                moments.append(time.perf_counter())
            times[is_shed].append(1000 * np.diff(moments))
        eyes.picture().save(folder / f"{name}.jpg")
    cells = (f"{median:.1f}" for rows in times if rows for median in np.median(rows, axis=0))
    print("|", " | ".join((name, *cells)), "|", flush=True)


gpu.init()
print(gpu.platform.renderer_get(), gpu.platform.backend_type_get(), "Blender", bpy.app.version_string)
print("Median ms of the tick, the drawing calls and the wait for the card, in full detail and in the least:")
(folder := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
for name in sys.argv[4:] or PLAYS:
    measure(name, folder, int(sys.argv[2]), int(sys.argv[3]))
os._exit(0)
