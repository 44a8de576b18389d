"""The room, the sensors, and whatever interrupts a run."""

import math
import queue
import threading
import time
from pathlib import Path

import bpy
import lab
import numpy as np
from lab import closed, frames, head, near, panel, press, rows, state, until, wait


def calibrating():
    """A bridge tells the head's walk as a sensor at a known place would see it."""
    yield from lab.show_only("AFFECT_STAGE_PT_sensors")
    frames_module, headset = lab.module(".sensors.frames"), lab.Headset()
    server = lab.module(".sensors.server").Server("127.0.0.1", 0, "ABCD-EFGH")
    body = np.loadtxt("ap1_test1.csv", delimiter=",", skiprows=1)[0, 1:].reshape(25, 3)
    lab.sensors().body, lab.sensors().address, lab.sensors().code = "bridge", f"127.0.0.1:{server.port}", "abcdefgh"
    panel().display = "VR"
    hub = lab.module(".sensors.hub")
    hub.WALK_S = math.inf  # Drawn in software, ten seconds have too few frames, so frames are counted.
    press("connect_sensors")
    press("calibrate_sensor")
    yield from until(lambda: server.tend() and state().sensors.fusion.headset_in_room(0.0), "bridge and headset")
    bodies = queue.SimpleQueue()

    def serve():
        """At a sensor's rate. Messages that each waited for a slow frame would pass for a late clock."""
        while state().sensors.walk:
            server.send(frames_module.Report(time.perf_counter()) if bodies.empty() else bodies.get())
            time.sleep(0.01)

    threading.Thread(target=serve, daemon=True).start()
    for step in range(48):
        round_by = math.pi * (1 - math.cos(math.tau * step / 48))
        headset.stand(0.7 * math.cos(round_by), 0.7 * math.sin(round_by))
        time_s, ((x, y, z), _) = worn = state().sensors.fusion.headset_in_room(0.0)
        seen = frames_module.person(1, body - body[3] + (x - 0.5, z - 1.1, 2.5 - y + 0.09))
        bodies.put(frames_module.BodyFrame(time_s, (seen,), (0.0, 1.0, 0.0, 1.1)))
        while state().sensors.fusion.headset_in_room(0.0) is worn:
            yield
    lab.picture("calibrating")
    hub.WALK_S = 0.0
    yield from until(lambda: state().sensors.walk is None, "the calibration")
    found = lab.module(".sensors.choices").load_choices().calibration
    assert found and math.dist(found.placement.place, (0.5, 2.5, 1.1)) < 0.05, (
        found,
        lab.module(".operators.sensor_choices").CHOSEN.message,
    )
    assert state().live.run is None
    yield from wait(1)
    lab.picture("calibrated")
    press("stop")


def screen():
    """Proxemics from a recorded Kinect alone, which Esc ends. The sensors stay connected as Blender quits."""
    yield from lab.show_only("AFFECT_STAGE_PT_sensors")
    lab.sensors().body, lab.sensors().file, lab.sensors().openvr = "recording", "ap1_test1.csv", True
    press("connect_sensors")
    yield from until(lambda: state().sensors.fusion.track.person and state().sensors.faults, "a body, and a fault")
    assert "SteamVR is not installed" in state().sensors.faults[0], state().sensors.faults
    yield from wait(2.4)
    lab.picture("sensors")
    folder, places = (yield from lab.start("SCREEN")), []
    yield from frames(2)
    lab.picture("screen")
    while len(places) < 10 or np.ptp(places) < 0.5:
        places.append(lab.view().spaces.active.region_3d.view_location.y)
        yield from frames(1)
    lab.xdotool("mousemove", 500, 500, "key", "Escape")
    yield from until(lambda: state().live.is_finished, "Esc")
    press("stop")
    assert closed(folder)["ended_by"] == "participant"


def room():
    """Recentring, the floor, teleports, a pause and a landmark, with VR Scene Inspection enabled."""
    yield from lab.open_sidebar()
    bpy.ops.preferences.addon_enable(module="viewport_vr_preview")
    landmarks = lab.window().scene.vr_landmarks
    while len(landmarks) < 2:
        landmarks.add()
    landmarks[1].type, landmarks[1].base_pose_location = "CUSTOM", (4, 0, 0)
    landmarks[1].base_pose_angle = math.pi / 2
    headset = lab.Headset()
    headset.stand(1.0, -0.5, 90.0)
    panel().proxemics.duration_s, panel().proxemics.start_distance_m = 600, 7
    folder = yield from lab.start("VR")
    yield from frames(2)
    assert near(head().position, 0, -7, 1.62) and abs(head().angles[0]) < 0.1, head()
    headset.stand(0.0, 0.0)
    yield from frames(3)
    press("recentre")
    panel().eye_height_m = 1.8
    press("calibrate_floor")
    yield from frames(4)
    assert near(head().position, 0, -7, 1.8) and abs(head().angles[0]) < 0.1, head()
    yield from headset.click(lab.STICK_CLICK)
    yield from frames(2)
    assert -5 < head().position[1] < -2 and abs(head().position[2] - 1.8) < 0.01, head()
    press("pause")
    tick = state().live.core.world.tick
    yield from wait(2)
    assert state().live.core.world.tick == tick
    press("pause")
    with lab.in_view():
        bpy.ops.view3d.vr_landmark_activate(index=1)
    yield from frames(4)
    assert near(head().position, 4, 0, 1.8) and abs(head().angles[0] - 90) < 0.1, head()
    lab.picture("room-landmark")
    press("stop")
    summary, events = closed(folder), {row["event"] for row in rows(folder, "events.csv")}
    assert summary["teleports"] == 3 and summary["walked_m"] < 1.3 and summary["rushes"] == 0, summary
    assert {"recentre", "calibrate_floor", "teleport", "pause", "resume", "landmark"} <= events


def _interruptions(display):
    yield from lab.open_sidebar()
    bpy.data.orphans_purge()  # A saved file would lose them anyway.
    before = lab.belongings()

    def undo():
        bpy.ops.ed.undo_push(message="A change in mid-run")
        bpy.ops.ed.undo()

    def undo_into_the_run():
        for message in ("One change", "Another"):
            bpy.ops.ed.undo_push(message=message)
        bpy.ops.ed.undo()

    def save_and_load():
        bpy.ops.wm.save_as_mainfile(filepath=str(Path("mid-run.blend").resolve()), copy=True)
        bpy.ops.wm.open_mainfile(filepath=str(Path("mid-run.blend").resolve()))

    def disable():
        bpy.ops.preferences.addon_disable(module=lab.ADDON)
        bpy.ops.preferences.addon_enable(module=lab.ADDON)

    for interrupt in (bpy.ops.affect_stage.stop, undo, undo_into_the_run, save_and_load, disable):
        print("Interrupting by", getattr(interrupt, "__name__", "stop"), flush=True)
        with lab.in_view():
            bpy.ops.ed.undo_push(message="Before the run")
        folder = yield from lab.start(display)
        yield from frames(3)
        with bpy.context.temp_override(window=lab.window()):
            interrupt()
        yield from wait(2)
        assert state().live is None
        assert closed(folder)["ended_by"] == "operator"
        assert lab.belongings() == before, (before, lab.belongings())
    yield from lab.start(display)  # Quitting must close this one.
    yield from frames(3)


def interrupted_in_vr():
    lab.Headset()
    yield from _interruptions("VR")


def interrupted_on_the_desktop():
    yield from _interruptions("DESKTOP")
