"""Real child processes and real sockets, on loopback."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import affect_stage
from affect_stage.base.addresses import LOOPBACK
from affect_stage.sensors.frames import BodyFrame, Device, PoseFrame, Report, decode, encode, person
from affect_stage.sensors.link import Link
from affect_stage.sensors.server import Server
from affect_stage.sensors.sources import ChildProcess, RemoteBridge

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


class Watched:
    def __init__(self, source, until):
        self.link, self.frames, self._until = Link(source), [], until

    def read(self):
        self.frames += self.link.read(time.perf_counter())

    def says(self, words, work=lambda: None):
        self._until(lambda: words in self.link.fault, lambda: (work(), self.read()))

    def delivers(self, work=lambda: None):
        self.frames.clear()
        self._until(lambda: len(self.frames) > 3 and not self.link.fault, lambda: (work(), self.read()))


@pytest.fixture
def watch(until):
    with contextlib.ExitStack() as links:

        def watch(source):
            watched = Watched(source, until)
            links.callback(watched.link.close)
            return watched

        yield watch


@pytest.fixture
def tape(skeleton_trace, standing):
    return str(skeleton_trace(lambda _: standing(0.4), 1))


@pytest.fixture
def server():
    with contextlib.closing(Server(LOOPBACK, 0, "")) as server:
        yield server


def test_frames_survive_the_wire(standing):
    joints = standing()
    joints[7] = np.nan
    (back,) = decode(encode(BodyFrame(1.0, (person(2**63, joints),)))).people
    assert back.id == 2**63 and back.joints == pytest.approx(joints, nan_ok=True) and back.states[7] == 0
    poses = PoseFrame(2.0, (Device("left", "", (1.0, 2.0, 3.0), (4.0, 5.0, 6.0), 0.5, True),))
    assert decode(encode(poses)) == poses


JSON = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(max_size=4), lambda inner: st.lists(inner, max_size=4)
)


@given(st.binary(max_size=60), st.sampled_from(["people", "devices", "fault"]), JSON, JSON)
def test_garbage_is_never_a_frame_of_anything(line, key, value, floor):
    assert decode(line) is None
    message = decode(json.dumps({"t": 1, key: value, "floor": floor}).encode())
    assert message is None or isinstance(message, Report) or not message[1]


def test_a_driver_that_crashes_is_named_and_comes_back(watch, tape, standing):
    watched = watch(ChildProcess("recording", path=tape))
    watched.delivers()
    assert watched.frames[-1].people[0].joints == pytest.approx(standing(0.4), abs=1e-4)
    assert watched.link.status(time.perf_counter()).state == "live"
    watched.link.source.process.kill()
    watched.says("crashed")
    watched.delivers()


@posix_only
def test_a_driver_that_hangs_is_killed_and_comes_back(watch, tape):
    watched = watch(ChildProcess("recording", path=tape))
    watched.delivers()
    hung = watched.link.source.process
    hung.send_signal(signal.SIGSTOP)
    watched.says("hung")
    watched.delivers()
    assert hung.poll() is not None


def test_no_driver_outlives_a_parent_that_is_killed(tape, until):
    script = (
        "import runpy, sys, time;"
        f"runpy.run_path({str(Path(affect_stage.__file__).with_name('__main__.py'))!r})['_package']();"
        "from affect_stage.sensors.sources import ChildProcess;"
        f"link = ChildProcess('recording', path={tape!r}).connect(); print(link.getpeername()[1], flush=True);"
        "time.sleep(99)"
    )

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex((LOOPBACK, port)) == 0

    with subprocess.Popen([sys.executable, "-P", "-c", script], stdout=subprocess.PIPE) as parent:
        port = int(parent.stdout.readline())
        was_listening = is_listening()
        parent.kill()
    assert was_listening
    until(lambda: not is_listening())


def test_a_missing_runtime_is_named(watch, monkeypatch, tmp_path):
    monkeypatch.setenv("VR_PATHREG_OVERRIDE", str(tmp_path / "none"))
    if sys.platform != "darwin":
        watch(ChildProcess("openvr")).says("SteamVR is not installed")
    if sys.platform != "win32":
        watch(ChildProcess("kinect")).says("only on Windows")


def test_a_bad_recording_is_named(watch, write):
    watch(ChildProcess("recording", path=str(write("time_s,x,y,z\n0,1,1,1")))).says("input.csv: holds no skeleton")


def test_garbage_and_stale_frames_are_named_and_dropped(watch, server):
    watched = watch(RemoteBridge(f"{LOOPBACK}:{server.port}", ""))

    def send(age_s=0.0):
        server.tend()
        server.send(BodyFrame(time.perf_counter() - age_s, ()))

    def babble():
        server._readers[0].socket.send(os.urandom(300) + b"\n")

    watched.delivers(send)
    watched.says("garbage", babble)
    watched.delivers(send)
    watched.says("late", lambda: send(100.0))
    watched.delivers(send)
    watched.says("silent")
    watched.delivers(send)


def test_the_network_needs_a_pairing_code(command):
    done = command("bridge", "vmc", "--host", "0.0.0.0")
    assert done.returncode == 2 and "pairing code" in done.stderr and done.stderr.count("\n") == 1


def test_a_bridge_serves_only_the_right_code_and_is_found_again(watch, command, tape):
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    right, wrong = (watch(RemoteBridge(f"{LOOPBACK}:{port}", code)) for code in ("abcd efgh", "ABCD-EFGX"))
    for _ in range(2):
        right.says("No bridge answers")
        with command("bridge", "--input", tape, "--port", port, "--code", "ABCD-EFGH", wait=False) as bridge:
            try:
                right.delivers()
                wrong.says("refused the pairing code")
            finally:
                bridge.kill()
    assert not wrong.frames


def test_a_timed_bridge_reports_what_it_saw(command, write):
    done = command("bridge", "vmc", "--port", 0, "--seconds", 0, "--json")
    assert done.returncode == 1 and json.loads(done.stdout)["frames"] == 0
    assert command("bridge", "--input", write("time_s,x\n")).returncode == 2


@pytest.mark.parametrize("address", ["", "a b", "host:99999", "http://host", "host:x", "a..b"])
def test_a_bad_address_is_refused(address):
    with pytest.raises(affect_stage.InputError, match="address"):
        RemoteBridge(address, "")
