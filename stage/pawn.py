"""The participant, for a camera: their avatar, or else a plain figure that shows only what was tracked."""

import math
from collections.abc import Sequence
from itertools import product

import bpy
import numpy as np
from mathutils import Matrix, Vector

from ..base.geometry import Vec3
from ..base.observation import Observation
from ..scenes.settings import NOBODY
from ..session.setup import Setup
from .cameras import head_matrix
from .character_keys import key_channels
from .meshes import fill_triangles
from .own_body.avatar import OwnAvatar

_BLUE, _DARK, _WHITE = (0.1, 0.36, 0.62, 1.0), (0.02, 0.025, 0.03, 1.0), (0.85, 0.87, 0.9, 1.0)
_SIDES = 24
_BALL = [(math.sin(step * math.pi / 14), -math.cos(step * math.pi / 14)) for step in range(15)]
_ROUNDED_BOX = [(radius**0.45 if radius > 1e-6 else 0.0, height) for radius, height in _BALL]
_BUST = [
    (0, -1),
    (0.25, -0.98),
    (0.5, -0.86),
    (0.68, -0.62),
    (0.86, -0.36),
    (1, -0.2),
    (0.95, -0.1),
    (0.6, -0.02),
    (0, 0),
]


class Pawn:
    def __init__(self, collection: bpy.types.Collection) -> None:
        self._collection = collection
        self._hands = [self._part("Participant's hand", _BALL, (0.04, 0.04, 0.05), (0, 0, 0), _BLUE) for _ in range(2)]
        self._head = [
            self._part("Participant's head", _BALL, (0.085, 0.115, 0.1), (0, -0.005, 0.09), _BLUE),
            self._part("Participant's headset", _ROUNDED_BOX, (0.092, 0.048, 0.055), (0, 0.005, 0.0), _WHITE),
            self._part("Participant's strap", _ROUNDED_BOX, (0.091, 0.018, 0.106), (0, 0.01, 0.09), _DARK),
        ]
        self._trunk = [self._part("Participant's trunk", _BUST, (0.21, 0.12, 0.62), (0, -0.11, -0.15), _BLUE)]

    def show(self, observation: Observation, seconds: float) -> None:
        head = observation.head
        _put(self._head, head and head_matrix(head))
        yaw = math.radians(head.angles[0]) if head and head.angles else 0.0
        _put(self._trunk, head and Matrix.Translation(Vector(head.position)) @ Matrix.Rotation(yaw, 4, "Z"))
        for part, hand in zip(self._hands, (observation.left, observation.right), strict=True):
            _put([part], hand and Matrix.Translation(Vector(hand)))

    def see_through_eyes(self, through_eyes: bool) -> None:
        for part in (*self._head, *self._trunk):
            part.hide_viewport = part.hide_render = through_eyes

    def bake(self, observations: Sequence[Observation], fps: float) -> None:
        """One Observation a frame, from frame 1."""
        parts = (*self._head, *self._trunk, *self._hands)
        poses = []
        for observation in observations:
            self.show(observation, 1 / fps)
            poses.append([(*part.location, *part.rotation_euler, *part.scale) for part in parts])
        for part, values in zip(parts, np.array(poses).transpose(1, 2, 0), strict=True):
            values[3:6] = np.unwrap(values[3:6])
            channels = product(("location", "rotation_euler", "scale"), range(3))
            key_channels(part, dict(zip(channels, values, strict=True)), 1e-3)

    def _part(
        self, name: str, profile: Sequence[tuple[float, float]], size: Vec3, offset: Vec3, colour: Sequence[float]
    ) -> bpy.types.Object:
        """Turned on a lathe from pairs of radius and height."""
        angles = np.linspace(0, math.tau, _SIDES, endpoint=False)
        vertices = np.array([(r * math.cos(a), r * math.sin(a), z) for r, z in profile for a in angles]) * size + offset
        here = np.arange((len(profile) - 1) * _SIDES)
        beside = here - here % _SIDES + (here + 1) % _SIDES
        triangles = np.column_stack((here, beside, beside + _SIDES, here, beside + _SIDES, here + _SIDES))
        mesh = bpy.data.meshes.new(name)
        fill_triangles(mesh, vertices, triangles.reshape(-1, 3))
        mesh.shade_smooth()
        mesh.materials.append(bpy.data.materials.new(name))
        mesh.materials[0].diffuse_color = colour
        part = bpy.data.objects.new(name, mesh)
        self._collection.objects.link(part)
        return part


def add_participant(setup: Setup, collection: bpy.types.Collection) -> OwnAvatar | Pawn:
    if setup.settings.own_body == NOBODY:
        return Pawn(collection)
    return OwnAvatar(setup, collection, headless=False)


def _put(parts: Sequence[bpy.types.Object], matrix: Matrix | None) -> None:
    for part in parts:
        part.matrix_world = Matrix.Scale(0.0, 4) if matrix is None else matrix
