"""loudspeaker.py FOLDER: reviews a run into PulseAudio, and finds the avatar's greeting in what came out, on time."""

import os
import subprocess
import sys
import time
from pathlib import Path

import bpy
import numpy as np

import affect_stage
from affect_stage.sound.library import RATE, load_sound

FROM_S, LATEST_S = 1.0, 0.25

folder = Path(sys.argv[1]).resolve()
affect_stage.run("proxemics", folder / "run", script="demo", seconds=10)
os.environ["PULSE_SERVER"] = f"unix:{folder}/pulse"
modules = "module-null-sink norewinds=1", f"module-native-protocol-unix auth-anonymous=1 socket={folder}/pulse"
server = subprocess.Popen(["pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={one}" for one in modules)])
try:
    time.sleep(2)
    affect_stage.register()
    from affect_stage.operators.state import STATE

    STATE.last_recording = str(folder / "run")
    bpy.ops.affect_stage.review()
    viewer = STATE.review
    assert not viewer.speakers.problem, viewer.speakers.problem
    (due_s,) = (time_s for time_s, cue in viewer.playback.cues if getattr(cue, "sound", "") == "female_hello")
    options = "--device=null.monitor", "--format=float32le", "--channels=1", f"--rate={RATE}", "--latency-msec=20"
    with (folder / "heard.raw").open("wb") as file:
        ear = subprocess.Popen(["parec", *options], stdout=file)
    time.sleep(2)
    type(viewer).is_playing = True  # With no window, Blender's timeline does not run by itself.
    began_s = time.perf_counter()
    while (time_s := FROM_S + time.perf_counter() - began_s) < due_s + 2:
        viewer.seek(time_s)
    ear.terminate()
    ear.wait()
    viewer.speakers.close()
finally:
    server.terminate()

heard, hello = np.fromfile(folder / "heard.raw", np.float32), load_sound("female_hello")
heard = heard[np.flatnonzero(heard)[0] :]
start = int(np.correlate(heard[::4], hello[::4]).argmax()) * 4
likeness = max(np.corrcoef(heard[at : at + len(hello)], hello)[0, 1] for at in range(start - 4, start + 5))
late_s = FROM_S + start / RATE - due_s
print(f"The greeting came {late_s:+.3f} s from its time, with a correlation of {likeness:.2f}.", flush=True)
os._exit(0 if likeness > 0.7 and abs(late_s) < LATEST_S else 1)
