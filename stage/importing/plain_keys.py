"""Works out a plainly keyed action in numpy. Stepping Blender through its frames takes several times as long."""

from collections.abc import Iterable, Sequence
from typing import Any

import bpy
import numpy as np

from ...clips.curves import Array
from ...clips.quaternions import to_matrices
from ...clips.rotations import unit

_KINDS = "location", "rotation_quaternion", "scale"
_CONSTANT, _LINEAR = 0, 1
_ON_A_KEY = 1e-4


def is_plain(armature: bpy.types.Object) -> bool:
    """Whether nothing but its own keys moves the rig, as with most imported ones."""
    carriers = [armature]
    while carriers[-1].parent:
        carriers.append(carriers[-1].parent)
    if any(one.constraints for one in carriers) or any(one.animation_data for one in carriers[1:]):
        return False
    return not armature.animation_data.drivers and all(
        not bone.constraints
        and bone.rotation_mode == "QUATERNION"
        and (bone.bone.use_inherit_rotation, bone.bone.use_local_location, bone.bone.inherit_scale)
        == (True, True, "FULL")
        for bone in armature.pose.bones
    )


def posed(armature: bpy.types.Object, curves: Iterable[bpy.types.FCurve], frames: Array) -> Array | None:
    """(frames, pose bones, 4, 4) in the world, or None if a curve is not plain."""
    bones = list(armature.pose.bones)
    unkeyed = {kind: np.array([getattr(bone, kind) for bone in bones]) for kind in _KINDS}
    values = {kind: np.repeat(still[..., None], len(frames), axis=-1) for kind, still in unkeyed.items()}
    targets = {bone.path_from_id(kind): values[kind][row] for row, bone in enumerate(bones) for kind in _KINDS}
    curves = list(curves)
    if (sampled := _sampled(curves, frames)) is None:
        return None
    for curve, series in zip(curves, sampled, strict=True):
        if (target := targets.get(curve.data_path)) is None:
            return None
        target[curve.array_index] = series
    location, turn, scale = (part.swapaxes(1, 2) for part in values.values())
    matrices = np.tile(np.eye(4), (len(bones), len(frames), 1, 1))
    matrices[..., :3, :3] = to_matrices(unit(turn)) * scale[..., None, :]
    rows = {bone.name: row for row, bone in enumerate(bones)}
    for bone in sorted(armature.data.bones, key=lambda bone: len(bone.parent_recursive)):
        row = rows[bone.name]
        matrices[row, :, :3, 3] = 0.0 if bone.use_connect else location[row]
        if bone.parent:
            from_parent = np.array(bone.parent.matrix_local.inverted() @ bone.matrix_local)
            matrices[row] = matrices[rows[bone.parent.name]] @ from_parent @ matrices[row]
        else:
            matrices[row] = np.array(armature.matrix_world @ bone.matrix_local) @ matrices[row]
    return matrices.swapaxes(0, 1)


def _sampled(curves: Sequence[bpy.types.FCurve], frames: Array) -> Array | None:
    """(curves, frames). Most of an imported action's curves have their keys at the same times, and go together."""
    together: dict[bytes, list[tuple[int, Any]]] = {}
    for row, curve in enumerate(curves):
        points, group = curve.keyframe_points, curve.group
        if curve.mute or curve.modifiers or curve.extrapolation != "CONSTANT" or not points or (group and group.mute):
            return None
        keys = np.empty(2 * len(points), np.float32)
        points.foreach_get("co", keys)
        together.setdefault(keys[::2].tobytes(), []).append((row, keys))
    sampled = np.empty((len(curves), len(frames)))
    for members in together.values():
        rows, stacked = [row for row, _ in members], np.array([keys for _, keys in members], float)
        times, values = stacked[0, ::2], stacked[:, 1::2]
        places = np.interp(frames, times, np.arange(len(times)))
        between_keys = np.abs(places - places.round()).max() > _ON_A_KEY
        if between_keys and not _are_straight([curves[row] for row in rows], values):
            return None
        before = places.astype(int)
        after = np.minimum(before + 1, len(times) - 1)
        sampled[rows] = values[:, before] + (values[:, after] - values[:, before]) * (places - before)
    return sampled


def _are_straight(curves: Sequence[bpy.types.FCurve], values: Array) -> bool:
    modes = np.empty(values.shape, np.int32)
    for curve, row in zip(curves, modes, strict=True):
        curve.keyframe_points.foreach_get("interpolation", row)
    is_level = values[:, 1:] == values[:, :-1]
    return bool(((modes[:, :-1] == _LINEAR) | ((modes[:, :-1] == _CONSTANT) & is_level)).all())
