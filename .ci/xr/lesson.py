"""A lesson in three Blenders, each with a screen of its own: the trainee's in VR, a puppeteer's and an observer's."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import bpy
import numpy as np

sys.path.insert(0, str(Path(__file__).parent))
import lab
from lab import panel, press, rows, state, until, wait

PATIENCE_S = 240


def tab():
    return bpy.context.window_manager.affect_stage_stations


def speak_as(name, lines, gap_s):
    library = lab.module(".sound.library")
    spoken = [np.pad(library.load_sound(line), (round(gap_s * library.RATE), 0)) for line in lines]
    lab.sensors().microphone_name = name
    return lab.speak_into(name, 0.5 * np.concatenate(spoken), library.RATE)


def open_station(role, display, *arguments):
    screen = subprocess.Popen(
        ["Xvfb", display, "-screen", "0", "1280x720x24", "-nolisten", "tcp"], stderr=subprocess.DEVNULL
    )
    time.sleep(1)
    own = {
        "DISPLAY": display,
        "AFFECT_STAGE_CODE": str(state().host.codes[role]),
        "AFFECT_STAGE_CONFIG": f"config-{role}",
    }
    return screen, subprocess.Popen(
        ["blender", *(arguments or ("--python", "lesson.py", "--", role))], env=os.environ | own, start_new_session=True
    )


def trainee():
    speaker = speak_as(
        "Teacher", [name for name in lab.module(".sound.library").SOUND_NAMES if name.startswith("male_")][:4], 5
    )
    yield from lab.open_sidebar("Affect Stations")
    before, headset, panel().scene_name = lab.belongings(), lab.Headset(), "classroom"
    panel().classroom.duration_s, panel().classroom.misbehaviour = 900, 3
    press("open_stations")
    os.environ["LD_PRELOAD"], tab().camera = str(Path("webcam.so").resolve()), True
    del os.environ["LD_PRELOAD"]
    yield from until(lambda: state().host.codes, "the codes")
    stations = [open_station("puppeteer", ":78"), open_station("observer", ":79")]
    yield from until(lambda: len(state().host.members) == 2, "the stations", PATIENCE_S)
    headset.stand(0.0, 0.0, 0.0, -10.0)
    folder = yield from lab.start("VR")
    pupils = {one.name: one for one in state().live.core.world.actors}
    yield from until(lambda: pupils["leo"].clip == "pose_hand_up", "a raised hand", PATIENCE_S)
    for step in np.linspace(0, 1, 12):
        headset.stand(-0.45 * step, 1.25 * step, 12 * step, -10 - 12 * step)
        yield from wait(0.15)
    yield from lab.frames(2)
    lab.picture("lesson-trainee")
    Path("trainee-came").touch()
    yield from until(lambda: pupils["omar"].puppet, "the next pupil", PATIENCE_S)
    for step in np.linspace(1, 0, 12):
        headset.stand(-0.45 * step, 0.3 + 0.95 * step, 12 * step, -10 - 12 * step)
        yield from wait(0.15)
    yield from until(lambda: not state().host.members, "the stations to leave", PATIENCE_S)
    yield from wait(3)
    press("stop")
    press("open_stations")
    speaker.kill()
    for screen, blender in stations:
        assert blender.wait(60) == 0
        screen.terminate()
        screen.wait()
    summary, events = lab.closed(folder), [(row["event"], row["detail"]) for row in rows(folder, "events.csv")]
    assert Path("puppeteer-ended").exists() and Path("observer-ended").exists() and lab.belongings() == before
    assert [detail for event, detail in events if event == "triggers"] == ["leo nod", "omar laugh"], events
    assert min(summary[key]["leo"] for key in ("seconds_near", "seconds_looking_at", "seconds_played")) > 2, summary
    assert 0 < summary["teacher_talk_share"] < 1 and (folder / "puppeteers.wav").stat().st_size > 200_000, summary


def coached():
    """Before a screen, a recorded Kinect walks the teacher. A coach joins from the command line, tags and drops out."""
    yield from lab.open_sidebar()
    panel().scene_name, panel().classroom.duration_s = "classroom", 900
    lab.sensors().body, lab.sensors().file = "recording", "ap1_test1.csv"
    press("connect_sensors")
    press("open_stations")
    yield from until(lambda: state().host.codes and state().sensors.fusion.track.person, "the codes, and a body")
    screen, blender = open_station("coach", ":78", "-c", "affect_stage", "join")
    yield from until(lambda: state().host.members, "the coach", PATIENCE_S)
    folder, places = (yield from lab.start("SCREEN")), []
    while len(places) < 10 or np.ptp(places) < 0.5:
        places.append(lab.view().spaces.active.region_3d.view_location.y)
        yield from lab.frames(1)
    yield from lab.show_only("AFFECT_STAGE_PT_class")
    yield from wait(2)
    lab.picture("lesson-screen")
    here, os.environ["DISPLAY"] = os.environ["DISPLAY"], ":78"
    lab.xdotool("search", "--onlyvisible", "--name", "Blender", "windowfocus", "mousemove", 400, 250)
    for _ in range(20):  # A key counts only once the coach's stage is built.
        yield from wait(5)
        if lab.module().list_tags(folder):
            break
        lab.xdotool("mousemove_relative", 1, 1, "key", "1")
    lab.picture("lesson-coach")
    os.environ["DISPLAY"] = here
    os.killpg(blender.pid, signal.SIGKILL)
    screen.terminate()
    yield from until(lambda: not state().host.members, "the coach to be missed")
    press("stop")
    press("open_stations")
    summary = lab.closed(folder)
    assert lab.module().list_tags(folder) and summary["seconds_looking_at"]["leo"] is None and summary["walked_m"] > 0.5


def join():
    yield from lab.open_sidebar("Affect Stations")
    before = lab.belongings()
    press("join")
    station = state().station.station
    yield from until(lambda: state().station.stage and station.playout.time_s, "the lesson", PATIENCE_S)
    lab.xdotool("mousemove", 400, 250)
    yield from wait(1)
    return station, before


def leave(before):
    assert not state().station.station.advice, state().station.station.advice
    press("leave")
    assert lab.belongings() == before and not state().message, state().message


def puppeteer():
    speaker = speak_as("Puppeteer", ["male_pupil_pick_me", "male_pupil_right"], 2)
    station, before = yield from join()
    controls, tab().voice_agreed = state().station.controls, True
    lab.xdotool("key", "2")
    yield from until(lambda: station.players == {"leo": "puppeteer 1"} and station.picture, "Leo, and the camera")
    lab.xdotool("key", "qwertyuiop"[controls.poses.index("pose_hand_up")], "keydown", "Up")
    yield from until(Path("trainee-came").exists, "the teacher", PATIENCE_S)
    lab.module(".link.station")._FRESH_PICTURE_S = 30.0  # Drawn in software, a frame takes seconds.
    yield from wait(5)
    lab.picture("lesson-puppeteer")
    lab.xdotool("keyup", "Up", "key", "q", "d", "mousedown", 1, "mousemove", 440, 215)
    yield from until(lambda: len(controls.weights) == 2, "a blend by the mouse")
    lab.xdotool("mouseup", 1)
    yield from wait(4)
    lab.xdotool("key", "Tab", "a")
    yield from until(lambda: station.players == {"omar": "puppeteer 1"} and not station.orders_waiting, "Omar")
    yield from wait(5)
    lab.xdotool("key", "0")
    press("steer_mood", mood=(-0.45, -0.5, -0.3))
    yield from until(lambda: len(station.roster["steered"]) == 5 and not station.orders_waiting, "a bored class")
    yield from wait(5)
    speaker.kill()
    leave(before)


def observer():
    station, before = yield from join()
    lab.xdotool("key", "v", "2", "x")
    yield from until(lambda: tab().view == "room" and Path("trainee-came").exists(), "the teacher", PATIENCE_S)
    yield from wait(2)
    lab.picture("lesson-observer")
    assert not station.picture and not station.playing
    yield from until(lambda: station.roster["steered"], "a bored class", PATIENCE_S)
    leave(before)


if __name__ == "__main__":
    lab.play(globals()[sys.argv[-1]](), f"{sys.argv[-1]}-ended")
