"""live_run.py FOLDER SECONDS: presses Start, gives the live loop that much of a made-up clock, and presses Stop."""

import os
import sys
from pathlib import Path

import bpy

import affect_stage

FRAME_HZ = 10

folder, seconds = Path(sys.argv[1]).resolve(), int(sys.argv[2])
affect_stage.register()
from affect_stage.operators.state import STATE  # noqa: E402

chosen = bpy.context.scene.affect_stage
chosen.display, chosen.recordings_folder = "DESKTOP", str(folder)
chosen.proxemics.duration_s, chosen.proxemics.start_distance_m = seconds, 2
bpy.ops.affect_stage.start()
for frame in range(1, (seconds + 1) * FRAME_HZ):
    STATE.live.frame(frame / FRAME_HZ)
    bpy.context.view_layer.update()
assert STATE.live.is_finished
bpy.ops.affect_stage.stop()
assert next(folder.glob("*/report.html"))
os._exit(0)
