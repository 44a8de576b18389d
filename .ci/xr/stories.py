"""What a user does in the installed add-on: `blender --python stories.py -- STORY`."""

import math
import os
import queue
import sys
import threading
import time
from pathlib import Path

import bpy
import numpy as np

sys.path.insert(0, str(Path(__file__).parent))
import lab
import lesson
import walkies
from lab import actor, closed, frames, head, panel, press, rows, state, until, wait


def near(position, *expected):
    return math.dist(position[: len(expected)], expected) < 0.03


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


def lsl():
    """The bundled liblsl sends a made-up pulse, which is found, ticked and recorded, and sends the avatar back."""
    yield from lab.show_only("AFFECT_STAGE_PT_lsl")
    pylsl = lab.module(".sensors.lsl.library").load_pylsl(network=False)
    pulse, _unticked = (
        pylsl.StreamOutlet(pylsl.StreamInfo(name, "", 1, 0, "float32", name)) for name in ("Pulse", "EDA")
    )

    def beat():
        while True:
            pulse.push_sample([124.0])
            time.sleep(0.5)

    threading.Thread(target=beat, daemon=True).start()
    bpy.context.window_manager.affect_stage_lsl.is_on = True
    panel().scene_name, panel().territory.signal, panel().territory.duration_s = "territory", "pulse", 600
    yield from until(lambda: state().lsl.found == ["EDA", "Pulse"], "both streams")
    for name in ("Pulse", "Breath"):
        press("record_stream", stream=name)
    yield from until(lambda: state().lsl.streams["Breath"].fault and pulse.have_consumers(), "the missing stream")
    folder = yield from lab.start("DESKTOP")
    yield from until(lambda: state().live.core.measures()["back_offs"], "the pulse to reach the scene")
    yield from frames(3)
    lab.picture("lsl")
    press("stop")
    assert closed(folder)["back_offs"] == 1 and rows(folder, "lsl_pulse.csv")[0]["channel_1"] == "124.0"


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


def voice():
    """A voice comes through ALSA and the bundled sounddevice, is judged in VR, and is kept as agreed."""
    library = lab.module(".sound.library")
    lines = [library.load_sound(name) for name in library.SOUND_NAMES if name.startswith("female_")]
    speaker = lab.speak_into("Lectern", 0.3 * np.concatenate(lines), library.RATE)
    yield from lab.show_only("AFFECT_STAGE_PT_sensors")
    lab.sensors().microphone, lab.sensors().microphone_name = True, "Lectern"
    press("connect_sensors")
    yield from until(lambda: state().microphone.has_heard_speech, "speech")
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


def classroom():
    yield from lesson.trainee()


def coached():
    yield from lesson.coached()


def dog():
    return walkies.by_controller()


def dog_by_mouse():
    return walkies.by_mouse()


def lessons():
    """On a flat screen, number keys change a witness's trait, and the survival scene plays."""
    panel().scene_name = "territory"
    yield from lab.show_only("AFFECT_STAGE_PT_backing_off")
    yield from wait(1)
    lab.picture("panel-backing-off")
    panel().scene_name = "eyewitness"
    yield from lab.show_only("AFFECT_STAGE_PT_story")
    folder = yield from lab.start("DESKTOP")
    world = state().live.core.world
    for beat in ("change", "ben", "kinder"):
        yield from until(lambda beat=beat: beat in world.menu and state().live.chooser.open_s > 1, "the menu")
        lab.picture(f"lessons-{beat}")
        lab.xdotool("mousemove", 400, 600, "key", 1 + world.menu.index(beat))
    yield from until(lambda: world.minds.emotions(1) and world.minds.emotions(1)[0].name == "happy_for", "a kind Ben")
    press("stop")
    assert len(closed(folder)["choices"]) == 3 and lab.module().list_tags(folder) == []
    panel().scene_name, panel().survival.duration_s = "survival", 20
    folder = yield from lab.start("DESKTOP")
    yield from until(lambda: state().live.is_finished, "the end")
    lab.picture("lessons-survival")
    press("stop")
    assert closed(folder)["agents"]["emotional"]["meals"] > 0


def retraining():
    """A person is recorded, a second Blender trains on them, and a talk is judged with that model."""
    panel().scene_name, panel().recordings_folder = "presentation", str(Path("recordings").resolve())
    yield from lab.show_only("AFFECT_STAGE_PT_posture")
    routine, lesson = lab.module(".coaching.posture.routine"), lab.module(".operators.posture").LESSON
    routine.READY_S, routine.HOLD_S, panel().participant = 0.5, 1.5, "P1"
    lab.sensors().body, lab.sensors().file = "recording", "kinectron_demo.csv"
    press("connect_sensors")
    yield from until(lambda: state().sensors.fusion.track.person, "a body")
    press("record_postures")
    yield from wait(3)
    lab.picture("retraining-prompt")
    yield from until(lambda: not lesson.routine, "the routine")
    press("train_postures")
    yield from until(lambda: not lesson.training, "the training", 600)
    assert lesson.trained, lesson.message
    press("use_posture_model")
    yield from wait(1)
    lab.picture("retraining-done")
    folder = yield from lab.start("DESKTOP")
    yield from until(lambda: state().live.core.world.time_s > 3, "some talk")
    press("stop")
    assert closed(folder)["posture_from"] == "body" and panel().presentation.posture_model == lesson.trained


def designing():
    """A study is designed in the panel from nothing, tried on simulated participants, exported and reported."""
    yield from lab.show_only("AFFECT_STAGE_PT_design")
    values, shown = lab.window().scene.affect_stage_study, bpy.context.window_manager.affect_stage_design
    press("design_new", source="NOTHING", filepath=str(Path("distance.toml").resolve()))
    press("design_add_step", kind="consent")
    shown.step_paragraph_1 = "You will meet a stranger. You may stop at any time."
    press("design_add_step", kind="block")
    for condition, metres in (("near", 2), ("far", 6)):
        if condition == "far":
            press("design_duplicate", part="trial")
        else:
            for setting in ("start_distance_m", "duration_s"):
                press("design_add_setting", part="trial", setting=setting)
        shown.trial_condition, shown.trial_in_proxemics.start_distance_m = condition, metres
        shown.trial_in_proxemics.duration_s = 3
    shown.step_order = "latin_square"
    press("design_ask", filepath="sam")
    yield from wait(2)
    lab.picture("designing")
    yield from lab.show_only("AFFECT_STAGE_PT_study_data")
    values.folder, values.simulated = "designed", 4
    for button in ("dry_run", "export_study", "report_study"):
        press(button)
        yield from until(lambda: state().study_job is None, button, 300)
        assert not state().is_error, state().message
        values.folder = "designed_dry_run"
    lab.picture("designing-exported")
    table = rows(Path("designed_dry_run/export"), "trials.csv")
    assert [row["condition"] for row in table] == ["near", "far", "far", "near"] * 2 and table[0]["sam_pleasure"]


def _asking():
    """An Asker that takes part in each frame of the run, and the list of its answers."""
    live, answers = state().live, []
    asker, frame = lab.module(".operators.asking").Asker(lab.window().scene.collection), live.frame

    def frame_and_ask():
        frame()
        if live.last_sample and (answer := asker.frame(live.display, live.last_sample, 0.1)) is not None:
            answers.append(answer)

    live.frame = frame_and_ask
    return asker, answers


def pages():
    """The SAM is answered by either controller, and then on the desktop by mouse and by key."""
    yield from lab.open_sidebar()
    before, headset = lab.belongings(), lab.Headset()
    sam = lab.module(".study.questionnaires.loading").load_questionnaire("sam", Path()).pages()
    panel().proxemics.duration_s = 600
    yield from lab.start("VR")
    asker, answers = _asking()
    asker.ask(sam[0])
    yield from until(lambda: asker.is_listening, "the page")
    yield from headset.aim_at(asker.place_of(6))
    yield from frames(3)
    lab.picture("pages-pointing")
    headset.squeeze(1.0)
    yield from until(lambda: answers, "an answer")
    asker.ask(sam[1]._replace(text="ما مدى شعورك بالهدوء أو الإثارة؟", ends=("هادئ", "متحمس")))
    yield from until(lambda: asker.is_listening, "the next page")
    yield from frames(2)
    assert answers == [6], "a held trigger has answered"
    headset.squeeze(0.0)
    yield from headset.aim_at(asker.place_of(1), "left")
    yield from headset.pull_trigger("left")
    lab.picture("pages-both-hands")
    assert answers == [6, 1], answers
    asker.remove()
    press("stop")

    yield from lab.start("DESKTOP")
    asker, answers = _asking()
    asker.ask(sam[2])
    yield from until(lambda: asker.is_listening, "the page")
    yield from wait(2)
    lab.mouse_to(asker.place_of(8))
    yield from frames(4)
    lab.picture("pages-mouse")
    for count, action in enumerate((("click", 1), ("key", "3"), ("key", "BackSpace")), 1):
        lab.xdotool(*action)
        yield from until(lambda count=count: len(answers) == count, action)
    assert answers == [8, 2, -1], answers
    asker.remove()
    press("stop")
    assert lab.belongings() == before


def study():
    """The shipped territory study for one participant, who answers with the controller and keeps the headset on."""
    yield from lab.open_sidebar("Affect Study")
    before, headset, values = lab.belongings(), lab.Headset(), lab.window().scene.affect_stage_study
    values.protocol, values.folder, panel().participant, panel().display = "territory", "study", "P01", "VR"
    yield from wait(1)
    lab.picture("study-before")
    press("start_study")
    running = state().study
    journal, asker = running.sitting.participant.journal, running.asker

    def answer(choice, picture=""):
        yield from until(lambda: not state().live and asker.is_listening and asker.place_of(choice), "a page")
        page = running.sitting.page
        yield from headset.aim_at(asker.place_of(choice))
        if picture:
            lab.picture(picture)
        headset.squeeze(1.0)
        yield from until(lambda: state().live or running.sitting.page != page, "the answer")
        headset.squeeze(0.0)
        yield from until(lambda: not running.last_sample or not running.last_sample.right_trigger, "the trigger")

    yield from answer(0, "study-consent")
    yield from answer(0)
    for trial, ratings in enumerate(((2, 6, 3), (7, 2, 6), (0, 8, 1)), 1):
        headset.stand(0.3 * trial, 0.2, 15.0 * trial)  # Wherever they stand, a trial begins at its start.
        yield from wait(4)
        yield from answer(0)
        yield from until(lambda: state().live and state().live.run, "the trial")
        yield from until(lambda: state().live.core.world.time_s > 12, "the approach")
        assert near(head().position, 0, 0, 1.62) and abs(head().angles[0]) < 1, head()
        lab.picture(f"study-trial-{trial}")
        yield from until(lambda: not state().live, "the trial's end")
        for item, rating in enumerate(ratings):
            yield from answer(rating, "study-sam" if (trial, item) == (1, 1) else "")
    yield from wait(3)
    lab.picture("study-end")
    press("stop")
    given = [list(attempt.answers.values()) for attempt in journal.attempts if attempt.answers]
    assert given == [[3, 7, 4], [8, 3, 7], [1, 9, 2]] and running.sitting.participant.status == "complete", given
    assert [closed(folder)["ended_by"] for folder in sorted(Path("study/sub-P01").glob("trial-*"))] == ["time"] * 3
    assert lab.belongings() == before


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
    while len(places) < 10 or np.ptp(places) < 0.5:
        places.append(lab.view().spaces.active.region_3d.view_location.y)
        yield from frames(1)
    lab.picture("screen")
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


def review():
    """Real keys tag a run and its review, the space bar plays it, the mouse takes the view, and all is given back."""
    yield from lab.open_sidebar("Affect Review")
    before, shown = lab.belongings(), bpy.context.window_manager.affect_stage_review
    panel().proxemics.start_distance_m, panel().tag_label_4 = 2.5, "Too close"
    folder = yield from lab.start("DESKTOP")

    def labels():
        return [tag["label"] for tag in lab.module().list_tags(folder)]

    yield from until(lambda: state().live.core.world.time_s > 2, "two seconds")
    lab.xdotool("mousemove", 500, 500, "key", "4")
    yield from until(lambda: labels() == ["Too close"], "a tag by key")
    shown.comment = "She has only just seen you. Wait for the greeting before you go any nearer."
    yield from until(lambda: state().live.core.world.time_s > 8, "eight seconds")
    lab.picture("review-running")
    press("stop")
    closed(folder)

    yield from wait(1)
    lab.picture("review-closed")
    press("review")
    viewer = state().review
    lab.xdotool("mousemove", 510, 500, "key", "space")
    yield from until(lambda: viewer.is_playing and viewer.moment.time_s > 1, "the run to play")
    lab.xdotool("key", "space")
    yield from until(lambda: not viewer.is_playing, "the pause")
    shown.position = 90
    lab.xdotool("mousemove", 700, 850)  # The timeline.
    yield from wait(1)
    lab.xdotool("key", "1")
    yield from until(lambda: labels() == ["Too close", "Good"], "a tag in the review")
    shown.row, shown.camera = 0, "observer"
    assert any(caption.is_tag for caption in viewer.captions) and len(lab.window().scene.timeline_markers) == 2
    yield from wait(2)
    lab.picture("review-observer")
    lab.xdotool("mousemove", 500, 400)
    yield from wait(1)
    lab.xdotool("click", "--repeat", 2, 5)
    yield from until(lambda: viewer.camera == "free", "the wheel to take the view")
    press("play_review")
    yield from wait(1)
    press("close_review")
    assert lab.belongings() == before and not lab.window().screen.is_animation_playing

    panel().scene_name, panel().presentation.talk_s = "presentation", 30
    press("simulate")
    with lab.in_view():
        bpy.ops.ed.undo_push(message="Before the review")
    press("review", time_s=20, camera="observer")
    press("tag", key=2)
    yield from wait(3)
    lab.picture("review-talk")
    panel().camera, shown.before, shown.after = "both", 0, 0.1
    press("cut_video")
    yield from until(lambda: state().video is None, "the cut")
    assert (state().review.folder / "tag-1.mp4").is_file(), state().message
    press("play_review")
    with lab.in_view():
        bpy.ops.ed.undo_push(message="In the review")
    yield from wait(1)
    with bpy.context.temp_override(window=lab.window()):
        bpy.ops.ed.undo()
    yield from wait(1)
    assert state().review is None and lab.belongings() == before and not lab.window().screen.is_animation_playing
    assert lab.module().replay(folder) == []
    press("review")  # Blender must also quit with one playing.
    press("play_review")
    yield from wait(1)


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


def workbench():
    """From a folder of downloads to a labelled clip that plays in the scene, by the panel's buttons alone."""
    yield from lab.open_sidebar("Affect Clips")
    before, shown = lab.belongings(), lab.window().scene.affect_stage_clips
    panel().library, shown.rater, shown.characters = str(Path("library").resolve()), "AB", True
    yield from until(lambda: len(shown.rows), "the list to fill")
    press("import_clips", directory=str(Path("downloads").resolve()))
    yield from until(lambda: state().importing is None, "the import")
    assert "mesh2motion_fox_dog" in state().message and "khronos_cesium_man" in state().message, state().message
    assert lab.belongings() == before
    yield from wait(1)
    lab.picture("workbench-imported")

    state().say("")
    shown.active = shown.rows.find("79_72")
    press("preview")
    press("suggest_label")
    assert shown.rows[shown.active].suggested, state().message
    state().say("")
    yield from lab.scroll_sidebar(7)
    lab.picture("workbench-suggested")
    press("accept_label")
    row = shown.rows[shown.active]
    row.contexts, row.pleasure, row.arousal, row.dominance = "idle", -0.7, -0.6, -0.7
    with lab.in_view():
        bpy.ops.ed.undo_push(message="Labelled")
        row.contexts = "talk"
        bpy.ops.ed.undo_push(message="A slip")
    with bpy.context.temp_override(window=lab.window()):
        bpy.ops.ed.undo()
    yield from wait(1)
    shown = panel().id_data.affect_stage_clips
    assert shown.rows["79_72"].contexts == "idle" and state().preview

    shown.preview, shown.cube, panel().proxemics.avatar = "MOOD", True, "older_man"
    for step in range(11):
        panel().pleasure, panel().arousal, panel().dominance = (
            0.6 - 0.13 * step,
            0.6 - 0.012 * step**2,
            0.5 - 0.12 * step,
        )
        yield from wait(0.4)
    yield from until(lambda: state().preview.playing == "79_72", "the labelled clip")
    yield from wait(2)
    lab.picture("workbench-mood")

    panel().proxemics.avatar = "khronos_cesium_man"
    folder = yield from lab.start("DESKTOP")
    yield from until(lambda: actor().clip == "79_72", "the labelled clip in a run")
    press("stop")
    closed(folder)
    assert lab.belongings() == before

    press("share_as_assets")
    yield from until(lambda: len(list(Path("library/assets").glob("[!u]*.blend"))) == 5, "the asset files")
    stored = Path("library/clips/79_72.npz").read_bytes()
    press("edit_clip")
    yield from wait(2)
    lab.module(".stage.actions").all_curves(bpy.data.actions["79_72"])[0].keyframe_points[5].co.y += 0.1
    yield from until(lambda: Path("library/clips/79_72.npz").read_bytes() != stored, "the edit to be saved")
    lab.picture("workbench-edit")


lab.play(globals()[sys.argv[-1]]())
