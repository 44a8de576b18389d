"""One picture of the eight idles, each with the face and posture that a run gives its mood.

    python tools/idle_sheet.py MEMBER FILE

Run it with a Python that has Affect Stage and `bpy`.
"""

import os
import sys
from pathlib import Path

from affect_stage.base.intent import ClipPlay, Gaze, Intent
from affect_stage.behaviour.bearing import posture
from affect_stage.behaviour.dog_rehearsal import DogRehearsal
from affect_stage.behaviour.face import expression
from affect_stage.clips.builtin import builtin_index
from affect_stage.clips.dogs.builtin import dog_index
from affect_stage.clips.dogs.contexts import DOG_RESTING
from affect_stage.clips.index import ClipInfo
from affect_stage.dogs.kennel import DOGS
from affect_stage.emotion_model.emotions import load_emotion_table
from affect_stage.emotion_model.mood import OCTANTS, Mood
from affect_stage.stage.figure_sheet import FigureSheet, picture_format
from affect_stage.stage.ownership import owned_by, remove_owned

COLUMNS = 4
CELL_M, DOG_CELL_M = (1.55, 2.25), (1.3, 1.25)
FLOOR_M = 0.36
"""Above the bottom of a cell, leaving room for the label."""
_OWNER = "idle sheet"
_TURNED_DEG, _DOG_TURNED_DEG = 14.0, 62.0


def render_idle_sheet(member_name: str, path: Path | str, width: int = 1600) -> None:
    """Pleasant moods go above and unpleasant ones below. The open file is left as it was."""
    picture_format(Path(path))
    clips, is_dog = {clip.name: clip for clip in (*builtin_index(), *dog_index())}, member_name in DOGS
    try:
        with owned_by(_OWNER):
            sheet = FigureSheet(COLUMNS, len(OCTANTS) // COLUMNS, DOG_CELL_M if is_dog else CELL_M, width, FLOOR_M)
            sheet.scene.display.render_aa = "8"
            for number, octant in enumerate(OCTANTS.values()):
                row, column = divmod(number, COLUMNS)
                clip = clips[f"{DOG_RESTING if is_dog else 'idle'}_{octant}"]
                sheet.add(
                    member_name, _dog_in_its_mood(member_name, clip) if is_dog else in_its_mood(clip), row, column
                )
                pad = "   ".join(f"{axis} {value:+.1f}" for axis, value in zip("PAD", clip.pad, strict=True))
                sheet.caption(row, column, octant.title(), 0.19, 0.13)
                sheet.caption(row, column, pad, 0.08, 0.085, "track")
            sheet.render(Path(path))
    finally:
        remove_owned(_OWNER)


def in_its_mood(clip: ClipInfo, time_s: float = 0.0, yaw_deg: float = _TURNED_DEG) -> Intent:
    mood = Mood(*clip.pad)
    gaze = Gaze((0.0, 4.0, 1.6), head_yaw_deg=-0.5 * yaw_deg)
    face = expression(mood, (), load_emotion_table(""))
    return Intent("", 0.0, 0.0, yaw_deg, (ClipPlay(clip.name, time_s, 1.0),), gaze, face, posture(mood))


def _dog_in_its_mood(name: str, clip: ClipInfo) -> Intent:
    """After a second, in which its tail and ears have settled."""
    mood, emotions = Mood(*clip.pad), load_emotion_table("")
    rehearsal = DogRehearsal("", DOGS[name], dog_index(), DOG_RESTING, mood)
    rehearsal.actor.put(0.0, 0.0, _DOG_TURNED_DEG)
    return [rehearsal.step(1 / 30, mood, (-2.0, 4.0, 0.7), emotions) for _ in range(30)][-1]


if __name__ == "__main__":
    render_idle_sheet(sys.argv[1], sys.argv[2])
    os._exit(0)  # The bpy module can hang when Python exits.
