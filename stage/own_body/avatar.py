"""The participant's avatar on the stage, and its reflection."""

from collections.abc import Sequence
from itertools import chain

import bpy
import numpy as np
from mathutils import Quaternion

from ...base.observation import Head, Observation
from ...clips.library import Library
from ...session.setup import Setup
from ..actions import bone_names
from ..bone_writer import write_bones
from ..character import KEY_TOLERANCE
from ..character_keys import key_channels
from ..own_people import add_member
from ..quick_skin import quicken
from .poser import Pose, Poser
from .sight import Ball, is_in_sight

_UNSEEN = 1e-3


class Figure:
    """The participant's cast member, in whatever pose it is given."""

    def __init__(self, setup: Setup, collection: bpy.types.Collection, *, headless: bool) -> None:
        """`headless` is for the participant's own eyes, which would see the head from inside."""
        library = Library(setup.library) if setup.library and setup.library.is_dir() else None
        member = setup.cast[setup.settings.own_body]
        self.body, self.person = add_member(member, collection, setup.settings.own_outfit, library)
        self.rig = self.person.rig
        self.rig.name, self.rig.scale = "Participant", (_UNSEEN,) * 3
        self.bones = {bone: self.rig.pose.bones[name] for bone, name in bone_names(self.rig).items()}
        if headless:
            self.bones["Head"].scale = (_UNSEEN,) * 3
        self._pose: Pose | None = None
        short = {bone.name: name for name, bone in self.bones.items()}
        self._turns = {short.get(bone.name, bone.name): bone.rotation_quaternion[:] for bone in self.rig.pose.bones}
        self._shifts = {short.get(bone.name, bone.name): bone.location[:] for bone in self.rig.pose.bones}

    def take(self, pose: Pose | None) -> None:
        if pose is None or pose is self._pose:
            return
        self._pose, self.rig.scale = pose, (pose.scale,) * 3
        for bone, shift in pose.shifts.items():
            self._shifts[bone] = shift[:]
        self.turn(pose.turns)

    def turn(self, turns: dict[str, Quaternion]) -> None:
        for bone, turn in turns.items():
            self._turns[bone] = turn[:]
        write_bones(self.rig, [*chain(*self._turns.values())], [*chain(*self._shifts.values())])


class OwnAvatar:
    def __init__(self, setup: Setup, collection: bpy.types.Collection, *, headless: bool) -> None:
        self.figure = Figure(setup, collection, headless=headless)
        self.poser = Poser(self.figure.body)
        self.figure.turn(self.poser.fingers)
        self.pose: Pose | None = None
        self._shown_bulk: list[Ball] | None = None

    def show(self, observation: Observation, seconds: float, view: Head | None = None) -> None:
        """With a `view`, the figure is left as it stands while neither that nor the new pose is in sight."""
        self.pose = self.poser.step(observation, seconds)
        bulk = self.poser.bulk() if view and self.pose and not self.poser.is_changing_over else None
        if not (view and bulk and self._shown_bulk) or is_in_sight(bulk + self._shown_bulk, view):
            self.figure.take(self.pose)
            self._shown_bulk = bulk

    def go_live(self) -> None:
        """From now on it is seen only through its own eyes, so its head is never seen."""
        for shown in dict.fromkeys(self.figure.person.meshes):
            quicken(shown, without=self.figure.bones["Head"].bone)

    def see_through_eyes(self, through_eyes: bool) -> None:
        self.figure.bones["Head"].scale = (_UNSEEN if through_eyes else 1.0,) * 3

    def bake(self, observations: Sequence[Observation], fps: float) -> None:
        """One Observation a frame, from frame 1."""
        stepped = [self.poser.step(observation, 1 / fps) for observation in observations]
        if (first := next(filter(None, stepped), None)) is None:
            return
        poses, bones = [pose or first._replace(scale=_UNSEEN) for pose in stepped], self.figure.bones
        tracks = {"scale": np.array([(pose.scale,) * 3 for pose in poses])}
        for bone in first.shifts:
            tracks[bones[bone].path_from_id("location")] = np.array([pose.shifts[bone] for pose in poses])
        for bone in first.turns:
            turns = np.array([pose.turns[bone] for pose in poses])
            turns[1:] *= np.cumprod(np.where((turns[1:] * turns[:-1]).sum(axis=1) < 0, -1, 1))[:, None]
            tracks[bones[bone].path_from_id("rotation_quaternion")] = turns
        channels = {(path, axis): values for path, track in tracks.items() for axis, values in enumerate(track.T)}
        key_channels(self.figure.rig, channels, KEY_TOLERANCE)
