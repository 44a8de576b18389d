"""Takes real pykinect2, comtypes and openvr from their DLL's edge to an Observation. `check` sets its folder up."""

import os
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

# As in Blender, only the parent's path leads to the wheels.
sys.path.insert(0, str(Path("wheels").resolve()))
sys.path.insert(0, str(Path(f"numpy{sys.argv[1]}").resolve()))

import numpy as np

from affect_stage.base.observation import Observation
from affect_stage.sensors.choices import Choices
from affect_stage.sensors.hub import Hub
from affect_stage.sensors.play_area import PlayArea

ROOM = PlayArea((0.0, 0.0, 0.0), 0.0)


def until(hub, condition, what):
    deadline = time.monotonic() + 90
    while True:
        hub.poll(now_s := time.perf_counter())
        if condition(seen := hub.fusion.merge(Observation(), now_s, ROOM)):
            return seen
        assert time.monotonic() < deadline, f"gave up waiting for {what}: {hub.faults}"
        time.sleep(0.005)


def says(hub, words):
    until(hub, lambda _: words in str(hub.faults), words)
    print("  ", *hub.faults)


def works(hub):
    return until(hub, lambda seen: seen.head and not hub.faults, "a head")


@contextmanager
def order(name):
    Path(name).touch()
    yield
    Path(name).unlink(missing_ok=True)


def survives_its_driver(hub):
    for name, words in (("hang", "hung"), ("crash", "crashed")):
        with order(name):
            says(hub, words)
        works(hub)


def kinect():
    rows = np.loadtxt("laban_wavehand.csv", np.float32, delimiter=",", skiprows=1)
    rows.tofile("bodies.bin")
    recorded = rows[:, 1:].reshape(-1, 25, 3)
    with closing(Hub(Choices("kinect"), print, print)) as hub:
        says(hub, "Install Microsoft's Kinect")
    # Installs the stand-in for the children alone.
    Path("kinect/sitecustomize.py").write_text("import os; kept = os.add_dll_directory(os.path.dirname(__file__))")
    sys.path.insert(0, str(Path("kinect").resolve()))
    with closing(Hub(Choices("kinect"), print, print)) as hub:
        works(hub)
        matched, raised, most_people = set(), 0, 0
        while len(matched) < 0.8 * len(recorded):
            last = hub.fusion.track.frame
            seen = until(hub, lambda _, last=last: hub.fusion.track.frame is not last, "a frame")
            misses = np.abs(recorded - hub.fusion.track.person.joints).max(axis=(1, 2))
            assert misses.min() < 1e-4 and not hub.faults
            matched.add(misses.argmin())
            raised += seen.right[2] > seen.head.position[2]
            most_people = max(most_people, len(hub.fusion.track.frame.people))
        assert raised > 20 and most_people == 2 and 1.4 < seen.head.position[2] < 1.7
        print(f"   {len(matched)} of the recording's frames, at {hub.links['kinect'].status(time.perf_counter())}")
        with order("unplugged"):
            says(hub, "No Kinect is connected")
        works(hub)
        survives_its_driver(hub)
        driver = hub.links["kinect"].source.process
    driver.wait(30)


def openvr():
    with closing(Hub(Choices(openvr=True), print, print)) as hub:
        says(hub, "SteamVR is not installed")
    os.environ |= dict.fromkeys(("VR_OVERRIDE", "VR_CONFIG_PATH", "VR_LOG_PATH"), str(Path("steamvr").resolve()))
    with closing(Hub(Choices(openvr=True), print, print)) as hub:
        seen = works(hub)
        assert seen.head == ((0.5, 0.0, 1.7), (90.0, 0.0, 0.0)), seen
        assert (seen.left, seen.right, seen.right_trigger) == ((0.2, -0.3, 1.1), (0.2, 0.3, 1.1), 0.75), seen
        assert seen.trackers == ((0.6, 0.0, 1.0), (0.5, -0.1, 0.1), (0.5, 0.1, 0.1)), seen
        with order("menu"):
            until(hub, lambda seen: seen.stop, "the button")
        with order("unplugged"):
            until(hub, lambda seen: seen.right and not seen.left, "a lost controller")
        with order("quit"):
            says(hub, "SteamVR is not running")
            Path("acknowledged").unlink()
        works(hub)
        survives_its_driver(hub)


assert np.__version__.startswith(sys.argv[1])
for check in (kinect, openvr):
    check()
    print(f"win-lab: {check.__name__} passed with numpy {np.__version__}", flush=True)
