"""What the body sensor sees, in the viewport's corner: the participant from the front, and everyone from above."""

import math
import time
from typing import Any

import bpy
import numpy as np

from ..base.joints import JOINT, PARENTS
from ..operators.state import STATE
from ..sensors.body_track import BodyTrack
from ..sensors.frames import LOST, TRACKED
from ..sensors.link import STALE_S
from .picture import EDGE, GROUND, Picture, Word, show

_WIDTH, _HEIGHT, _MARGIN = 400, 250, 56
_FEET, _FRONT_PX_M = np.array((100.0, 34.0)), 92.0
_SENSOR, _ABOVE_PX_M = np.array((296.0, 218.0)), 36.0
_HALF_VIEW, _RANGE_M = math.radians(35.0), 4.5
_LEFT, _RIGHT, _MIDDLE = (1.0, 0.6, 0.2, 1.0), (0.35, 0.7, 1.0, 1.0), (0.92, 0.94, 0.97, 1.0)
_GUESSED, _OTHERS, _TEXT = (1.0, 0.3, 0.35, 1.0), (0.55, 0.58, 0.63, 1.0), (0.8, 0.84, 0.9, 1.0)
_COLOURS = [_LEFT if "Left" in name else _RIGHT if "Right" in name else _MIDDLE for name in JOINT]


def _add_participant(picture: Picture, track: BodyTrack) -> None:
    """As in a mirror, since the participant may be watching."""
    assert track.joints is not None and track.person is not None
    joints = track.level.of(track.joints)[:, [0, 2]]
    places = np.clip(_FEET + (joints - (joints[0, 0], 0.0)) * _FRONT_PX_M, 4.0, (200.0, _HEIGHT - 4.0))
    for joint, parent in enumerate(PARENTS):
        picture.line(places[parent], places[joint], _COLOURS[joint], 2.5)
    picture.dot(places[JOINT["Head"]], 9.0, _MIDDLE)
    for place, state, colour in zip(places, track.person.states, _COLOURS, strict=True):
        picture.dot(place, 2.6, colour if state == TRACKED else _GUESSED)


def _add_room(picture: Picture, track: BodyTrack, is_fresh: bool) -> None:
    def at(x: float, y: float) -> Any:
        return np.clip(_SENSOR + np.array((x, y)) * _ABOVE_PX_M, (204.0, 24.0), (_WIDTH - 6.0, _HEIGHT - 6.0))

    arc = [at(_RANGE_M * math.sin(angle), -_RANGE_M * math.cos(angle)) for angle in np.linspace(-1, 1, 9) * _HALF_VIEW]
    picture.polygon([_SENSOR, *arc], (1.0, 1.0, 1.0, 0.08))
    picture.line(_SENSOR - (10, 0), np.add(_SENSOR, (10, 0)), _TEXT, 5.0)
    for person in track.frame.people if is_fresh else ():
        if (known := person.states != LOST).any():
            x, y, _ = track.level.of(person.joints[known].mean(axis=0))
            picture.dot(at(x, y), 6.0, _MIDDLE if person is track.person else _OTHERS)


def draw() -> None:
    hub = STATE.sensors
    if hub is None or hub.choices.body == "none" or not bpy.context.window_manager.affect_stage_sensors.skeleton:
        return
    if (running := STATE.study or STATE.live) and not running.options.vr:  # The viewport is the participant's.
        return
    picture, track = Picture(), hub.fusion.track
    is_fresh = time.perf_counter() - track.frame.time_s < 2 * STALE_S
    picture.polygon(((0, 0), (_WIDTH, 0), (_WIDTH, _HEIGHT), (0, _HEIGHT)), GROUND)
    picture.line(_FEET - (85, 0), np.add(_FEET, (85, 0)), EDGE)
    _add_room(picture, track, is_fresh)
    words: list[Word] = [("sensor", np.add(_SENSOR, (0, 10)), _TEXT)]
    legend = {"left": _LEFT, "right": _RIGHT, "guessed": _GUESSED, "participant": _MIDDLE, "others": _OTHERS}
    words += [
        (f"• {name}", (x, 7), colour) for x, (name, colour) in zip((36, 90, 158, 262, 340), legend.items(), strict=True)
    ]
    if is_fresh and track.person:
        _add_participant(picture, track)
    else:
        words.append(("Nobody in view" if is_fresh else "No frames", (_FEET[0], 120), _TEXT))
    show([picture], words, (_MARGIN, 12.0))
