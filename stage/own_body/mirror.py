"""A fitting room with a mirror, to meet one's avatar in before the scene.

Solid shading reflects nothing. So the mirror is a hole in the wall, with the room and the avatar built again behind it,
reversed. Unlike a picture on a screen, that has depth for both eyes.
"""

import math
import random
from collections.abc import Iterator
from itertools import pairwise

import bpy
import numpy as np
from mathutils import Matrix

from ...base.geometry import Vec3
from ...session.setup import Setup
from ..meshes import fill_triangles
from .avatar import Figure, OwnAvatar

_GLASS_AHEAD_M, _GLASS_HALF_M, _GLASS_HEIGHTS_M = 1.25, 0.95, (0.12, 2.25)
_DEPTH_M, _HALF_M, _CEILING_M, _DADO_M = 3.6, 2.1, 2.8, 0.95
_WALL, _PANEL, _TRIM, _GILT = (0.8, 0.72, 0.58), (0.1, 0.24, 0.22), (0.9, 0.87, 0.8), (0.75, 0.5, 0.14)
_Box = tuple[Vec3, Vec3, Vec3]
"""Two corners and a colour. The glass is at y = 0, and the room towards -Y."""
_BOX_FACES = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))


class MirrorRoom:
    def __init__(self, setup: Setup, collection: bpy.types.Collection, avatar: OwnAvatar) -> None:
        """Everything else in `collection` is hidden until `leave`."""
        own = avatar.figure.person
        spared = {own.rig, *own.meshes, *own.shadows}
        shown = (one for one in collection.all_objects if not one.hide_viewport)
        self._hidden = [one for one in shown if one not in spared and not one.name.startswith("Board")]
        before = set(collection.objects)
        x, y, yaw = setup.layout.start
        glass = Matrix.Translation((x, y, 0.0)) @ Matrix.Rotation(math.radians(yaw), 4, "Z")
        glass @= Matrix.Translation((0.0, _GLASS_AHEAD_M, 0.0))
        reverse, room = Matrix.Diagonal((1.0, -1.0, 1.0, 1.0)), _room_mesh()
        for matrix in (glass, glass @ reverse):
            collection.objects.link(half := bpy.data.objects.new("Fitting room", room))
            half.matrix_world = matrix
        collection.objects.link(holder := bpy.data.objects.new("Reflection", None))
        holder.matrix_world, holder.empty_display_size = glass @ reverse @ glass.inverted(), 1e-4
        self._avatar, self._reflection = avatar, Figure(setup, collection, headless=False)
        self._reflection.rig.parent = holder
        self._reflection.turn(avatar.poser.fingers)
        self._own = set(collection.objects) - before
        _hide(self._hidden, True)

    def show(self) -> None:
        self._reflection.take(self._avatar.pose)

    def leave(self) -> None:
        _hide(list(self._own), True)
        _hide(self._hidden, False)


def _hide(objects: list[bpy.types.Object], hidden: bool) -> None:
    for one in objects:
        one.hide_viewport = one.hide_render = hidden


def _floor() -> Iterator[_Box]:
    chance, edges = random.Random(1), np.linspace(-_HALF_M, _HALF_M, 27).tolist()
    for left, right in pairwise(edges):
        joint = -chance.uniform(0.8, _DEPTH_M - 0.8)
        for near, far in ((-_DEPTH_M, joint), (joint, 0.0)):
            shade = chance.choice((0.85, 0.95, 1.05, 1.15))
            yield (left + 0.003, near + 0.003, -0.02), (right, far, 0.0), (0.42 * shade, 0.23 * shade, 0.1 * shade)
    yield (-_HALF_M, -_DEPTH_M, -0.04), (_HALF_M, 0.0, -0.01), (0.06, 0.03, 0.015)
    for layer, (half, colour) in enumerate(((0.85, (0.3, 0.04, 0.04)), (0.74, _WALL), (0.7, (0.36, 0.06, 0.05))), 1):
        yield (-half, -_GLASS_AHEAD_M - half, -0.01), (half, -_GLASS_AHEAD_M + half, 0.001 * layer), colour


def _wall(start: float, end: float) -> Iterator[tuple[float, float, float, float, float, Vec3]]:
    """From and to along the wall, from and to upwards, how far it stands out, and the colour."""
    yield start, end, 0.0, _CEILING_M, 0.01, _WALL
    yield start, end, 0.0, _DADO_M, 0.02, _PANEL
    for low, high in ((0.0, 0.12), (_DADO_M, _DADO_M + 0.05), (_CEILING_M - 0.12, _CEILING_M)):
        yield start, end, low, high, 0.045, _TRIM
    edges = np.linspace(start, end, 1 + max(1, round((end - start) / 0.6))).tolist()
    for left, right in pairwise(edges):
        yield left + 0.07, right - 0.07, 0.22, _DADO_M - 0.1, 0.035, (0.13, 0.3, 0.27)


def _picture(middle: float, colour: Vec3) -> Iterator[tuple[float, float, float, float, float, Vec3]]:
    yield middle - 0.36, middle + 0.36, 1.35, 1.95, 0.04, (0.12, 0.06, 0.03)
    yield middle - 0.32, middle + 0.32, 1.39, 1.91, 0.045, _TRIM
    yield middle - 0.25, middle + 0.25, 1.46, 1.84, 0.048, (0.4, 0.6, 0.8)
    yield middle - 0.25, middle + 0.25, 1.46, 1.6, 0.05, colour


def _boxes() -> Iterator[_Box]:
    yield from _floor()
    yield (-_HALF_M, -_DEPTH_M, _CEILING_M), (_HALF_M, 0.0, _CEILING_M + 0.02), (1.0, 1.0, 0.95)
    half, (sill, lintel) = _GLASS_HALF_M, _GLASS_HEIGHTS_M
    front = [*_wall(-_HALF_M, -half), *_wall(half, _HALF_M), (-half, half, lintel, _CEILING_M, 0.01, _WALL)]
    front += [(-half, half, 0.0, sill, 0.045, _TRIM), (-half, half, _CEILING_M - 0.12, _CEILING_M, 0.045, _TRIM)]
    front += [(x - 0.05, x + 0.05, sill - 0.05, lintel + 0.05, 0.06, _GILT) for x in (-half, half)]
    front += [(-half, half, z - 0.05, z + 0.05, 0.058, _GILT) for z in (sill, lintel)]
    for start, end, low, high, out, colour in front:
        yield (start, -out, low), (end, 0.0, high), colour
    back = [*_wall(-_HALF_M, _HALF_M), *_picture(-1.0, (0.2, 0.4, 0.12))]
    back += [(0.55, 1.6, 0.0, 2.15, 0.06, _TRIM), (0.64, 1.51, 0.0, 2.06, 0.07, (0.25, 0.12, 0.05))]
    back += [(0.76, 1.39, low, high, 0.085, (0.31, 0.16, 0.07)) for low, high in ((0.2, 0.85), (1.1, 1.9))]
    for start, end, low, high, out, colour in (*back, (0.68, 0.8, 0.97, 1.0, 0.12, _GILT)):
        yield (start, -_DEPTH_M, low), (end, out - _DEPTH_M, high), colour
    for start, end, low, high, out, colour in (*_wall(-_DEPTH_M, 0.0), *_picture(-2.0, (0.7, 0.5, 0.15))):
        yield (-_HALF_M, start, low), (out - _HALF_M, end, high), colour
        yield (_HALF_M - out, start, low), (_HALF_M, end, high), colour


def _room_mesh() -> bpy.types.Mesh:
    boxes, mesh = list(_boxes()), bpy.data.meshes.new("Fitting room")
    corners = [(x, y, z) for a, b, _ in boxes for x in (a[0], b[0]) for y in (a[1], b[1]) for z in (a[2], b[2])]
    quads = (np.array(_BOX_FACES) + 8 * np.arange(len(boxes))[:, None, None]).reshape(-1, 4)
    fill_triangles(mesh, np.array(corners), quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3))
    mesh.shade_flat()
    colours = list(dict.fromkeys(colour for *_, colour in boxes))
    for colour in colours:
        mesh.materials.append(material := bpy.data.materials.new("Fitting room"))
        material.diffuse_color = (*colour, 1.0)
    mesh.polygons.foreach_set(
        "material_index", np.repeat([colours.index(box[2]) for box in boxes], 12).astype(np.int32)
    )
    return mesh
