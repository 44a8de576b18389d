"""A recording's stored Intents and Cues at any frame rate, for video and baking. The model is not run."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..base.errors import InputError
from ..base.files import damage_in
from ..base.geometry import mix, pitch_towards, wrap_deg, yaw_towards
from ..base.intent import ClipPlay, Cue, Gaze, Intent, Posture
from ..base.observation import TICK_HZ, Head, Observation
from ..clips.index import ClipInfo
from . import files
from .recording import Recording
from .stage_log import read_cue, read_intent

_UNKNOWN_EYE_HEIGHT_M = 1.65


class Moment(NamedTuple):
    time_s: float
    intents: list[Intent]
    cues: list[Cue]
    """Since the last moment."""
    observation: Observation
    view: Head
    """Where to film from: the last tracked head, looking at the first avatar if the input had no angles."""

    @property
    def participant(self) -> Observation:
        """What was tracked, with a head that always has angles."""
        return self.observation._replace(head=self.observation.head and self.view)


class Playback:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self.voice = path if (path := recording.folder / files.VOICE).is_file() else None
        self.cues: list[tuple[float, Cue]] = []
        last_tick = 0
        for place, entry in recording.entries(files.STAGE):
            with damage_in(place):
                self.cues += [(entry["tick"] / TICK_HZ, read_cue(cue)) for cue in entry.get("cues", ())]
                last_tick = max(last_tick, entry["tick"])
        self.seconds = last_tick / TICK_HZ
        if not self.seconds:
            raise InputError(f"{recording.folder}: the run is empty, so there is nothing to show. Choose another.")

    def frame_count(self, fps: float) -> int:
        return max(1, round(self.seconds * fps))

    def moments(self, fps: float) -> Iterator[Moment]:
        setup = self._recording.setup
        clips = {clip.name: clip for clip in setup.index}
        samples, observations = self._samples(), enumerate(self._recording.observations())
        before = after = next(samples)
        observed_tick, observation = -1, Observation()
        x, y, yaw = setup.layout.start
        head = Head((x, y, _UNKNOWN_EYE_HEIGHT_M), (yaw, 0.0, 0.0))
        shown = 0
        for frame in range(self.frame_count(fps)):
            time_s, tick = frame / fps, frame / fps * TICK_HZ
            while after[0] < tick and (following := next(samples, None)):
                before, after = after, following
            teleported = False
            while observed_tick < round(tick) and (read := next(observations, None)):
                observed_tick, teleported = read[0], teleported or read[1].teleported
                observation = read[1]._replace(teleported=teleported)
            share = min(1.0, (tick - before[0]) / max(after[0] - before[0], 1))
            intents = [_between(*pair, share, clips) for pair in zip(before[1], after[1], strict=True)]
            first = shown
            while shown < len(self.cues) and self.cues[shown][0] <= time_s:
                shown += 1
            head = observation.head or head
            view = head if head.angles else Head(head.position, (yaw, 0.0, 0.0))
            if intents and not head.angles:
                view = _looking_at(head, intents[0], setup.cast[setup.layout.roles[0].member].eye_height_m)
            yield Moment(time_s, intents, [cue for _, cue in self.cues[first:shown]], observation, view)

    def listener(self, rate: float) -> NDArray[np.float64]:
        """Rows of time, x, y, z and yaw."""
        return np.array(
            [(moment.time_s, *moment.view.position, (moment.view.angles or (0.0,))[0]) for moment in self.moments(rate)]
        )

    def _samples(self) -> Iterator[tuple[int, list[Intent]]]:
        for place, entry in self._recording.entries(files.STAGE):
            if "intents" in entry:
                with damage_in(place):
                    sample = int(entry["tick"]), [read_intent(intent) for intent in entry["intents"]]
                yield sample


def _looking_at(head: Head, intent: Intent, eye_height_m: float) -> Head:
    dx, dy, dz = intent.x - head.position[0], intent.y - head.position[1], eye_height_m - head.position[2]
    return Head(head.position, (yaw_towards(dx, dy), pitch_towards(dx, dy, dz) - 4.0, 0.0))


def _between(before: Intent, after: Intent, share: float, clips: Mapping[str, ClipInfo]) -> Intent:
    def blend(start: float, end: float) -> float:
        return start + (end - start) * share

    def blended(earlier_plays: Sequence[ClipPlay], later_plays: Sequence[ClipPlay]) -> Iterator[ClipPlay]:
        earlier, later = ({play.name: play for play in plays} for plays in (earlier_plays, later_plays))
        for name in [*(name for name in earlier if name not in later), *later]:
            start = earlier.get(name) or later[name]._replace(weight=0.0, arms_lead=0.0)
            end = later.get(name) or start._replace(weight=0.0, arms_lead=0.0)
            time_s = blend(start.time_s, end.time_s)
            if end.time_s < start.time_s:
                time_s = blend(start.time_s, end.time_s + clips[name].seconds) % clips[name].seconds
            yield ClipPlay(name, time_s, blend(start.weight, end.weight), blend(start.arms_lead, end.arms_lead))

    plays = list(blended(before.clips, after.clips))
    total = sum(play.weight for play in plays)
    return Intent(
        after.avatar,
        blend(before.x, after.x),
        blend(before.y, after.y),
        before.yaw_deg + wrap_deg(after.yaw_deg - before.yaw_deg) * share,
        tuple(play._replace(weight=play.weight / total) for play in plays if play.weight > 0),
        Gaze(mix(before.gaze.target, after.gaze.target, share), *map(blend, before.gaze[1:], after.gaze[1:])),
        {shape: blend(before.face.get(shape, 0.0), after.face.get(shape, 0.0)) for shape in before.face | after.face},
        Posture(*map(blend, before.posture, after.posture)),
        tuple(blended(before.layers, after.layers)),
        blend(before.fading, after.fading),
    )
