"""Plays a story's beats."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

from ...base.intent import BoardCue, MenuCue, PropCue, SoundCue
from ...behaviour.claims import Priority
from ...behaviour.focus import BODY
from ...behaviour.performer import STAND
from ...emotion_model.motives import Condition
from ...emotion_model.reasons import sentence
from ...sound.spoken import line_from
from ..world import World
from .company import Company, Thread
from .feelings import Feelings
from .materials import line_name
from .model import CHOSEN, OTHERWISE, PARTICIPANT, Action, Story
from .settings import StorySettings

MOST_SHOWN, _MOST_ACTIONS_A_TICK = 6, 100
_BODILY = ("say", "walk", "gesture", "posture")
_HESITATION_S, _CHOICE_SHOWN_S, _LOOK_S = 0.8, 0.7, 3.0


class _Jump(Exception):
    """Leaves every beat that is under way, for another."""


class Flow:
    def __init__(
        self, story: Story, world: World, company: Company, feelings: Feelings, begin: Callable[[Thread], None]
    ) -> None:
        self._story, self._world, self._company, self._feelings, self._begin = story, world, company, feelings, begin
        self.settings = StorySettings()
        self.beat, self.outcome = "", ""
        self.answer: int | None = None
        self.choices: list[dict[str, Any]] = []
        self._chosen = next(iter(story.characters))
        self._done_at = self._done = 0
        self._explained: dict[tuple[str, str], str] = {}

    def whole(self) -> Thread:
        """A story with no beats goes on until its time is up."""
        if self._story.beats:
            yield from self._following(self._call(next(iter(self._story.beats))))
            self._world.end("concluded")

    def _following(self, thread: Thread) -> Thread:
        while True:
            try:
                yield from thread
            except _Jump as jump:
                thread = self._call(jump.args[0])
                yield self._world.time_s  # So that a beat that only goes to itself cannot hold the tick up.
            else:
                return

    def _call(self, beat: str) -> Thread:
        self.beat = beat
        for action in self._story.beats[beat]:
            if self._world.ended_by:
                return
            if self._holds(action.only_if):
                thread = self._doing(action)
                if not action.meanwhile:
                    yield from thread
                elif (wake_s := next(thread := self._following(thread), None)) is not None:
                    self._begin(chain([wake_s], thread))

    def _doing(self, action: Action) -> Thread:
        if self._done_at != self._world.tick:
            self._done_at, self._done = self._world.tick, 0
        self._done += 1
        if self._done > _MOST_ACTIONS_A_TICK:  # Calls within calls can multiply.
            yield self._world.time_s
        if action.verb in _BODILY:
            who = action.options["who"]
            while self._world.time_s < self._company.directed_until_s[who]:
                yield self._world.time_s + 0.1
            if self._company.performers[who].actor.is_away:
                self._world.log(who, "skipped", f"{action.verb}: off the stage")
                return
        yield from getattr(self, f"_do_{action.verb}")(action, **action.options) or ()

    def _holds(self, conditions: Iterable[Condition]) -> bool:
        return all((self._feelings.thoughts.plans.fact(fact) >= 0.5) == holds for fact, holds in conditions)

    def _named(self, name: str) -> str:
        return self._chosen if name == CHOSEN else name

    def _do_say(self, action: Action, who: str, to: str = PARTICIPANT, of: str = "", **more: str) -> Thread:
        world, lines = self._world, action.value
        felt = [one.name for one in self._feelings.felt(self._named(of or who))]
        if text := next((lines[emotion] for emotion in (*felt, OTHERWISE) if emotion in lines), ""):
            if self._company.performers[who].focus.mode == BODY:
                yield world.time_s + _HESITATION_S
            if "about" in more:
                self._feelings.mention(more["about"])
            yield from self._company.say(who, line_from(world.materials["lines"][line_name(action, text)]), to)
        if "event" in more:
            self._feelings.happen(more["event"])

    def _do_event(self, action: Action) -> None:
        self._feelings.happen(action.value)

    def _do_think(self, action: Action, who: str) -> None:
        self._feelings.mention(action.value, who)

    def _do_set(self, action: Action) -> None:
        self._feelings.set_facts(action.value)

    def _do_walk(self, action: Action, who: str, run: bool = False) -> Thread:
        performer, world = self._company.performers[who], self._world
        yield from self._company.change_posture(who, STAND)
        performer.walk_to(*action.value, run=run)
        while performer.is_walking:
            yield world.time_s + 0.05

    def _do_look(self, action: Action, who: str, seconds: float = _LOOK_S) -> None:
        self._company.performers[who].look_at(action.value, Priority.STORY, seconds)

    def _do_watch(self, action: Action, seconds: float = _LOOK_S) -> None:
        self._company.watch(action.value, seconds)

    def _do_gesture(self, action: Action, who: str) -> Thread:
        yield self._world.time_s + self._company.performers[who].gesture(action.value, Priority.STORY)

    def _do_posture(self, action: Action, who: str) -> Thread:
        return self._company.change_posture(who, action.value)

    def _do_enter(self, action: Action, at: tuple[float, float, float]) -> None:
        performer = self._company.performers[action.value]
        performer.put(at, STAND)
        performer.actor.is_away = False

    def _do_leave(self, action: Action) -> None:
        self._company.performers[action.value].leave()
        for prop in [prop for prop in self._company.props.values() if prop.held_by == action.value]:
            self._company.move(PropCue(prop.prop))

    def _do_prop(
        self,
        action: Action,
        at: tuple[float, ...] = (),
        to: tuple[float, ...] = (),
        seconds: float = 0.0,
        held_by: str = "",
        spin: float = 0.0,
        steady: bool = False,
    ) -> Thread:
        now_s, before = self._world.time_s, self._company.props[action.value]
        start = at or (before._replace(spin_deg_s=0.0).place_at(now_s) if before.end else to)
        end = to or at or (start if spin else ())
        self._company.move(PropCue(action.value, now_s, start, end, seconds, not steady, spin, held_by))
        if seconds:
            yield now_s + seconds

    def _do_play(self, action: Action, at: str = "") -> None:
        self._world.cues.append(SoundCue(action.value, self._company.find(at)))

    def _do_board(self, action: Action, text: str = "") -> None:
        self._world.cues.append(BoardCue(action.value, text))

    def _do_explain(self, action: Action) -> None:
        name = self._named(action.value)
        felt, called = self._feelings.felt(name)[:1], sentence(self._story.called[name])[:-1]
        now = f"{felt[0].name.replace('_', ' ')} {felt[0].intensity:.2f}" if felt else "no emotion"
        before, self._explained[name, self._feelings.last_event] = (
            self._explained.get((name, self._feelings.last_event)),
            now,
        )
        because = self._feelings.because(name, felt[0]) if felt else f"It touches nothing that {called} cares about."
        self._world.cues.append(BoardCue(f"{called}: {now}" + (f" (last time: {before})" if before else ""), because))

    def _do_wait(self, action: Action) -> Thread:
        yield self._world.time_s + action.value

    def _do_ask(self, action: Action) -> Thread:
        world, menu = self._world, self._story.menus[action.value]
        while world.menu:  # Another thread is asking.
            yield world.time_s
        if not (choices := [one for one in menu.choices if self._holds(one.only_if)][:MOST_SHOWN]):
            yield from self._call(menu.otherwise) if menu.otherwise else ()
            return
        cue, asked_s, self.answer = MenuCue(menu.question, tuple(one.text for one in choices)), world.time_s, None
        world.menu = tuple(one.beat for one in choices)
        world.cues += [BoardCue(""), cue]
        world.log("scene", "menu", menu.question)
        while self.answer is None and not 0 < menu.within_s <= world.time_s - asked_s:
            yield world.time_s
        answer, world.menu = self.answer, ()
        text, beat, _ = ("No answer", menu.otherwise, ()) if answer is None else choices[answer]
        self.choices.append(
            {"time_s": round(world.time_s, 2), "choice": beat, "took_s": round(world.time_s - asked_s, 2)}
        )
        world.log(PARTICIPANT, "choice", f"{beat or 'none'}: {text}")
        if answer is not None:
            world.cues += [cue._replace(chosen=answer), SoundCue("confirm")]
            yield world.time_s + _CHOICE_SHOWN_S
        world.cues.append(MenuCue(""))
        if beat:
            yield from self._call(beat)

    def _do_call(self, action: Action) -> Thread:
        return self._call(action.value)

    def _do_go(self, action: Action) -> None:
        raise _Jump(action.value)

    def _do_choose(self, action: Action) -> None:
        self._chosen = action.value

    def _do_trait(self, action: Action, who: str, to: float) -> None:
        self._feelings.change_trait(self._named(who), action.value, to, self.settings)

    def _do_afresh(self, action: Action) -> None:
        if action.value:
            self._feelings.thoughts.forget()
        self._do_calm(action)

    def _do_calm(self, action: Action) -> None:
        if action.value:
            self._feelings.calm()

    def _do_end(self, action: Action, text: str = "") -> None:
        self.outcome = action.value
        self._world.cues.append(BoardCue(action.value, text))
        self._world.end("concluded")
