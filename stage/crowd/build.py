"""Makes the light figures from the cast, with Blender's Decimate."""

from dataclasses import asdict
from itertools import product
from pathlib import Path
from typing import NamedTuple

import bpy
import numpy as np

from ...base.progress import show_progress
from ...cast.arrays import Floats, Ints
from ...cast.body import Body, load_body
from ...cast.model import WEIGHT_STEPS, Mesh, load_meshes
from ...cast.roster import OUTFITS, ROSTER
from ...clips.hands import Hand
from ...clips.skeleton import PosedSkeleton
from ..meshes import fill_triangles
from ..ownership import scratch_scene
from .atlas import in_atlas, paint_atlas, prop_uv
from .figures import BONES, LEVELS, PROPS, Figure
from .props import BOX_QUADS, boxes, grips

_BLOCKS = (("head", "eyes", "teeth", "hair"), ("top",), ("trousers", "socks", "shoes"), ("hands",))
_TRIANGLES = {
    "head": (2600, 760, 260),
    "eyes": (160, 64, 32),
    "teeth": (120, 0, 0),
    "hair": (900, 460, 240),
    "top": (1500, 700, 340),
    "trousers": (700, 340, 180),
    "socks": (48, 24, 24),
    "shoes": (260, 120, 56),
    "hands": (900, 360, 150),
}
"""At each level."""
_GARMENTS = {"top": 0, "trousers": 1, "hair": 2}
_LOOK = (
    {"mouthSmile": 0.95, "cheekSquint": 0.35, "mouthUpperUp": 0.4, "mouthLowerDown": 0.45},
    {"mouthFrown": 0.9, "browDown": 0.6, "mouthShrugLower": 0.35},
    {"browInnerUp": 0.4, "browOuterUp": 0.8, "eyeWide": 0.25},
    {"eyeBlink": 1.0},
    {"jawOpen": 0.35},
)
_LIDS, _SUNKEN_EYES_M = 3, 0.004
"""Coarse lids would cut through the eyes, so those draw back as they close."""
_FINGERS = np.array([[0.33, 0.1, 0.45, 0.0]])
_BONE_COLUMNS = len(BONES) + len(PROPS)
_LEAST_WEIGHT = 0.03


class _Piece(NamedTuple):
    vertices: Floats
    triangles: Ints
    uvs: Floats
    carried: Floats
    """For each vertex, its weights and then its shapes."""


def build_figures(folder: Path) -> None:
    looks = list(product(ROSTER, OUTFITS))
    for number, (member, outfit) in enumerate(looks):
        body, meshes = load_body(member), load_meshes(member, outfit)
        pictures = {picture.stem: picture for mesh in meshes for picture in mesh.pictures}
        paint_atlas(pictures, number, member, folder / f"{member}-{outfit}.png")
        pieces = {name: piece for mesh in meshes for name, piece in _pieces(mesh, body).items()}
        with scratch_scene() as scene:
            for rank, level in enumerate(LEVELS):
                counts = {name: count[rank] for name, count in _TRIANGLES.items() if count[rank]}
                light = {name: _decimated(pieces[name], count, scene) for name, count in counts.items()}
                np.savez_compressed(folder / f"{member}-{outfit}-{level}.npz", **asdict(_joined(light, body)))
        show_progress("Making light copies of the cast, once", number + 1, len(looks))


def _pieces(mesh: Mesh, body: Body) -> dict[str, _Piece]:
    weights = mesh.weights / WEIGHT_STEPS
    vertices, shapes = _with_easy_fingers(mesh.vertices, weights, body), np.zeros((len(weights), len(_LOOK), 3))
    for (part, mix), (name, moves) in product(enumerate(_LOOK), zip(mesh.shape_names, mesh.shapes, strict=True)):
        shapes[:, part] += mix.get(name.removesuffix("Left").removesuffix("Right"), 0.0) * moves
    shapes[:, _LIDS, 1] += _SUNKEN_EYES_M * weights[:, [bone.endswith("Eye") for bone in body.bones]].sum(axis=1)
    carried = np.hstack((weights @ _merging(body), shapes.reshape(len(shapes), -1)))
    pieces, halves = {}, [0, 1, 2, 0, 2, 3]
    for number, picture in enumerate(mesh.pictures):
        if picture.stem in _TRIANGLES:
            own = mesh.picture_of_quad == number
            used, triangles = np.unique(mesh.quads[own][:, halves], return_inverse=True)
            uvs = in_atlas(picture.stem, mesh.uvs[own][:, halves].reshape(-1, 3, 2))
            pieces[picture.stem] = _Piece(vertices[used], triangles.reshape(-1, 3), uvs, carried[used])
    return pieces


def _merging(body: Body) -> Floats:
    """From each of the body's bones to the nearest that a light figure keeps."""
    kept: list[int] = []
    for bone, parent in zip(body.bones, body.parents, strict=True):
        kept.append(BONES.index(bone) if bone in BONES else kept[parent])
    return np.eye(_BONE_COLUMNS)[kept]


def _with_easy_fingers(vertices: Floats, weights: Floats, body: Body) -> Floats:
    skeleton, moved = PosedSkeleton(body, 1), vertices.astype(float)
    for side in ("left", "right"):
        for bone, turn in Hand(skeleton, side).finger_turns(_FINGERS).items():
            skeleton.pose(bone, turn)
            carried = skeleton.heads[skeleton.index[bone]] + (vertices - skeleton.rest(bone)) @ turn[0].T
            moved += (carried - vertices) * weights[:, skeleton.index[bone], None]
    return moved


def _decimated(piece: _Piece, triangles: int, scene: bpy.types.Scene) -> _Piece:
    mesh = bpy.data.meshes.new("Piece")
    fill_triangles(mesh, piece.vertices, piece.triangles)
    mesh.uv_layers.new().uv.foreach_set("vector", piece.uvs.astype(np.float32).ravel())
    columns = np.flatnonzero(piece.carried.any(axis=0)).tolist()
    for column in columns:
        values = piece.carried[:, column].astype(np.float32)
        mesh.attributes.new(f"column {column}", "FLOAT", "POINT").data.foreach_set("value", values)
    holder = bpy.data.objects.new("Piece", mesh)
    scene.collection.objects.link(holder)
    holder.modifiers.new("Decimate", "DECIMATE").ratio = min(1.0, triangles / len(piece.triangles))
    scene.view_layers[0].update()
    light = holder.evaluated_get(scene.view_layers[0].depsgraph).data

    def read(items: bpy.types.bpy_prop_collection, name: str, width: int, kind: type = np.float32) -> Floats:
        values: Floats = np.empty((len(items), width), kind)
        items.foreach_get(name, values.ravel())
        return values

    carried = np.zeros((len(light.vertices), piece.carried.shape[1]), np.float32)
    for column in columns:
        carried[:, column] = read(light.attributes[f"column {column}"].data, "value", 1)[:, 0]
    corners = read(light.loops, "vertex_index", 1, np.int32).astype(np.int32).reshape(-1, 3)
    found = _Piece(
        read(light.vertices, "co", 3), corners, read(light.uv_layers[0].uv, "vector", 2).reshape(-1, 3, 2), carried
    )
    bpy.data.objects.remove(holder)
    return found


def _joined(light: dict[str, _Piece], body: Body) -> Figure:
    named = [(name, light[name]) for block in _BLOCKS for name in block if name in light]
    ends = np.cumsum([sum(len(light[name].vertices) for name in block if name in light) for block in _BLOCKS])
    for prop, colour, corners in boxes(body):
        carried = np.zeros((len(corners), _BONE_COLUMNS + 3 * len(_LOOK)))
        carried[:, len(BONES) + prop] = 1.0
        triangles = BOX_QUADS[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)
        named.append(("prop", _Piece(corners, triangles, np.tile(prop_uv(colour), (len(triangles), 3, 1)), carried)))
        ends[-1] += len(corners)
    pieces = [piece for _, piece in named]
    starts = np.cumsum([0, *(len(piece.vertices) for piece in pieces)])
    carried = np.concatenate([piece.carried for piece in pieces]).astype(np.float32)
    weights = carried[:, :_BONE_COLUMNS] * (carried[:, :_BONE_COLUMNS] > _LEAST_WEIGHT)
    return Figure(
        np.concatenate([piece.vertices for piece in pieces]).astype(np.float32),
        np.concatenate([piece.triangles + start for piece, start in zip(pieces, starts, strict=False)]).astype(
            np.int32
        ),
        np.concatenate([piece.uvs for piece in pieces]).astype(np.float32),
        np.concatenate([np.full(len(piece.triangles), _GARMENTS.get(name, -1), np.int8) for name, piece in named]),
        weights / weights.sum(axis=1, keepdims=True),
        carried[:, _BONE_COLUMNS:].reshape(len(carried), -1, 3),
        ends,
        grips(body).astype(np.float32),
    )
