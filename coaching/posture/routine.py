"""Takes one real person through the postures, and writes what the sensor saw as a labelled trace."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...base.errors import InputError
from ...base.files import write_text
from ...base.names import first_free
from ...base.postures import NONE
from ...sensors.frames import BodyFrame, Person
from ...sensors.skeleton_csv import FLOOR_COLUMNS, HEADER, sensor_line
from .features import features_of

READY_S, HOLD_S = 6.0, 5.0
_LONGEST_FRAME_S = 0.3
"""A longer wait is a dropout, and counts for no more than this."""
_LONGEST_NAME = 60


class Prompt(NamedTuple):
    posture: str
    title: str
    how: str
    pictured: str = ""
    """A name for `pose`, where the posture's own would show something else."""


PROMPTS = (
    Prompt(NONE, "Stand at ease", "Face the sensor, and let your arms hang."),
    Prompt("left_arm_open", "Left arm open", "Reach out to the audience with your left arm, high and low."),
    Prompt("right_arm_open", "Right arm open", "Reach out to the audience with your right arm, high and low."),
    Prompt("both_arms_open", "Both arms open", "Open both arms to the audience, wider and narrower."),
    Prompt(NONE, "Walk about", "Stroll to and fro, without turning your back."),
    Prompt("scratch_head_left", "Scratch, left hand", "Scratch the side, top and back of your head."),
    Prompt("scratch_head_right", "Scratch, right hand", "Scratch the side, top and back of your head."),
    Prompt("arms_crossed", "Arms crossed", "Fold your arms, and turn a little each way."),
    Prompt("hands_in_pockets", "Hands in pockets", "Put both hands in your trouser pockets, and turn a little."),
    Prompt("hands_behind_back", "Hands behind back", "Hold your hands behind your back, and turn a little."),
    Prompt(NONE, "Hands together", "Hold your hands together in front, low and at your waist.", "hands_together"),
)


class Routine:
    """The clock runs only while the person is in view. Nothing is written until the end."""

    def __init__(self, folder: Path, person: str = "") -> None:
        name = "".join(letter if letter.isalnum() or letter == "-" else "_" for letter in person.strip())
        name = name[:_LONGEST_NAME] or first_free("person", lambda name: (folder / f"{name}.csv").exists())
        self.path = folder / f"{name}.csv"
        if self.path.exists():
            raise InputError(f"{self.path}: this person is recorded. Type another id, or delete the file.")
        folder.mkdir(parents=True, exist_ok=True)
        self.step, self.is_in_view = 0, False
        self._seconds, self._time_s, self._began_s = 0.0, -math.inf, math.inf
        self._lines: list[list[str]] = [[] for _ in PROMPTS]

    @property
    def is_done(self) -> bool:
        return self.step == len(PROMPTS)

    @property
    def prompt(self) -> Prompt:
        return PROMPTS[min(self.step, len(PROMPTS) - 1)]

    @property
    def is_holding(self) -> bool:
        return self._seconds >= READY_S

    @property
    def seconds_left(self) -> float:
        """Of getting ready, or of holding."""
        return READY_S + HOLD_S * self.is_holding - self._seconds

    def add(self, frame: BodyFrame, person: Person | None) -> None:
        """A frame that has been added before is passed over."""
        if self.is_done or frame.time_s <= self._time_s:
            return
        seconds, self._time_s = frame.time_s - self._time_s, frame.time_s
        self.is_in_view = person is not None and bool(np.isfinite(features_of(person.joints[None])).all())
        if not self.is_in_view:
            return
        if self.is_holding:
            self._began_s = min(self._began_s, frame.time_s)
            line = sensor_line(frame.time_s - self._began_s, person, frame.floor)
            self._lines[self.step].append(f"{line.rstrip()},{self.prompt.posture}\n")
        self._seconds += min(seconds, _LONGEST_FRAME_S)
        if self.is_holding and self.seconds_left <= 0.0:
            self.step, self._seconds = self.step + 1, 0.0

    def go_back(self) -> None:
        """Takes this posture again, or the one before if this has not begun."""
        self.step, self._seconds = self.step if self.is_holding else max(self.step - 1, 0), 0.0
        self._lines[self.step] = []

    def skip(self) -> None:
        """For someone with no pockets, or whose hidden hands the sensor loses."""
        self._lines[self.step] = []
        self.step, self._seconds = self.step + 1, 0.0

    def save(self) -> None:
        if not any(self._lines):
            raise InputError("Every posture was skipped, so nothing is saved. Record again.")
        header = ",".join((HEADER, *FLOOR_COLUMNS, "posture"))
        write_text(self.path, "".join((header, "\n", *(line for lines in self._lines for line in lines))))
