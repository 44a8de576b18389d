"""What a frame of the running scene costs."""

from typing import TYPE_CHECKING

import bpy

from .widgets import fact, paragraph

if TYPE_CHECKING:
    from ..operators.live import LiveRun


def draw_frame_cost(layout: bpy.types.UILayout, context: bpy.types.Context, live: "LiveRun") -> None:
    if live.is_finished or not (cost := live.pace.cost).frames_a_second:
        return
    facts = layout.column(align=True)
    fact(facts, "Frames", f"{cost.frames_a_second:.{int(cost.frames_a_second < 10)}f} a second")
    fact(facts, "Cost", f"{cost.usual_ms:.1f} ms, up to {cost.worst_ms:.0f}")
    if cost.shed:
        paragraph(layout, context, "Frames are late, so the stage shows less detail.")
