"""The microphone's parts of the panels."""

import math
import time

import bpy

from ..base.voice import LEAST_FOR_PACE_S
from ..operators.sensor_choices import CHOSEN
from ..operators.state import STATE
from ..sensors.microphone import CHECK_S, Microphone
from .widgets import paragraph

_METER_DB = 60


def draw_agreement(layout: bpy.types.UILayout, context: bpy.types.Context) -> None:
    """Beside Start, so that it is seen before every run."""
    if not STATE.is_running and CHOSEN.choices.microphone:
        layout.prop(context.window_manager.affect_stage_sensors, "voice_agreed")
    elif STATE.live and STATE.microphone:
        voice = STATE.live.voice
        will_record = voice.agreed and STATE.live.run is None
        state = "is being" if voice.is_recording else "will be" if will_record else "is not"
        paragraph(layout, context, f"The voice {state} recorded.")
        if STATE.microphone.fault:
            paragraph(layout.box(), context, STATE.microphone.fault, alert=True)


def draw_microphone(layout: bpy.types.UILayout, context: bpy.types.Context, microphone: Microphone) -> None:
    voice = microphone.voice(time.perf_counter())
    layout.label(text="Microphone", icon="ERROR" if microphone.fault else "CHECKMARK" if voice else "TIME")
    if microphone.fault:
        paragraph(layout, context, microphone.fault, alert=True)
    if voice:
        peak_db = 20 * math.log10(max(microphone.peak, 1e-5))
        layout.progress(factor=max(0.0, 1 + peak_db / _METER_DB), text=f"Peak {round(peak_db)} dB")
        measures = (
            ("Loudness", voice.loudness_db, "{:+.0f} dB"),
            ("Pitch variety", voice.pitch_variety_st, "{:.1f} semitones"),
            ("Words a minute", voice.words_per_minute, "{:.0f}"),
        )
        lines = (f"{label}: {'-' if value is None else form.format(value)}" for label, value, form in measures)
        paragraph(layout, context, "\n".join(lines))
        if voice.words_per_minute is None:
            paragraph(layout, context, f"A pace needs {LEAST_FOR_PACE_S:g} s of talk that is understood as English.")
    layout.operator("affect_stage.sound_check", text="Sound Check" if microphone.checked_s is None else "Cancel")
    if microphone.checked_s is not None:
        layout.progress(factor=microphone.checked_s / CHECK_S, text="Speak to the back row")
    elif microphone.speaking_level_db is None:
        paragraph(layout, context, "Loudness is judged only after a sound check.")
