"""The things that a scene moves about, or puts in a character's hand."""

import math
from collections.abc import Mapping, Sequence
from itertools import product

import bpy
import numpy as np

from ..base.intent import Intent, PropCue
from ..cast.makehuman import MIXAMO_PREFIX
from ..scenery.locations import prop
from .character import KEY_TOLERANCE, Character
from .character_keys import key_channels
from .sets import add_scenery

_GRIP = MIXAMO_PREFIX + "RightHandMiddle1"


class Props:
    """What is held stays upright, and turns with its holder."""

    def __init__(
        self, models: Mapping[str, str], collection: bpy.types.Collection, cast: Mapping[str, Character]
    ) -> None:
        self._parts = {name: add_scenery(prop(model), collection) for name, model in models.items()}
        self._cues = {name: PropCue(name) for name in models}
        self._shown: dict[str, object] = {}
        for part in (part for parts in self._parts.values() for part in parts):
            for holder, character in cast.items():
                grip = part.constraints.new("COPY_LOCATION")
                grip.name, grip.target, grip.subtarget, grip.influence = holder, character.rig, _GRIP, 0.0
        self.show(0.0, ())

    def take(self, cue: PropCue) -> None:
        self._cues[cue.prop] = cue

    def show(self, time_s: float, intents: Sequence[Intent]) -> None:
        for name, cue in self._cues.items():
            holder = next((one for one in intents if one.avatar == cue.held_by), None)
            place = (0.0, 0.0, 0.0, holder.yaw_deg) if holder else cue.place_at(time_s) if cue.end else ()
            if (place, cue.held_by) != self._shown.get(name):
                self._shown[name] = place, cue.held_by
                for part in self._parts[name]:
                    part.scale = (float(bool(place)),) * 3
                    if place:
                        part.location, part.rotation_euler.z = place[:3], math.radians(place[3])
                    for grip in part.constraints:
                        if grip.influence != (grip.name == cue.held_by):
                            grip.influence = 1.0 - grip.influence

    def bake(self, frames: Sequence[tuple[float, Sequence[PropCue], Sequence[Intent]]]) -> None:
        """For each frame from 1: its time, its new Cues and its Intents."""
        parts = [part for parts in self._parts.values() for part in parts]
        rows: list[list[tuple[float, ...]]] = [[] for _ in parts]
        for time_s, cues, intents in frames:
            for cue in cues:
                self.take(cue)
            self.show(time_s, intents)
            for part, own in zip(parts, rows, strict=True):
                own.append(
                    (*part.location, *part.rotation_euler, *part.scale, *(one.influence for one in part.constraints))
                )
        for part, own in zip(parts, rows, strict=True):
            channels = [*product(("location", "rotation_euler", "scale"), range(3))]
            channels += [(grip.path_from_id("influence"), 0) for grip in part.constraints]
            key_channels(part, dict(zip(channels, np.array(own).T, strict=True)), KEY_TOLERANCE)
