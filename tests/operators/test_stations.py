"""The add-on as the trainee's station, as a station that joins, and as a sender of VMC."""

import socket
import time
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx

import affect_stage
from affect_stage.base.joints import JOINT
from affect_stage.base.observation import Command, Head, Observation
from affect_stage.link.controls import Controls
from affect_stage.link.fitting import load_fits
from affect_stage.link.host import Host
from affect_stage.link.station import Station
from affect_stage.sensors.drivers.vmc import Listener
from affect_stage.sensors.frames import BodyFrame, person
from affect_stage.sensors.server import Server
from affect_stage.session.realtime import RealtimeRun
from affect_stage.session.recorder import Recorder
from affect_stage.session.setup import new_setup


@pytest.fixture
def tab(blender, chosen):
    tab = blender.context.window_manager.affect_stage_stations
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        tab.port, tab.voice, chosen.scene_name = probe.getsockname()[1], False, "classroom"
    return tab


@pytest.fixture
def trainee(tab, state, buttons, until, tmp_path):
    """Another computer's lesson, which this Blender joins."""
    with closing(Host(port=0)) as host:
        run, last_s = (
            RealtimeRun(Recorder(tmp_path / "theirs", new_setup("classroom", {}), "", "test"), []),
            [time.perf_counter()],
        )
        host.begin(run)

        def frame():
            seconds, last_s[0] = time.perf_counter() - last_s[0], time.perf_counter()
            host.poll(last_s[0], seconds, seen := Observation(Head((0.3, 0.5, 1.6), (20.0, -10.0, 0.0))))
            run.advance(min(seconds, 0.1), seen)
            if state.station:
                state.station.frame()

        def join(role):
            tab.address, tab.code = host.address, str(host.codes[role]).lower()
            buttons.join()
            until(lambda: state.station.stage and state.station.station.playout.time_s, frame)

        until(lambda: host.codes, frame)
        yield SimpleNamespace(join=join, until=lambda condition: until(condition, frame), run=run, host=host)
        run.recorder.abandon()


def key(state, name, value="PRESS", dx=0):
    region = next(one for one in state.station.viewport.area.regions if one.type == "WINDOW")
    place = {"mouse_x": region.x + region.width // 2 + dx, "mouse_y": region.y + region.height // 2}
    plain = dict.fromkeys(("ctrl", "alt", "oskey", "shift", "is_repeat"), False)
    return state.station.handle(SimpleNamespace(type=name, value=value, **place, **plain))


def test_a_puppeteer_plays_by_keys_and_mouse_and_leaves_nothing_behind(blender, trainee, state, buttons, belongings):
    before, pupils = belongings(), trainee.run.recorder.core.world.actors
    trainee.join("puppeteer")
    assert not buttons.start.poll() and not buttons.open_stations.poll() and not buttons.tag.poll()
    assert key(state, "TWO") and key(state, "X")
    key(state, "QWERTYUIOP"[state.station.controls.poses.index("pose_hand_up")])
    trainee.until(lambda: pupils[1].clip == "pose_hand_up")
    rig, layer = state.station.stage.theatre.characters["leo"].rig, blender.context.window.scene.view_layers[0]

    def is_hand_up():
        layer.update()
        bones = rig.evaluated_get(layer.depsgraph).pose.bones
        return max(bones[f"mixamorig:{side}Hand"].head.z for side in ("Left", "Right")) > bones["mixamorig:Head"].head.z

    trainee.until(is_hand_up)
    assert state.station.viewport.matrix.translation[:] == approx((0.3, 0.5, 1.6), abs=0.01)
    key(state, "Q"), key(state, "LEFTMOUSE"), key(state, "MOUSEMOVE", dx=60), key(state, "LEFTMOUSE", "RELEASE")
    key(state, "UP_ARROW"), key(state, "SPACE")
    trainee.until(lambda: len(pupils[1].puppet.shares) == 2 and pupils[1].face.masked == 1 and pupils[1].is_speaking)
    key(state, "TAB"), key(state, "A")
    trainee.until(lambda: pupils[2].clip == "desk_laugh" and not pupils[1].puppet)
    buttons.steer_mood(mood=(-0.5, 0.5, 0.5))
    trainee.until(
        lambda: all(one.mood.octant == "hostile" for one in pupils) and not state.station.station.orders_waiting
    )
    buttons.leave()
    trainee.until(lambda: not trainee.host.members)
    assert belongings() == before and not state.message


def test_a_body_is_calibrated_and_then_picks_the_poses(blender, trainee, tab, state, buttons, standing, monkeypatch):
    ways = [
        {},
        *(
            {f"{joint}{side}": (0.0, *way) for joint in ("Elbow", "Wrist")}
            for side in ("Left", "Right")
            for way in ((0.25, 0), (0, 0.25), (0.18, 0.18), (0.18, -0.15))
        ),
    ]
    monkeypatch.setattr("affect_stage.link.fitting.MOVING_S", 0.6)
    monkeypatch.setattr("affect_stage.link.fitting.HOLDING_S", 0.4)
    with closing(Server("127.0.0.1", 0, "")) as bridge:
        sensors = blender.context.window_manager.affect_stage_sensors
        sensors.body, sensors.address = "bridge", f"127.0.0.1:{bridge.port}"
        trainee.join("puppeteer")
        buttons.play_character(avatar="sam")
        tab.puppeteer, tab.mode = "AB", "best"
        buttons.calibrate_poses()
        controls, sam = state.station.controls, trainee.run.recorder.core.world.actors[3]

        def hold(pose):
            bridge.tend()
            bridge.send(BodyFrame(time.perf_counter(), (person(1, standing(**ways[controls.poses.index(pose)])),)))

        trainee.until(lambda: hold(controls.fitting.pose) if controls.fitting else True)
        assert controls.message == "Calibrated." and list(load_fits()["AB"]) == controls.poses
        for pose in controls.poses:
            trainee.until(lambda pose=pose: hold(pose) or sam.clip == pose)


def test_a_coach_tags_and_speaks_privately_while_a_key_is_held(trainee, tab, state, buttons):
    trainee.join("coach")
    tab.comment = "Wait longer"
    assert not key(state, "TWO") and buttons.tag(key=2) and not buttons.play_character.poll()
    trainee.until(lambda: affect_stage.list_tags(trainee.run.recorder.folder))
    assert (
        affect_stage.list_tags(trainee.run.recorder.folder)[0].items()
        >= {"label": "Improve", "comment": "Wait longer"}.items()
    )
    channels = [key(state, "T", value) and state.station.channel for value in ("PRESS", "RELEASE")]
    assert channels == [2, None]
    trainee.host.end()
    trainee.until(lambda: state.station.stage is None)


def test_stations_stay_from_run_to_run_and_consent_does_not(tab, chosen, state, buttons, start, until):
    from affect_stage.operators.stations.hosting import tend_stations

    buttons.open_stations()
    until(lambda: state.host.codes, tend_stations)
    with closing(Station(state.host.address, str(state.host.codes["puppeteer"]))) as station:
        live, controls = start(), Controls(station)

        def frame():
            station.poll(time.perf_counter())
            controls.step(time.perf_counter(), 0.01, Observation())
            state.live.frame() if state.live else tend_stations()

        until(lambda: station.setup, frame)
        controls.take(0)
        until(lambda: live.core.world.actors[0].clip == "pose_upright", frame)
        buttons.stop()
        until(lambda: station.setup is None, frame)
        assert affect_stage.replay(state.last_recording) == [] and station.is_connected
    tab.camera = True
    chosen.participant = "next"
    assert not tab.camera
    child = state.host._pipe.process
    buttons.open_stations()
    assert state.host is None and child.poll() is not None


def test_the_main_panel_tells_of_puppeteers_voices_that_cannot_be_written(
    tab, state, buttons, start, until, no_room_for_sound
):
    buttons.open_stations()
    live, fault = start(), "puppeteers.wav stopped (No space left on device). What was written is kept. Check the disk."

    def speak():
        live.frame()
        state.host.run.keep_voice(time.perf_counter(), bytes(4410))

    speak()
    no_room_for_sound()
    until(lambda: state.message == fault and state.is_error, speak)
    speak()
    buttons.stop()
    assert state.message.endswith(f"The recording is saved. {fault}") and state.is_error


def test_vmc_gives_another_program_the_same_pose_and_face(blender, tab, state, buttons, start, until):
    from pythonosc.osc_bundle import OscBundle

    live, listener, shapes = start(), Listener(), {}
    rig, layer = blender.context.window.scene.objects["pupil_leo"], blender.context.window.scene.view_layers[0]
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as inbox:
        inbox.bind(("127.0.0.1", 0))
        tab.vmc_address, tab.vmc_avatar = f"localhost:{inbox.getsockname()[1]}", "leo"
        move = {"avatar": "leo", "poses": {"pose_hand_up": 1}, "face": [0, 1], "mouth": 0}
        live.commands += [Command("take", {"by": "test", "avatar": "leo"}), Command("move", move)]
        until(lambda: live.core.world.time_s > 2, live.frame)
        buttons.pause()
        layer.update()
        buttons.send_vmc()
        live.frame()
        inbox.settimeout(5)
        while "Apply" not in shapes:
            listener.take(datagram := inbox.recv(2000))
            shapes |= {one.address.rpartition("/")[2]: 0 for one in OscBundle(datagram)}
            shapes |= dict(one.params for one in OscBundle(datagram) if one.address.endswith("Val"))
    assert shapes["mouthSmileLeft"] > 0.7 and shapes["Fun"] > 0.7 and shapes["Angry"] < 0.05
    joints, bones = listener.humanoid.joints(), rig.evaluated_get(layer.depsgraph).pose.bones
    for side in ("Left", "Right"):
        for joint, bone in (("Elbow", "ForeArm"), ("Wrist", "Hand"), ("Knee", "Leg"), ("Ankle", "Foot")):
            x, y, z = bones[f"mixamorig:{side}{bone}"].head
            assert joints[JOINT[joint + side]] == approx(np.array((-x, z, 3 + y)), abs=0.002)
    buttons.stop()
    assert state.other_body is None


def test_an_artist_s_pose_reaches_the_puppeteer_as_it_was_posed(
    blender, tab, chosen, state, buttons, start, until, tmp_path
):
    chosen.library = str(tmp_path / "library")
    buttons.pose_pupil(pupil="maya")
    rig, names = (
        blender.context.active_object,
        [f"mixamorig:{bone}" for bone in ("Hips", "Head", "LeftHand", "RightFoot")],
    )
    rig.pose.bones["mixamorig:LeftArm"].rotation_quaternion = 0.9, -0.4, 0, 0.2
    blender.context.view_layer.update()
    posed = [rig.pose.bones[name].head[:] for name in names]
    buttons.add_micro_pose(name="Points out", whose="maya")
    live = start()
    move = {"avatar": "maya", "poses": {"pose_points_out": 1}, "face": [0, 0], "mouth": 0}
    live.commands += [Command("take", {"by": "test", "avatar": "maya"}), Command("move", move)]
    until(lambda: live.core.world.time_s > 2, live.frame)
    (layer := blender.context.window.scene.view_layers[0]).update()
    played = live._theatre.characters["maya"].rig.evaluated_get(layer.depsgraph).pose.bones
    assert np.array([played[name].head for name in names]) == approx(np.array(posed), abs=0.05)
    buttons.open_stations()
    until(lambda: state.host.codes, live.frame)
    for library, faults in ((None, 1), (tmp_path / "library", 0)):
        with closing(Station(state.host.address, str(state.host.codes["puppeteer"]), library)) as station:
            until(lambda: station.setup or station.faults, lambda: (station.poll(time.perf_counter()), live.frame()))
            assert sum("'pose_points_out' from the trainee's library" in fault for fault in station.faults) == faults
