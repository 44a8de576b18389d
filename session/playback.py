"""A recording's stored Intents and Cues at any time, for review, video and baking. The model is not run."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..base.errors import InputError
from ..base.files import damage_in, parse_json
from ..base.geometry import pitch_towards, yaw_towards
from ..base.intent import Cue, Intent, PlaceCue
from ..base.observation import TICK_HZ, Head, Observation
from ..emotion_model.mood import AXES, Mood
from ..sensors.skeleton_csv import scene_body
from ..sensors.trace import observations_in
from . import files
from .blending import intent_between
from .recording import Recording
from .stage_log import read_cue, read_intent
from .timed_rows import TimedRows

_UNKNOWN_EYE_HEIGHT_M = 1.65
_INTENTS_LINE = re.compile(r'\{"tick":(\d{1,12}),"intents":')
_NO_HEAD = re.compile(r"[^,]*,,")


class Moment(NamedTuple):
    time_s: float
    intents: list[Intent]
    cues: list[Cue]
    """Since the last moment."""
    observation: Observation
    view: Head
    """Where to film from: the last tracked head, looking at the first avatar if the input had no angles."""
    place: str = ""

    @property
    def lead(self) -> Intent | None:
        """The first avatar who is on the stage."""
        return next((one for one in self.intents if not one.away), None)

    @property
    def participant(self) -> Observation:
        """What was tracked, with a head that always has angles."""
        return self.observation._replace(head=self.observation.head and self.view)

    @property
    def standing(self) -> str:
        """How far the nearest avatar is, in words, to go with the mood."""
        if not self.observation.head:
            return "tracking lost"
        distances = [math.dist(self.view.position[:2], (one.x, one.y)) for one in self.intents if not one.away]
        if len(self.intents) > 1 and self.lead:  # Only one mood is shown.
            return f"{self.lead.avatar.replace('_', ' ').capitalize()}'s mood"
        return f"{min(distances):.2f} m apart" if distances else "alone" if self.intents else "the hall's mean"


class Playback:
    """Lines are parsed only when their moment is asked for."""

    def __init__(self, recording: Recording) -> None:
        self._recording, self.setup = recording, recording.setup
        self.folder = recording.folder
        self._clips = {clip.name: clip for clip in self.setup.index}
        self.voices = [path for name in (files.VOICE, files.PLAYED_VOICES) if (path := self.folder / name).is_file()]
        self.cues: list[tuple[float, Cue]] = []
        self._samples: list[tuple[int, int, str]] = []
        """The tick, number and text of each line of Intents."""
        for number, line in enumerate(recording.lines(files.STAGE), 1):
            if found := _INTENTS_LINE.match(line):
                self._samples.append((int(found[1]), number, line))
            elif line.strip():
                with damage_in(place := self._place(number)):
                    entry = parse_json(line, place)
                    self.cues += [(entry["tick"] / TICK_HZ, read_cue(cue)) for cue in entry.get("cues", ())]
                    self._samples += [(int(entry["tick"]), number, line)] * ("intents" in entry)
        self.seconds = max(self._samples[-1][0] / TICK_HZ, self.cues[-1][0] if self.cues else 0) if self._samples else 0
        if not self.seconds:
            raise InputError(f"{recording.folder}: the run is empty, so there is nothing to show. Choose another.")
        self._places = [(0.0, ""), *((at_s, cue.place) for at_s, cue in self.cues if isinstance(cue, PlaceCue))]
        self._parsed: dict[int, list[Intent]] = {}
        self._rows, self._bodies = TimedRows(recording, files.PARTICIPANT), TimedRows(recording, files.SKELETON)
        self._tracked = [row for row, line in enumerate(self._rows.lines) if not _NO_HEAD.match(line)]

    def frame_count(self, fps: float) -> int:
        return max(1, round(self.seconds * fps))

    def moments(self, fps: float) -> Iterator[Moment]:
        return (self.moment(frame / fps, (frame - 1) / fps) for frame in range(self.frame_count(fps)))

    def moment(self, time_s: float, since_s: float | None = None) -> Moment:
        """It has the Cues and any teleport that came after `since_s`."""
        since_s = time_s if since_s is None else since_s
        first, end = (bisect_right(self.cues, at_s, key=itemgetter(0)) for at_s in (since_s, time_s))
        intents, tick = self._intents(time_s * TICK_HZ), round(time_s * TICK_HZ)
        observation = self._observation(tick, round(since_s * TICK_HZ))
        x, y, yaw = self.setup.layout.start
        head = observation.head or self._last_head(tick) or Head((x, y, _UNKNOWN_EYE_HEIGHT_M), (yaw, 0.0, 0.0))
        view = head if head.angles else Head(head.position, (yaw, 0.0, 0.0))
        if intents and not head.angles:
            view = _looking_at(head, intents[0], self.setup.cast[self.setup.layout.roles[0].member].eye_height_m)
        place = self._places[max(1, bisect_right(self._places, time_s, key=itemgetter(0))) - 1][1]
        return Moment(time_s, intents, [cue for _, cue in self.cues[first:end]], observation, view, place)

    def mood(self, time_s: float) -> Mood:
        """Of the first avatar who is on the stage, or a crowd's mean."""
        if not (roles := self.setup.layout.roles):
            moods = self._crowd_moods
            return Mood(*(float(np.interp(time_s, moods[:, 0], axis)) if len(moods) else 0.0 for axis in moods.T[1:]))
        end = self._avatars.until(round(time_s * TICK_HZ))
        lead = next((one.avatar for one in self._intents(time_s * TICK_HZ) if not one.away), roles[0].avatar)
        for row in self._avatars.table(max(0, end - len(roles)), end):
            if row.text("avatar") == lead:
                return Mood(*(row.number(axis, -1.0, 1.0) for axis in AXES))
        return Mood(0.0, 0.0, 0.0)

    def listener(self, rate: float, start_s: float, end_s: float) -> NDArray[np.float64]:
        """Rows of time, x, y, z and yaw."""
        moments = map(self.moment, np.arange(start_s, end_s, 1 / rate).tolist())
        return np.array([(one.time_s, *one.view.position, (one.view.angles or (0.0,))[0]) for one in moments])

    @cached_property
    def _avatars(self) -> TimedRows:
        return TimedRows(self._recording, files.AVATARS)

    @cached_property
    def _crowd_moods(self) -> NDArray[np.float64]:
        return self._recording.audience_moods()

    def _place(self, line: int) -> str:
        return f"{self._recording.folder / files.STAGE}, line {line}"

    def _intents(self, tick: float) -> list[Intent]:
        after = min(bisect_left(self._samples, tick, key=itemgetter(0)), len(self._samples) - 1)
        before = max(0, after - 1)
        self._parsed = {at: self._parsed.get(at) or self._sample(at) for at in (before, after)}
        start, end = self._samples[before][0], self._samples[after][0]
        share = min(1.0, (tick - start) / max(end - start, 1))
        with damage_in(self._place(self._samples[after][1])):
            pairs = zip(self._parsed[before], self._parsed[after], strict=True)
            return [intent_between(*pair, share, self._clips) for pair in pairs]

    def _sample(self, at: int) -> list[Intent]:
        _, number, line = self._samples[at]
        with damage_in(place := self._place(number)):
            return [read_intent(intent) for intent in parse_json(line, place)["intents"]]

    def _observation(self, tick: int, since: int) -> Observation:
        first, end = self._rows.until(since), self._rows.until(tick)
        if not (seen := observations_in(self._rows.table(max(0, min(first, end - 1)), end))):
            return Observation()
        bodies = self._bodies.until(tick)
        body = next(map(scene_body, self._bodies.table(bodies - 1, bodies)), None) if bodies else None
        return seen[-1]._replace(teleported=first < end and any(one.teleported for one in seen), body=body)

    def _last_head(self, tick: int) -> Head | None:
        if not (count := bisect_left(self._tracked, self._rows.until(tick))):
            return None
        row = self._tracked[count - 1]
        return observations_in(self._rows.table(row, row + 1))[0].head


def _looking_at(head: Head, intent: Intent, eye_height_m: float) -> Head:
    dx, dy, dz = intent.x - head.position[0], intent.y - head.position[1], eye_height_m - head.position[2]
    return Head(head.position, (yaw_towards(dx, dy), pitch_towards(dx, dy, dz) - 4.0, 0.0))
