"""Who the five pupils are, and where they sit."""

from collections.abc import Mapping
from typing import NamedTuple

from ...cast.roster import OUTFITS
from ...emotion_model.personality import Personality
from ...scenery.classroom import plan
from ...scenery.classroom.room import classroom
from ..definition import Layout, Role

LISTEN, WRITE, HAND_UP, PLAYED = "listening", "writing", "hand_up", "played"
CALL_OUT, CHAT, PHONE, LOUNGE, DOZE, DAYDREAM = OFF_TASK = (
    "calling_out", "chatting", "on_the_phone", "lounging", "dozing", "daydreaming"
)  # fmt: skip
PROPS = {WRITE: "pencil", PHONE: "phone"}
_SCREEN = 0.0, 4.2
"""A Kinect loses whoever is nearer than 0.8 m, and a teacher before a screen must reach the back row."""


class Pupil(NamedTuple):
    is_aggressive: bool
    is_dependent: bool
    """On the teacher's attention."""
    personality: Personality
    neighbour: str
    habits: Mapping[str, float]
    """The odds of each way to leave the task."""
    calls: tuple[str, ...]
    asks: tuple[str, ...]

    @property
    def kind(self) -> str:
        return f"{'aggressive' if self.is_aggressive else 'passive'}, {'' if self.is_dependent else 'in'}dependent"


PUPILS = {
    "zara": Pupil(
        True,
        False,
        Personality(0.1, -0.4, 0.5, -0.7, 0.2),
        "omar",
        {PHONE: 0.4, LOUNGE: 0.35, CALL_OUT: 0.25},
        ("pupil_boring", "pupil_why"),
        ("pupil_why",),
    ),
    "leo": Pupil(
        True,
        True,
        Personality(0.3, -0.1, 0.8, 0.1, 0.4),
        "sam",
        {CALL_OUT: 0.65, CHAT: 0.35},
        ("pupil_pick_me",),
        ("pupil_right", "pupil_finished"),
    ),
    "omar": Pupil(
        True,
        False,
        Personality(0.2, -0.7, 0.6, -0.1, -0.6),
        "zara",
        {CHAT: 0.35, CALL_OUT: 0.25, LOUNGE: 0.25, DOZE: 0.15},
        ("pupil_lunch", "pupil_boring"),
        ("pupil_lunch",),
    ),
    "sam": Pupil(
        False,
        True,
        Personality(-0.1, 0.4, -0.6, 0.5, 0.5),
        "leo",
        {DAYDREAM: 0.5, DOZE: 0.5},
        (),
        ("pupil_help", "pupil_right"),
    ),
    "maya": Pupil(
        False,
        False,
        Personality(0.5, 0.7, -0.4, 0.1, -0.5),
        "omar",
        {DAYDREAM: 0.8, PHONE: 0.2},
        (),
        ("pupil_finished",),
    ),
}
"""From the teacher's left to their right."""


def layout(*_: object) -> Layout:
    roles = tuple(
        Role(name, f"pupil_{name}", plan.PLACES[name], OUTFITS[0], name.title(), pupil.personality, "desk")
        for name, pupil in PUPILS.items()
    )
    props = {
        f"{name} {prop}": prop
        for name, pupil in PUPILS.items()
        for activity, prop in PROPS.items()
        if activity not in OFF_TASK or activity in pupil.habits
    }
    return Layout(
        roles,
        (0.0, 0.0, 0.0),
        plan.RADIUS_M,
        classroom,
        sensor=_SCREEN,
        props=props,
        observer=plan.OBSERVER,
        least_y=plan.FRONT_Y + 0.3,
    )
