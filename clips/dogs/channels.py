"""The numbers that make a dog's pose. Angles are degrees, and lengths are metres for the reference dog."""

from typing import NamedTuple

from ...dogs.skeleton import LEGS


class Trunk(NamedTuple):
    right: float
    ahead: float
    fore_down: float
    """From 0, standing, to 1, with the chest on the ground."""
    hind_down: float
    rear: float
    """The body's pitch about the hips, beyond what those two give."""
    roll: float
    arch: float
    bend: float
    chest_roll: float
    hip_roll: float
    neck: float
    """Up, against the world. So is the head."""
    neck_yaw: float
    head: float
    head_yaw: float
    tilt: float
    nose_down: float
    """At 1 the neck is lowered until the mouth is at the ground, whatever the body."""
    absorbed: float
    """At 1, gaze does not turn the head."""
    jaw: float
    tongue: float
    lids: float
    ears_out: float
    ears_back: float
    tail: float


class Leg(NamedTuple):
    out: float
    ahead: float
    up: float
    cannon: float
    """How far forwards the bone above the paw points."""
    paw: float
    splay: float
    held: float
    """At 1 the paw's place goes with the body, and not with the ground."""
    sweep: float
    """In a gait, how far the paw is ahead of the middle of its path, in strides."""
    travel: float
    """The same in metres, which shrinks when the dog takes short steps."""


CHANNELS = (*Trunk._fields, *(f"{leg}.{name}" for leg in LEGS for name in Leg._fields))
COLUMNS = {name: column for column, name in enumerate(CHANNELS)}
OF_THE_HEAD = [COLUMNS[name] for name in ("neck", "head", "head_yaw", "tilt", "jaw", "lids", "ears_out", "ears_back")]
_SIDEWAYS = ("right", "roll", "bend", "chest_roll", "hip_roll", "neck_yaw", "head_yaw", "tilt")
MIRROR_SIGNS = [-1.0 if name in _SIDEWAYS else 1.0 for name in CHANNELS]
MIRROR_COLUMNS = [COLUMNS[n.replace("Left", "Right") if "Left" in n else n.replace("Right", "Left")] for n in CHANNELS]
LEAN_DEG_PER_M = 115.0
"""The cannon leans with the leg's travel."""


def split(values: list[float]) -> tuple[Trunk, list[Leg]]:
    first, each = len(Trunk._fields), len(Leg._fields)
    return Trunk._make(values[:first]), [Leg._make(values[at : at + each]) for at in range(first, len(values), each)]
