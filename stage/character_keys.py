"""Keyframes for what a character does outside its clips."""

import bpy
import numpy as np

from ..clips.curves import Array, needed_keys
from .actions import set_keys


def key_channels(
    owner: bpy.types.ID, channels: dict[tuple[str, int], Array], tolerance: float, step: float = 1.0
) -> None:
    """Gives `owner` a new action. Each channel is a data path and index, with a value each `step` frames from 1."""
    action = bpy.data.actions.new(f"{owner.name} take")
    owner.animation_data_create().action = action
    for (path, index), values in channels.items():
        if bpy.app.version < (4, 4):
            curve = action.fcurves.new(path, index=index)
        else:
            curve = action.fcurve_ensure_for_datablock(owner, path, index=index)
        kept = needed_keys(values[:, np.newaxis], tolerance)
        set_keys(curve, 1.0 + step * kept, values[kept])


def drop_keys(owner: bpy.types.ID) -> None:
    """Undoes `key_channels`."""
    if owner.animation_data and owner.animation_data.action:
        bpy.data.actions.remove(owner.animation_data.action)
