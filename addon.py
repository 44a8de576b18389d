"""Registers the add-on's parts with Blender."""

import atexit
from typing import Any

import bpy

from .operators import (
    companion,
    console,
    lifetime,
    lsl,
    posture,
    properties,
    recordings,
    running,
    sensor_choices,
    sensors,
    story,
    study_data,
    study_properties,
    talk,
)
from .operators.design import buttons as design_buttons
from .operators.design import desk
from .operators.design import fields as design_fields
from .operators.review import playing, shown_tags, tagging
from .operators.stations import hosting, joining, other_body
from .operators.stations import properties as station_properties
from .operators.workbench import editing, importing, labelling, micro_poses, preview
from .operators.workbench import properties as workbench_properties
from .panels import console as console_panels
from .panels import design as design_panel
from .panels import icons, main, pad_cube, review, skeleton_view, station_view, stations, workbench
from .panels import posture as posture_prompt

_PARTS = (
    properties,
    workbench_properties,
    sensor_choices,
    sensors,
    lsl,
    posture,
    running,
    talk,
    companion,
    story,
    station_properties,
    hosting,
    joining,
    other_body,
    study_properties,
    console,
    study_data,
    recordings,
    shown_tags,
    playing,
    tagging,
    importing,
    labelling,
    editing,
    micro_poses,
    preview,
    main,
    stations,
    console_panels,
    review,
    workbench,
    design_fields,
    design_buttons,
    design_panel,
)
_CLASSES = [kind for part in _PARTS for kind in part.CLASSES]
_commands: list[Any] = []
_drawers: list[Any] = []


def _command(arguments: list[str]) -> int:
    from .cli.main import run_as_process

    return run_as_process(arguments)


def register() -> None:
    for kind in _CLASSES:
        bpy.utils.register_class(kind)
    bpy.types.Scene.affect_stage = bpy.props.PointerProperty(type=properties.StageProperties)
    bpy.types.Scene.affect_stage_clips = bpy.props.PointerProperty(type=workbench_properties.WorkbenchProperties)
    bpy.types.Scene.affect_stage_study = bpy.props.PointerProperty(type=study_properties.StudyProperties)
    bpy.types.WindowManager.affect_stage_sensors = bpy.props.PointerProperty(type=sensor_choices.SensorProperties)
    bpy.types.WindowManager.affect_stage_talk = bpy.props.PointerProperty(type=talk.TalkProperties)
    bpy.types.WindowManager.affect_stage_design = bpy.props.PointerProperty(type=design_fields.DesignProperties)
    bpy.types.WindowManager.affect_stage_review = bpy.props.PointerProperty(type=shown_tags.ReviewProperties)
    bpy.types.WindowManager.affect_stage_story = bpy.props.PointerProperty(type=story.StoryProperties)
    bpy.types.WindowManager.affect_stage_stations = bpy.props.PointerProperty(type=station_properties.StationProperties)
    tagging.bind_keys()
    _drawers.extend(
        # In the window only: an XR draw handler would be seen in the headset, and crashes Blender 4.3.
        bpy.types.SpaceView3D.draw_handler_add(part.draw, (), "WINDOW", "POST_PIXEL")
        for part in (pad_cube, posture_prompt, skeleton_view, review, station_view)
    )
    lifetime.register()
    lsl.register()
    _commands.append(bpy.utils.register_cli_command("affect_stage", _command))
    if not bpy.app.binary_path:  # The `bpy` module hangs or crashes if it exits with an add-on still registered.
        atexit.register(unregister)


def unregister() -> None:
    atexit.unregister(unregister)
    lifetime.unregister()
    lsl.unregister()
    bpy.utils.unregister_cli_command(_commands.pop())
    icons.forget()
    desk.forget()
    station_view.forget()
    del bpy.types.WindowManager.affect_stage_design, bpy.types.WindowManager.affect_stage_stations
    tagging.unbind_keys()
    del bpy.types.WindowManager.affect_stage_review, bpy.types.WindowManager.affect_stage_story
    while _drawers:
        bpy.types.SpaceView3D.draw_handler_remove(_drawers.pop(), "WINDOW")
    del bpy.types.WindowManager.affect_stage_sensors, bpy.types.WindowManager.affect_stage_talk
    del bpy.types.Scene.affect_stage, bpy.types.Scene.affect_stage_clips, bpy.types.Scene.affect_stage_study
    for kind in reversed(_CLASSES):
        bpy.utils.unregister_class(kind)
