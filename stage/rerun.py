"""Puts any moment of a recording on a stage, in any order: for a video, and for scrubbing in the viewport."""

from bisect import bisect_right
from collections import defaultdict

from ..base.intent import (
    BoardCue,
    Cue,
    CurtainCue,
    FadeCue,
    ListenerCue,
    MenuCue,
    PlaceCue,
    PropCue,
    RingsCue,
    SlideCue,
    TimerCue,
)
from ..base.observation import Head
from ..session.playback import Moment, Playback
from .cameras import Observer
from .pawn import add_participant
from .theatre import Theatre

_LONGEST_STEP_S = 0.5
_RUN_UP_S, _RUN_UP_STEP_S = 4.0, 0.2
"""After a jump, the observer's camera and the participant's feet are brought up to the moment over this long."""
_LISTENERS_MEMORY_S = 8.0
"""Longer than any fade or gesture."""
_AT_FIRST: tuple[Cue, ...] = (BoardCue(""), RingsCue(""), SlideCue(1), MenuCue(""), PlaceCue(""), FadeCue())


class Rerun:
    def __init__(self, playback: Playback, theatre: Theatre) -> None:
        self._playback, self._theatre = playback, theatre
        with theatre.building():
            self._participant = add_participant(playback.setup, theatre.collection)
        self._histories: dict[object, list[tuple[float, Cue]]] = defaultdict(list)
        for time_s, cue in playback.cues:
            self._histories[cue[0] if isinstance(cue, ListenerCue | PropCue) else type(cue)].append((time_s, cue))
        self._in_force: dict[type, Cue] = {}
        self._observer = Observer(self._playback.setup.layout)
        self._through_eyes = False
        self.moment = self._jump(0.0)

    def show(self, time_s: float, camera: str, *, everyone: bool = True) -> Head:
        """Gives the camera's view. Unless it is for `everyone`, listeners out of that view are posed less often."""
        seconds = time_s - self.moment.time_s
        if is_jump := not 0.0 <= seconds <= _LONGEST_STEP_S:
            self.moment, seconds = self._jump(time_s), _RUN_UP_S
        elif seconds:
            self.moment = self._playback.moment(time_s, self.moment.time_s)
            for cue in self.moment.cues:
                if isinstance(cue, ListenerCue):
                    self._theatre.take(cue)
            self._follow(self.moment, seconds)
        if (through_eyes := camera == "participant") != self._through_eyes:
            self._participant.see_through_eyes(through_eyes)
            self._through_eyes = through_eyes
        self._dress(time_s)
        view = self.moment.view if through_eyes else self._observed
        self._theatre.show(self.moment.intents, self.moment.view, seconds)
        self._theatre.show_crowd(time_s, None if everyone or is_jump else view)
        self._theatre.follow(time_s, self.moment.participant, view)
        return view

    def _follow(self, moment: Moment, seconds: float) -> None:
        self._participant.show(moment.participant, seconds)
        self._observed = self._observer.view(moment, seconds)

    def _jump(self, time_s: float) -> Moment:
        if crowd := self._theatre.crowd:
            crowd.poses.forget()
            for row in range(len(crowd.listeners)):
                first = max(0, self._count(row, time_s - _LISTENERS_MEMORY_S) - 1)
                for _, cue in self._histories[row][first : self._count(row, time_s)]:
                    self._theatre.take(cue)
        steps = int(min(time_s, _RUN_UP_S) / _RUN_UP_STEP_S)
        moment = self._playback.moment(time_s - steps * _RUN_UP_STEP_S)
        # As after a teleport, and with a head even in a dropout, so that nothing is left of the pose before.
        self._participant.show(moment.observation._replace(head=moment.view, teleported=True), 0.0)
        self._observer = Observer(self._playback.setup.layout)
        self._follow(moment, 0.0)
        for step in reversed(range(steps)):
            moment = self._playback.moment(time_s - step * _RUN_UP_STEP_S, moment.time_s)
            self._follow(moment, _RUN_UP_STEP_S)
        return moment

    def _dress(self, time_s: float) -> None:
        """Of these kinds of Cue, only the latest counts."""
        wanted: dict[type, Cue] = {type(cue): cue for cue in _AT_FIRST}
        for kind in (*wanted, TimerCue, CurtainCue):
            if count := self._count(kind, time_s):
                wanted[kind] = self._histories[kind][count - 1][1]
        if not self._through_eyes:
            wanted |= {BoardCue: BoardCue(""), MenuCue: MenuCue("")}
        if CurtainCue in wanted:
            wanted |= {MenuCue: MenuCue(""), FadeCue: FadeCue()}
        for name in self._playback.setup.layout.props:
            self._theatre.take(
                self._histories[name][count - 1][1] if (count := self._count(name, time_s)) else PropCue(name)
            )
        if CurtainCue in self._in_force and CurtainCue not in wanted:
            self._theatre.raise_curtain()
        for kind, cue in wanted.items():
            if self._in_force.get(kind) != cue:
                self._theatre.take(cue)
        self._in_force = wanted

    def _count(self, key: object, time_s: float) -> int:
        return bisect_right(self._histories[key], time_s, key=lambda timed: timed[0])
