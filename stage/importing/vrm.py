"""What a VRM says of its face, which Blender's glTF importer passes over."""

import json
import struct
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .files import MAX_BYTES


class Bind(NamedTuple):
    """One of the shapes that make up an expression."""

    expression: str
    mesh: str
    shape: int
    weight: float


def expression_binds(path: Path) -> list[Bind]:
    """Of VRM 0 and VRM 1. Any other file has none."""
    with (
        suppress(LookupError, TypeError, ValueError, AttributeError, RecursionError, struct.error),
        path.open("rb") as file,
    ):
        document = json.loads(file.read(min(MAX_BYTES, struct.unpack("<12xI4x", file.read(20))[0])))
        meshes = [mesh.get("name") or f"Mesh_{number}" for number, mesh in enumerate(document["meshes"])]
        extensions, nodes = document["extensions"], document["nodes"]
        return [
            Bind(group.get("presetName", ""), meshes[bind["mesh"]], int(bind["index"]), bind.get("weight", 100) / 100)
            for group in extensions.get("VRM", {}).get("blendShapeMaster", {}).get("blendShapeGroups", ())
            for bind in group.get("binds", ())
        ] + [
            Bind(name, meshes[nodes[bind["node"]]["mesh"]], int(bind["index"]), float(bind["weight"]))
            for name, preset in extensions.get("VRMC_vrm", {}).get("expressions", {}).get("preset", {}).items()
            for bind in preset.get("morphTargetBinds", ())
        ]
    return []
