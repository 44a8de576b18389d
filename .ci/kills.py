"""kills.py FOLDER: kills live runs at 100 random moments. Every recording must open, short by a second at most.

Each run is a process of its own, in real time. Every tenth has its stage in `bpy`, and is started as from the panel.
"""

import mmap
import os
import random
import signal
import struct
import sys
import time
from itertools import cycle
from pathlib import Path

import affect_stage
from affect_stage.base.observation import TICK_HZ
from affect_stage.session.headless import scripted
from affect_stage.session.realtime import RealtimeRun
from affect_stage.session.recorder import Recorder
from affect_stage.session.setup import new_setup

KILLS, LATEST_S, MOST_LOST_S = 100, 4.0, 1.0
PREPARING, OPENING = -2, -1
reached = mmap.mmap(-1, 8)


def tell(tick):
    struct.pack_into("q", reached, 0, tick)


def last_tick():
    return struct.unpack_from("q", reached)[0]


def with_no_stage(scene, folder):
    setup = new_setup(scene, {})
    tell(OPENING)
    run = RealtimeRun(Recorder(folder / "run", setup, "", "check"), [])
    run.watchers.append(lambda frame: tell(frame.tick))
    before_s = time.perf_counter()
    for seen in scripted(run.recorder.core, next(iter(setup.scene.participants))):
        time.sleep(1 / TICK_HZ)
        run.advance((now_s := time.perf_counter()) - before_s, seen._replace(commands=()))
        before_s = now_s


def on_the_stage(scene, folder):
    import bpy

    affect_stage.register()
    from affect_stage.operators.state import STATE

    chosen = bpy.context.scene.affect_stage
    chosen.display, chosen.recordings_folder, chosen.scene_name = "DESKTOP", str(folder), scene
    bpy.ops.affect_stage.start()
    tell(OPENING)
    while STATE.live.run is None:
        STATE.live.frame()
    STATE.live.run.watchers.append(lambda frame: tell(frame.tick))
    while True:
        STATE.live.frame()
        time.sleep(1 / TICK_HZ)


def seconds_lost(play, scene, folder, after_s):
    """None if it was killed before its first tick, with nothing to keep."""
    tell(PREPARING)
    if not (child := os.fork()):
        try:
            play(scene, folder)
        finally:
            sys.excepthook(*sys.exc_info())
            os._exit(1)
    while last_tick() == PREPARING:
        assert os.waitpid(child, os.WNOHANG) == (0, 0), "the run did not start"
        time.sleep(0.001)
    time.sleep(after_s)
    os.kill(child, signal.SIGKILL)
    assert os.waitpid(child, 0)[1] == signal.SIGKILL
    if not (sessions := list(folder.glob("*/session.json"))):
        assert last_tick() == OPENING
        return None
    summary = affect_stage.report(sessions[0].parent)
    assert summary["status"] == "interrupted" and affect_stage.replay(sessions[0].parent) == []
    return last_tick() / TICK_HZ - summary.get("seconds", 0.0)


def main(folder):
    os.environ["AFFECT_STAGE_CONFIG"] = str(folder / "config")
    chance, lost = random.Random(1), []
    scenes = [scene["name"] for scene in affect_stage.list_scenes()]
    staged, plain = cycle(scenes), cycle(scenes)
    for number in range(KILLS):
        play, scene = (with_no_stage, next(plain)) if number % 10 else (on_the_stage, next(staged))
        lost.append(seconds_lost(play, scene, folder / str(number), LATEST_S * chance.random() ** 2))
    begun = [seconds for seconds in lost if seconds is not None]
    print(f"{len(begun)} recordings open, short by {max(begun):.2f} s at most. {KILLS - len(begun)} had not begun.")
    assert max(begun) <= MOST_LOST_S


main(Path(sys.argv[1]).resolve())
