"""Presses Start and Stop in `bpy`, on a made-up clock, and checks that nothing is left behind.

live_run.py FOLDER SECONDS: one run of that length.
live_run.py FOLDER restarts: 50 short runs, of every scene in turn, each with a sensor's driver.
"""

import gc
import os
import sys
import threading
import time
import traceback
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import bpy

import affect_stage
from affect_stage.scenes.registry import all_scenes

FRAME_HZ, STARTS, MOST_GROWTH = 10, 50, 1.05
SKELETON = Path(__file__).resolve().parents[2] / "shared/data/skeletons/ap1_test1.csv"

folder, what = Path(sys.argv[1]).resolve(), sys.argv[2]
os.environ["AFFECT_STAGE_CONFIG"] = str(folder / "config")
affect_stage.register()
from affect_stage.operators.state import STATE  # noqa: E402

chosen, buttons = bpy.context.scene.affect_stage, bpy.ops.affect_stage
chosen.display, chosen.recordings_folder = "DESKTOP", str(folder)


def children():
    """Those that have ended and were never waited for count too."""
    found = []
    for task in Path("/proc/self/task").iterdir():
        with suppress(FileNotFoundError, ProcessLookupError):  # The thread has just ended.
            found += (task / "children").read_text().split()
    return found


def belongings():
    kinds = [member.identifier for member in bpy.data.bl_rna.properties if member.type == "COLLECTION"]
    handlers = {name: getattr(bpy.app.handlers, name) for name in dir(bpy.app.handlers)}
    return {
        "data-blocks": {kind: len(getattr(bpy.data, kind)) for kind in kinds},
        "handlers": {name: len(listed) for name, listed in handlers.items() if isinstance(listed, list)},
        "children": children(),
        "threads": threading.active_count(),
        "open files": len(list(Path("/proc/self/fd").iterdir())),
        "spared from collection": gc.get_freeze_count(),
    }


def memory_mb():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def play(seconds):
    for frame in range(1, (seconds + 1) * FRAME_HZ):
        STATE.live.frame(frame / FRAME_HZ)
        bpy.context.view_layer.update()


def assert_as(before):
    deadline = time.monotonic() + 10
    while (now := belongings()) != before:  # A driver takes a moment to end.
        assert time.monotonic() < deadline, {key: (before[key], now[key]) for key in now if now[key] != before[key]}
        time.sleep(0.1)


def one_run(seconds):
    chosen.proxemics.duration_s, chosen.proxemics.start_distance_m = seconds, 2
    before = belongings()
    buttons.start()
    play(seconds)
    assert STATE.live.is_finished
    buttons.stop()
    assert next(folder.glob("*/report.html"))
    assert_as(before)


def restarts():
    sensors, before, memory = bpy.context.window_manager.affect_stage_sensors, belongings(), []
    sensors.body, sensors.file = "recording", str(SKELETON)
    scenes = list(all_scenes())
    for chosen.scene_name in islice(cycle(scenes), STARTS):
        buttons.start()
        while not STATE.sensors.fusion.track.person:
            STATE.sensors.poll(time.perf_counter())
            time.sleep(0.02)
        play(1)
        buttons.stop()
        buttons.connect_sensors()  # Pressed again, it disconnects.
        assert_as(before)
        memory.append(memory_mb())
        print(f"{len(memory)}: {chosen.scene_name}, {memory[-1]:.0f} MB", flush=True)
    # The first round loads each scene's code and data, which stay.
    early, late = max(memory[len(scenes) : 2 * len(scenes)]), max(memory[-len(scenes) :])
    print(f"The second round ended at {early:.0f} MB at most, and the last at {late:.0f} MB.")
    assert late <= MOST_GROWTH * early and len(list(folder.glob("*/report.html"))) == STARTS


try:
    restarts() if what == "restarts" else one_run(int(what))
except BaseException:
    traceback.print_exc()
    os._exit(1)
sys.stdout.flush()
os._exit(0)
