"""The Posture panel, and the prompt in the viewport that is large enough to read from before the sensor."""

import math
from pathlib import Path

import bpy
import numpy as np

from ..base.errors import InputError
from ..base.joints import JOINT, NAMES, PARENTS
from ..coaching.posture.routine import HOLD_S, PROMPTS, READY_S, Routine
from ..coaching.posture.simulated import pose
from ..operators.panel_values import stage_properties
from ..operators.posture import LESSON, SCENE, people_folder, presentation_values
from ..operators.sensor_choices import CHOSEN
from ..operators.state import STATE
from .picture import Picture, show
from .widgets import StagePanel, labelled, paragraph

_CARD = (1.0, 0.62)
"""Width and height, in the card's own units."""
_LEAST_ROOM_PX, _PER_METRE = 100, 0.2
_CARD_COLOUR, _TEXT, _TRUNK = (0.06, 0.08, 0.11, 1.0), (0.92, 0.94, 0.97, 1.0), (0.5, 0.54, 0.6, 1.0)
_READY, _HOLD, _LOST = (1.0, 0.8, 0.3, 1.0), (0.4, 0.9, 0.5, 1.0), (1.0, 0.4, 0.4, 1.0)
_FIGURES_AT = 0.74
"""The lower left is left to the view of the participant's own skeleton."""
_ARM_PARTS = ("Elbow", "Wrist", "Hand")


class PosturePanel(StagePanel):
    bl_idname, bl_label = "AFFECT_STAGE_PT_posture", "Posture"
    bl_options = {"DEFAULT_CLOSED"}  # noqa: RUF012

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(stage_properties(context).scene_name == SCENE or LESSON.routine or LESSON.training)

    def draw(self, context: bpy.types.Context) -> None:
        if LESSON.routine:
            _routine(self.layout, context, LESSON.routine)
        else:
            _people(self.layout, context)
            _training(self.layout, context)


def _countdown(routine: Routine) -> str:
    if not routine.is_in_view:
        return "Step into view"
    return f"{'Hold' if routine.is_holding else 'Get ready'}: {math.ceil(routine.seconds_left)}"


def _share_done(routine: Routine) -> float:
    return 1.0 - routine.seconds_left / (HOLD_S if routine.is_holding else READY_S)


def _routine(layout: bpy.types.UILayout, context: bpy.types.Context, routine: Routine) -> None:
    layout.label(text=f"{min(routine.step + 1, len(PROMPTS))} of {len(PROMPTS)}: {routine.prompt.title}")
    paragraph(layout, context, routine.prompt.how, least_lines=3)
    layout.progress(factor=_share_done(routine), text=_countdown(routine))
    row = layout.row(align=True)
    for name in ("redo_posture", "skip_posture", "cancel_postures"):
        row.operator(f"affect_stage.{name}")


def _people(layout: bpy.types.UILayout, context: bpy.types.Context) -> None:
    values = presentation_values(context)
    model = (
        Path(values.posture_model).name if values and values.posture_model else "the shipped one, of simulated people"
    )
    paragraph(layout, context, f"Model: {model}")
    labelled(layout).prop(stage_properties(context), "participant", text="Person")
    layout.operator("affect_stage.record_postures", icon="REC")
    if not STATE.sensors or CHOSEN.choices.body == "none":
        paragraph(layout, context, "To record, connect a body sensor under Sensors.")


def _training(layout: bpy.types.UILayout, context: bpy.types.Context) -> None:
    try:
        people = len(list(people_folder(context).glob("*.csv")))
    except InputError:  # The buttons report it.
        people = 0
    row = layout.row(align=True)
    if LESSON.training:
        done = LESSON.training.progress
        row.progress(factor=done, text=f"Training {done:.0%}")
        row.operator("affect_stage.cancel_postures", text="", icon="X")
    else:
        row.enabled = people > 0
        row.operator("affect_stage.train_postures", text=f"Retrain on {people} {'Person' if people == 1 else 'People'}")
    if LESSON.message:
        paragraph(layout.box(), context, LESSON.message, alert=LESSON.is_error)
    if LESSON.trained:
        layout.operator("affect_stage.use_posture_model")


def _add_figure(picture: Picture, posture: str, across: int, feet: tuple[float, float], unit: float) -> None:
    """`across` is the axis that runs to the right: 0 as in a mirror, 1 from the side."""
    places = (np.array(pose(posture).body)[:, [across, 2]] * _PER_METRE + feet) * unit
    picture.dot(places[JOINT["Head"]], 0.022 * unit, _TRUNK)
    for joint in sorted(range(len(NAMES)), key=lambda joint: NAMES[joint].startswith(_ARM_PARTS)):
        colour = _TEXT if NAMES[joint].startswith(_ARM_PARTS) else _TRUNK
        if not NAMES[joint].startswith(("Thumb", "HandTip")):
            picture.line(places[PARENTS[joint]], places[joint], colour, 0.011 * unit)
            picture.dot(places[joint], 0.0055 * unit, colour)


def draw() -> None:
    if (routine := LESSON.routine) is None:
        return
    import blf

    region, scale = bpy.context.region, bpy.context.preferences.system.ui_scale or 1.0
    sidebar = next(other.width for other in bpy.context.area.regions if other.type == "UI")
    room = np.array((max(region.width - sidebar, _LEAST_ROOM_PX), region.height)) / scale
    unit = 0.85 * float(min(room / _CARD))
    (width, height), picture = np.multiply(_CARD, unit), Picture()
    origin = (room - (width, height)) / 2
    colour = _LOST if not routine.is_in_view else _HOLD if routine.is_holding else _READY
    picture.polygon(((0, 0), (width, 0), (width, height), (0, height)), _CARD_COLOUR)
    picture.line(np.array((0.0, height)), np.array((width * _share_done(routine), height)), colour, 0.02 * unit)
    for across, middle in enumerate((_FIGURES_AT - 0.12, _FIGURES_AT + 0.12)):
        _add_figure(picture, routine.prompt.pictured or routine.prompt.posture, across, (middle, 0.11), unit)
    show([picture], (), origin.tolist())
    for text, size, centre, ink in (
        (routine.prompt.title, 0.06, (0.5, 0.545), _TEXT),
        (routine.prompt.how, 0.03, (0.5, 0.495), _TEXT),
        (_countdown(routine), 0.055, (_FIGURES_AT, 0.035), colour),
    ):
        blf.size(0, size * unit * scale)
        blf.color(0, *ink)
        x, y = (origin + np.multiply(centre, unit)) * scale
        blf.position(0, x - blf.dimensions(0, text)[0] / 2, y, 0)
        blf.draw(0, text)
