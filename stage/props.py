"""The things that a scene moves about, or that a character or the participant holds."""

import math
from collections.abc import Mapping, Sequence
from itertools import product

import bpy
import numpy as np
from mathutils import Euler, Vector

from ..base.geometry import turned
from ..base.intent import HANDS, Intent, PropCue
from ..base.observation import Observation
from ..scenes.definition import Layout
from .character import KEY_TOLERANCE, Character
from .character_keys import key_channels
from .dog import DogCharacter
from .sets import add_scenery

_Pose = tuple[float, ...]
"""Location, Euler angles in radians, and scale."""
_OFF_STAGE: _Pose = (0.0,) * 9
_WHOLE = 1.0, 1.0, 1.0


class Props:
    """What a character holds stays upright, and turns with them. What the participant holds turns with the hand."""

    def __init__(
        self, layout: Layout, collection: bpy.types.Collection, cast: Mapping[str, Character | DogCharacter]
    ) -> None:
        self._parts = {name: add_scenery(layout.prop_model(model), collection) for name, model in layout.props.items()}
        self._cues = {name: PropCue(name) for name in layout.props}
        self._shown: dict[str, tuple[_Pose, str]] = {}
        self._still: set[str] = set()
        """Those that stay as they are until their next Cue."""
        for part in (part for parts in self._parts.values() for part in parts):
            part.rotation_mode = "YXZ"
            for holder, character in cast.items():
                grip = part.constraints.new("COPY_LOCATION")
                grip.name, grip.target, grip.subtarget = holder, character.rig, character.grip
                grip.influence, grip.use_offset = 0.0, True
        self.show(0.0, ())

    def take(self, cue: PropCue) -> None:
        self._cues[cue.prop] = cue
        self._still.discard(cue.prop)

    def show(self, time_s: float, intents: Sequence[Intent]) -> None:
        for name, cue in self._cues.items():
            if cue.held_by in HANDS or (name in self._still and time_s >= cue.at_s + cue.seconds):
                continue
            holder = next((one for one in intents if one.avatar == cue.held_by and not one.away), None)
            self._put(name, _held(cue, holder) if holder else _OFF_STAGE if cue.held_by else _free(cue, time_s))
            moves_on = cue.held_by or cue.spin_deg_s or cue.flaps_hz or time_s < cue.at_s + cue.seconds
            (self._still.discard if moves_on else self._still.add)(name)

    def follow(self, participant: Observation) -> None:
        """From the very sample that poses their hands, so that nothing lags behind a hand."""
        for side, (holder, hand) in enumerate(zip(HANDS, (participant.left, participant.right), strict=True)):
            for name, cue in self._cues.items() if hand else ():
                if cue.held_by == holder:
                    facing = (participant.head and participant.head.angles) or (0.0,)
                    yaw, pitch, roll = map(math.radians, participant.grips[side] or (facing[0], 0.0, 0.0))
                    at = Vector(hand) + Euler((pitch, roll, yaw), "YXZ").to_matrix() @ Vector(cue.end[:3])
                    self._put(name, (*at, pitch, roll, yaw + math.radians(cue.end[3]), *_WHOLE))

    def bake(self, frames: Sequence[tuple[float, Sequence[PropCue], Sequence[Intent], Observation]]) -> None:
        """For each frame from 1: its time, its new Cues, its Intents and the participant."""
        parts = [part for parts in self._parts.values() for part in parts]
        rows: list[list[tuple[float, ...]]] = [[] for _ in parts]
        for time_s, cues, intents, participant in frames:
            for cue in cues:
                self.take(cue)
            self.show(time_s, intents)
            self.follow(participant)
            for part, own in zip(parts, rows, strict=True):
                own.append(
                    (*part.location, *part.rotation_euler, *part.scale, *(one.influence for one in part.constraints))
                )
        for part, own in zip(parts, rows, strict=True):
            channels = [*product(("location", "rotation_euler", "scale"), range(3))]
            channels += [(grip.path_from_id("influence"), 0) for grip in part.constraints]
            key_channels(part, dict(zip(channels, np.array(own).T, strict=True)), KEY_TOLERANCE)

    def _put(self, name: str, pose: _Pose) -> None:
        before, holder = self._shown.get(name), self._cues[name].held_by
        if (pose, holder) == before:
            return
        self._shown[name] = pose, holder
        for part in self._parts[name]:
            part.scale = pose[6:]
            if pose is not _OFF_STAGE:
                part.location, part.rotation_euler = pose[:3], pose[3:6]
            for grip in part.constraints if before is None or before[1] != holder else ():
                grip.influence = float(grip.name == holder)


def _held(cue: PropCue, holder: Intent) -> _Pose:
    right, ahead, up, yaw = cue.end or (0.0, 0.0, 0.0, 0.0)
    return *turned(right, ahead, holder.yaw_deg), up, 0.0, 0.0, math.radians(holder.yaw_deg + yaw), *_WHOLE


def _free(cue: PropCue, time_s: float) -> _Pose:
    if not cue.end:
        return _OFF_STAGE
    x, y, z, yaw = cue.place_at(time_s)
    beat = math.sin(math.tau * cue.flaps_hz * time_s)
    return x, y, z, 0.0, 0.0, math.radians(yaw), *((0.7 - 0.3 * beat, 1.0, 0.7 + 0.8 * beat) if beat else _WHOLE)
