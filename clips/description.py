"""Reads a clip's description: its label, and key poses with their timing. docs/motion.md gives the format."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ..base.errors import InputError, unknown_name
from ..base.geometry import Vec3
from .curves import Array, round_the_loop, through_keys

FOLDER = Path(__file__).parent
SIDES = ("left", "right")
TRUNK_CHANNELS = {
    "root": 3,
    "stance": 3,
    "weight": 1,
    "seated": 2,
    "desk": 2,
    "kneeling": 2,
    "lying": 2,
    "hips": 3,
    "pelvis": 3,
    "spine": 3,
    "chest": 3,
    "neck": 1,
    "head": 3,
}
LIMB_CHANNELS = {
    **{"shoulder": 2, "arm": 3, "elbow": 1, "palm": 1, "wrist": 2, "fingers": 4, "slide": 3, "away": 1},
    **{"foot": 3, "around": 1, "lift": 1, "heel": 1, "knee": 1},
}
CHANNELS = TRUNK_CHANNELS | {f"{side}.{name}": width for side in SIDES for name, width in LIMB_CHANNELS.items()}
"""How many numbers each channel has."""
BODY_PARTS = ("full", "upper", "arms", "head")
_INHERITED = ("pad", "contexts", "seconds", "loop", "body_part", "speed", "breaths", "breath_depth", "drift")
_FIELDS = (*_INHERITED, "like", "scale", "add", "pose", "key", "mirror")
_MIRRORED = {"weight": (-1,), "hips": (-1, 1, 1)} | dict.fromkeys(("pelvis", "spine", "chest", "head"), (1, -1, -1))

Pose = dict[str, Any]
"""Numbers by channel, and for `left.touch` and `right.touch` the name of a touch."""
Keys = dict[str, dict[float, Any]]
"""For each channel, its value at each of its own key times."""


@dataclass(frozen=True)
class Description:
    name: str
    pad: Vec3
    contexts: tuple[str, ...]
    seconds: float
    loop: bool
    body_part: str
    speed: float
    """Metres a second forwards, for a gait."""
    breaths: int
    breath_depth: float
    drift: float
    keys: Keys

    def curve(self, channel: str, times: Array) -> Array:
        if channel == "root" and self.speed:
            return np.outer(times, (0.0, self.speed, 0.0))
        keys = self.keys.get(channel, {0.0: (0.0,) * CHANNELS[channel]})
        stride = np.array((0.0, self.speed * self.seconds, 0.0)) if channel.endswith(".foot") else 0.0
        return self._through(keys, times, stride)

    def touches(self, side: str, times: Array) -> dict[str, Array]:
        """The weight of each touch that this hand makes."""
        keys = self.keys.get(f"{side}.touch", {})
        return {
            name: self._through({time: (float(touch == name),) for time, touch in keys.items()}, times, 0.0)
            for name in sorted(set(keys.values()) - {""})
        }

    def footfalls_s(self) -> tuple[float, ...]:
        falls = []
        for side in SIDES:
            lifts = sorted(self.keys.get(f"{side}.lift", {}).items())
            falls += [time for i, (time, lift) in enumerate(lifts) if lift[0] == 0.0 and lifts[i - 1][1][0] > 0.0]
        return tuple(sorted(falls))

    def _through(self, keys: dict[float, Any], times: Array, gain: Array | float) -> Array:
        key_times = sorted(keys)
        values = np.array([keys[time] for time in key_times])
        if self.loop:
            return round_the_loop(np.array(key_times), values, times, self.seconds, gain)
        return through_keys(np.array(key_times), values, times)


def read_description(path: Path, heirs: tuple[str, ...] = ()) -> Description:
    """`heirs` are the clips that are being read because they are `like` this one."""
    table = _read_toml(path)
    for field in table.keys() - set(_FIELDS):
        raise unknown_name("field", field, _FIELDS, path.name)
    parent = _read_parent(path, str(table["like"]), (*heirs, path.stem)) if "like" in table else None
    if parent:
        table = {field: getattr(parent, field) for field in _INHERITED} | table
    for field in {"pad", "contexts", "seconds"} - table.keys():
        raise InputError(f"{path.name}: add the field '{field}'.")

    def amount(field: str, default: float = 0.0) -> float:
        return _numbers(table.get(field, default), 1, f"{path.name}: '{field}'")[0]

    seconds, loop, speed = amount("seconds"), bool(table.get("loop")), amount("speed")
    if not seconds > 0.0:
        raise InputError(f"{path.name}: 'seconds' must be more than 0.")
    if (body_part := str(table.get("body_part", "full"))) not in BODY_PARTS:
        raise unknown_name("body part", body_part, BODY_PARTS, path.name)
    keys: Keys = {}
    for number, key in enumerate(table.get("key", ()), start=1):
        place = f"{path.name}, key {number}"
        times = _numbers(key.pop("at", None), None, f"{place}: 'at'")
        if not all(0.0 <= time < seconds or (time == seconds and not loop) for time in times):
            raise InputError(f"{place}: 'at' must lie within the clip's {seconds:g} seconds (a loop's end is its 0).")
        for channel, value in _read_pose(key, place).items():
            keys.setdefault(channel, {}).update(dict.fromkeys(times, value))
    if table.get("mirror"):
        _add_other_half(keys, seconds, speed)
    scale, add, held = (_read_pose(table.get(name, {}), f"{path.name}, [{name}]") for name in ("scale", "add", "pose"))
    base = _stretched(parent, seconds, speed) if parent else _held(_read_pose({"pose": "stand"}, path.name))
    pleasure, arousal, dominance = _numbers(table["pad"], 3, f"{path.name}: 'pad'")
    return Description(
        name=path.stem,
        pad=(pleasure, arousal, dominance),
        contexts=tuple(table["contexts"]),
        seconds=seconds,
        loop=loop,
        body_part=body_part,
        speed=speed,
        breaths=round(amount("breaths", max(1.0, seconds / 4.0))),
        breath_depth=amount("breath_depth", 1.0),
        drift=amount("drift", 1.0),
        keys=_adjusted(base, scale, add) | _held(held) | keys,
    )


def _read_parent(path: Path, name: str, heirs: tuple[str, ...]) -> Description:
    if name in heirs:
        raise InputError(f"{path.name}: 'like' goes round in a circle through {name!r}. Remove one of them.")
    if not (parent := path.parent / f"{name}.toml").is_file():
        raise unknown_name("clip", name, (other.stem for other in path.parent.glob("*.toml")), f"{path.name}: 'like'")
    return read_description(parent, heirs)


def _held(pose: Pose) -> Keys:
    return {channel: {0.0: value} for channel, value in pose.items()}


def _stretched(parent: Description, seconds: float, speed: float) -> Keys:
    """The parent's keys over another length of time, and for a gait over another stride."""
    slower = seconds / parent.seconds
    keys = {channel: {time * slower: value for time, value in own.items()} for channel, own in parent.keys.items()}
    longer = slower * speed / parent.speed if parent.speed else 1.0
    return _adjusted(keys, {f"{side}.foot": (1.0, longer, 1.0) for side in SIDES}, {})


def _adjusted(keys: Keys, scale: Pose, add: Pose) -> Keys:
    keys = dict(keys)
    for channel in (scale.keys() | add.keys()) & CHANNELS.keys():
        factors, terms = np.array(scale.get(channel, 1.0)), np.array(add.get(channel, 0.0))
        own = keys.get(channel, {0.0: (0.0,) * CHANNELS[channel]})
        keys[channel] = {time: tuple((factors * value + terms).tolist()) for time, value in own.items()}
    return keys


@cache
def library(name: str) -> dict[str, Any]:
    """The named poses or touches."""
    return _read_toml(FOLDER / f"{name}.toml")


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8"))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path.name}: {error}. Mend the TOML there.") from error


def _read_pose(table: dict[str, Any], place: str, sides: tuple[str, ...] = ()) -> Pose:
    """Named poses come first, then `both`, then the rest, each overriding the one before."""
    pose: Pose = {}
    names = table.get("pose", ())
    for name in [names] if isinstance(names, str) else names:
        if name not in library("poses"):
            raise unknown_name("pose", name, library("poses"), place)
        pose |= _read_pose(library("poses")[name], f"poses.toml, {name}", sides)
    for name, value in sorted(table.items(), key=lambda item: item[0] != "both"):
        if name == "pose":
            continue
        if not sides and name in ("both", *SIDES) and isinstance(value, dict):
            pose |= _read_pose(value, place, SIDES if name == "both" else (name,))
        elif sides and name == "touch":
            if value and value not in library("touches"):
                raise unknown_name("touch", value, library("touches"), place)
            pose |= {f"{side}.touch": value for side in sides}
        elif name in (known := LIMB_CHANNELS if sides else TRUNK_CHANNELS):
            numbers = _numbers(value, known[name], f"{place}: '{name}'")
            pose |= {f"{side}.{name}": numbers for side in sides} or {name: numbers}
        else:
            raise unknown_name("channel", name, known, place)
    return pose


def _numbers(value: Any, count: int | None, place: str) -> tuple[float, ...]:
    values = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(each, int | float) for each in values) or len(values) != (count or len(values)):
        raise InputError(f"{place} needs {count or 'one or more'} number(s), not {value!r}.")
    return tuple(map(float, values))


def _add_other_half(keys: Keys, seconds: float, speed: float) -> None:
    """Repeats every key half a loop later, with left and right swapped."""
    for channel, given in [(channel, dict(given)) for channel, given in keys.items()]:
        side, _, name = channel.rpartition(".")
        other = f"{SIDES[side == 'left']}.{name}" if side else channel
        for time, value in given.items():
            shift = seconds / 2.0 if time < seconds / 2.0 else -seconds / 2.0
            if name in _MIRRORED:
                value = tuple(number * sign for number, sign in zip(value, _MIRRORED[name], strict=True))
            elif name == "foot":
                value = (value[0], value[1] + speed * shift, value[2])
            keys.setdefault(other, {})[round(time + shift, 6)] = value
