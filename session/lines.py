"""Turns each tick into the lines that a recording holds. The recorder writes them; replay compares them."""

import csv
import io
import json
from collections.abc import Callable
from functools import cache, partial

from ..base.listener import Listener
from ..base.observation import TICK_HZ, Observation
from ..base.tables import spreadsheet_text
from ..emotion_model.mood import Mood
from ..scenes.settings import SceneSettings
from ..scenes.world import World
from ..sensors import skeleton_csv
from ..sensors.trace import trace_header, trace_line
from . import files
from .core import Core, Frame
from .stage_log import cues_line, intents_line

SAMPLE_EVERY_TICKS = TICK_HZ // 30
CROWD_EVERY_TICKS = TICK_HZ // 5
FLUSH_EVERY_TICKS = TICK_HZ // 2
HEADERS = {
    files.SKELETON: skeleton_csv.HEADER + "\n",
    files.AVATARS: ",".join(files.AVATAR_COLUMNS) + "\n",
    files.EVENTS: ",".join(files.EVENT_COLUMNS) + "\n",
    files.EMOTIONS: ",".join(files.EMOTION_COLUMNS) + "\n",
}


Line = str | Callable[[], str]
"""Lines of many numbers are put off, since several in a row take hardly longer than one after a frame's other work."""


def text_of(line: Line) -> str:
    return line if isinstance(line, str) else line()


def header_of(name: str, settings: SceneSettings) -> str:
    return trace_header(settings.signals) if name == files.PARTICIPANT else HEADERS.get(name, "")


def lines_of(core: Core, observation: Observation, frame: Frame) -> list[tuple[str, Line]]:
    """Pairs of a file's name and one line of it."""
    tick, time_s, last = frame.tick, frame.tick / TICK_HZ, core.world.ended_by is not None
    lines: list[tuple[str, Line]] = [
        (files.PARTICIPANT, partial(trace_line, time_s, observation, core.setup.settings.signals))
    ]
    if core.world.participant.body_changed:
        lines.append((files.SKELETON, skeleton_csv.scene_line(time_s, observation.body)))
    for name, value in observation.commands:
        lines.append((files.COMMANDS, json.dumps({"tick": tick, "command": name, "value": value}) + "\n"))
    if tick % SAMPLE_EVERY_TICKS == 0:
        for actor in core.world.actors:
            mood = actor.mood
            place = f"{time_s:.4f},{actor.name},{actor.x:.4f},{actor.y:.4f},{actor.yaw_deg:.2f}"
            feeling = f"{mood.pleasure:.4f},{mood.arousal:.4f},{mood.dominance:.4f},{mood.octant}"
            lines.append((files.AVATARS, f"{place},{feeling},{actor.state},{actor.clip},{actor.looking_at}\n"))
    if tick % CROWD_EVERY_TICKS == 0 and core.world.crowd:
        lines += _crowd_lines(core.world, f"{time_s:.4f}")
    if tick % (SAMPLE_EVERY_TICKS if core.world.actors else CROWD_EVERY_TICKS) == 0 or last:
        lines.append((files.STAGE, partial(intents_line, tick, frame.intents)))
    if frame.cues:
        lines.append((files.STAGE, cues_line(tick, frame.cues)))
    lines += [(files.EVENTS, _text_line(*event)) for event in frame.events]
    for avatar, emotion, intensity, *reasons in frame.felt:
        lines.append((files.EMOTIONS, _text_line(time_s, avatar, emotion, f"{intensity:.3f}", *map(str, reasons))))
    if tick % FLUSH_EVERY_TICKS == 0 or last:
        lines.append((files.MEASURES, json.dumps(core.measures(), separators=(",", ":")) + "\n"))
    return lines


def _crowd_lines(world: World, time: str) -> list[tuple[str, str]]:
    lines = []
    for one, (pleasure, arousal, dominance) in zip(world.crowd, world.minds.moods.tolist(), strict=True):
        octant = Mood(pleasure, arousal, dominance).octant
        feeling = f"{pleasure:.4f},{arousal:.4f},{dominance:.4f},{octant}"
        lines.append(
            (files.AVATARS, f"{time},{_seat(one.listener)},{feeling},{one.state},{one.clip},{one.looking_at}\n")
        )
    return lines


@cache
def _seat(listener: Listener) -> str:
    return f"{listener.name},{listener.place[0]:.4f},{listener.place[1]:.4f},{listener.yaw_deg:.2f}"


def _text_line(time_s: float, *texts: str) -> str:
    line = io.StringIO()
    cells = (spreadsheet_text(" ".join(text.split())) for text in texts)
    csv.writer(line, lineterminator="\n").writerow([f"{time_s:.4f}", *cells])
    return line.getvalue()
