"""Blender's VR session: starting it with our controller actions, and reading it.

There is no XR draw handler here on purpose. On Blender 4.3, once one has run, any add-on's timer crashes Blender.
"""

import math
import tomllib
from pathlib import Path
from typing import Any

import bpy
from mathutils import Quaternion, Vector

from ..base.geometry import Vec3, look_angles
from ..base.observation import Head
from .xr_runtime import runtime_problem

HANDS = ("left", "right")
_ACTION_SET = "affect_stage"
_SHARED_PATHS = {"grip": "/input/grip/pose", "aim": "/input/aim/pose", "haptic": "/output/haptic"}
_ACTION_TYPES = {
    "grip": "POSE",
    "aim": "POSE",
    "haptic": "VIBRATION",
    "trigger": "FLOAT",
    "teleport": "FLOAT",
    "stop": "FLOAT",
}


def vr_problem() -> str:
    """What is missing for VR, as far as can be told without starting it. Empty if nothing."""
    if not bpy.app.build_options.xr_openxr or bpy.app.background:
        return "This Blender has no VR. Use a build from blender.org, with a window."
    return runtime_problem()


def is_running() -> bool:
    return bool(bpy.app.build_options.xr_openxr and bpy.types.XrSessionState.is_running(bpy.context))


def is_gone() -> bool:
    """A session that was asked to end takes some frames to do so."""
    return bpy.context.window_manager.xr_session_state is None


def toggle_session() -> None:
    """Needs a 3D viewport as its context."""
    # Last in line, so that our action set ends up active when VR Scene Inspection has made its own.
    bpy.app.handlers.xr_session_start_pre.append(_create_actions)
    try:
        bpy.ops.wm.xr_session_toggle()
    finally:
        bpy.app.handlers.xr_session_start_pre.remove(_create_actions)


def _create_actions(*_: object) -> None:
    context = bpy.context
    state = context.window_manager.xr_session_state
    profiles = tomllib.loads(Path(__file__).with_name("xr_bindings.toml").read_text(encoding="utf-8"))
    actions = state.actionmaps.new(state, _ACTION_SET, True)
    state.action_set_create(context, actions)
    for name, kind in _ACTION_TYPES.items():
        action = actions.actionmap_items.new(name, True)
        action.type = kind
        action.pose_is_controller_grip, action.pose_is_controller_aim = name == "grip", name == "aim"
        for hand in HANDS:
            action.user_paths.new(f"/user/hand/{hand}")
        state.action_create(context, actions, action)
        for profile, paths in profiles.items():
            if not (path := (_SHARED_PATHS | paths).get(name)):
                continue
            binding = action.bindings.new(profile.rpartition("/")[2], True)
            binding.profile = profile
            for each in [path] * len(HANDS) if isinstance(path, str) else path:
                binding.component_paths.new(each)
            state.action_binding_create(context, actions, action, binding)
    state.controller_pose_actions_set(context, _ACTION_SET, "grip", "aim")
    state.active_action_set_set(context, _ACTION_SET)


def _angles(turn: Quaternion) -> Vec3:
    ahead, right, up = (turn @ Vector(axis) for axis in ((0, 0, -1), (1, 0, 0), (0, 1, 0)))
    return look_angles(ahead[:], right.z, up.z)


class SessionState:
    """Good for one frame only. Everything is in the scene's frame."""

    def __init__(self) -> None:
        self._context = bpy.context
        self._state: Any = bpy.context.window_manager.xr_session_state

    def head(self) -> Head | None:
        """None until the first frame has been drawn."""
        x, y, z = self._state.viewer_pose_location
        turn = self._state.viewer_pose_rotation
        if not (x or y or z) or not math.isfinite(x + y + z + turn.magnitude):
            return None
        return Head((x, y, z), _angles(turn))

    def grip(self, hand: str) -> Vec3:
        x, y, z = self._state.controller_grip_location_get(self._context, HANDS.index(hand))
        return x, y, z

    def grip_angles(self, hand: str) -> Vec3:
        return _angles(Quaternion(self._state.controller_grip_rotation_get(self._context, HANDS.index(hand))))

    def aim(self, hand: str) -> tuple[Vec3, Vec3]:
        """Origin and direction."""
        index = HANDS.index(hand)
        x, y, z = self._state.controller_aim_location_get(self._context, index)
        ahead = Quaternion(self._state.controller_aim_rotation_get(self._context, index)) @ Vector((0, 0, -1))
        return (x, y, z), (ahead.x, ahead.y, ahead.z)

    def pressed(self, action: str, hand: str) -> float:
        return float(self._state.action_state_get(self._context, _ACTION_SET, action, f"/user/hand/{hand}")[0])

    def buzz(self, hand: str, strength: float) -> None:
        """The runtime's shortest pulse. Repeat it for a longer one: Blender's unit for a duration cannot be trusted."""
        self._state.haptic_action_apply(self._context, _ACTION_SET, "haptic", f"/user/hand/{hand}", 0.0, 0.0, strength)
