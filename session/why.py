"""Says why a character feels and moves as it does: in a run, or at any moment of a recording."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple

from ..base.errors import InputError, unknown_name
from ..base.numbers import checked_number
from ..base.observation import TICK_HZ
from ..base.tables import plain_name, read_table
from ..behaviour.clip_choice import HYSTERESIS, VARIETY
from ..behaviour.focus import BODY, COMMUNICATIVE, MODES, TRANSITIONAL, bearing, leading
from ..behaviour.performer import AWAY
from ..emotion_model.emotions import Emotion
from ..emotion_model.mood import AXES, Mood
from ..emotion_model.reasons import sentence, sentences_of
from ..sensors.trace import MAX_SECONDS
from . import files
from .core import Core
from .emotion_log import Felt
from .recording import Recording
from .setup import Setup
from .timed_rows import TimedRows

_WORTH_TELLING, _MOST_TOLD = 0.05, 4
_STATES = {
    BODY: "Emotions that turn inward prevail, so {} is in body focus: self-touch, a lowered gaze, little attention.",
    TRANSITIONAL: "{} is in transitional focus, half turned inward: restless hands, and attention when spoken to.",
    COMMUNICATIVE: "{} is in communicative focus: attentive, and free to gesture.",
    AWAY: "{} is off the stage.",
}


class Why(NamedTuple):
    avatar: str
    time_s: float
    emotions: Sequence[Felt]
    mood: Mood
    is_pinned: bool
    state: str
    clip: str

    def sentences(self, setup: Setup) -> list[str]:
        """A paragraph for each emotion, and then one each for the mood, the state and the clip."""
        called = next((role.called for role in setup.layout.roles if role.avatar == self.avatar), "")
        name, lines = called or self.avatar.replace("_", " "), []
        told = [one for one in self.emotions if one.intensity >= _WORTH_TELLING]
        heard: set[str] = set()
        for _, emotion, intensity, cause, because in told[:_MOST_TOLD]:
            # What has been said of a stronger emotion is not said again.
            parts = sentences_of(because) if because else [sentence(f"The cause is: {cause or 'not named'}")]
            fresh, heard = [part for part in parts if part not in heard], heard | set(parts)
            felt = f"{name} {'also ' * (fresh != parts)}feels {emotion.replace('_', ' ')} ({intensity:.2f})"
            lines.append(" ".join((*fresh, sentence(f"so {felt}" if fresh else felt))))
        if self.is_pinned:
            lines.append(f"The operator holds the mood at {self.mood}.")
        elif told:
            lines.append(f"{'These pull' if len(told) > 1 else 'That pulls'} the mood, which is now {self.mood}.")
        else:
            lines.append(
                sentence(f"{name} feels no emotion, so nothing pulls the mood from its default. It is {self.mood}")
            )
        is_down = any(one.name == self.clip and {"lie", "fall"} & set(one.contexts) for one in setup.index)
        if self.state and not (is_down and self.state in MODES):
            lines.append(
                sentence(_STATES.get(self.state, f"The scene has {{}} in the state '{self.state}'").format(name))
            )
        return lines + ([] if self.state == AWAY else [self._of_clip(setup)])

    def as_data(self, setup: Setup) -> dict[str, Any]:
        plain = (one._replace(because=" ".join(sentences_of(one.because))) for one in self.emotions)
        emotions = [dict(zip(Felt._fields[1:], one[1:], strict=True)) for one in plain]
        shown = {"mood": list(self.mood), "octant": self.mood.octant, "state": self.state, "clip": self.clip}
        return {
            "avatar": self.avatar,
            "time_s": self.time_s,
            "emotions": emotions,
            **shown,
            "sentences": self.sentences(setup),
        }

    def _of_clip(self, setup: Setup) -> str:
        index = setup.index
        if (clip := next((one for one in index if one.name == self.clip), None)) is None:
            return f"The clip is {self.clip}."
        leader = None if self.is_pinned else leading(self.state, (Emotion(*one[1:4]) for one in self.emotions))
        shown = bearing(self.mood, leader, setup.emotions)
        point = f"that mood, drawn towards the leading {leader.name.replace('_', ' ')}" if leader else "that mood"
        context = clip.contexts[0]
        if len(rivals := [math.dist(one.pad, shown) for one in index if context in one.contexts]) == 1:
            return f"The clip is {clip.name}, the only one for '{context}'."
        is_nearest = math.dist(clip.pad, shown) <= min(rivals) + HYSTERESIS + VARIETY
        how = f"lies nearest {point}" if is_nearest else "lay nearest the mood when it began"
        label = "P {:+.2f}, A {:+.2f}, D {:+.2f}".format(*clip.pad)
        return f"The clip is {clip.name} ({label}), which of the {len(rivals)} for '{context}' {how}."


def avatars_of(setup: Setup) -> list[str]:
    return [role.avatar for role in setup.layout.roles] + [one.name for one in setup.layout.listeners]


def why_now(core: Core, avatar: str) -> Why:
    world, row = core.world, avatars_of(core.setup).index(avatar)
    felt = [Felt(avatar, *one, world.reasons.get((row, one.name, one.cause), "")) for one in world.minds.emotions(row)]
    one = world.actors[row] if world.actors else world.crowd[row]
    return Why(avatar, world.time_s, felt, world.minds.mood(row), world.minds.is_pinned(row), one.state, one.clip)


class RecordedWhy:
    """It reads what was recorded, and so stays true when the model changes."""

    def __init__(self, recording: Recording) -> None:
        self._recording, self.avatars = recording, avatars_of(recording.setup)
        self._histories: dict[str, list[tuple[float, list[Felt]]]] = {}

    def find(self, typed: str) -> str:
        """No name is the first."""
        if (name := next((name for name in self.avatars if plain_name(typed) in ("", plain_name(name))), None)) is None:
            raise unknown_name("avatar", typed, self.avatars[:40], str(self._recording.folder))
        return name

    def at(self, avatar: str, seconds: object) -> Why:
        time_s, rows = checked_number(seconds, "the time", 0, MAX_SECONDS), self._rows
        end, last_s = rows.until(round(time_s * TICK_HZ)), self._recording.seconds()
        if time_s > last_s + 0.5:
            raise InputError(f"{self._recording.folder}: the run lasts {last_s:g} s. Give a time within it.")
        for row in rows.table(max(0, end - len(self.avatars)), end):
            if row.text("avatar") == avatar:
                history, mood = self.history(avatar), Mood(*(row.number(axis, -1, 1) for axis in AXES))
                count = bisect_right(history, time_s + 1e-4, key=itemgetter(0))
                holds = [event for event in self._pins if event[0] <= time_s]
                is_pinned = bool(holds) and holds[-1][1] == "pin"
                return Why(
                    avatar,
                    time_s,
                    history[count - 1][1] if count else [],
                    mood,
                    is_pinned,
                    row.text("state"),
                    row.text("clip"),
                )
        raise InputError(
            f"{self._recording.folder / files.AVATARS}: has no row of {avatar} by then. Give a later time."
        )

    def history(self, avatar: str) -> list[tuple[float, list[Felt]]]:
        """Each sample's time and emotions."""
        if avatar not in self._histories:
            samples: dict[float, list[Felt]] = {}
            told: dict[tuple[str, str], str] = {}
            path, cut_off = self._recording.folder / files.EMOTIONS, not self._recording.is_complete
            with read_table(path, files.EMOTION_COLUMNS, cut_off=cut_off) as table:
                for row in (row for row in table if row.text("avatar") == avatar):
                    felt = samples.setdefault(row.number("time_s", 0, MAX_SECONDS), [])
                    if emotion := row.text("emotion"):
                        key = emotion, row.text("cause").removeprefix("'")
                        told[key] = row.text("because").removeprefix("'") or told.get(key, "")
                        felt.append(Felt(avatar, emotion, row.number("intensity", 0, 1), key[1], told[key]))
            self._histories[avatar] = sorted(samples.items(), key=itemgetter(0))
        return self._histories[avatar]

    @cached_property
    def _rows(self) -> TimedRows:
        return TimedRows(self._recording, files.AVATARS)

    @cached_property
    def _pins(self) -> list[tuple[float, str]]:
        return [(one.time_s, one.event) for one in self._recording.events() if one.event in ("pin", "release")]
