"""Plays a story in a real Blender window, with Monado's remote driver as the headset.

A story is a generator. Each `yield` hands control back to Blender for a moment.
"""

import csv
import importlib
import json
import math
import os
import socket
import struct
import subprocess
import sys
import time
import traceback
from pathlib import Path

import bpy
import numpy as np
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Euler, Vector

ADDON = "bl_ext.user_default.affect_stage"
PACKET_BYTES, HEAD, HANDS = 376, 104, {"left": 136, "right": 256}
TRIGGER, ACTIVE, B_CLICK, STICK_CLICK = 72, 105, 110, 114
PATIENCE_S = 90


def module(name=""):
    return importlib.import_module(ADDON + name)


def state():
    return module(".operators.state").STATE


def actor():
    return state().live.core.world.actors[0]


def head():
    return state().live.last_sample.head


def window():
    return bpy.context.window_manager.windows[0]


def view():
    return next(area for area in window().screen.areas if area.type == "VIEW_3D")


def panel():
    return module(".stage.viewport").home_scene(window().scene).affect_stage


def sensors():
    return bpy.context.window_manager.affect_stage_sensors


def in_view():
    region = next(region for region in view().regions if region.type == "WINDOW")
    return bpy.context.temp_override(window=window(), area=view(), region=region)


def press(button, **options):
    with in_view():
        return getattr(bpy.ops.affect_stage, button)(**options)


def until(condition, what, patience_s=PATIENCE_S):
    deadline = time.monotonic() + patience_s
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}. The panel says: {state().message}"
        yield


def wait(seconds):
    end = time.monotonic() + seconds
    yield from until(lambda: time.monotonic() > end, "the clock")


def frames(count):
    """Until the live loop has taken that many more samples."""
    facts = state().live.run.recorder.session["live"]
    goal = facts["frames"] + count
    yield from until(lambda: facts["frames"] >= goal, "frames")


def start(display):
    panel().display, panel().recordings_folder = display, str(Path("recordings").resolve())
    press("start")
    yield from until(lambda: not state().live or state().live.run, "the run to begin")
    assert state().live, state().message
    return state().live.run.recorder.folder


def xdotool(*words):
    subprocess.run(["xdotool", *map(str, words)], check=True)


def picture(name):
    subprocess.run(["xwd", "-root", "-silent", "-out", f"{name}.xwd"], check=True)


def open_sidebar(tab="Affect Stage"):
    """There is no window manager to give Blender the keyboard. The first click closes the splash screen."""
    xdotool("search", "--onlyvisible", "--name", "Blender", "windowfocus")
    xdotool("mousemove", 200, 600, "click", 1)
    view().spaces.active.show_region_ui = True
    yield from wait(1.5)
    next(region for region in view().regions if region.type == "UI").active_panel_category = tab
    view().tag_redraw()


def scroll_sidebar(clicks):
    sidebar = next(region for region in view().regions if region.type == "UI")
    xdotool("mousemove", sidebar.x + 12, 500)
    yield from wait(1)
    xdotool("click", "--repeat", clicks, 5)
    yield from wait(2)


def show_only(name):
    """A script cannot open a panel, so this one is put alone in a tab of its own."""
    kind = getattr(bpy.types, name)
    parts = [one for one in module(".addon")._CLASSES if getattr(one, "bl_parent_id", "") == name]
    for one in (*parts, kind):
        bpy.utils.unregister_class(one)
    kind.bl_options, kind.bl_category = set(), kind.bl_label
    for one in (kind, *parts):
        one.bl_category = kind.bl_label
        bpy.utils.register_class(one)
    yield from open_sidebar(kind.bl_label)


def mouse_to(point):
    """Puts the mouse on a point in the scene, by Blender's own projection."""
    region = next(region for region in view().regions if region.type == "WINDOW")
    x, y = location_3d_to_region_2d(region, view().spaces.active.region_3d, point)
    xdotool(
        "search",
        "--onlyvisible",
        "--name",
        "Blender",
        "mousemove",
        "--window",
        "%1",
        round(region.x + x),
        round(window().height - region.y - y),
    )


def rows(folder, name):
    with (folder / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def closed(folder):
    """Checks that a recording ended in order and replays, and gives its summary."""
    assert json.loads((folder / "session.json").read_bytes())["status"] == "complete"
    assert module().replay(folder) == []
    return json.loads((folder / "summary.json").read_bytes())


def belongings():
    """What a run must give back as it found it."""
    kinds = "scenes", "objects", "meshes", "materials", "images", "actions", "armatures", "curves"
    space, session = view().spaces.active, bpy.context.window_manager.xr_session_settings
    return {
        **{kind: sorted(getattr(bpy.data, kind).keys()) for kind in kinds},
        "scene": window().scene.name,
        "view": (space.shading.color_type, space.shading.studio_light, space.overlay.show_overlays, space.lens),
        "viewpoint": (round(space.region_3d.view_distance, 3), space.mirror_xr_session),
        "session": (session.shading.color_type, session.use_absolute_tracking, session.show_floor),
    }


def speak_into(name, samples, rate):
    """Makes an ALSA input of that name, which gives the samples over and over."""
    os.mkfifo(pipe := Path(f"{name}.pipe").resolve())
    Path(f"{name}.conf").write_text(
        f'pcm.{name} {{ type file; slave.pcm {{ type null }}; file "/dev/null"; infile "{pipe}"; format raw }}'
    )
    os.environ["ALSA_CONFIG_PATH"] = f"/usr/share/alsa/alsa.conf:{Path(f'{name}.conf').resolve()}"
    np.save(f"{name}.npy", np.interp(np.arange(0, len(samples), rate / 44_100), np.arange(len(samples)), samples))
    return subprocess.Popen([sys.executable, "speaker.py", pipe, f"{name}.npy"])


class Headset:
    """Places are in the room: right, forward and up."""

    def __init__(self):
        self._monado = socket.create_connection(("127.0.0.1", 4242))
        self._packet = bytearray(self._monado.recv(PACKET_BYTES, socket.MSG_WAITALL))
        self.stand(0.0, 0.0)

    def stand(self, right, forward, yaw_deg=0.0, pitch_deg=0.0):
        self.forward = forward
        self._pose(HEAD, right, forward, 1.62, yaw_deg, pitch_deg)
        self.hand("left", right - 0.25, forward, 0.9)
        self.hand("right", right + 0.25, forward, 0.9)

    def hand(self, side, right, forward, up):
        self._packet[HANDS[side] + ACTIVE] = 1
        self._pose(HANDS[side], right, forward, up, 0.0)

    def aim_at(self, point, side="right"):
        """Turns a hand, held before the chest, until the ray that Blender reports meets `point` in the scene."""
        base, session = bpy.context.window_manager.xr_session_settings, module(".sensors.openxr").SessionState
        into_room = Euler((0.0, 0.0, -base.base_pose_angle)).to_matrix()
        right, _, back = struct.unpack_from("3f", self._packet, HEAD + 16)
        place, yaw, pitch = (right + (0.2 if side == "right" else -0.2), 0.3 - back, 1.3), 0.0, 7.0
        self._packet[HANDS[side] + ACTIVE] = 1
        for _ in range(6):
            before, sent = session().aim(side), bytes(self._packet)
            self._pose(HANDS[side], *place, yaw, pitch)
            if self._packet != sent:
                yield from until(lambda before=before: math.dist(session().aim(side)[1], before[1]) > 1e-4, "the hand")
            origin, ahead = map(Vector, session().aim(side))
            if ahead.angle(Vector(point) - origin) < math.radians(0.3):
                return
            now, wanted = (into_room @ way.normalized() for way in (ahead, Vector(point) - origin))
            yaw += math.degrees(math.atan2(-wanted.x, wanted.y) - math.atan2(-now.x, now.y))
            pitch += math.degrees(math.asin(wanted.z) - math.asin(now.z))
        raise AssertionError(f"the {side} hand cannot be aimed at {point}")

    def walk_to(self, forward, speed=0.7):
        origin, began = self.forward, time.monotonic()
        while self.forward != forward:
            share = min(1.0, (time.monotonic() - began) * speed / abs(forward - origin))
            self.stand(0.0, forward if share == 1.0 else origin + (forward - origin) * share)
            yield
        yield from frames(3)

    def squeeze(self, value, side="right"):
        struct.pack_into("f", self._packet, HANDS[side] + TRIGGER, value)
        self._monado.sendall(self._packet)

    def pull_trigger(self, side="right"):
        for value in (1.0, 0.0):
            self.squeeze(value, side)
            yield from frames(3) if state().live.run else wait(4)

    def click(self, button):
        for value in (1, 0):
            self._packet[HANDS["right"] + button] = value
            self._monado.sendall(self._packet)
            yield from frames(4)

    def _pose(self, offset, right, forward, up, yaw_deg, pitch_deg=0.0):
        w, x, y, z = Euler((math.radians(pitch_deg), math.radians(yaw_deg), 0.0)).to_quaternion()
        struct.pack_into("7f", self._packet, offset, x, y, z, w, right, up, -forward)
        self._monado.sendall(self._packet)


def play(story, ended="story-ended"):
    """After the story Blender quits in the ordinary way, so that a crash on the way out fails too."""

    def step():
        try:
            next(story)
        except StopIteration:
            Path(ended).touch()
            # With VR Scene Inspection on, 4.3 aborts as it quits after any VR session, with or without us.
            if bpy.app.version < (4, 4) and "viewport_vr_preview" in bpy.context.preferences.addons:
                os._exit(0)
            with in_view():
                bpy.ops.wm.quit_blender()
            return None
        except BaseException:
            traceback.print_exc()
            picture("failure")
            sys.stderr.flush()
            os._exit(1)
        return 0.02

    bpy.context.preferences.use_preferences_save = False
    # Drawn in software on a busy machine, a frame can take longer than what counts as lost tracking.
    module(".session.realtime")._LONGEST_BRIDGE_S = 30.0
    bpy.app.timers.register(step, first_interval=2, persistent=True)


def near(position, *expected):
    return math.dist(position[: len(expected)], expected) < 0.03
