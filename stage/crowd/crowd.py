"""The listeners as Blender objects: one light mesh each, whose vertices are written directly."""

import math
from collections.abc import Sequence
from functools import cache

import bpy
import numpy as np

from ...base.intent import ListenerCue
from ...base.listener import FACE_HEIGHT_M, Listener
from ...base.observation import Head
from ...cast.body import load_body
from ...cast.roster import ROSTER
from ...clips.index import ClipInfo
from ...clips.library import Library
from ...clips.repertoire import solved_clips
from ..detail import DETAILS, Detail
from ..meshes import fill_triangles
from ..people import picture_material
from .figures import LEVELS, colour_steps, load_figure, picture_of
from .poses import Poses
from .reels import Reels
from .rota import Rota
from .skin import Skin

_NEAR, _MIDDLE = 10, 56
"""In a full hall, so many have the finest level of detail, and the finest two. The nearest come first."""
_ALL_NEAR = 40


def levels(listeners: Sequence[Listener]) -> list[str]:
    ranks = np.argsort(np.argsort([math.hypot(*one.place) for one in listeners], kind="stable"))
    near = len(listeners) if len(listeners) <= _ALL_NEAR else _NEAR
    return [LEVELS[int(rank >= near) + int(rank >= _MIDDLE)] for rank in ranks]


class Crowd:
    def __init__(
        self,
        listeners: Sequence[Listener],
        collection: bpy.types.Collection,
        index: Sequence[ClipInfo],
        library: Library | None,
    ) -> None:
        figure_of = cache(load_figure)
        skin_of = cache(lambda *look: Skin(figure_of(*look)))
        material_of = cache(lambda *look: picture_material(f"Listener {' '.join(look)}", picture_of(*look)))
        looks = [(one.member, one.outfit, level) for one, level in zip(listeners, levels(listeners), strict=True)]
        self.listeners, self.figures = listeners, [figure_of(*look) for look in looks]
        self.bodies = {member: load_body(member) for member in dict.fromkeys(one.member for one in listeners)}
        solved = {name: (body, solved_clips(ROSTER[name], body, index, library)) for name, body in self.bodies.items()}
        grips = np.array([figure.grips for figure in self.figures])
        self.reels = Reels(index, solved)
        self.poses = Poses([one.member for one in listeners], self.bodies, grips, self.reels)
        self.objects = [self._add(row, material_of(*look[:2]), collection) for row, look in enumerate(looks)]
        self._skins = [skin_of(*look) for look in looks]
        self._meshes = [shown.data for shown in self.objects]
        self._rota = Rota(np.array([one.place for one in listeners]) + np.array((0.0, 0.0, FACE_HEIGHT_M)))

    def take(self, cue: ListenerCue) -> None:
        self.poses.take(cue)

    def show(self, time_s: float, view: Head | None, detail: Detail = DETAILS[0]) -> None:
        """With no view, everyone is posed."""
        rows = self._rota.due(time_s, view, detail)
        for row, pose in zip(rows.tolist(), self.poses.at(time_s, rows), strict=True):
            mesh = self._meshes[row]
            mesh.attributes["position"].data.foreach_set("vector", self._skins[row].posed(pose))
            mesh.update()

    def vanish(self, gone: bool = True) -> None:
        for shown in self.objects:
            shown.hide_viewport = shown.hide_render = gone

    def _add(self, row: int, material: bpy.types.Material, collection: bpy.types.Collection) -> bpy.types.Object:
        listener, figure = self.listeners[row], self.figures[row]
        mesh = bpy.data.meshes.new(listener.name)
        fill_triangles(mesh, figure.vertices, figure.triangles)
        mesh.shade_smooth()
        shifts = colour_steps() * np.array((*listener.colours, 0))[:, None]
        uvs = figure.uvs + shifts[figure.garments][:, None]
        mesh.uv_layers.new().uv.foreach_set("vector", uvs.astype(np.float32).ravel())
        mesh.materials.append(material)
        shown = bpy.data.objects.new(listener.name, mesh)
        shown.location, shown.rotation_euler.z = listener.place, math.radians(listener.yaw_deg + 180.0)
        shown.scale = listener.scale * (-1.0 if listener.mirrored else 1.0), listener.scale, listener.scale
        collection.objects.link(shown)
        return shown
