"""Makes an imported mesh's materials fit to be stored."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath

import bpy

_PLAIN = (0.55, 0.55, 0.55, 1.0)
_MOST_NAMED = 3


def self_contained(mesh: bpy.types.Mesh) -> bpy.types.Mesh:
    """With copies of its materials that carry their pictures, and that read in solid shading."""
    pictures: dict[bpy.types.Image, bpy.types.Image | None] = {}
    for slot, original in enumerate(mesh.materials):
        if original is None or original.node_tree is None:
            continue
        material = mesh.materials[slot] = original.copy()
        nodes = material.node_tree.nodes
        for node in nodes:
            if node.type == "TEX_IMAGE" and node.image:
                node.image = pictures[node.image] = pictures.get(node.image) or _packed(node.image)
        colours = [node.inputs[0] for node in nodes if node.type in ("BSDF_PRINCIPLED", "EMISSION")]
        for colour in colours:
            if _texture_behind(colour):
                colour.default_value = _PLAIN
        for node in list(nodes):
            if node.type == "TEX_IMAGE" and not (node.image and node.image.packed_file):
                nodes.remove(node)  # A picture that is missing would show as pink.
        for colour in colours:
            if texture := _texture_behind(colour):
                nodes.active = texture
            elif not colour.is_linked:
                material.diffuse_color = colour.default_value
    return mesh


def missing_pictures(meshes: Sequence[bpy.types.Object]) -> str:
    """Names the pictures that `self_contained` has to leave out, if there are any."""
    materials = [one for mesh in meshes for one in mesh.data.materials if one and one.node_tree]
    images = [node.image for one in materials for node in one.node_tree.nodes if node.type == "TEX_IMAGE"]
    lost = [image for image in images if image and not _opens(image)]
    if not (names := sorted({PureWindowsPath(image.filepath.lstrip("/")).name or image.name for image in lost})):
        return ""
    more = f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
    return f"parts may look grey, since these pictures are missing or damaged: {', '.join(names[:_MOST_NAMED])}{more}."


def _opens(image: bpy.types.Image) -> bool:
    return bool(image.packed_file or Path(bpy.path.abspath(image.filepath)).is_file()) and image.size[0] > 0


def _packed(image: bpy.types.Image) -> bpy.types.Image | None:
    if not _opens(image):
        return None
    copy = image.copy()
    if not copy.packed_file:
        with suppress(RuntimeError):
            copy.pack()
    return copy


def _texture_behind(socket: bpy.types.NodeSocket) -> bpy.types.Node | None:
    for link in socket.links:
        if link.from_node.type == "TEX_IMAGE":
            return link.from_node
        for earlier in link.from_node.inputs:
            if found := _texture_behind(earlier):
                return found
    return None
