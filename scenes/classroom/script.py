"""The lesson: it tells each pupil of the teacher, and keeps the measures."""

from typing import Any

from ...base.intent import BoardCue, PropCue, SoundCue
from ...base.observation import TICK_S, Observation
from ..world import World
from .attention import Attention
from .conduct import Conduct, Room
from .pupils import PLAYED, PROPS, PUPILS
from .settings import ClassroomSettings

_EVERY_TICKS = 6
"""Each pupil thinks in a tick of their own, and the teacher is watched in the one that is left."""
_STEP_S = _EVERY_TICKS * TICK_S
_BETWEEN_WORDS_S = 0.3
_PICKS_UP_S = 0.4
_TIMES = ("seconds_near", "seconds_looking_at", "seconds_off_task", "seconds_played", "longest_ignored_s")


class ClassroomScript:
    def __init__(self, settings: ClassroomSettings, world: World) -> None:
        self.settings, self._world = settings, world
        self._attention = Attention(world.actors)
        self._pupils = [Conduct(world, row) for row in range(len(world.actors))]
        for one in self._pupils:
            one.neighbour = self._pupils[list(PUPILS).index(one.pupil.neighbour)]
        self._times = {measure: dict.fromkeys(PUPILS, 0.0) for measure in _TIMES}
        self._teacher_s = self._pupils_s = 0.0
        self._has_voice, self._spoke_s, self._calls = False, -9.0, 0
        self._logged: dict[tuple[str, str], str] = {}
        self._in_hand: dict[str, tuple[str, float, bool]] = dict.fromkeys(PUPILS, ("", 0.0, True))
        """What each is to hold, since when, and whether the stage has been told."""
        world.cues.append(SoundCue("classroom", loop=True))

    def step(self, observation: Observation) -> None:
        world, head, turn = self._world, observation.head, self._world.tick % _EVERY_TICKS
        teacher_talks = observation.voice is not None and not observation.voice.silence_s
        if any(actor.is_speaking for actor in world.actors):
            self._spoke_s = world.time_s
        quiet_s = max(0.0, world.time_s - self._spoke_s - _BETWEEN_WORDS_S)
        if turn == 0:
            self._attention.step(head, self.settings.near_m, _STEP_S)
            self._has_voice |= observation.voice is not None
            self._measure(teacher_talks, not quiet_s)
            return
        room = Room(self.settings, self._attention, head.position if head else None, teacher_talks, quiet_s)
        thinker = self._pupils[turn - 1]
        if thinker.think(room, _STEP_S):
            self._calls, self._spoke_s = self._calls + 1, world.time_s if self.settings.pupils_speak else self._spoke_s
            for other in self._pupils:
                if other is not thinker:
                    other.hear_call(thinker.actor, room)
        self._hand_props(thinker)

    def retune(self) -> None:
        """Every setting is read as it is needed."""

    def conclude(self) -> None:
        self._world.cues += [SoundCue("school_bell"), BoardCue("The lesson is over", "Thank you.")]

    def measures(self) -> dict[str, Any]:
        times: dict[str, Any] = {
            measure: {name: round(seconds, 2) for name, seconds in each.items()}
            for measure, each in self._times.items()
        }
        if not self._attention.knows_gaze:
            times["seconds_looking_at"] = dict.fromkeys(PUPILS)
        talk_s = self._teacher_s + self._pupils_s
        return times | {
            "teacher_talk_share": round(self._teacher_s / talk_s, 3) if self._has_voice and talk_s else None,
            "seconds_teacher_talking": round(self._teacher_s, 2) if self._has_voice else None,
            "seconds_pupils_talking": round(self._pupils_s, 2),
            "calls_out": self._calls,
        }

    def _measure(self, teacher_talks: bool, pupil_talks: bool) -> None:
        attention, times, step_s = self._attention, self._times, _STEP_S * bool(self._world.tick)
        self._teacher_s += step_s * teacher_talks
        self._pupils_s += step_s * pupil_talks
        for one in self._pupils:
            name = one.actor.name
            times["seconds_near"][name] += step_s * (attention.near == name)
            times["seconds_looking_at"][name] += step_s * (attention.looked_at == name)
            times["seconds_off_task"][name] += step_s * one.is_off_task
            times["seconds_played"][name] += step_s * (one.actor.state == PLAYED)
            times["longest_ignored_s"][name] = max(times["longest_ignored_s"][name], attention.ignored_s[name])
        self._log("participant", "near", attention.near)
        self._log("participant", "looks_at", attention.looked_at * attention.is_watching(attention.looked_at))
        self._log("participant", "talking", "yes" * teacher_talks)
        self._log("class", "talking", "yes" * pupil_talks)

    def _log(self, source: str, event: str, detail: str) -> None:
        if self._logged.get((source, event), "") != detail:
            self._logged[source, event] = detail
            self._world.log(source, event, detail or ("no" if event == "talking" else "nobody"))

    def _hand_props(self, pupil: Conduct) -> None:
        """A thing goes at once, and comes when the hand is on its way to it."""
        name, world = pupil.actor.name, self._world
        wanted = "" if pupil.actor.is_gesturing else PROPS.get(pupil.actor.state, "")
        held, since_s, is_told = self._in_hand[name]
        if wanted != held:
            world.cues += [PropCue(f"{name} {held}", world.time_s)] * bool(held)
            self._in_hand[name] = wanted, world.time_s, not wanted
        elif not is_told and world.time_s - since_s > _PICKS_UP_S:
            world.cues.append(PropCue(f"{name} {held}", world.time_s, held_by=name))
            self._in_hand[name] = held, since_s, True
