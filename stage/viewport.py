"""Borrows the user's window, viewport and VR settings for a run, and gives them back as they were."""

import json
import math
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from itertools import chain
from typing import Any

import bpy
from mathutils import Euler, Matrix, Vector

from ..base.errors import AffectStageError
from ..base.geometry import Vec3
from .look import apply_shading
from .ownership import is_owned
from .theatre import FAR_CLIP_M, NEAR_CLIP_M, Theatre

_HOME, _JOURNAL = "affect_stage_home", "affect_stage_borrowed"
_LENS_MM = 42.125
"""An odd one, by which a borrowed viewport is known."""
_LANDMARK_SETTINGS = ("base_pose_type", "base_pose_location", "base_pose_angle", "base_scale")


def home_scene(scene: bpy.types.Scene) -> bpy.types.Scene:
    """The user's scene, which holds the settings, even while the window shows the stage."""
    return scene.get(_HOME) or scene


def _views(screens: Iterable[bpy.types.Screen]) -> Iterator[bpy.types.Area]:
    return (area for screen in screens for area in screen.areas if area.type == "VIEW_3D")


class _Borrowed:
    """Stands for a Blender struct, and notes each old value before it is changed."""

    def __init__(self, path: str, struct: Any, journal: list[list[Any]]) -> None:
        vars(self).update(_path=path, _struct=struct, _journal=journal)

    def __setattr__(self, name: str, value: Any) -> None:
        old = getattr(self._struct, name)
        self._journal.append([self._path, name, old if isinstance(old, str | int | float) else list(old)])
        setattr(self._struct, name, value)

    def __getattr__(self, name: str) -> Any:
        return _Borrowed(f"{self._path}.{name}", getattr(self._struct, name), self._journal)


class Viewport:
    """Holds names and numbers only, so that it outlives an undo. A file saved in mid-run carries a copy."""

    def __init__(self, space_address: int, journal: list[list[Any]]) -> None:
        self._space_address, self._journal = space_address, journal

    @classmethod
    def find(cls, context: bpy.types.Context) -> "Viewport":
        screen = (context.window or context.window_manager.windows[0]).screen
        views = [area for area in screen.areas if area.type == "VIEW_3D"]
        if not views:
            raise AffectStageError("There is no 3D viewport to show the scene in. Open one, and start again.")
        area = context.area if context.area in views else max(views, key=lambda view: view.width * view.height)
        return cls(area.spaces.active.as_pointer(), [])

    @property
    def window(self) -> bpy.types.Window:
        if len(windows := bpy.context.window_manager.windows) == 1:
            return windows[0]
        area = self.area
        return next((window for window in windows if area and window.screen == area.id_data), windows[0])

    @property
    def area(self) -> bpy.types.Area | None:
        """Maximising moves a viewport to another area. Loading a file renews it, and then only its look tells."""
        shown = (window.screen for window in bpy.context.window_manager.windows)  # First, since each frame asks.
        views = _views(chain(shown, bpy.data.screens))
        same = (area for area in views if area.spaces.active.as_pointer() == self._space_address)
        alike = (area for area in _views(bpy.data.screens) if area.spaces.active.lens == _LENS_MM)
        return next(same, None) or next(alike, None)

    def is_under(self, event: bpy.types.Event) -> bool:
        """Whether the pointer is over the picture, and not over a panel."""
        area = self.area
        under = {
            region.type
            for region in (area.regions if area else ())
            if 0 <= event.mouse_x - region.x < region.width and 0 <= event.mouse_y - region.y < region.height
        }
        return under == {"WINDOW"}

    def as_context(self) -> AbstractContextManager[Any]:
        window = self.window
        # The operator may have gone to another workspace since the start.
        area = next((area for area in window.screen.areas if area.type == "VIEW_3D"), window.screen.areas[0])
        region = next(region for region in area.regions if region.type == "WINDOW")
        override: AbstractContextManager[Any] = bpy.context.temp_override(window=window, area=area, region=region)
        return override

    def borrow(self, theatre: Theatre, *, vr: bool) -> None:
        window, roots = self.window, self._roots()
        theatre.scene[_HOME] = window.scene
        _copy_landmarks(window.scene, theatre.scene)
        space, session = (_Borrowed(name, struct, self._journal) for name, struct in roots.items())
        apply_shading(space.shading, theatre.light)
        space.overlay.show_overlays = space.show_gizmo = space.show_region_toolbar = False
        space.clip_start, space.clip_end, space.lens = NEAR_CLIP_M, FAR_CLIP_M, _LENS_MM
        view = space.region_3d
        view.view_perspective, view.view_distance = "PERSP", 0.0
        view.view_location, view.view_rotation = (0.0, -5.0, 1.6), (1.0, 1.0, 0.0, 0.0)
        window.scene = theatre.scene  # Only now, since Blender leaves camera view as the scene changes.
        if vr:
            apply_shading(session.shading, theatre.light)
            session.show_floor = session.show_annotation = session.show_selection = False
            session.show_object_extras = session.show_object_viewport_armature = False
            session.show_controllers = session.use_positional_tracking = session.use_absolute_tracking = True
            session.controller_draw_style = "LIGHT"
            session.clip_start, session.clip_end = NEAR_CLIP_M, FAR_CLIP_M
            for name in _LANDMARK_SETTINGS:  # Noted now, since the run goes on to change them.
                setattr(session, name, getattr(roots["session"], name))
            space.mirror_xr_session = True
        theatre.scene[_JOURNAL] = json.dumps(self._journal)

    def move_on(self, theatre: Theatre) -> None:
        """From the stage that it was borrowed for to another."""
        window = self.window
        theatre.scene[_HOME], theatre.scene[_JOURNAL] = home_scene(window.scene), json.dumps(self._journal)
        window.scene = theatre.scene

    def look_from(self, matrix: Matrix, pivot_m: float = 0.0) -> None:
        """The user would orbit a point `pivot_m` ahead."""
        if area := self.area:
            view = area.spaces.active.region_3d
            view.view_perspective, view.view_distance = "PERSP", pivot_m
            view.view_location, view.view_rotation = matrix @ Vector((0.0, 0.0, -pivot_m)), matrix.to_quaternion()

    @property
    def matrix(self) -> Matrix | None:
        """Where it looks from. Blender's own `view_matrix` lags until the next drawing."""
        if (area := self.area) is None:
            return None
        view = area.spaces.active.region_3d
        pivot = Matrix.LocRotScale(view.view_location, view.view_rotation, None)
        return pivot @ Matrix.Translation((0.0, 0.0, view.view_distance))

    def orbit(self, centre: Vec3, distance_m: float) -> None:
        if area := self.area:
            view = area.spaces.active.region_3d
            view.view_location, view.view_distance = centre, distance_m
            view.view_rotation = Euler((math.radians(80.0), 0.0, math.radians(18.0))).to_quaternion()

    def pan(self, dx: float, dy: float) -> None:
        if (dx or dy) and (area := self.area):
            area.spaces.active.region_3d.view_location += Vector((dx, dy, 0.0))

    def give_back(self) -> None:
        roots = self._roots()
        for path, name, value in reversed(self._journal):
            root, *steps = path.split(".")
            # The viewport may be gone, or a studio light that it had.
            with suppress(AttributeError, TypeError, KeyError):
                struct = roots[root]
                setattr(struct.path_resolve(".".join(steps)) if steps else struct, name, value)
        self._journal = []

    def _roots(self) -> dict[str, Any]:
        area = self.area
        return {"space": area and area.spaces.active, "session": bpy.context.window_manager.xr_session_settings}


def leave_stages(*, restore_viewport: bool) -> None:
    """Takes every window, and whatever the user added in mid-run, from a stage back to the user's scene."""
    for window in bpy.context.window_manager.windows:
        if (home := home_scene(window.scene)) != window.scene:
            window.scene = home
    for scene in bpy.data.scenes:
        if (home := home_scene(scene)) != scene:
            for added in scene.objects:
                if not is_owned(added) and added.name not in home.objects:
                    home.collection.objects.link(added)
        if restore_viewport and _JOURNAL in scene:
            Viewport(0, json.loads(scene[_JOURNAL])).give_back()


def _copy_landmarks(home: bpy.types.Scene, stage: bpy.types.Scene) -> None:
    """VR Scene Inspection keeps its landmarks in the scene."""
    settings = bpy.context.window_manager.xr_session_settings
    if not hasattr(home, "vr_landmarks"):
        return
    stage.camera = home.camera
    before = settings.base_pose_object
    for landmark in home.vr_landmarks:
        copy = stage.vr_landmarks.add()
        for name in ("name", "type", "base_pose_object", "base_pose_location", "base_pose_angle"):
            setattr(copy, name, getattr(landmark, name))
    settings.base_pose_object = before
