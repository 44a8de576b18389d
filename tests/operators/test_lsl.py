"""Real pylsl at both ends, with discovery kept to this machine. With root, in a network that has only loopback."""

import csv
import ctypes
import json
import os
import socket
import struct
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import affect_stage
from affect_stage.sensors.choices import load_choices
from affect_stage.sensors.lsl.library import clock_lead_s, load_pylsl

NEW_NETWORK, SET_FLAGS, UP = 0x40000000, 0x8914, 0x1


@pytest.fixture
def is_sealed():
    """Threads and children that start meanwhile are in the new network too."""
    libc = ctypes.CDLL(None) if sys.platform == "linux" else None
    if libc is None:
        yield False
        return
    import fcntl

    with Path("/proc/thread-self/ns/net").open("rb") as home:
        if libc.unshare(NEW_NETWORK):
            yield False
            return
        with socket.socket() as any_socket:
            fcntl.ioctl(any_socket, SET_FLAGS, struct.pack("16sH22x", b"lo", UP))
        yield True
        assert libc.setns(home.fileno(), NEW_NETWORK) == 0


@pytest.fixture
def pylsl(is_sealed):
    return load_pylsl(network=False)


@pytest.fixture
def lsl(pylsl, blender, chosen):
    chosen.sound, chosen.scene_name, chosen.territory.own_body = False, "territory", "none"
    return blender.context.window_manager.affect_stage_lsl


class Strap:
    """Sends `value` at 20 Hz, unless that is None."""

    def __init__(self, pylsl, name):
        self.value, self.clock, self.sent, self._is_over = 70.5, pylsl.local_clock, [], False
        self._outlet = pylsl.StreamOutlet(pylsl.StreamInfo(name, "HR", 1, 20, "float32", name))
        self._thread = threading.Thread(target=self._send)
        self._thread.start()

    def close(self):
        self._is_over = True
        self._thread.join()
        self._outlet = None

    def _send(self):
        while not self._is_over:
            if (value := self.value) is not None:
                self.sent.append(self.clock())
                self._outlet.push_sample([value], self.sent[-1])
            time.sleep(0.05)


@pytest.fixture
def strap(pylsl):
    made = []
    yield lambda name="Heart Rate": made.append(Strap(pylsl, name)) or made[-1]
    for one in made:
        one.close()


@pytest.fixture
def listen(pylsl):
    def listen(name):
        (info,) = pylsl.resolve_byprop("name", name, timeout=60)
        (inlet := pylsl.StreamInlet(info, recover=False)).open_stream(60)
        return inlet

    return listen


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def told(folder, *kinds):
    return [(row["event"], row["source"]) for row in rows(folder / "events.csv") if row["event"] in kinds]


def test_off_it_starts_nothing_and_a_scene_that_needs_it_says_so(lsl, chosen, buttons, state, start, play):
    from affect_stage.operators.lsl import send_marker

    send_marker("consent")
    chosen.territory.signal = "Heart rate"
    folder = start().run.recorder.folder
    play(0.1)
    assert state.lsl is None and state.message == "The scene reads the signal 'heart_rate', but LSL is off. Turn it on."
    buttons.stop()
    assert told(folder, "sensor_fault", "lsl") == [("sensor_fault", "signal heart_rate")]
    assert not list(folder.glob("lsl*"))


def test_one_connection_hears_two_runs_and_what_lies_between(lsl, buttons, start, play, listen, until):
    from affect_stage.operators.lsl import send_marker

    lsl.is_on = True
    markers, pad, heard = listen("Affect Stage Markers"), listen("Affect Stage PAD"), []
    assert (markers.info().nominal_srate(), pad.info().get_channel_labels()[0]) == (0, "pleasure")
    folders = []
    for _ in range(2):
        folders.append(start().run.recorder.folder)
        play(0.5)
        buttons.stop()
        send_marker("休憩 break")
    until(
        lambda: [text for text, _ in heard].count(["休憩 break"]) == 2,
        lambda: heard.extend(zip(*markers.pull_chunk(), strict=True)),
    )
    moods, mood_times = map(np.array, pad.pull_chunk(0.2))
    for folder in folders:
        events = rows(folder / "events.csv")
        ((text,), start_s), own, heard = heard[0], heard[1 : len(events) + 1], heard[len(events) + 2 :]
        assert text == f"recording/start/{folder.name}"
        assert [text for (text,), _ in own] == [f"{row['source']}/{row['event']}/{row['detail']}" for row in events]
        assert [at_s - start_s for _, at_s in own] == approx([float(row["time_s"]) for row in events], abs=2e-4)
        avatars = np.loadtxt(folder / "avatars.csv", delimiter=",", skiprows=1, usecols=(0, 5, 6, 7))
        sent = np.column_stack((mood_times - start_s, moods))[mood_times >= start_s][: len(avatars)]
        assert sent == approx(avatars, abs=2e-4)


def test_a_stream_is_recorded_on_the_scenes_clock_and_steers_it(
    lsl, pylsl, strap, chosen, buttons, state, start, play, until, tmp_path
):
    heart, lsl.is_on, chosen.territory.signal = strap(), True, "heart_rate"
    buttons.record_stream(stream="heart rate")
    assert load_choices().lsl_streams == ["heart rate"]
    until(lambda: state.lsl.signal("heart_rate"))
    buttons.start()
    state.live.frame(began_s := time.perf_counter())
    folder = state.live.run.recorder.folder
    play(0.6)
    buttons.pause()
    play(1.2)
    assert any(not row["time_s"] for row in rows(folder / "lsl_heart_rate.csv"))  # Flushed, though nothing ticks.
    buttons.pause()
    heart.value = 131.3
    until(lambda: told(folder, "past_limit"), state.live.frame)
    buttons.stop()
    recorded = rows(folder / "lsl_heart_rate.csv")
    stamps = [float(row["lsl_time_s"]) for row in recorded]
    assert stamps == approx([at_s for at_s in heart.sent if stamps[0] - 0.01 < at_s < stamps[-1] + 0.01], abs=2e-3)
    assert float(recorded[0]["time_s"]) == approx(stamps[0] - clock_lead_s(pylsl) - began_s, abs=1e-3)
    times = [float(row["time_s"]) for row in recorded if row["time_s"]]
    assert times == sorted(times) and stamps[-1] - stamps[0] - times[-1] > 1
    assert (recorded[0]["channel_1"], recorded[-1]["channel_1"]) == ("70.5", "131.3")
    described = json.loads((folder / "lsl.jsonl").read_bytes())
    assert (described["file"], described["stream"]["signals"]) == ("lsl_heart_rate.csv", ["heart_rate"])
    assert json.loads((folder / "summary.json").read_bytes())["back_offs"] == 1 and affect_stage.replay(folder) == []
    again = affect_stage.run(
        "territory", tmp_path / "again", input=folder / "participant.csv", settings={"signal": "heart_rate"}
    )
    assert again["back_offs"] == 1


def test_each_trouble_is_told_once_by_name_and_the_run_goes_on(lsl, pylsl, strap, buttons, state, start, until):
    heart, skin, twins = strap(), strap("Skin"), (strap("Twin"), strap("TWIN"))
    skin.clock = time.time
    info = pylsl.StreamInfo("Notes", "Markers", 2, 0, "string", "notes")
    info.set_channel_labels(["Time (s)", "=a,b"])
    notes, lsl.is_on = pylsl.StreamOutlet(info), True
    for name in ("Heart Rate", "Skin", "Notes", "Breath"):
        buttons.record_stream(stream=name)
    until(lambda: {"Twin", "TWIN"} <= set(state.lsl.found) and len(twins[1].sent))
    buttons.record_stream(stream="Twin")
    until(lambda: state.lsl.signal("heart_rate") and state.lsl.signal("skin") and notes.have_consumers())
    folder, frame = start().run.recorder.folder, state.live.frame
    notes.push_sample(["=1+1", 'say "hi",\nthen go'])
    until((folder / "lsl_skin.csv").exists, frame)
    heart.close()
    skin.value = None
    until(lambda: len(told(folder, "sensor_fault")) == 4, frame)
    faults = {name: stream.fault.split(". ")[0] for name, stream in state.lsl.streams.items() if stream.fault}
    assert faults == {
        "Heart Rate": "The LSL stream 'Heart Rate' has dropped out",
        "Skin": "The LSL stream 'Skin' has stopped sending",
        "Breath": "The LSL stream 'Breath' is not found",
        "Twin": "The LSL stream 'Twin' is sent twice",
    }
    strap().value, skin.value = 88, 2
    until(lambda: len(told(folder, "sensor_back")) == 2 and state.lsl.signal("heart_rate") == 88, frame)
    frame()
    buttons.stop()
    assert sorted(told(folder, "sensor_fault")) == [("sensor_fault", f"LSL {name}") for name in sorted(faults)]
    assert told(folder, "restamped") == [("restamped", "LSL Skin")]
    assert 0 <= float(rows(folder / "lsl_skin.csv")[0]["time_s"]) < 60
    assert rows(folder / "lsl_heart_rate.csv")[-1]["channel_1"] == "88.0"
    (note,) = rows(folder / "lsl_notes.csv")
    assert (note["time_s_2"], note["a_b"]) == ("'=1+1", 'say "hi", then go')
    assert affect_stage.replay(folder) == []


def test_a_crashed_child_is_started_again_and_none_outlives_the_switch(lsl, strap, buttons, state, until):
    strap()
    lsl.is_on = True
    buttons.record_stream(stream="Heart Rate")
    until(lambda: (link := state.lsl).versions and link.signal("heart_rate"))
    link, first = state.lsl, state.lsl.process
    first.kill()
    until(lambda: "crashed" in link.fault)
    link.keep_samples(True)
    until(lambda: link.chunks and not link.fault)
    assert link.process is not first
    lsl.is_on = False
    until(lambda: link.process.poll() is not None)
    assert state.lsl is None


def test_discovery_is_answered_on_loopback_alone_until_the_network_is_ticked(is_sealed, lsl, state, until):
    if not is_sealed:
        pytest.skip("the network is tried only where there is none")

    def discovery_addresses():
        sockets = [line.split()[1] for line in Path("/proc/thread-self/net/udp").read_text("utf-8").splitlines()[1:]]
        return {address[:8] for address in sockets if address.endswith(f":{16571:04X}")}

    lsl.is_on = True
    until(lambda: state.lsl.versions)
    assert discovery_addresses() == {"0100007F"}
    lsl.network = True
    until(lambda: state.lsl.versions and "00000000" in discovery_addresses())


def test_a_liblsl_that_does_not_load_gets_one_message(lsl, state, until, monkeypatch, write):
    from affect_stage.operators.doctor import _lsl

    assert _lsl().ok and "liblsl 1." in _lsl().detail
    monkeypatch.setenv("PYLSL_LIB", os.fspath(write("no library", "liblsl.so")))
    lsl.is_on = True
    until(lambda: state.lsl.fault)
    assert "sccn/liblsl/releases" in state.lsl.fault and _lsl()[1:] == (False, state.lsl.fault)
