"""Mixes a live character's clips as its NLA tracks would, and sets the bones itself.

The NLA looks up every curve's bone by name in every frame, and a change to one strip has all the tracks copied.
"""

import bpy
import numpy as np

from ..base.intent import Intent
from .actions import bone_names
from .bone_writer import write_bones
from .clip_curves import ClipCurves
from .clip_mix import ClipMix
from .pose_layer import PoseLayer

_PRODUCT = np.array(
    [
        [(1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1)],
        [(0, 1, 0, 0), (-1, 0, 0, 0), (0, 0, 0, 1), (0, 0, -1, 0)],
        [(0, 0, 1, 0), (0, 0, 0, -1), (-1, 0, 0, 0), (0, 1, 0, 0)],
        [(0, 0, 0, 1), (0, 0, 1, 0), (0, -1, 0, 0), (-1, 0, 0, 0)],
    ],
    float,
).reshape(16, 4)
"""Of 1, i, j and k with one another."""


class QuickPose:
    def __init__(self, rig: bpy.types.Object, mix: ClipMix, layer: PoseLayer) -> None:
        self._rig, self._mix, self._layer = rig, mix, layer
        hips, names = bone_names(rig)["Hips"], rig.pose.bones.keys()
        # The hips lead a row, for their location, and come again in their place.
        self._curves = ClipCurves([hips, *names], mix.actions, mix.seconds)
        self._layered = np.array([names.index(bone) for bone in layer.bones])
        self._shifts = np.array([bone.location for bone in rig.pose.bones], np.float32).ravel()
        self._hips_shift = self._shifts.reshape(-1, 3)[names.index(hips)]

    def apply(self, intent: Intent) -> None:
        row = self._curves.at_rest.copy()
        for name, influence, time_s in self._mix.tracks(intent):
            row += (self._curves.row(name, time_s) - row) * (influence * self._curves.is_keyed(name))
        self._hips_shift[:], turns = row[:3], row[7:].reshape(-1, 4)
        pairs = turns[self._layered, :, None] * self._layer.turns(intent)[:, None]
        turns[self._layered] = pairs.reshape(-1, 16) @ _PRODUCT
        write_bones(self._rig, row[7:], self._shifts)
