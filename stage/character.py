"""One person on the stage, who does what each Intent says."""

import math
from collections.abc import Iterable, Sequence

import bpy
import numpy as np

from ..base.errors import unknown_name
from ..base.intent import Intent
from ..cast.makehuman import MIXAMO_PREFIX
from ..cast.roster import BUILT_IN, OUTFITS, CastMember
from ..clips.builtin import builtin_index
from ..clips.index import ClipInfo
from ..clips.library import Library
from ..clips.repertoire import solved_clips
from ..clips.standard import PART_BONES
from .actions import add_action
from .character_keys import drop_keys, key_channels
from .clip_player import ClipPlayer
from .face import Face
from .face_eyes import add_gaze_target
from .own_people import add_member
from .quick_face import HEAD, QuickFace
from .quick_pose import QuickPose
from .quick_skin import quicken
from .rigid_head import split_hair

KEY_TOLERANCE = 2e-4
"""Metres or radians by which a baked curve may miss a frame."""


class Character:
    grip = MIXAMO_PREFIX + "RightHandMiddle1"
    """The bone at whose head it holds things."""

    def __init__(
        self,
        who: CastMember | str,
        collection: bpy.types.Collection,
        outfit: str = OUTFITS[0],
        index: Iterable[ClipInfo] | None = None,
        library: Library | None = None,
    ) -> None:
        """`index` names the clips that it can play; by default the built-in ones."""
        if isinstance(who, str) and who not in BUILT_IN:
            raise unknown_name("cast member", who, BUILT_IN)
        member = BUILT_IN[who] if isinstance(who, str) else who
        body, self.person = add_member(member, collection, outfit, library)
        self.rig, self.parts = self.person.rig, (*self.person.meshes, *self.person.shadows)
        self.gaze_target = add_gaze_target(self.person, collection)
        lowest_first = list(reversed(PART_BONES))
        clips = sorted(builtin_index() if index is None else index, key=lambda clip: lowest_first.index(clip.body_part))
        solved = solved_clips(member, body, clips, library)
        actions = {clip.name: add_action(clip, solved[clip.name], self.rig, clip.body_part) for clip in clips}
        self._player: ClipPlayer | QuickPose = ClipPlayer(self.rig, actions)
        self._face: Face | QuickFace = Face(self.person.face.data, complete=not member.imported)
        self._place: tuple[float, float, float] | None = None
        self._baked, self._is_imported = False, member.imported
        self._live_in: bpy.types.ViewLayer | None = None

    def apply(self, intent: Intent, far_m: float = 0.0) -> None:
        """Shows at the next update of the view layer, whatever the scene's frame. It replaces a bake.

        Once live, the face leaves out what is too slight to be seen from `far_m`.
        """
        if self._baked:
            self._unbake()
        if (place := (intent.x, intent.y, intent.yaw_deg)) != self._place:
            self.rig.location = (intent.x, intent.y, 0.0)
            self.rig.rotation_euler = (0.0, 0.0, _turn(intent))
            self._place = place
        self.gaze_target.location = intent.gaze.target
        self._face.apply(intent.face, far_m)
        self._player.apply(intent)

    def go_live(self, view_layer: bpy.types.ViewLayer) -> None:
        """Makes it quicker to pose frame after frame. It can no longer be baked, and its lids lag by a frame."""
        is_gone = self.person.body.hide_viewport
        self.vanish(False)
        if isinstance(self._player, ClipPlayer):
            self._player = self._player.give_way()
        for shown in dict.fromkeys(self.person.meshes):
            if shown is self.person.face and shown.data.shape_keys:
                face = self._face = QuickFace(self.person, view_layer)
                self.parts = tuple(dict.fromkeys((*self.parts, *(piece.shown for piece in face.pieces))))
            else:
                quicken(shown)
                if not self._is_imported and (hair := split_hair(shown, self.rig.data.bones[HEAD])):
                    self.parts += (hair,)
        view_layer.update()  # The layer must know every part before it can hide one.
        self._live_in = view_layer
        self.vanish(is_gone)

    def vanish(self, gone: bool = True) -> None:
        for part in self.parts:
            if self._live_in:  # The other way rebuilds the dependency graph, which drops a frame.
                part.hide_set(gone, view_layer=self._live_in)
            else:
                part.hide_viewport = part.hide_render = gone

    def bake(self, intents: Sequence[Intent], fps: float) -> None:
        """Keyframes and NLA strips that need no add-on: one Intent a frame, from frame 1."""
        assert isinstance(self._player, ClipPlayer), "A live character has no NLA."
        face = self._unbake()
        self._player.bake(intents, fps)
        if not intents:
            return
        self._baked = True
        face.bake([intent.face for intent in intents])
        x, y, turn = np.array([(intent.x, intent.y, _turn(intent)) for intent in intents]).T
        place = {("location", 0): x, ("location", 1): y, ("rotation_euler", 2): np.unwrap(turn)}
        key_channels(self.rig, place, KEY_TOLERANCE)
        targets = np.array([intent.gaze.target for intent in intents])
        key_channels(self.gaze_target, {("location", axis): targets[:, axis] for axis in range(3)}, KEY_TOLERANCE)

    def _unbake(self) -> Face:
        assert isinstance(self._face, Face), "A live character has no shape keys."
        drop_keys(self.rig)
        drop_keys(self.gaze_target)
        self._face.clear()
        self._place, self._baked = None, False
        return self._face


def _turn(intent: Intent) -> float:
    """The rig faces -Y at rest, and a yaw of 0 faces +Y."""
    return math.radians(intent.yaw_deg + 180.0)
