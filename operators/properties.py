"""The panel's values, saved in the .blend on the user's scene. A change in mid-run goes to the core as a Command."""

from collections.abc import Callable, Iterable
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, IntProperty, PointerProperty, StringProperty

from ..base.errors import InputError
from ..base.observation import Command
from ..emotion_model.mood import AXES
from ..scenes.definition import SceneDefinition
from ..scenes.registry import all_scenes
from .field_properties import PATH_OPTIONS, enum_items, kept_items, property_for
from .panel_values import emotion_table, scene_settings, shown_mood
from .state import STATE, redraw_panels

FORMAT = 1
STAND_SCENE = "proxemics"
"""The one whose avatar and set the workbench previews on."""
DOG_SCENE = "companion"
"""The one whose dog it previews a dog's clips on."""
TAG_KEYS = ("ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE")
AXIS_HELP = {
    "pleasure": "From miserable to happy",
    "arousal": "From sleepy to excited",
    "dominance": "From submissive to commanding",
}


def _send(command: Command) -> None:
    if STATE.live:
        STATE.live.commands.append(command)


def _stamp(group: Any, _: object = None) -> None:
    group.id_data.affect_stage.format = max(FORMAT, group.id_data.affect_stage.format)


def _setting_changed(scene: SceneDefinition, name: str) -> Callable[[Any, Any], None]:
    def update(group: Any, _: object) -> None:
        _stamp(group)
        for implied, value in scene.settings.implied_by(name, getattr(group, name)).items():
            setattr(group, implied, value)
        live, properties = STATE.live, group.id_data.affect_stage
        if live is None or STATE.study or live.setup.scene is not scene or properties.scene_name != scene.name:
            return
        try:
            wanted = scene_settings(properties).as_dict()
        except InputError:  # The panel shows it, and the run keeps the last settings that made sense.
            return
        fields, held = scene.settings.fields(), live.settings.as_dict()
        if changes := {key: value for key, value in wanted.items() if fields[key].live and value != held[key]}:
            for key, value in list(changes.items()):  # Or the core would reset them to what is implied.
                changes |= {implied: wanted[implied] for implied in scene.settings.implied_by(key, value)}
            live.settings = live.settings.changed(changes)
            _send(Command("set", changes))

    return update


def _settings_group(scene: SceneDefinition) -> type:
    fields = scene.settings.fields().items()
    annotations = {name: property_for(name, field, _setting_changed(scene, name)) for name, field in fields}
    return type(
        f"AffectStage{scene.title.replace(' ', '')}", (bpy.types.PropertyGroup,), {"__annotations__": annotations}
    )


def send_control(properties: Any, _: object = None) -> None:
    _stamp(properties)
    _send(Command("pin", list(shown_mood(properties))) if properties.control == "MANUAL" else Command("release"))
    redraw_panels(pictures_too=True)


def _control_changed(properties: Any, _: object) -> None:
    if properties.control == "MANUAL" and STATE.live and STATE.live.core:
        world = STATE.live.core.world
        if not world.minds.is_pinned(0):  # Taking over must not make the mood jump.
            properties.manual_mood = world.mood
    send_control(properties)


def pin_mood(properties: Any, mood: Iterable[float]) -> None:
    if properties.control != "MANUAL":
        properties.control = "MANUAL"
    properties.manual_mood = tuple(mood)
    send_control(properties)


def _axis_slider(axis: str) -> Any:
    def get(properties: Any) -> float:
        return round(float(getattr(shown_mood(properties), axis)), 2) + 0.0  # Or Blender shows 0.000939.

    def put(properties: Any, value: float) -> None:
        pin_mood(properties, shown_mood(properties)._replace(**{axis: value}))

    help = f"{AXIS_HELP[axis]}. Dragging it takes manual control"
    return FloatProperty(name=axis.title(), description=help, min=-1, max=1, step=1, get=get, set=put, options=set())


def _emotions(properties: Any, _: object) -> list[tuple[Any, ...]]:
    table = emotion_table(properties)
    return kept_items(*enum_items(table.kinds, lambda name: str(table.kinds[name].pad).capitalize()))


def _emotion_picked(properties: Any, _: object) -> None:
    if properties.control == "MANUAL":
        pin_mood(properties, emotion_table(properties).find(properties.emotion).pad)


_SETTINGS_GROUPS = {name: _settings_group(scene) for name, scene in all_scenes().items()}
_LATER = ". Takes effect at the next start"
_PROPERTIES = {
    "format": IntProperty(name="Format", description="The version of these settings; 0 is 1", options={"HIDDEN"}),
    "scene_name": EnumProperty(
        name="Scene",
        description="The scene to run" + _LATER,
        items=enum_items(all_scenes(), lambda name: all_scenes()[name].description),
        default="proxemics",
    ),
    "display": EnumProperty(
        name="Display",
        description="Where the participant sees the scene" + _LATER,
        items=[
            (
                "AUTO",
                "Auto",
                "VR if this machine has an OpenXR runtime, or else Screen if a body sensor is chosen, or Desktop",
                0,
            ),
            ("VR", "VR", "In the headset, with a mirror in the viewport", 1),
            ("DESKTOP", "Desktop", "In the viewport, walked with mouse and keys", 2),
            ("SCREEN", "Screen", "In the viewport, whose camera follows the person that the body sensor sees", 3),
        ],
    ),
    "participant": StringProperty(
        name="Participant",
        description="An id for the recording. Use a code, not a name" + _LATER,
        maxlen=100,
        update=lambda _self, _context: STATE.forget_consent(),
    ),
    "seed": IntProperty(name="Seed", description="The same seed and input give the same run" + _LATER, min=0),
    "recordings_folder": StringProperty(
        name="Folder",
        description="Each run gets a folder in here. If empty: 'Affect Stage recordings' in your home folder",
        subtype="DIR_PATH",
        options=PATH_OPTIONS,
    ),
    "library": StringProperty(
        name="Library",
        description="The folder of your own clips, labels and characters. Many .blend files can share one" + _LATER,
        subtype="DIR_PATH",
        options=PATH_OPTIONS,
    ),
    "eye_height_m": FloatProperty(
        name="Eye height (m)",
        description="The standing participant's, in metres. Calibrate Floor and the desktop view use it",
        default=1.62,
        min=0.5,
        max=2.3,
        step=1,
    ),
    "teleport": BoolProperty(
        name="Teleporting",
        description="Let the participant press the stick or pad, aim, and let go to move" + _LATER,
        default=True,
    ),
    "wait_for_trigger": BoolProperty(
        name="Wait for trigger",
        description="Hold the clock until the participant has the headset on and pulls the trigger" + _LATER,
    ),
    "sound": BoolProperty(name="Sound", description="Play the scene's sounds" + _LATER, default=True),
    "control": EnumProperty(
        name="Control",
        description="Who decides the mood",
        items=[
            ("AUTO", "Automatic", "The emotion model moves the mood", 0),
            ("MANUAL", "Manual", "The mood is pinned to the sliders", 1),
        ],
        update=_control_changed,
    ),
    "manual_mood": bpy.props.FloatVectorProperty(
        name="Manual mood", description="The sliders' values in manual control", min=-1, max=1, options={"HIDDEN"}
    ),
    **{axis: _axis_slider(axis) for axis in AXES},
    "emotion": EnumProperty(
        name="Emotion",
        description="An emotion for Feel to raise. In manual control, picking one moves the sliders to it",
        items=_emotions,
        default=enum_items(["joy"], str)[0][-1],
        update=_emotion_picked,
    ),
    "intensity": FloatProperty(
        name="Intensity", description="How strongly Feel raises the emotion", default=0.8, min=0, max=1
    ),
    "recording": StringProperty(
        name="Run",
        description="The recording to work on. If empty: the last run",
        subtype="DIR_PATH",
        options=PATH_OPTIONS,
    ),
    "camera": EnumProperty(
        name="Camera",
        description="Where the video is filmed from",
        items=enum_items(("participant", "observer", "both"), lambda _: ""),
        default="participant",
    ),
    "overlay": BoolProperty(name="Mood overlay", description="Show the mood in the video's corner", default=True),
    "captions": BoolProperty(name="Captions", description="Show speech and tags in the video", default=True),
    **{
        f"tag_label_{key}": StringProperty(
            name=f"Key {key}",
            description="The label that this number key gives to a moment, in a run or a review",
            default={1: "Good", 2: "Improve", 3: "Discuss"}.get(key, ""),
        )
        for key in range(1, len(TAG_KEYS) + 1)
    },
    **{name: PointerProperty(type=group) for name, group in _SETTINGS_GROUPS.items()},
}
StageProperties = type("AffectStageProperties", (bpy.types.PropertyGroup,), {"__annotations__": _PROPERTIES})
CLASSES = (*_SETTINGS_GROUPS.values(), StageProperties)
