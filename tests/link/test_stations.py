"""Real processes, real QUIC, and a relay that can be a bad network."""

import json
import math
import socket
import sys
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

import affect_stage
from affect_stage.base.errors import InputError
from affect_stage.link.codes import Code
from affect_stage.link.host import Host
from affect_stage.link.messages import MAX_ORDER_BYTES, words
from affect_stage.link.moves import Move, pack_move
from affect_stage.link.station import Station

BAD = {"loss": 0.2, "delay_s": 0.15, "jitter_s": 0.04}


def weights(intent):
    return {play.name: play.weight for play in intent.clips}


def largest_step(intents):
    pairs = pairwise(map(weights, intents))
    return max(abs(one.get(name, 0) - other.get(name, 0)) for one, other in pairs for name in one | other)


def test_a_lesson_with_every_role_replays_exactly(lesson):
    observer = lesson.join("observer")
    lesson.start(misbehaviour=0)
    (puppeteer, controls), coach = lesson.puppeteer(), lesson.join("coach")
    assert [one.role for one in (observer, puppeteer, coach)] == ["observer", "puppeteer", "coach"]
    controls.take(1)
    controls.strike_pose(controls.poses.index("pose_hand_up"))
    controls.face = 0.0, 1.0
    lesson.until(
        lambda: any(weights(one).get("pose_hand_up", 0) > 0.95 for one in observer.playout.show(time.perf_counter())[1])
    )
    trainee, intents = observer.playout.show(time.perf_counter())
    assert intents[1].face["mouthSmileLeft"] > 0.5 and trainee.head.position == pytest.approx((0, 0, 1.65))
    assert observer.players == {"leo": "puppeteer 1"} and lesson.actor("leo").state == "played"
    at_s = coach.tag("Good", "Saw the hand")
    controls.take_next(1)
    controls.act(0)
    puppeteer.order("steer", avatars=["maya", "sam"], mood=[-0.6, 0.5, 0.5])
    lesson.until(lambda: lesson.actor("omar").clip == "desk_laugh")
    lesson.until(lambda: lesson.actor("maya").clip == "desk_hostile")  # She may have to finish writing first.
    lesson.until(lambda: lesson.actor("leo").clip.startswith(("desk_", "hand_up")))
    puppeteer.close()
    lesson.until(lambda: not lesson.actor("omar").puppet and not lesson.world.minds.is_pinned(4))
    lesson.wait(1)
    assert all(largest_step([frame.intents[row] for frame in lesson.frames]) < 0.05 for row in range(5))
    assert [event[1:] for event in lesson.events("takes", "hands_back", "triggers", "leaves")] == [
        *(("takes", "leo"), ("hands_back", "leo"), ("takes", "omar"), ("triggers", "omar laugh")),
        *(("hands_back", "omar"), ("leaves", "")),
    ]
    lesson.stop()
    lesson.until(lambda: observer.setup is None)
    assert affect_stage.replay(lesson.folder) == []
    assert affect_stage.list_tags(lesson.folder) == [
        {"id": 1, "time_s": at_s, "label": "Good", "comment": "Saw the hand"}
    ]
    assert affect_stage.report(lesson.folder)["seconds_played"]["leo"] > 0.3


def test_on_a_bad_network_motion_is_smooth_and_nothing_is_lost_or_doubled(lesson):
    lesson.start(misbehaviour=0)
    puppeteer, controls = lesson.puppeteer(lesson.relay(**BAD, seed=1))
    coach = lesson.join("coach", lesson.relay(**BAD, seed=2))
    controls.take(0)
    lesson.until(lambda: lesson.actor("zara").puppet and lesson.actor("zara").puppet.shares)
    lesson.wait(3)
    lesson.frames, shown, began_s = [], [], time.perf_counter()
    while (now_s := time.perf_counter()) < began_s + 8:
        controls.point = math.sin(now_s - began_s), math.cos(now_s - began_s)
        coach.playout.show(now_s)
        shown.append((now_s, coach.playout.time_s))
        lesson.wait(0.008)
    played = [frame.intents[0] for frame in lesson.frames]
    assert largest_step(played) < 0.04 and len({name for one in played for name in weights(one)}) >= 8
    clock, scene = np.diff(shown, axis=0).T
    assert scene.min() >= 0 and clock[scene < 0.3 * clock].sum() < 0.1 * clock.sum()
    for number in range(40):
        coach.tag(f"tag {number}")
        controls.act(number % 7)
        lesson.wait(0.03)
    lesson.until(lambda: not coach.orders_waiting and not puppeteer.orders_waiting)
    assert [tag["label"] for tag in affect_stage.list_tags(lesson.folder)] == [f"tag {number}" for number in range(40)]
    assert [detail for *_, detail in lesson.events("triggers")] == [
        f"zara {controls.behaviours[n % 7]}" for n in range(40)
    ]
    lesson.stop()
    assert affect_stage.replay(lesson.folder) == []


def test_a_station_that_drops_hands_back_and_rejoins_with_what_it_did_meanwhile(lesson):
    lesson.start()
    puppeteer, controls = lesson.puppeteer(relay := lesson.relay(delay_s=0.1))
    controls.take(2)
    lesson.until(lambda: lesson.actor("omar").puppet)
    controls.act(0)
    lesson.until(lambda: lesson.events("triggers"))  # It is done, and the answer is about to be lost.
    relay.loss = 1.0
    controls.act(2)
    lesson.until(lambda: not lesson.actor("omar").puppet and not puppeteer.is_connected)
    assert "connection is lost" in puppeteer.faults[0]
    controls.act(4)
    relay.loss = 0.0
    lesson.until(lambda: lesson.actor("omar").puppet and not puppeteer.orders_waiting)
    assert [detail for *_, detail in lesson.events("triggers")] == ["omar laugh", "omar nod", "omar shrug"]
    assert lesson.events("joins", "leaves") == [("puppeteer 1", event, "") for event in ("joins", "leaves", "joins")]


def test_the_codes_outlive_a_crash_of_the_switchboard_and_a_late_tag_finds_its_run(lesson):
    coach = lesson.start().join("coach")
    lesson.until(lambda: coach.playout.time_s)
    lesson.host._pipe.process.kill()
    coach.tag("Late")
    first = lesson.folder
    lesson.stop()
    lesson.start("proxemics")
    lesson.until(lambda: coach.setup and coach.setup.scene.name == "proxemics" and not coach.orders_waiting)
    assert [tag["label"] for tag in affect_stage.list_tags(first)] == ["Late"] and not affect_stage.list_tags(
        lesson.folder
    )


def test_two_puppeteers_cannot_play_one_character(lesson):
    lesson.start()
    (_, first), (station, second) = lesson.puppeteer(), lesson.puppeteer()
    first.take(0)
    lesson.until(lambda: station.players)
    second.take(0)
    lesson.until(lambda: station.advice)
    assert station.advice == "Zara is played by puppeteer 1. Take another." and not station.playing
    second.take_next(1)
    lesson.until(lambda: station.players == {"zara": "puppeteer 1", "leo": "puppeteer 2"})


def test_other_scenes_can_be_watched_and_steered_but_not_played(lesson):
    station = lesson.start("peacekeeping").join("puppeteer")
    lesson.until(lambda: len(station.playout.show(time.perf_counter())[1]) == len(lesson.world.actors))
    lesson.until(lambda: any(getattr(cue, "loop", False) for cue in station.cues))  # It began before the station came.
    station.order("steer", avatars=[lesson.world.actors[0].name], mood=[0.5, 0.5, 0.5])
    station.take(lesson.world.actors[0].name)
    lesson.until(lambda: lesson.world.minds.is_pinned(0) and "cannot be played" in station.advice)
    lesson.stop()
    lesson.start("presentation")
    lesson.until(lambda: any("cannot show an audience" in fault for fault in station.faults))


def test_nothing_readable_travels_and_no_station_learns_who_the_trainee_is(lesson):
    relay = lesson.start().relay()
    relay.carried = []
    coach = lesson.join("coach", relay)
    coach.tag("A private remark")
    lesson.until(lambda: not coach.orders_waiting)
    for secret in (b"private remark", b"classroom", lesson.host.codes["coach"].secret.encode()):
        assert secret not in b"".join(relay.carried)
    assert "P07" not in (told := json.dumps(lesson.host.run.description)) and lesson.folder.parent.name not in told


@pytest.mark.parametrize("wrong", ["secret", "fingerprint"])
def test_a_wrong_code_is_refused(lesson, wrong):
    code = lesson.start().host.codes["puppeteer"]
    station = lesson.call(code._replace(**{wrong: "A" * len(getattr(code, wrong))}))
    lesson.until(lambda: station.is_refused)
    assert "The code is wrong" in station.faults[0] and not station.role and not lesson.host.members
    assert lesson.events("refused") == [("stations", "refused", "a wrong code")] * (wrong == "secret")
    assert lesson.join("observer").role == "observer"


def test_another_version_is_refused(lesson, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import tomllib\nloads = tomllib.loads\n"
        "tomllib.loads = lambda text: (read := loads(text)) | ({'version': '9.9.9'} if 'tagline' in read else {})"
    )
    monkeypatch.syspath_prepend(tmp_path)
    station = lesson.start().call(lesson.host.codes["coach"])
    lesson.until(lambda: station.is_refused)
    assert station.faults == [
        f"The trainee's station has Affect Stage {affect_stage.__version__}. Install that version here."
    ]


def test_a_command_beyond_a_role_or_malformed_is_refused_and_the_run_goes_on(lesson):
    lesson.start()
    stations = {role: lesson.join(role) for role in ("observer", "coach", "puppeteer")}
    beyond = [("observer", "tag"), ("observer", "take"), ("coach", "take"), ("coach", "steer"), ("puppeteer", "tag")]
    beyond += [(role, name) for role in stations for name in ("start", "record", "end", "set")]
    for role, name in beyond:
        stations[role].order(name, avatar="leo", avatars=["leo"], mood=None, time_s=0, label="x", comment="")
        lesson.until(lambda role=role: stations[role].advice == f"A station that has joined as {role} may not do that.")
    for role, name, value in (
        ("puppeteer", "take", {"avatar": "nobody"}),
        ("puppeteer", "take", {"avatar": ["leo"]}),
        ("puppeteer", "act", {"avatar": "leo", "behaviour": "fly"}),
        ("puppeteer", "steer", {"avatars": [["leo"]], "mood": None}),
        ("puppeteer", "steer", {"avatars": ["leo"], "mood": [math.nan, 0, 0]}),
        ("puppeteer", "steer", {"avatars": ["leo"], "mood": [10**400, {}, 0]}),
        ("coach", "tag", {"time_s": -math.inf, "label": "x", "comment": ""}),
        ("coach", "tag", {"time_s": 0, "label": "x" * 500, "comment": ""}),
    ):
        stations[role].order(name, **value)
        lesson.until(lambda role=role: stations[role].advice)
    stations["puppeteer"].take("zara")
    lesson.until(lambda: lesson.actor("zara").puppet)
    for role, message in (
        ("observer", pack_move(1, Move(1, 0, ((1, 1.0),)))),
        ("puppeteer", pack_move(1, Move(1, 0, ((200, 1.0),)))),
        ("puppeteer", b"m"),
    ):
        stations[role]._pipe.send(message)
    lesson.until(lambda: {"a move beyond its role", "a malformed move"} <= {one[2] for one in lesson.events("refused")})
    assert not lesson.actor("zara").puppet.shares and not affect_stage.list_tags(lesson.folder)
    assert len(lesson.host.members) == 3 and lesson.run.recorder.is_open
    lesson.stop()
    assert affect_stage.replay(lesson.folder) == []


@pytest.mark.parametrize(
    ("messages", "what"),
    [
        ([words("order", 1, 1, "take", {"avatar": "x" * MAX_ORDER_BYTES})], "an oversized message"),
        ([words("order", "one")], "a malformed message"),
        ([words("order", 0, 1, "take", {})] * 1500, "a flood of messages"),
    ],
)
def test_a_station_that_breaks_the_stream_is_sent_away(lesson, messages, what):
    station = lesson.start().join("puppeteer")
    station.take("leo")
    lesson.until(lambda: lesson.actor("leo").puppet)
    for message in messages:
        station._pipe.send(message)
    lesson.until(lambda: station.is_refused and not lesson.actor("leo").puppet)
    assert f"refused {what}" in station.faults[0] and ("puppeteer 1", "refused", what) in lesson.events("refused")


def test_datagrams_that_are_no_quic_do_no_harm(lesson):
    observer, chance, child = lesson.start().join("observer"), np.random.default_rng(1), lesson.host._pipe.process
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as stray:
        for size in (0, 1, 30, 1200, 9000) * 10:
            stray.sendto(chance.bytes(size), ("127.0.0.1", lesson.port))
    lesson.wait(0.5)
    assert observer.is_connected and lesson.host._pipe.process is child


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_nothing_listens_beyond_loopback_unless_asked(lesson):
    station = lesson.join("observer")
    for child in (lesson.host._pipe.process, station._pipe.process):
        own = {one.readlink().name[8:-1] for one in Path(f"/proc/{child.pid}/fd").iterdir()}
        tables = (Path("/proc/net", kind) for kind in ("udp", "tcp", "udp6", "tcp6"))
        rows = [line.split() for table in tables if table.exists() for line in table.read_text().splitlines()[1:]]
        assert {row[1].partition(":")[0] for row in rows if row[9] in own} == {"0100007F"}


def test_a_taken_port_and_a_missing_trainee_are_told(lesson, until):
    second = Host(port=lesson.port)
    until(lambda: second.faults, lambda: second.poll(time.perf_counter()))
    second.close()
    assert f"Cannot listen on UDP port {lesson.port}" in second.faults[0]
    station = lesson.call(lesson.host.codes["coach"], lesson.relay(loss=1.0))
    lesson.until(lambda: station.faults)
    assert "Nothing answers at 127.0.0.1" in station.faults[0] and not station.is_refused


@pytest.mark.parametrize(("address", "code"), [("", "ABCDE"), ("", "0" * 20), ("a b", Code("A" * 8, "B" * 12))])
def test_a_slip_in_typing_is_told_at_once(address, code):
    with pytest.raises(InputError, match=r"Copy it|Give its computer"):
        Station(address, str(code))
