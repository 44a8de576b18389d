"""The listeners as Blender objects: light meshes, whose vertices are written directly."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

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
from ..meshes import move_vertices, smooth_mesh
from ..people import picture_material
from .far_group import GROUP_SIZE, FarGroup, Member
from .figures import LEVELS, Figure, colour_steps, load_figure, picture_of
from .poses import Poses
from .reels import Reels
from .rota import Rota
from .skin import Skin

_NEAR, _MIDDLE = 10, 56
"""In a full hall, so many have the finest level of detail, and the finest two. The nearest come first."""
_ALL_NEAR = 40


def levels(listeners: Sequence[Listener], detail: Detail = DETAILS[0]) -> list[str]:
    ranks = np.argsort(np.argsort([math.hypot(*one.place) for one in listeners], kind="stable"))
    near = min(len(listeners) if len(listeners) <= _ALL_NEAR else _NEAR, detail.finest_listeners)
    return [LEVELS[int(rank >= near) + int(rank >= min(_MIDDLE, detail.finer_listeners))] for rank in ranks]


class _Worn(NamedTuple):
    mesh: bpy.types.Mesh
    skin: Skin


class Crowd:
    def __init__(
        self,
        listeners: Sequence[Listener],
        collection: bpy.types.Collection,
        index: Sequence[ClipInfo],
        library: Library | None,
    ) -> None:
        self._figure_of = figure_of = cache(load_figure)
        self._skin_of = cache(lambda *look: Skin(figure_of(*look)))
        self._material_of = cache(lambda *look: picture_material(f"Listener {' '.join(look)}", picture_of(*look)))
        self.listeners, self._detail, rows = listeners, DETAILS[0], list(enumerate(levels(listeners)))
        self.figures = [figure_of(listeners[row].member, listeners[row].outfit, level) for row, level in rows]
        self.bodies = {member: load_body(member) for member in dict.fromkeys(one.member for one in listeners)}
        solved = {name: (body, solved_clips(ROSTER[name], body, index, library)) for name, body in self.bodies.items()}
        grips = np.array([figure.grips for figure in self.figures])
        self.reels = Reels(index, solved)
        self.poses = Poses([one.member for one in listeners], self.bodies, grips, self.reels)
        self._made: dict[tuple[int, str], _Worn] = {}
        self._worn = [self._at_level(row, level) for row, level in rows]
        self.objects = [_seated(one, worn.mesh, collection) for one, worn in zip(listeners, self._worn, strict=True)]
        """For each listener. Once live, several far ones have the same."""
        self._collection, self._groups = collection, dict[int, FarGroup]()
        self._rota = Rota(np.array([one.place for one in listeners]) + np.array((0.0, 0.0, FACE_HEIGHT_M)))

    def go_live(self) -> None:
        """Makes the lighter figures now, so that a machine that is late already need only change over to them."""
        for detail in DETAILS:
            for row, level in enumerate(levels(self.listeners, detail)):
                self._at_level(row, level)
        self._group_the_far()

    def take(self, cue: ListenerCue) -> None:
        self.poses.take(cue)

    def show(self, time_s: float, view: Head | None, detail: Detail = DETAILS[0]) -> None:
        """With no view, everyone is posed."""
        rows = self._rota.due(time_s, view)
        if detail != self._detail:
            rows = np.union1d(rows, self._change_to(detail)).astype(int)
        moved = set()
        for row, pose in zip(rows.tolist(), self.poses.at(time_s, rows), strict=True):
            if group := self._groups.get(row):
                group.pose(row, pose)
                moved.add(group)
            else:
                mesh, skin = self._worn[row]
                move_vertices(mesh, skin.posed(pose))
        for group in moved:
            group.show()

    def vanish(self, gone: bool = True) -> None:
        for shown in self.objects:
            shown.hide_viewport = shown.hide_render = gone

    def _group_the_far(self) -> None:
        """Those who have the lightest figure even in full detail, and so never change it."""
        far = [row for row, level in enumerate(levels(self.listeners)) if level == LEVELS[-1]]
        replaced = [block for row in far for block in (self.objects[row], self._worn[row].mesh)]
        for first in range(0, len(far), GROUP_SIZE):
            rows = far[first : first + GROUP_SIZE]
            members = {row: Member(self.objects[row], self.figures[row], self._worn[row].skin) for row in rows}
            group = FarGroup(members, self._collection)
            self._rota.join(rows)
            for row in rows:
                self._groups[row], self.objects[row] = group, group.shown
        bpy.data.batch_remove(replaced)

    def _change_to(self, detail: Detail) -> list[int]:
        """Gives those who have another figure now, which has yet to be posed."""
        before, self._detail = self._worn, detail
        self._worn = [self._made[row, level] for row, level in enumerate(levels(self.listeners, detail))]
        changed = [row for row, worn in enumerate(self._worn) if worn is not before[row]]
        for row in changed:
            self.objects[row].data = self._worn[row].mesh
        return changed

    def _at_level(self, row: int, level: str) -> _Worn:
        if (row, level) not in self._made:
            listener = self.listeners[row]
            look = listener.member, listener.outfit
            mesh = _mesh(listener, self._figure_of(*look, level), self._material_of(*look))
            self._made[row, level] = _Worn(mesh, self._skin_of(*look, level))
        return self._made[row, level]


def _mesh(listener: Listener, figure: Figure, material: bpy.types.Material) -> bpy.types.Mesh:
    shifts = colour_steps() * np.array((*listener.colours, 0))[:, None]
    mesh = smooth_mesh(listener.name, figure.vertices, figure.triangles, figure.uvs + shifts[figure.garments][:, None])
    mesh.materials.append(material)
    return mesh


def _seated(listener: Listener, mesh: bpy.types.Mesh, collection: bpy.types.Collection) -> bpy.types.Object:
    shown = bpy.data.objects.new(listener.name, mesh)
    shown.location, shown.rotation_euler.z = listener.place, math.radians(listener.yaw_deg + 180.0)
    shown.scale = listener.scale * (-1.0 if listener.mirrored else 1.0), listener.scale, listener.scale
    collection.objects.link(shown)
    return shown
