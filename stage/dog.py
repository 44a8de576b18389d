"""One dog on the stage, which does what each Intent says."""

import math
from collections.abc import Iterable, Sequence

import bpy
import numpy as np

from ..base.errors import unknown_name
from ..base.intent import Intent
from ..cast.roster import CastMember
from ..clips.curves import Array
from ..clips.dogs.builtin import dog_index
from ..clips.dogs.player import DogPlayer
from ..clips.dogs.turns import STILL, after, undone
from ..clips.index import ClipInfo
from ..clips.library import Library
from ..clips.quaternions import unbroken
from ..dogs.kennel import DOGS
from ..dogs.skeleton import GRIP, PARENTS
from .bone_writer import write_bones
from .character_keys import drop_keys, key_channels
from .dog_body import add_dog
from .quick_skin import quicken

_KEY_TOLERANCE = 5e-4
_UNMOVED = 0.0, 0.0, 0.0


class DogCharacter:
    grip = GRIP

    def __init__(
        self,
        who: CastMember | str,
        collection: bpy.types.Collection,
        outfit: str = "",
        index: Iterable[ClipInfo] | None = None,
        library: Library | None = None,
    ) -> None:
        """Takes what a Character takes, though a dog has no outfit."""
        if isinstance(who, str) and who not in DOGS:
            raise unknown_name("dog", who, DOGS)
        body = add_dog(DOGS[who] if isinstance(who, str) else who, collection, library)
        self.rig, self.meshes, self.parts = body.rig, body.meshes, (*body.meshes, *body.shadows)
        self._player = DogPlayer(body.frame, dog_index() if index is None else index, library)
        self._bones = [(bone.name, PARENTS[bone.name]) for bone in self.rig.pose.bones]
        self._baked = False

    def apply(self, intent: Intent, _far_m: float = 0.0) -> None:
        """Shows at the next update of the view layer, whatever the scene's frame. It replaces a bake."""
        if self._baked:
            drop_keys(self.rig)
            self._baked = False
        write_bones(self.rig, *self._channels(intent))
        self.rig.location, self.rig.rotation_euler = (intent.x, intent.y, 0.0), (0.0, 0.0, math.radians(intent.yaw_deg))

    def go_live(self, _view_layer: bpy.types.ViewLayer) -> None:
        for shown in self.meshes:
            if not shown.data.shape_keys:
                quicken(shown)

    def vanish(self, gone: bool = True) -> None:
        self._player.forget()
        for part in self.parts:
            part.hide_viewport = part.hide_render = gone

    def bake(self, intents: Sequence[Intent], fps: float) -> None:
        """Keyframes that need no add-on: one Intent a frame, from frame 1."""
        drop_keys(self.rig)
        self._player.forget()
        self._baked = bool(intents)
        if not intents:
            return
        turns, shifts = (np.zeros((len(intents), len(self._bones), size)) for size in (4, 3))
        for row, intent in enumerate(intents):
            if row and intent.away:
                turns[row], shifts[row] = turns[row - 1], shifts[row - 1]
            else:
                turns[row].flat, shifts[row].flat = self._channels(intent)
        x, y, yaw = np.array([(intent.x, intent.y, math.radians(intent.yaw_deg)) for intent in intents]).T
        channels: dict[tuple[str, int], Array] = {("location", 0): x, ("location", 1): y}
        channels["rotation_euler", 2] = np.unwrap(yaw)
        for kind, values in (("rotation_quaternion", unbroken(turns)), ("location", shifts)):
            for number, axis in np.ndindex(values.shape[1:]):
                if kind != "location" or values[:, number].any():
                    channels[f'pose.bones["{self._bones[number][0]}"].{kind}', axis] = values[:, number, axis]
        key_channels(self.rig, channels, _KEY_TOLERANCE)

    def _channels(self, intent: Intent) -> tuple[list[float], list[float]]:
        posed = self._player.pose(intent)
        turns: list[float] = []
        shifts: list[float] = []
        for bone, parent in self._bones:
            turns += after(undone(posed.turns[parent]) if parent else STILL, posed.turns[bone])
            shifts += posed.shifts.get(bone, _UNMOVED)
        return turns, shifts
