"""Watches a talk: gathers the evidence, has the rules judge it, and keeps the scores."""

from collections import Counter
from typing import Any

from ..base.observation import TICK_HZ, Observation
from ..base.postures import POSTURES
from ..base.voice import Voice
from .eye_contact import EyeContact
from .faults import Faults, overlooked
from .fuzzy.evaluator import Evaluator, by_channel
from .fuzzy.rules import AUDIENCE, CHANNELS, EYES, POSTURE, TARGETS, VOICE_ASPECTS, Evidence, Rule
from .posture.judge import PostureJudge

LOOK_TICKS = TICK_HZ // 10
_LOOK_S = LOOK_TICKS / TICK_HZ
_SETTLING_LOOKS, _FORGETTING_LOOKS = 4, 20
_VOICE_MEASURES = ("silence", *VOICE_ASPECTS)
"""In the order of a Voice's fields."""


class _Spell:
    """A state, and how long it has lasted. A head that sweeps over an aisle, or is lost for a moment, breaks none."""

    def __init__(self) -> None:
        self.state, self.looks = "", 0
        self._other_looks = self._lost_looks = 0

    def add(self, state: str | None) -> None:
        self._lost_looks = 0 if state else self._lost_looks + 1
        if self._lost_looks >= _FORGETTING_LOOKS:
            self.state = ""
        if state is None:
            return
        self.looks += 1
        self._other_looks = 0 if state == self.state else self._other_looks + 1
        if self._other_looks >= (_SETTLING_LOOKS if self.state else 1):
            self.state, self.looks, self._other_looks = state, self._other_looks, 0


class Coach:
    def __init__(self, rules: tuple[Rule, ...], jointly: bool, eyes: EyeContact, postures: PostureJudge) -> None:
        self.eyes, self.faults = eyes, Faults()
        self.evidence = Evidence({}, {})
        self.verdicts: dict[str, float] = {}
        """What the audience goes by: one for each channel, or one for all jointly. Empty while no rule fires."""
        self._postures, self._apart = postures, Evaluator(rules)
        self._joint = Evaluator(rules, jointly=True) if jointly else None
        self._spells = {EYES: _Spell(), POSTURE: _Spell()}
        self._looks: Counter[str] = Counter()
        """In each state, with each channel and with each measure."""
        self._sums: dict[str, float] = dict.fromkeys((*CHANNELS, *VOICE_ASPECTS), 0.0)
        self._sources: Counter[str] = Counter()

    def step(self, tick: int, observation: Observation, slide: int) -> None:
        posture = self._postures.step(observation)
        if tick % LOOK_TICKS:
            return
        # A body sensor does not tell where the head points.
        target = self.eyes.look(None if observation.from_body[0] else observation.head, _LOOK_S)
        states, measures = {}, _heard(observation.voice)
        for (channel, spell), state in zip(self._spells.items(), (target, posture), strict=True):
            spell.add(state)
            if state:
                states[channel], measures[channel] = spell.state, spell.looks * _LOOK_S
                self._looks[state] += 1
        self._sources[self._postures.source] += 1
        self.evidence = evidence = Evidence(states, measures)
        aspects = self._apart.verdicts(evidence)
        channels = by_channel(aspects, evidence)
        self.verdicts = self._joint.verdicts(evidence) if self._joint else channels if aspects else {}
        left_out = overlooked(tick / TICK_HZ, evidence, self.eyes)
        self._score(aspects, left_out)
        self.faults.add(tick / TICK_HZ, _LOOK_S, slide, evidence, aspects, left_out)

    @property
    def verdict(self) -> float | None:
        """Of all channels, evenly."""
        return sum(self.verdicts.values()) / len(self.verdicts) if self.verdicts else None

    def measures(self) -> dict[str, Any]:
        looks, watched = self._looks, sum(self._looks[target] for target in TARGETS)
        return {
            "eye_contact_share": round(looks[AUDIENCE] / watched, 4) if watched else None,
            "scores": {channel: self._mean(channel, 100.0, None) for channel in CHANNELS},
            "seconds_looking_at": {target: round(looks[target] * _LOOK_S, 1) for target in TARGETS},
            "seconds_in_posture": {name: round(looks[name] * _LOOK_S, 1) for name in POSTURES},
            "posture_from": next((source for source, _ in self._sources.most_common() if source), None),
            "voice": {
                key: self._mean(name, 1.0, 2) for key, name in zip(Voice._fields[1:], VOICE_ASPECTS, strict=True)
            },
        }

    def _score(self, aspects: dict[str, float], left_out: float) -> None:
        """A score is the share of the time in which the rules approved. Where they were silent, it counts half."""
        signs = {name: float((verdict > 0) - (verdict < 0)) for name, verdict in aspects.items()}
        if signs.get(EYES, 0.0) > 0:  # The rules cannot tell a stare at one corner from taking in the hall.
            signs[EYES] -= left_out
        sums = {channel: (1.0 + sign) / 2 for channel, sign in by_channel(signs, self.evidence).items()}
        sums |= {name: value for name, value in self.evidence.measures.items() if name in VOICE_ASPECTS}
        for name, value in sums.items():
            self._sums[name] += value
            self._looks[name] += 1

    def _mean(self, name: str, scale: float, digits: int | None) -> float | None:
        return round(scale * self._sums[name] / self._looks[name], digits) if self._looks[name] else None


def _heard(voice: Voice | None) -> dict[str, float]:
    """Until something has been said, a silent microphone cannot be told from a silent speaker."""
    if voice is None or all(value is None for value in voice[1:]):
        return {}
    return {name: value for name, value in zip(_VOICE_MEASURES, voice, strict=True) if value is not None}
