import math
import socket
import time
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pythonosc.osc_bundle_builder import IMMEDIATELY, OscBundleBuilder
from pythonosc.osc_message_builder import OscMessageBuilder

from affect_stage.base.observation import Observation
from affect_stage.sensors.choices import Choices
from affect_stage.sensors.drivers.vmc import Listener
from affect_stage.sensors.hub import Hub

UNTURNED = (0.0, 0.0, 0.0, 1.0)
HALF = math.sqrt(0.5)


def bundle(*messages):
    built = OscBundleBuilder(IMMEDIATELY)
    for address, *values in messages:
        message = OscMessageBuilder(f"/VMC/Ext/{address}")
        for value in values:
            message.add_arg(value)
        built.add_content(message.build())
    return built.build().dgram


def body(sent_s=1.0, tracking=1):
    """A T pose, but with the right arm pointing ahead and the left one up."""
    return bundle(
        ("OK", 1, 3, 0, tracking),
        ("T", sent_s),
        ("Root/Pos", "root", 0.0, 0.0, 0.0, *UNTURNED),
        ("Bone/Pos", "Hips", 0.0, 0.95, 0.0, *UNTURNED),
        ("Bone/Pos", "RightUpperArm", 0.0, 0.0, 0.0, 0.0, -HALF, 0.0, HALF),
        ("Bone/Pos", "RightLowerArm", 0.3, 0.0, 0.0, *UNTURNED),
        ("Bone/Pos", "LeftUpperArm", 0.0, 0.0, 0.0, 0.0, 0.0, -HALF, HALF),
        ("Bone/Pos", "LeftEye", 0.0, 0.0, 0.0, *UNTURNED),
        ("Blend/Val", "Joy", 1.0),
    )


def test_a_sent_body_becomes_an_observation(until):
    with socket.socket(type=socket.SOCK_DGRAM) as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    with closing(Hub(Choices("vmc", vmc_port=port), print, print)) as hub, socket.socket(type=socket.SOCK_DGRAM) as out:

        def sending(datagram):
            return lambda: (out.sendto(datagram, ("127.0.0.1", port)), hub.poll(time.perf_counter()))

        until(lambda: "Start the VMC sender" in str(hub.faults), lambda: hub.poll(time.perf_counter()))
        until(lambda: "no VMC body" in str(hub.faults), sending(b"#bundle\0" + bytes(8) + b"\xff\xff\xff\xfc"))
        until(lambda: hub.fusion.track.person, sending(body()))
        seen = hub.fusion.merge(Observation(), hub.fusion.track.frame.time_s)
        assert seen.head.position == pytest.approx((0.0, 0.0, 1.62), abs=0.01)
        assert seen.right == pytest.approx((0.18, 0.53, 1.39), abs=0.01)
        assert seen.left == pytest.approx((-0.18, -0.09, 1.98), abs=0.01)
        until(lambda: not hub.fusion.track.person, sending(body(tracking=0)))
        assert [event for _, event, _ in hub.news] == ["sensor_fault", "sensor_fault", "sensor_back"]


def test_an_overtaken_datagram_is_dropped_but_a_restart_is_not():
    listener = Listener()
    assert [listener.take(body(sent_s)) for sent_s in (50.0, 49.9, 50.1, 0.1)] == [True, False, True, True]


@given(st.integers(0, 400), st.binary(min_size=1, max_size=8))
def test_no_damage_to_a_datagram_makes_an_impossible_body(at, damage):
    listener, whole = Listener(), body()
    listener.take(whole)
    listener.take(whole[:at] + damage + whole[at + len(damage) :])
    assert abs(listener.humanoid.joints()[:15]).max() < 1000
