"""Works out the rotations that posture, gaze and cross-fades add to the clips."""

from collections.abc import Sequence

import bpy
import numpy as np
from mathutils import Quaternion

from ..base.intent import ClipPlay, Intent
from ..clips import layer
from ..clips.curves import Array
from . import footing
from .actions import CORRECTIONS, PLACES, bone_names
from .clip_curves import ClipCurves, mean

BONES = layer.TRUNK_BONES + layer.ARM_BONES + footing.BONES
CLEAR_SPREAD_M = 0.18
"""When the blended wrists lie this far from their mean, the hands are held half of the way out."""


class PoseLayer:
    def __init__(self, rig: bpy.types.Object, actions: dict[str, bpy.types.Action], seconds: dict[str, float]) -> None:
        names = bone_names(rig)
        self.bones = tuple(names[bone] for bone in BONES)
        axes = np.array([rig.data.bones[names[bone]].matrix_local.to_3x3() for bone in layer.TRUNK_BONES])
        self._trunk = np.einsum("cbi,bij->cbj", layer.TRUNK_TURNS, axes).reshape(len(layer.TRUNK_TURNS), -1)
        self._seconds = seconds
        self._footing = footing.Footing(rig, actions, seconds)
        self._arm_curves = ClipCurves([names[bone] for bone in layer.ARM_BONES], actions, seconds)
        self._tables = {name: _read_tables(action) for name, action in actions.items()}

    def turns(self, intent: Intent) -> Array:
        """A quaternion for each of `bones`."""
        controls = layer.controls(intent.posture, intent.gaze)
        shares = controls[: len(layer.PROBES)] / layer.PROBES
        amounts = np.concatenate([np.maximum(shares, 0.0), np.maximum(-shares, 0.0), [self._clearing(intent.clips)]])
        arms = np.zeros(3 * len(layer.ARM_BONES))
        for play in intent.clips:
            arms += (play.weight + play.arms_lead) * (amounts @ self._at(play, 0))
        vectors = np.concatenate([controls @ self._trunk, arms]).reshape(-1, 3)
        angles = np.sqrt((vectors * vectors).sum(axis=1, keepdims=True)) + 1e-12
        upper = np.concatenate([np.cos(angles / 2.0), vectors * (np.sin(angles / 2.0) / angles)], axis=1)
        if any(abs(play.arms_lead) > 1e-3 for play in intent.clips):
            self._lead_arms(intent, upper[len(layer.TRUNK_BONES) :])
        legs = self._footing.turns(intent.clips, intent.fading)
        return np.concatenate([upper, [turn[:] for turn in legs]])

    def _lead_arms(self, intent: Intent, turns: Array) -> None:
        """Takes the arms from the NLA's mix to their own, as far as no clip for the arms has taken over."""
        covered = max((play.weight for play in intent.layers if self._arm_curves.has(play)), default=0.0)
        weights = [play.weight for play in intent.clips]
        own = [play.weight + play.arms_lead * (1.0 - covered) for play in intent.clips]
        poses = zip(*(self._arm_curves.at(play)[1] for play in intent.clips), strict=True)
        for turn, clips in zip(turns, poses, strict=True):
            turn[:] = mean(weights, clips).normalized().inverted() @ mean(own, clips).normalized() @ Quaternion(turn)

    def _clearing(self, plays: Sequence[ClipPlay]) -> float:
        """Between two arm poses the hands pass round the body."""
        if len(plays) < 2:
            return 0.0
        weights = np.array([play.weight + play.arms_lead for play in plays])
        places = np.array([self._at(play, 1) for play in plays])
        variance = float((weights @ (places - weights @ places) ** 2).reshape(-1, 3).sum(axis=1).max())
        return variance / (variance + CLEAR_SPREAD_M**2)

    def _at(self, play: ClipPlay, which: int) -> Array:
        table = self._tables[play.name][which]
        place = min(max(play.time_s / self._seconds[play.name], 0.0), 1.0) * (len(table) - 1)
        before = min(int(place), len(table) - 2)
        row: Array = table[before] + (table[before + 1] - table[before]) * (place - before)
        return row


def _read_tables(action: bpy.types.Action) -> tuple[Array, Array]:
    """An action made elsewhere has neither table: its arms simply go with the trunk."""
    shape = (layer.CORRECTIONS, 3 * len(layer.ARM_BONES))
    if CORRECTIONS not in action:
        return np.zeros((2, *shape)), np.zeros((2, 3 * layer.PLACES))
    return np.array(action[CORRECTIONS]).reshape(-1, *shape), np.array(action[PLACES]).reshape(-1, 3 * layer.PLACES)
