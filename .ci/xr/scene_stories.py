"""Each scene, as a participant meets it."""

import math
import os
from pathlib import Path

import bpy
import lab
import numpy as np
from lab import actor, closed, frames, head, near, panel, press, rows, state, until, wait


def visit():
    """A head walks up through OpenXR, the avatar answers, a controller hits it, and the recording replays."""
    yield from lab.open_sidebar()
    before, headset = lab.belongings(), lab.Headset()
    panel().proxemics.duration_s, panel().proxemics.rings = 600, True
    folder = yield from lab.start("VR")
    yield from frames(2)
    assert near(head().position, 0, -8.5, 1.62), head()
    assert (actor().state, actor().looking_at) == ("unaware", "")
    yield from headset.walk_to(6.3)
    yield from headset.pull_trigger()
    lab.picture("visit-social")
    yield from headset.walk_to(8.12)
    yield from until(lambda: actor().mood.octant == "anxious" or actor().y > 0.2, "discomfort")
    yield from headset.walk_to(8.5 + actor().y - 0.6)
    yield from until(lambda: actor().mood.pleasure < -0.1 and not actor().is_stepping, "an unpleasant mood")
    lab.picture("visit-close")
    for _ in range(5):  # She may step back just as a slow frame's swing comes.
        for reach in (-1.0, 2.0):
            if actor().state != "fleeing":
                headset.hand("right", actor().x, 8.5 + actor().y + reach, 1.2)
                yield from frames(3)
    yield from until(lambda: state().live.is_finished, "the hit to end the scene")
    yield from frames(3)
    lab.picture("visit-score")
    press("stop")

    summary, avatar = closed(folder), rows(folder, "avatars.csv")
    assert (summary["ended_by"], summary["score"], summary["teleports"]) == ("hit", 0, 0), summary
    assert [(task["task"], task["zone"]) for task in summary["tasks"]] == [("formal", "social")]
    assert {row["looking_at"] for row in avatar} == {"", "participant"}
    assert {"relaxed", "anxious"} <= {row["octant"] for row in avatar}
    assert {"idle", "greet", "lean", "step", "run"} <= {row["clip"].split("_")[0] for row in avatar}
    assert avatar[-1]["state"] == "fleeing" and float(avatar[-1]["y"]) > 4
    assert (folder / "report.html").is_file()
    assert lab.belongings() == before


def territory():
    """A real recording as the body: the mirror, being surrounded, backing away, a driver's crash and the button."""
    yield from lab.show_only("AFFECT_STAGE_PT_sensors")
    before, headset, chosen = lab.belongings(), lab.Headset(), panel().territory
    lab.sensors().body, lab.sensors().file = "recording", "kinectron_demo.csv"
    panel().scene_name, chosen.variant, chosen.mirror = "territory", "surrounded", True
    chosen.duration_s = chosen.interaction_s = 600
    panel().display, panel().recordings_folder = "VR", str(Path("recordings").resolve())
    press("start")
    yield from until(lambda: state().live.last_sample and state().live.last_sample.body, "a body")
    yield from wait(4)
    lab.picture("territory-mirror")
    yield from headset.pull_trigger()
    yield from until(lambda: state().live.run, "the scene")
    folder, actors = state().live.run.recorder.folder, state().live.core.world.actors
    yield from until(lambda: all(math.hypot(one.x, one.y) < 1.3 for one in actors), "all five")
    assert all(part.visible_get() for one in state().live._theatre.characters.values() for part in one.parts)
    lab.picture("territory-surrounded")
    yield from headset.walk_to(-1.0, 0.3)
    drawn = bpy.context.window_manager.xr_session_state.viewer_pose_location
    assert near(head().position, 0, -0.2, 1.62) and near(drawn, 0, -0.2, 1.62), (head(), drawn)
    assert near(state().live.last_sample.body[3], 0, -0.29, 1.62) and near(state().live.last_sample.left, -0.25, -0.2)
    headset.stand(0.0, -1.0, 0.0, -65.0)
    yield from frames(4)
    lab.picture("territory-looking-down")
    headset.stand(0.0, -1.0)
    state().sensors.links["recording"].source.process.kill()
    yield from until(lambda: state().sensors.faults, "the fault")
    yield from frames(1)
    lab.picture("territory-fault")
    yield from until(lambda: not state().sensors.faults, "the driver to rejoin")
    yield from headset.click(lab.B_CLICK)
    assert state().live.is_finished
    lab.picture("territory-ended")
    press("stop")
    summary, events = closed(folder), {row["event"] for row in rows(folder, "events.csv")}
    assert summary["ended_by"] == "participant" and summary["min_distance_m"] > 0.5, summary
    assert abs(summary["retreat_m"] - 0.8) < 0.03 and summary["teleports"] == 0, summary
    assert {"mirror", "gaze", "sensor_fault", "sensor_back"} <= events and len(rows(folder, "skeleton.csv")) > 10
    assert lab.belongings() == before


def talk():
    """A PDF's slides are turned by both controllers and by key, the hall is steered, and it applauds."""
    from PIL import Image, ImageDraw

    pages = [Image.new("RGB", (1280, 720), colour) for colour in ("#f2e8cf", "#cfe3f2", "#d8f2cf")]
    for number, page in enumerate(pages, 1):
        ImageDraw.Draw(page).text((640, 360), f"Page {number}", "black", anchor="mm", font_size=200)
    pages[0].save("talk.pdf", save_all=True, append_images=pages[1:])
    panel().scene_name, chosen = "presentation", panel().presentation
    chosen.slides, chosen.talk_s = "talk.pdf", 900
    yield from lab.open_sidebar()
    before, headset = lab.belongings(), lab.Headset()
    yield from wait(1)
    lab.picture("talk-before")
    folder = yield from lab.start("VR")
    status = state().live.core.status
    yield from frames(3)
    assert (status()["Eyes"], status()["Posture"], status()["Voice"]) == ("audience", "ordinary", "not heard")
    lab.picture("talk-start")
    yield from headset.pull_trigger()
    assert status()["Slide"] == "2 of 3"
    for name, yaw, pitch in (("lectern", 35, -35), ("screen", 180, 15)):
        headset.stand(0.0, 0.0, yaw, pitch)
        yield from frames(4)
        yield from until(lambda: status()["Eyes"] == "slides", "a look at the slides")
        lab.picture(f"talk-{name}")
    headset.stand(0.0, 0.0)
    yield from headset.pull_trigger("left")
    assert status()["Slide"] == "1 of 3"
    lab.xdotool("mousemove", 400, 400, "key", "Next", "key", "Next")
    yield from until(lambda: status()["Slide"] == "3 of 3", "Page Down")
    lab.xdotool("key", "2")
    yield from until(lambda: lab.module().list_tags(folder), "a tag by key")
    press("set_audience_mood", mood=(0.6, 0.35, 0.0))
    press("disturb", kind="door")
    yield from frames(3)
    lab.picture("talk-door")
    headset.squeeze(1.0)
    yield from until(lambda: any(one.state == "applauding" for one in state().live.core.world.crowd), "applause")
    yield from frames(2)
    lab.picture("talk-applause")
    yield from until(lambda: state().live.is_finished, "the end")
    press("stop")
    summary = closed(folder)
    assert (summary["ended_by"], summary["applause"], summary["posture_from"]) == ("concluded", "warm", "controllers")
    assert 0 < summary["eye_contact_share"] < 1 and "Progress" in (folder / "report.html").read_text("utf-8")
    assert lab.belongings() == before


def full_hall():
    """The far rows of 300 share meshes, and move."""
    panel().scene_name, panel().presentation.audience = "presentation", 300
    yield from lab.open_sidebar()
    before, _ = lab.belongings(), lab.Headset()
    folder = yield from lab.start("VR")
    press("set_audience_mood", mood=(-0.6, -0.3, 0.0))
    far = [one.data for one in bpy.data.objects if one.name.startswith("Far listeners")]
    places = [mesh.vertices[0].co.copy() for mesh in far]
    yield from until(lambda: state().live.core.world.time_s > 5, "a bored hall")
    lab.picture("full-hall")
    assert len(far) == 41 and all(mesh.vertices[0].co != place for mesh, place in zip(far, places, strict=True))
    press("stop")
    closed(folder)
    assert lab.belongings() == before


def voice():
    """A voice comes through ALSA and the bundled sounddevice, is judged in VR, and is kept as agreed."""
    library = lab.module(".sound.library")
    lines = [library.load_sound(name) for name in library.SOUND_NAMES if name.startswith("female_")]
    speaker = lab.speak_into("Lectern", 0.3 * np.concatenate(lines), library.RATE)
    yield from lab.show_only("AFFECT_STAGE_PT_sensors")
    lab.sensors().microphone, lab.sensors().microphone_name = True, "Lectern"
    press("connect_sensors")
    yield from until(lambda: state().microphone.has_heard_speech, "speech")
    lab.picture("voice-before-a-pace")
    press("sound_check")
    yield from until(lambda: lab.module(".sensors.choices").load_choices().speaking_levels, "the sound check")
    lab.Headset()
    panel().scene_name, panel().presentation.audience, lab.sensors().voice_agreed = "presentation", 8, True
    folder = yield from lab.start("VR")
    yield from until(lambda: state().live.core.world.time_s > 15, "some talk")
    lab.picture("voice")
    press("stop")
    speaker.kill()
    heard = [row for row in rows(folder, "participant.csv") if row["voice_words_per_minute"]]
    assert abs(float(heard[-1]["voice_loudness_db"])) < 6 and float(heard[-1]["voice_pitch_variety_st"]) > 1, heard[-1]
    assert closed(folder)["scores"]["voice"] is not None and (folder / "voice.wav").stat().st_size > 500_000


def orders():
    """A controller gives the officer's orders, the Why panel explains the mother, and BML directs the sergeant."""
    yield from lab.open_sidebar()
    before, headset, panel().scene_name = lab.belongings(), lab.Headset(), "peacekeeping"
    folder = yield from lab.start("VR")
    yield from lab.show_only("AFFECT_STAGE_PT_why")
    world, menu = state().live.core.world, state().live.chooser.menu
    yield from until(lambda: world.time_s > 7.5, "her first words")
    lab.picture("orders-subtitle")
    for order in ("send_all", "recall", "medevac", "secure"):
        yield from until(lambda order=order: order in world.menu and state().live.chooser.open_s > 1, "the menu", 200)
        yield from headset.aim_at(menu.place_of(world.menu.index(order)))
        yield from frames(2)
        lab.picture(f"orders-{order}")
        yield from headset.pull_trigger()
        if order == "send_all":
            yield from lab.open_sidebar()
            press("direct", bml='<bml characterId="sergeant"><gesture lexeme="shrug" start="6"/></bml>')
        else:
            yield from lab.open_sidebar("Why")
    yield from until(lambda: state().live.is_finished, "the rescue", 200)
    yield from frames(2)
    lab.picture("orders-end")
    press("stop")
    summary = closed(folder)
    assert [one["choice"] for one in summary["choices"]] == ["send_all", "recall", "medevac", "secure"], summary
    assert summary["outcome"] == "The boy is saved" and len(list(folder.glob("lines/*.wav"))) > 10
    assert "bml" in {row["event"] for row in rows(folder, "events.csv")} and lab.belongings() == before


def hearing():
    """A review plays into PulseAudio, whose output holds the avatar's greeting, on time."""
    os.environ["PULSE_SERVER"], library = f"unix:{Path('pulse').resolve()}", lab.module(".sound.library")
    yield from lab.open_sidebar("Affect Review")
    lab.module().run("proxemics", "to-hear", script="demo", seconds=12)
    state().last_recording = str(Path("to-hear").resolve())
    press("review", time_s=1)
    viewer, from_byte = state().review, Path("heard.raw").stat().st_size // 2 * 2
    assert not viewer.speakers.problem, viewer.speakers.problem
    (due_s,) = (time_s for time_s, cue in viewer.playback.cues if getattr(cue, "sound", "") == "female_hello")
    yield from wait(3)
    press("play_review")
    yield from until(lambda: viewer.moment.time_s > 1.1, "the play")
    began_s = viewer.moment.time_s
    yield from until(lambda: viewer.moment.time_s > due_s + 2, "the greeting")
    press("close_review")
    heard, hello = np.fromfile("heard.raw", "<i2", offset=from_byte) / 32768, library.load_sound("female_hello")
    heard = heard[np.flatnonzero(heard)[0] :]
    hello = np.interp(np.arange(0, len(hello), library.RATE / 8000), np.arange(len(hello)), hello)
    # Its loudest quarter of a second is in the first word, which a slow frame could cut off.
    loudest = int(np.convolve(hello**2, np.ones(2000), "valid").argmax())
    hello, due_s = hello[loudest : loudest + 2000], due_s + loudest / 8000
    start = int(np.abs(np.correlate(heard, hello)).argmax())
    likeness, late_s = np.corrcoef(heard[start : start + len(hello)], hello)[0, 1], began_s + start / 8000 - due_s
    print(f"The greeting came {late_s:+.2f} s from its time, with a correlation of {likeness:.2f}.", flush=True)
    assert abs(likeness) > 0.6 and abs(late_s) < 1


def desktop():
    """Real keys and clicks walk the scene. The panel steers the run, and then renders its video."""
    yield from lab.open_sidebar()
    yield from wait(1)
    lab.picture("panel-before")
    before = lab.belongings()
    panel().proxemics.start_distance_m, panel().proxemics.avatar = 3, "man"
    folder = yield from lab.start("DESKTOP")
    lab.xdotool("mousemove", 500, 500, "key", "ctrl+space")
    yield from until(lambda: lab.window().screen.show_fullscreen, "the viewport to be maximised")
    lab.xdotool("mousemove", 510, 500, "click", 1, "keydown", "w")
    yield from until(lambda: head().position[1] > -1.6, "a walk")
    lab.xdotool("keyup", "w", "key", "ctrl+space")
    panel().emotion = "anger"
    press("feel")
    panel().pleasure, panel().arousal, panel().dominance = -0.6, 0.6, 0.6
    yield from until(lambda: actor().clip == "idle_hostile", "the pinned mood's idle")
    yield from wait(1.5)
    lab.picture("panel-running")
    press("stop")
    assert closed(folder)["tasks"][0]["task"] == "formal"
    assert lab.belongings() == before

    panel().proxemics.duration_s = 0.5
    press("simulate")
    video = Path(state().last_recording) / "video.mp4"
    press("video")
    yield from wait(1)
    press("cancel_video")
    assert not list(video.parent.glob("*.mp4"))
    press("video")
    yield from until(lambda: state().video is None, "the video")
    assert video.is_file() and not state().is_error, state().message
    press("bake")
    lab.window().scene.frame_set(10)
    yield from wait(2)
    lab.picture("baked")
