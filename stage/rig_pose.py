"""Reads a rig's pose as it was last worked out, with its constraints."""

from collections.abc import Sequence

import bpy
import numpy as np

from ..clips.curves import Array
from ..clips.rotations import inverse
from .actions import bone_names


class RigPose:
    def __init__(self, rig: bpy.types.Object, bones: Sequence[str]) -> None:
        """All is in the rig's own axes. `bones` are Mixamo's names, with the hips first."""
        self.rig, names = rig, bone_names(rig)
        self._rows = [rig.pose.bones.find(names[bone]) for bone in bones]
        at_rest = np.array([rig.data.bones[names[bone]].matrix_local for bone in bones])
        self.heads = dict(zip(bones, at_rest[:, :3, 3], strict=True))
        self._from_rest = inverse(at_rest[:, :3, :3])
        self._matrices = np.empty(16 * len(rig.pose.bones), np.float32)

    def read(self, depsgraph: bpy.types.Depsgraph) -> tuple[Array, Array]:
        """Each bone's rotation away from rest, and where it starts."""
        self.rig.evaluated_get(depsgraph).pose.bones.foreach_get("matrix", self._matrices)
        posed = self._matrices.reshape(-1, 4, 4)[self._rows].swapaxes(1, 2).astype(float)
        return posed[:, :3, :3] @ self._from_rest, posed[:, :3, 3]
