"""What an instructor can do to a hall."""

import re
from collections.abc import Sequence

from ...base.errors import InputError, unknown_name
from ...base.intent import SoundCue
from ...base.listener import Listener
from ...base.tables import plain_name
from ...behaviour.listener import FIDGET, PHONE, WHISPER
from ...emotion_model.mood import Mood
from ...scenery.auditorium import plan
from ..world import World
from .layout import PREFIX

GROUPS = ("all", "left", "right", "front", "back", "a_third")
DISTURBANCES = ("phone", "door", "cough", "chatter")
_HEARD_M = {"phone": 4.0, "door": 40.0, "cough": 1.5, "chatter": 0.0}
_SOUNDS = {"phone": "phone_ring", "door": "door_slam", "cough": "cough", "chatter": "murmur"}
_CHATTERING_M = 2.2


def rows_of(who: str, listeners: Sequence[Listener]) -> list[int]:
    """One of GROUPS, as the speaker sees them; or rows and seats, such as "A B4 B5"."""
    count, labels = len(listeners), [one.name.removeprefix(PREFIX).lower() for one in listeners]
    if (group := plain_name(who)) in ("all", "a_third"):
        return list(range(0, count, 1 if group == "all" else 3))
    if group in GROUPS:
        order = sorted(range(count), key=lambda row: listeners[row].place[0] if group in ("left", "right") else row)
        return sorted(order[: (count + 1) // 2] if group in ("left", "front") else order[count // 2 :])
    rows: set[int] = set()
    for word in group.split("_"):
        found = [row for row, label in enumerate(labels) if word in (label, label[0])]
        if not found and not re.fullmatch(r"[a-z]\d*", word):
            raise InputError(f"{who[:40]!r} names no seats. Write rows and seats, such as A B4 B5.")
        if not found:
            raise InputError(f"Nobody sits in {word.upper()}. Name a taken seat, such as {labels[0].upper()}.")
        rows.update(found)
    return sorted(rows)


def set_mood(world: World, who: str, mood: Mood, hold: bool) -> None:
    for row in rows_of(who, [one.listener for one in world.crowd]):
        world.minds.pin(row, mood)
        if not hold:
            world.minds.release(row)
        world.crowd[row].reconsider(world.time_s)


def disturb(world: World, kind: str) -> None:
    if kind not in DISTURBANCES:
        raise unknown_name("disturbance", kind, DISTURBANCES)
    culprit, time_s = world.chance.choice(world.crowd), world.time_s
    x, y, z = source = plan.door(plan.size_for(len(world.crowd))) if kind == "door" else culprit.face
    world.cues.append(SoundCue(_SOUNDS[kind], (round(x, 3), round(y, 3), round(z, 3))))
    world.log("scene" if kind == "door" else culprit.listener.name, "disturbance", kind)
    for one in world.crowd:
        apart_m = abs(one.face[0] - x) + abs(one.face[1] - y)
        if kind == "chatter" and apart_m < _CHATTERING_M and one.state != WHISPER:
            one.take_up(WHISPER, time_s, world.chance.uniform(6.0, 10.0))
        elif one is culprit and kind in ("phone", "cough"):
            one.take_up(PHONE if kind == "phone" else FIDGET, time_s, 9.0 if kind == "phone" else 3.0)
        elif apart_m < _HEARD_M[kind] and world.chance.random() < 0.8:
            one.startle(time_s, source, 4.5 if kind == "phone" else 2.5)
            world.minds.feel([one.row], "fear" if kind == "door" else "disliking", 0.3, "the disturbance")
