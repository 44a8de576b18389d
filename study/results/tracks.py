"""What moved in one trial, and how the avatars felt."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...base.errors import InputError
from ...base.observation import TICK_HZ
from ...scenes.world import Event
from ...sensors.trace import ANGLES, COLUMNS, GRIPS, HEAD, LEFT, RIGHT, TRACKERS
from ...session.files import PARTICIPANT
from ...session.recording import Recording
from ..charts import Points
from .gathering import Results, Trial

UNMAPPED = "unmapped_walk"
_POINTS = {
    "head": (HEAD, ANGLES),
    "left_hand": (LEFT, GRIPS[:3]),
    "right_hand": (RIGHT, GRIPS[3:]),
    **{columns[0].removesuffix("_x"): (columns, ()) for columns in TRACKERS},
}
_SEAT = "seat_"


class Track(NamedTuple):
    """In the scene's frame, with NaN for lost tracking."""

    name: str
    times: Points
    places: Points
    angles: Points | None
    """Yaw, pitch and roll."""


@dataclass
class Tracks:
    participant: list[Track] = field(default_factory=list)
    """The head, and whatever else was ever tracked. They share their times."""
    avatars: list[Track] = field(default_factory=list)
    """Those who can walk, which an audience cannot. They share their times too."""
    moods: dict[str, Points] = field(default_factory=dict)
    """Of every avatar: rows of time and PAD."""
    events: list[Event] = field(default_factory=list)


def tracks_of(trial: Trial, results: Results) -> Tracks:
    """Each file is read apart, so that a damaged one costs only what it held."""
    tracks = Tracks()
    if not (trial.folder and trial.session):
        return tracks
    with results.noting("The trial's motion is left out."):
        recording = Recording(trial.folder)
        with results.noting("The participant's motion in this trial is left out."):
            samples = recording.trace.samples
            seconds = trial.summary.get("seconds") if recording.is_complete else None
            if len(samples) and len(samples) != round((seconds or samples[-1, 0]) * TICK_HZ) + 1:
                # BIDS has no column of times, so every later sample would be misplaced.
                raise InputError(f"{trial.folder / PARTICIPANT}: lacks rows. Restore the file from a copy.")
            tracks.participant = _participant(samples)
        with results.noting("The avatars' motion and mood in this trial are left out."):
            avatars = recording.avatars()
            tracks.moods = {name: rows[:, [0, 4, 5, 6]] for name, rows in avatars.items()}
            shared = min(map(len, avatars.values()), default=0)  # A crash may have come between two avatars' lines.
            tracks.avatars = [
                _avatar(name, rows[:shared]) for name, rows in avatars.items() if not name.startswith(_SEAT)
            ]
        with results.noting("The trial's events are left out."):
            tracks.events = recording.events()
    return tracks


def _participant(samples: Points) -> list[Track]:
    def picked(columns: tuple[str, ...]) -> Points:
        return samples[:, [COLUMNS.index(column) for column in columns]]

    if not len(samples):
        return []
    found, times = [], samples[:, 0]
    for name, columns in _POINTS.items():
        places, angles = map(picked, columns)
        if name == "head" or not np.isnan(places).all():
            found.append(Track(name, times, places, None if np.isnan(angles).all() else angles))
    if (unmapped := np.nan_to_num(picked(("unmapped_x", "unmapped_y")))).any():
        found.append(Track(UNMAPPED, times, np.pad(unmapped, ((0, 0), (0, 1))), None))
    return found


def _avatar(name: str, rows: Points) -> Track:
    return Track(name, rows[:, 0], np.pad(rows[:, 1:3], ((0, 0), (0, 1))), np.pad(rows[:, 3:4], ((0, 0), (0, 2))))
