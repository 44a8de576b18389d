"""Poses all of a rig's bones at once."""

from collections.abc import Sequence

import bpy

from ..cast.arrays import Floats


def write_bones(rig: bpy.types.Object, turns: Floats | Sequence[float], shifts: Floats | Sequence[float]) -> None:
    """Four numbers and three for each pose bone. They show at the next update of the view layer.

    Setting one bone, or tagging the rig's data, has Blender copy the armature and work out anew what is visible.
    """
    bones = rig.pose.bones
    bones.foreach_set("rotation_quaternion", turns)
    bones.foreach_set("location", shifts)
    rig.update_tag(refresh={"OBJECT"})
