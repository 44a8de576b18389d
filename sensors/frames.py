"""What a driver tells, and the line of JSON in which it travels."""

import base64
import json
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..base.geometry import Vec3
from ..base.joints import NAMES
from ..base.voice import Voice

Floats = NDArray[np.float64]
Plane = tuple[float, float, float, float]
"""The floor's upward normal in the sensor's frame, and the sensor's height over it."""

LOST, INFERRED, TRACKED = 0, 1, 2
MAX_RANGE_M = 100.0
MAX_LINE_BYTES = 65_536
ROLES = ("head", "left", "right", "tracker")
_MOST_PEOPLE, _MOST_DEVICES, _MOST_FAULT_CHARACTERS = 6, 64, 300


class Person(NamedTuple):
    id: int
    joints: Floats
    """A row a joint, in the sensor's frame: X to its left, Y up, Z out of its lens. NaN where lost."""
    states: NDArray[np.uint8]


class BodyFrame(NamedTuple):
    time_s: float
    people: tuple[Person, ...]
    floor: Plane | None = None


class Device(NamedTuple):
    role: str
    serial: str
    position: Vec3
    """In the room, with Z up."""
    angles: Vec3
    trigger: float = 0.0
    stop: bool = False


class PoseFrame(NamedTuple):
    time_s: float
    devices: tuple[Device, ...]


class SoundFrame(NamedTuple):
    time_s: float
    """Of its last sample."""
    voice: Voice
    """With the loudness against full scale."""
    peak: float
    sound: bytes
    """Mono, in 16 bits, at the rate of all our sound."""


class Report(NamedTuple):
    """A sign of life. `fault` says what is wrong and what to do, or is empty."""

    time_s: float
    fault: str = ""


Frame = BodyFrame | PoseFrame
Message = Frame | SoundFrame | Report


def person(id: int, joints: Any, states: Any = TRACKED) -> Person:
    """A joint that is lost, not a number or out of range becomes NaN."""
    places = np.array(joints, np.float64).reshape(len(NAMES), 3)
    known = np.minimum(states, TRACKED * (np.abs(places) < MAX_RANGE_M).all(axis=1)).astype(np.uint8)
    places[known == LOST] = np.nan
    return Person(id, places, known)


def plane(numbers: Any) -> Plane | None:
    """None for what is no floor: a Kinect that sees none gives zeros."""
    x, y, z, height = map(float, numbers)
    return (x, y, z, height) if 0.9 < math.hypot(x, y, z) < 1.1 and y > 0.3 and abs(height) < 10 else None


def encode(message: Message) -> bytes:
    data: dict[str, Any] = {"t": round(message.time_s, 4)}
    if isinstance(message, BodyFrame):
        data["floor"] = message.floor
        data["people"] = [
            [one.id, np.nan_to_num(one.joints).round(4).ravel().tolist(), "".join(map(str, one.states))]
            for one in message.people
        ]
    elif isinstance(message, PoseFrame):
        data["devices"] = [
            [role, serial, [round(number, 4) for number in (*position, *angles, trigger)], stop]
            for role, serial, position, angles, trigger, stop in message.devices
        ]
    elif isinstance(message, SoundFrame):
        data |= {"voice": message.voice, "peak": message.peak, "sound": base64.b64encode(message.sound).decode()}
    else:
        data["fault"] = message.fault
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"


def decode(line: bytes) -> Message | None:
    """None for garbage."""
    try:
        data = json.loads(line)
        if not abs(time_s := float(data["t"])) < 1e10:
            return None
        if "people" in data:
            people = (
                person(int(id), joints, np.frombuffer(states.encode(), np.uint8) - 48)
                for id, joints, states in data["people"][:_MOST_PEOPLE]
            )
            return BodyFrame(time_s, tuple(people), plane(data["floor"]) if data["floor"] else None)
        if "devices" in data:
            return PoseFrame(time_s, tuple(_device(*device) for device in data["devices"][:_MOST_DEVICES]))
        if "voice" in data:
            voice = Voice(float(data["voice"][0]), *(None if one is None else float(one) for one in data["voice"][1:]))
            return SoundFrame(time_s, voice, float(data["peak"]), base64.b64decode(data["sound"]))
        return Report(time_s, _printable(data["fault"], _MOST_FAULT_CHARACTERS))
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError):
        return None


def _device(role: str, serial: str, numbers: list[float], stop: bool) -> Device:
    x, y, z, yaw, pitch, roll, trigger = map(float, numbers)
    if role not in ROLES or not (math.hypot(x, y, z) < MAX_RANGE_M and math.hypot(yaw, pitch, roll) < 400):
        raise ValueError(role)
    return Device(
        role, _printable(serial, 60), (x, y, z), (yaw, pitch, roll), max(0.0, min(1.0, trigger)), stop is True
    )


def _printable(text: str, most: int) -> str:
    return text[:most] if text.isprintable() else "".join(filter(str.isprintable, text[:most]))
