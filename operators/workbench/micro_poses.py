"""The buttons by which an artist poses a pupil, and keeps the pose for puppeteers."""

import bpy
from bpy.props import EnumProperty, StringProperty

from ...base.errors import InputError
from ...base.tables import plain_name
from ...behaviour.puppet import MAX_POSES, MICRO_POSE, RESTING_POSE, micro_poses
from ...cast.body import load_body
from ...cast.roster import BUILT_IN
from ...clips.builtin import builtin_index
from ...clips.dogs.own.mapping import is_dog_map
from ...clips.labels import Label
from ...clips.library import catalogue
from ...clips.repertoire import solved_clips
from ...clips.retarget.capture import capture
from ...scenes.classroom.pupils import PUPILS, layout
from ..button import BetweenRuns, with_properties
from ..field_properties import enum_items
from ..panel_values import copy_properties, stage_properties
from ..state import STATE
from .editing import selected_rig
from .preview import stop_preview
from .shelf import bench, refresh, writable_library

_EVERYONE, _PUPIL = "everyone", "affect_stage_pupil"


@with_properties(
    pupil=EnumProperty(name="Pupil", items=enum_items(PUPILS, lambda name: PUPILS[name].kind.capitalize()))
)
class PosePupil(BetweenRuns):
    """Open a new scene with a pupil at their desk, for you to pose"""

    bl_idname, bl_label = "affect_stage.pose_pupil", "Pose a Pupil"
    bl_options = {"UNDO"}  # noqa: RUF012

    def press(self, context: bpy.types.Context) -> None:
        from ...stage.actions import bone_names
        from ...stage.people import add_person
        from ...stage.sets import add_scenery
        from ...stage.viewport import Viewport

        stop_preview()
        room = layout()
        role = next(role for role in room.roles if role.avatar == self.pupil)
        scene = bpy.data.scenes.new(f"Pose {role.called}")
        copy_properties(stage_properties(context), scene.affect_stage)
        scene.view_settings.view_transform, scene.affect_stage_clips.rater = "Standard", bench(context).rater
        for part in add_scenery(room.scenery().around(*role.place[:2]), scene.collection):
            part.hide_select = True
        rig = scene.view_layers[0].objects.active = add_person(role.member, scene.collection).rig
        rig.show_in_front, rig.data.display_type, rig[_PUPIL] = True, "WIRE", self.pupil
        upright = [clip for clip in builtin_index() if clip.name == RESTING_POSE]
        solved = solved_clips(BUILT_IN[role.member], load_body(role.member), upright, None)[RESTING_POSE]
        for curve, keys in solved.keys.items():
            bone, _, kind = curve.partition(".")
            setattr(rig.pose.bones[bone_names(rig)[bone]], kind, keys[0, 1:].tolist())
        refresh(scene)
        if context.window:
            context.window.scene = scene
        if context.area and context.area.type == "VIEW_3D":
            context.area.spaces.active.shading.color_type = "TEXTURE"
            Viewport.find(context).orbit((0.0, 0.3, 0.85), 1.6)
        STATE.say("Pose them in Pose mode, and press Add Micro-pose. Your own scene is in the scene menu.")


@with_properties(
    name=StringProperty(name="Name", description="What the puppeteer sees on the dial", maxlen=40),
    whose=EnumProperty(
        name="For", description="Who can take the pose", items=enum_items((_EVERYONE, *PUPILS), lambda _: "")
    ),
)
class AddMicroPose(BetweenRuns):
    """Keep the selected rig's current pose in the library, as a pose that a puppeteer can pick"""

    bl_idname, bl_label = "affect_stage.add_micro_pose", "Add Micro-pose"

    def invoke(self, context: bpy.types.Context, _: bpy.types.Event) -> set[str]:
        if context.active_object and context.active_object.get(_PUPIL) in PUPILS:
            self.whose = context.active_object[_PUPIL]
        return set(context.window_manager.invoke_props_dialog(self))

    def press(self, context: bpy.types.Context) -> None:
        from ...stage.importing.batch import bone_map
        from ...stage.importing.sampling import current_pose, describe

        rig, scene = selected_rig(context), bench(context).id_data
        if not (name := plain_name(self.name).removeprefix("pose_")):
            raise InputError("The micro-pose has no name. Give it a word or two.")
        library, described = writable_library(scene), describe(rig, rig.name)
        index = [entry.info for entry in catalogue(library).values()]
        for pupil in PUPILS if self.whose == _EVERYONE else (self.whose,):
            if len(micro_poses(index, pupil)) >= MAX_POSES:
                raise InputError(f"{pupil.title()} has {MAX_POSES} micro-poses, which is the limit. Remove one first.")
        if is_dog_map(bones := bone_map(described, library)):
            raise InputError(f"'{rig.name}' is a four-legged rig, and a pupil cannot take its pose. Select a humanoid.")
        take = capture(current_pose(rig, described, context.evaluated_depsgraph_get()), bones)
        own = MICRO_POSE if self.whose == _EVERYONE else f"{MICRO_POSE}_{self.whose}"
        label = Label(contexts=(own,), loop=True, labelled_by=bench(context).rater)
        entry = library.add(
            library.free_name(f"pose_{name}"), take, f"a pose of {rig.name}", described.signature, label
        )
        refresh(scene, entry.name)
        STATE.say(f"Added '{entry.name}'. If a hand is on the head, give it the context 'absorbed' too.")


CLASSES = (PosePupil, AddMicroPose)
