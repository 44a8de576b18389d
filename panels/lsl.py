"""The Lab Streaming Layer panel."""

import bpy

from ..operators.sensor_choices import CHOSEN
from ..operators.state import STATE
from ..sensors.lsl.link import LslLink, Stream, stream_key
from .widgets import StagePanel, paragraph

_MOST_SIGNALS, _MOST_FOUND = 4, 20


class LslPanel(StagePanel):
    bl_idname, bl_label = "AFFECT_STAGE_PT_lsl", "Lab Streaming Layer"
    bl_options = {"DEFAULT_CLOSED"}  # noqa: RUF012

    def draw(self, context: bpy.types.Context) -> None:
        layout, values, link = self.layout, context.window_manager.affect_stage_lsl, STATE.lsl
        row = layout.row()
        row.prop(values, "is_on")
        row.prop(values, "network")
        if link is None:
            return
        if link.fault:
            paragraph(layout.box(), context, link.fault, alert=True)
        elif link.versions:
            where = "on the network" if link.network else "on this computer"
            paragraph(layout, context, f"Sending markers and PAD {where}.")
        else:
            paragraph(layout, context, "Starting")
        chosen = {stream_key(name) for name in CHOSEN.choices.lsl_streams}
        others = [name for name in link.found if stream_key(name) not in chosen]
        layout.label(text="Streams to record:" if chosen or others else "No stream is found")
        for name, stream in link.streams.items():
            _switch(box := layout.box(), name, "CHECKBOX_HLT")
            if stream.fault:
                paragraph(box, context, stream.fault, alert=True)
            elif not link.fault:
                paragraph(box, context, _values(link, stream))
        for name in others[:_MOST_FOUND]:
            _switch(layout.box(), name, "CHECKBOX_DEHLT")


def _switch(layout: bpy.types.UILayout, name: str, icon: str) -> None:
    row = layout.row(align=True)
    row.operator("affect_stage.record_stream", text="", icon=icon, emboss=False).stream = name
    row.label(text=name, translate=False)


def _values(link: LslLink, stream: Stream) -> str:
    if stream.facts is None:
        return "Looking for it"
    rate_hz, count = stream.facts["rate_hz"], len(stream.facts["columns"])
    lines = [f"{count} channel{'s' * (count > 1)}, {f'{rate_hz:g} Hz' if rate_hz else 'irregular'}"]
    for name in stream.signals[:_MOST_SIGNALS]:
        lines.append(f"{name}: {'-' if (value := link.signal(name)) is None else format(value, '.4g')}")
    return "\n".join(lines)
