"""Gives a character's ARKit or VRM shapes the ARKit names that a face is driven by."""

import re
from collections.abc import Sequence

import bpy
import numpy as np

from ...base.face_shapes import CENTRAL, SIDED
from ..meshes import shape_points
from .vrm import Bind

_Parts = list[tuple[float, bpy.types.ShapeKey]]
_ARKIT = {
    **{name: (name.casefold(),) for name in CENTRAL},
    **{
        name + side: ((name + side).casefold(), (name + side[0]).casefold())
        for name in SIDED
        for side in ("Left", "Right")
    },
}
# A VRM expression is a whole face. It stands in for the ARKit shape that leads the same expression, with a gain.
_VRM = {
    "eyeBlinkLeft": (1.0, ("blinkl", "blinkleft", "fcleyeclosel", "blink", "fcleyeclose")),
    "eyeBlinkRight": (1.0, ("blinkr", "blinkright", "fcleyecloser")),
    "jawOpen": (2.0, ("a", "aa", "fclmtha", "vrcvaa")),
    "mouthSmileLeft": (1.2, ("fun", "fclallfun", "joy", "happy", "fclalljoy")),
    "browDownLeft": (1.0, ("angry", "fclallangry")),
    "browInnerUp": (0.8, ("sorrow", "sad", "fclallsorrow")),
    "eyeWideLeft": (0.6, ("surprised", "fclallsurprised")),
}


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def adopt_shapes(shown: bpy.types.Object, binds: Sequence[Bind], mesh_name: str) -> None:
    """Drops the shapes that nothing would drive. `binds` are those of the whole VRM, if it is one."""
    if shown.data.shape_keys is None:
        return
    shown.data.shape_keys.animation_data_clear()
    basis, *blocks = shown.data.shape_keys.key_blocks
    found = {
        arkit: [(1.0, block)]
        for arkit, endings in _ARKIT.items()
        for block in blocks
        if _plain(block.name).endswith(endings)
    }
    if len(found) < len(_VRM):
        found = _from_expressions(blocks, binds, mesh_name) | found
    still = shape_points(basis)
    shapes = {
        arkit: sum(gain * (shape_points(block) - still) for gain, block in parts) for arkit, parts in found.items()
    }
    # A shape that is left switched on, such as a body's build, is part of how the character looks.
    used = [block for parts in found.values() for _, block in parts]
    still = still + np.sum(
        [block.value * (shape_points(block) - still) for block in blocks if block not in used], axis=0, dtype=np.float32
    )
    shown.shape_key_clear()
    shown.data.vertices.foreach_set("co", still)
    for name, moves in ({"Basis": 0.0, **shapes} if shapes else {}).items():
        key = shown.shape_key_add(name=name, from_mix=False)
        key.data.foreach_set("co", still + moves)
        key.value = 0.0


def _from_expressions(blocks: Sequence[bpy.types.ShapeKey], binds: Sequence[Bind], mesh_name: str) -> dict[str, _Parts]:
    """By the file's own table, which may spread an expression over several meshes; failing that, by the names."""
    expressions: dict[str, _Parts] = {_plain(bind.expression): [] for bind in binds}
    for bind in binds:
        if bind.mesh in (mesh_name, re.sub(r"\.\d{3}$", "", mesh_name)) and 0 <= bind.shape < len(blocks):
            expressions[_plain(bind.expression)].append((bind.weight, blocks[bind.shape]))
    named = {re.sub(r".*(?=fcl)", "", _plain(block.name)): [(1.0, block)] for block in blocks}
    found = {}
    for arkit, (gain, names) in _VRM.items():
        if parts := next((table[name] for table in (expressions, named) for name in names if name in table), None):
            found[arkit] = [(gain * weight, block) for weight, block in parts]
    return found
