"""The inner life of a story's characters: appraisal, brooding, Physical Focus, and the reasons for them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ...base.geometry import clamp
from ...base.observation import TICK_S
from ...behaviour.claims import Priority
from ...behaviour.face import both_sides
from ...behaviour.focus import MODES
from ...emotion_model.emotions import Emotion
from ...emotion_model.minds import Floats
from ...emotion_model.personality import Personality
from ...emotion_model.plans import bearing_on
from ...emotion_model.reasons import Narrator, sentences_of
from ...emotion_model.thoughts import Thoughts
from ..world import World
from .company import Company
from .model import PARTICIPANT, Story
from .settings import StorySettings

FEELS_EVERY_TICKS = 18
_BROODS_EVERY_TICKS, _BROODING, _MENTIONED = 5 * FEELS_EVERY_TICKS, 0.58, 0.9
_ABSORBED_FROM = 0.3
"""A stronger emotion from another cause keeps the thoughts from a goal."""
_KINDNESS = 0.5
"""What agreeableness adds to sympathy."""
_STARTLED_FROM, _STARTLED_S, _FELT_FROM = 0.65, 0.9, 0.1
_RECENT_S = 45.0
_SURPRISE = {"browInnerUp": 0.9, "browOuterUp": 0.9, "eyeWide": 0.9, "jawOpen": 0.25}


class Feelings:
    def __init__(self, story: Story, world: World, company: Company) -> None:
        self._story, self._world, self._company = story, world, company
        self._rows = {name: row for row, name in enumerate(story.characters)}
        remembered: Mapping[str, Any] = world.materials["liking"]
        everyone = [
            one.motives._replace(likes={**one.motives.likes, **remembered.get(name, {})})
            for name, one in story.characters.items()
        ]
        self.thoughts = Thoughts(story.facts, everyone, world.minds)
        self.last_event, self._last_event_s = "", 0.0
        self._narrator = Narrator(self.thoughts, story.called, story.fact_words)
        self._traits: dict[str, dict[str, float]] = {name: {} for name in self._rows}
        """Those that the story has changed."""
        self._latest: list[dict[tuple[str, str], float]] = [{} for _ in self._rows]
        """What the last event raised, as strong as it was then."""
        self._told: dict[tuple[int, str, str], str] = {}
        """Why each emotion first arose."""
        self._peaks: list[dict[str, float]] = [{} for _ in self._rows]
        self._focus_s = [dict.fromkeys(MODES, 0.0) for _ in self._rows]

    def tune(self, settings: StorySettings) -> None:
        people = []
        for name, one in self._story.characters.items():
            own = replace(one.personality, **self._traits[name])
            added = settings.personality if settings.tuned in ("", name) else Personality()
            people.append(Personality(*(clamp(a + b, -1.0, 1.0) for a, b in zip(own, added, strict=True))))
        self._world.minds.retune(people, settings)
        feels = np.array([one.feels for one in self._story.characters.values()])
        self.thoughts.kindness = _KINDNESS * np.array([one.agreeableness for one in people]) * feels

    def change_trait(self, name: str, trait: str, value: float, settings: StorySettings) -> None:
        self._traits[name][trait] = value
        self._world.log(name, "trait", f"{trait} {value:+g}")
        self.tune(settings)

    def set_facts(self, facts: Mapping[str, float]) -> None:
        """With nobody noticing."""
        before = self.thoughts.plans.likelihood
        self.thoughts.plans.change(facts, {})
        self._outdate(before)

    def calm(self) -> None:
        for row in self._rows.values():
            self._latest[row] = {}
            self._world.minds.calm(row)

    def happen(self, name: str) -> None:
        world, event = self._world, self._story.events[name]
        present = np.array([float(not actor.is_away) for actor in world.actors])
        likelihood, before = self.thoughts.plans.likelihood, [self._intensities(row) for row in self._rows.values()]
        account, self.last_event = self.thoughts.appraise(event, present, world.time_s), name
        self._outdate(likelihood)
        self._last_event_s = world.time_s
        world.log(event.by or "scene", "event", f"{name}: {event.words}")
        for row in np.flatnonzero(present).tolist():
            reasons, self._latest[row] = self._narrator.of_event(account, row), {}
            for emotion, intensity, cause in world.minds.emotions(row):
                if intensity > before[row].get((emotion, cause), 0.0) and (because := reasons.get((emotion, cause))):
                    bias = world.minds.bias(row, emotion)
                    because += f" Personality makes it {bias:.0%} as strong." * (abs(bias - 1.0) >= 0.05)
                    world.explain(row, emotion, cause, because)
                    self._latest[row][emotion, cause], self._told[row, emotion, cause] = intensity, because
                    if intensity >= _FELT_FROM:
                        world.log(world.actors[row].name, "appraisal", f"{emotion} {intensity:.2f}: {because}")
            if self._latest[row] and (surprise := float(account.impact.surprise[row])) >= _STARTLED_FROM:
                shapes = both_sides({shape: weight * surprise for shape, weight in _SURPRISE.items()})
                self._company.performers[world.actors[row].name].show(shapes, Priority.STORY, _STARTLED_S)

    def mention(self, fact: str, who: str = "") -> None:
        """To all who are present, or in one's own thoughts."""
        for name, row in self._rows.items():
            if who not in ("", name) or self._world.actors[row].is_away:
                continue
            for column, goal in enumerate(self.thoughts.everyone[row].goals):
                if fact in bearing_on(goal.wanted.fact, self.thoughts.everyone[row].plan):
                    self._revive(row, column, _MENTIONED, "Thinking of it" if who else "Talk of it")

    def step(self) -> None:
        """The characters take turns, so that no tick has them all."""
        row = self._world.tick % FEELS_EVERY_TICKS
        if self._world.tick % _BROODS_EVERY_TICKS == 0:
            self.thoughts.let_pass(_BROODS_EVERY_TICKS * TICK_S)
        if row < len(self._rows) and not (actor := self._world.actors[row]).is_away:
            if self._world.tick % _BROODS_EVERY_TICKS == row and not self._world.ended_by:
                self._brood(row)
            performer, emotions = self._company.performers[actor.name], self._world.minds.emotions(row)
            performer.feel(emotions, FEELS_EVERY_TICKS * TICK_S)
            if not self._world.ended_by:
                self._focus_s[row][performer.focus.mode] += FEELS_EVERY_TICKS * TICK_S
                for emotion, intensity, _ in emotions:
                    self._peaks[row][emotion] = max(self._peaks[row].get(emotion, 0.0), round(intensity, 3))

    def felt(self, name: str) -> list[Emotion]:
        """What the last event raised, if that is recent and still felt, and then what is felt now."""
        row, is_recent = self._rows[name], self._world.time_s - self._last_event_s < _RECENT_S
        active = self._intensities(row) if is_recent else {}
        raised = (Emotion(key[0], intensity, key[1]) for key, intensity in self._latest[row].items() if key in active)
        return [one for one in (*raised, *self._world.minds.emotions(row)) if one.intensity >= _FELT_FROM]

    def because(self, name: str, emotion: Emotion) -> str:
        key = self._rows[name], emotion.name, emotion.cause
        return " ".join(sentences_of(self._told.get(key) or self._world.reasons.get(key, "")))

    def measures(self) -> dict[str, Any]:
        likes, found = self.thoughts.memory.likes, {}
        for name, row in self._rows.items():
            if (one := self._story.characters[name]).feels:
                liked = [whom for whom in likes if likes[whom][row] and whom != PARTICIPANT]
                found[name] = {
                    "liking": {
                        whom: round(float(self.thoughts.memory.liking(whom)[row]), 3)
                        for whom in (PARTICIPANT, *sorted(liked))
                    },
                    "goals": {
                        goal.wanted.fact: round(float(likely), 3)
                        for goal, likely in zip(one.motives.goals, self.thoughts.plans.likelihood[row], strict=False)
                    },
                    "peaks": dict(self._peaks[row]),
                    "seconds_in": {mode: round(seconds, 1) for mode, seconds in self._focus_s[row].items()},
                }
        return found

    def _intensities(self, row: int) -> dict[tuple[str, str], float]:
        return {(one.name, one.cause): one.intensity for one in self._world.minds.emotions(row)}

    def _outdate(self, before: Floats) -> None:
        """Once a goal has moved, what was said of its hope or fear no longer holds."""
        for row, column in np.argwhere(self.thoughts.plans.likelihood != before).tolist():
            for emotion in ("hope", "fear"):
                self._told.pop((row, emotion, self.thoughts.everyone[row].goals[column].cause), None)

    def _brood(self, row: int) -> None:
        if (column := self.thoughts.most_pressing(row)) is not None:
            matter, strongest = self.thoughts.everyone[row].goals[column].cause, self._world.minds.emotions(row)[:1]
            if not any(one.cause != matter and one.intensity > _ABSORBED_FROM for one in strongest):
                self._revive(row, column, _BROODING, "Thinking of it")

    def _revive(self, row: int, column: int, share: float, how: str) -> None:
        world, matter = self._world, self.thoughts.everyone[row].goals[column].cause
        before = self._intensities(row)
        self.thoughts.revive(row, column, share)
        for emotion, intensity, cause in world.minds.emotions(row):
            if cause == matter and intensity > before.get((emotion, cause), 0.0):
                first = self._told.get((row, emotion, cause)) or self._narrator.of_standing(row, column)
                world.explain(row, emotion, cause, f"{first} {how} revives the feeling.")
