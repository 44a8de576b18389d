"""Many minds as numpy arrays, stepped together. `Mind` states the same rules plainly."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..base.errors import InputError
from .appraisal import appraise
from .emotions import GONE_BELOW, MAX_ACTIVE, MAX_KINDS, Emotion, EmotionTable, load_emotion_table, strongest_first
from .mind import TINY, split_into_steps
from .mood import Mood, checked_mood
from .personality import PersonalityLike, appraisal_bias, as_personality, default_mood, pull_speed
from .settings import ModelSettings

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
_FREE = -1


class Minds:
    """A row a personality. Keyword arguments are the model's settings."""

    def __init__(self, personalities: Iterable[PersonalityLike], **settings: object) -> None:
        chosen = ModelSettings().changed(settings)
        self._allocate(list(personalities), chosen, load_emotion_table(chosen.emotion_table))

    def _allocate(self, personalities: Sequence[PersonalityLike], settings: ModelSettings, table: EmotionTable) -> None:
        # The mind is the last axis of every array, so that each operation runs along memory.
        count = len(personalities)
        self._table = table
        self._names = list(table.kinds)
        self._numbers = {name: number for number, name in enumerate(self._names)}
        self._kind_pad = np.array([kind.pad for kind in table.kinds.values()]).T.copy()
        self._kind_direction = self._kind_pad / np.maximum(np.linalg.norm(self._kind_pad, axis=0), TINY)
        # For the first and second partner of each kind: the partner, and what the pair becomes.
        self._merges = np.full((2, 2, len(self._names)), _FREE)
        for name, merges in table.merges.items():
            for order, pair in enumerate(merges):
                self._merges[order, :, self._numbers[name]] = [self._numbers[other] for other in pair]
        self._causes = {"": 0}
        self._key = np.full((MAX_ACTIVE, count), _FREE)
        """Cause times MAX_KINDS, plus kind. It is stale where the intensity is 0."""
        self._peak = np.ones((MAX_ACTIVE, count))
        self._intensity = np.zeros((MAX_ACTIVE, count))
        self._felt_at = np.zeros((MAX_ACTIVE, count))
        self._pad = np.zeros((3, MAX_ACTIVE, count))
        self._free_to_move = np.ones(count)
        self._time_s = 0.0
        self._tune(personalities, settings)
        self._mood = self._default_mood.copy()

    def _tune(self, personalities: Sequence[PersonalityLike], settings: ModelSettings) -> None:
        people = [as_personality(given) for given in personalities]
        self._settings = settings
        self._default_mood = np.array([default_mood(person, settings) for person in people]).reshape(-1, 3).T.copy()
        self._pull_speed = np.array([pull_speed(person, settings) for person in people])
        kinds = self._table.kinds.values()
        self._bias = np.array([[appraisal_bias(one, kind.trait_signs, settings) for one in people] for kind in kinds])

    def __len__(self) -> int:
        return len(self._pull_speed)

    @property
    def moods(self) -> Floats:
        """A copy, with a row a mind and the columns pleasure, arousal and dominance."""
        return self._mood.T.copy()

    def mood(self, row: int) -> Mood:
        return Mood(*self._mood[:, row].tolist())

    def emotions(self, row: int) -> list[Emotion]:
        causes = list(self._causes)
        slots = zip(self._key[:, row].tolist(), self._intensity[:, row].tolist(), strict=True)
        return strongest_first(
            Emotion(self._names[key % MAX_KINDS], intensity, causes[key // MAX_KINDS])
            for key, intensity in slots
            if intensity
        )

    def closest_emotion(self, row: int) -> str:
        return self._table.closest(self.mood(row), self.emotions(row))

    def feel(self, rows: ArrayLike, emotion: str | Sequence[str], intensity: ArrayLike = 1.0, cause: str = "") -> None:
        """Raises an emotion in `rows`, which are numbers or a mask. Emotion and intensity are one, or one a row."""
        minds = np.asarray(rows).reshape(-1)
        if minds.dtype == bool and minds.size == len(self):
            minds = np.flatnonzero(minds)
        if not minds.size:
            return
        if minds.dtype.kind not in "iu":
            raise InputError(f"rows must be whole numbers, or a mask of {len(self)} booleans.")
        minds = minds.astype(np.intp, copy=False)
        if minds.min() < 0 or minds.max() >= len(self):
            raise InputError(f"rows must lie from 0 to {len(self) - 1}.")
        kinds, strengths = np.empty_like(minds), np.empty(minds.size)
        try:
            kinds[:] = self._numbered([emotion] if isinstance(emotion, str) else emotion)
            strengths[:] = intensity
        except InputError:
            raise
        except ValueError:
            raise InputError("Give one emotion and one intensity for all rows, or one for each.") from None
        weakest = strengths.min()
        if not (weakest >= 0 and strengths.max() <= 1):
            raise InputError("intensity must be a number from 0 to 1.")
        if weakest == 0:
            minds, kinds, strengths = minds[strengths > 0], kinds[strengths > 0], strengths[strengths > 0]
        cause_key = self._cause_key(cause)
        while minds.size and np.bincount(minds).max() > 1:  # A mind takes its events in turn.
            first = np.zeros(minds.size, dtype=bool)
            first[np.unique(minds, return_index=True)[1]] = True
            self._raise(minds[first], kinds[first], strengths[first], cause_key)
            minds, kinds, strengths = minds[~first], kinds[~first], strengths[~first]
        self._raise(minds, kinds, strengths, cause_key)

    def appraise(self, rows: ArrayLike, cause: str, **judgement: Any) -> None:
        for emotion, intensity in appraise(**judgement):
            self.feel(rows, emotion, intensity, cause)

    def pin(self, row: int, mood: Iterable[float]) -> None:
        self._mood[:, row] = checked_mood(mood)
        self._free_to_move[row] = 0.0

    def release(self, row: int) -> None:
        self._free_to_move[row] = 1.0

    def advance(self, seconds: float) -> None:
        count, step_s = split_into_steps(seconds)
        for _ in range(count):
            self._move_moods(step_s)
            self._fade(step_s)

    def _cause_key(self, cause: str) -> int:
        return self._causes.setdefault(cause, len(self._causes)) * MAX_KINDS

    def _numbered(self, names: Sequence[str]) -> list[int]:
        try:
            return list(map(self._numbers.__getitem__, names))
        except KeyError:
            return [self._numbers[self._table.find(name).name] for name in names]

    def _gain(self, minds: Integers, kinds: Integers) -> Floats:
        nearness = np.einsum("an,an->n", self._mood.take(minds, 1), self._kind_direction.take(kinds, 1))
        gain: Floats = self._bias[kinds, minds] * (1.0 + self._settings.congruence * nearness)
        return gain

    def _raise(self, minds: Integers, kinds: Integers, strengths: Floats, cause_key: int) -> None:
        keys, held = self._key.take(minds, 1), self._intensity.take(minds, 1)
        if cause_key:
            self._merge(minds, kinds, strengths, np.where(held > 0, keys - cause_key, MAX_KINDS), held)
        self._hold(minds, kinds, strengths, kinds + cause_key, keys, held)

    def _hold(
        self, minds: Integers, kinds: Integers, strengths: Floats, new_keys: Integers, keys: Integers, held: Floats
    ) -> None:
        strengths = np.minimum(strengths * self._gain(minds, kinds), 1.0)
        # The slot of the same emotion and cause, or else the faintest.
        slots = np.where(keys == new_keys, -1.0, held).argmin(0)
        cells = slots * len(self) + minds
        wins = np.flatnonzero(strengths >= np.maximum(self._intensity.take(cells), GONE_BELOW))
        cells, strengths = cells[wins], strengths[wins]
        self._key.put(cells, new_keys[wins])
        self._peak.put(cells, strengths)
        self._intensity.put(cells, strengths)
        self._felt_at.put(cells, self._time_s)
        self._pad.reshape(3, -1)[:, cells] = self._kind_pad.take(kinds[wins], 1)

    def _merge(self, minds: Integers, kinds: Integers, strengths: Floats, held_kinds: Integers, held: Floats) -> None:
        """Turns each event whose partner is active into their compound, in place, and ends the partner."""
        for partners, compounds in self._merges:
            wanted = partners.take(kinds)
            slots, events = np.nonzero((held_kinds == wanted) & (wanted != _FREE))
            if events.size:
                gain = np.maximum(self._gain(minds[events], wanted[events]), TINY)
                strengths[events] = (strengths[events] + np.minimum(held[slots, events] / gain, 1.0)) / 2
                kinds[events] = compounds.take(kinds[events])
                held[slots, events] = self._intensity[slots, minds[events]] = 0.0

    def _fade(self, seconds: float) -> None:
        self._time_s += seconds
        share = seconds / self._settings.decay_s
        intensity = self._intensity
        if self._settings.decay == "linear":
            intensity -= share
        elif self._settings.decay == "exponential":
            intensity *= GONE_BELOW**share
        else:
            spent = np.minimum((self._time_s - self._felt_at) / (self._settings.decay_s * self._peak), 1.0)
            np.minimum(intensity, self._peak * (1.0 - spent * spent * (3.0 - 2.0 * spent)), out=intensity)
        np.putmask(intensity, intensity < GONE_BELOW, 0.0)

    def _move_moods(self, seconds: float) -> None:
        intensity, mood = self._intensity, self._mood
        total = intensity.sum(0)
        centre = np.einsum("akn,kn->an", self._pad, intensity)
        centre /= np.maximum(total, TINY)
        if self._settings.centre_weight == "mean":
            weight = total / np.maximum(np.count_nonzero(intensity, axis=0), 1)
        else:
            weight = 1.0 - (1.0 - intensity).prod(0)
        own_seconds = self._free_to_move * seconds
        reach = self._pull_speed * weight * own_seconds

        length = np.maximum(np.sqrt(np.einsum("an,an->n", centre, centre)), TINY)
        depth = np.einsum("an,an->n", mood, centre) / length
        towards = centre - mood
        gap = np.maximum(np.sqrt(np.einsum("an,an->n", towards, towards)), TINY)
        pull = np.minimum(reach, gap) * (depth < length)
        towards *= pull / gap
        mood += towards
        # Only a mood that was past the centre, or has just reached it, has any reach left.
        room = np.maximum(2.0 * length - np.maximum(depth, length), 0.0)
        centre *= np.minimum((reach - pull) * self._settings.push_share, room / length)
        mood += centre

        mood -= (self._default_mood - mood) * np.expm1((weight - 1.0) * own_seconds * self._settings.return_rate)
        np.minimum(np.maximum(mood, -1.0, out=mood), 1.0, out=mood)


class SceneMinds(Minds):
    """A run's minds: their table comes with the run, and the operator can retune them."""

    def __init__(self, personalities: Sequence[PersonalityLike], settings: ModelSettings, table: EmotionTable) -> None:
        self._allocate(personalities, settings, table)
        self._anchored: set[int] = set()

    def retune(self, personalities: Sequence[PersonalityLike], settings: ModelSettings) -> None:
        anchors = self._default_mood
        self._tune(personalities, settings)
        for row in self._anchored:
            self._default_mood[:, row] = anchors[:, row]

    def anchor(self, row: int, mood: Mood) -> None:
        """Puts `mood` in the place of the personality's default. The mood moves with it, and emotions add to that."""
        self._anchored.add(row)
        self._mood[:, row] += self._free_to_move[row] * (mood - self._default_mood[:, row])
        self._mood[:, row] = self._mood[:, row].clip(-1.0, 1.0)
        self._default_mood[:, row] = mood

    def is_pinned(self, row: int) -> bool:
        return not self._free_to_move[row]

    def shift(self, by: Floats) -> None:
        """A row a mind. Those that are pinned stay."""
        self._mood = np.clip(self._mood + by.T * self._free_to_move, -1.0, 1.0)

    def bias(self, row: int, emotion: str) -> float:
        """What personality makes of that emotion's intensity."""
        return float(self._bias[self._numbers[emotion], row])

    def drop(self, row: int, emotion: str, cause: str) -> None:
        self._intensity[self._key[:, row] == self._cause_key(cause) + self._numbers[emotion], row] = 0.0

    def calm(self, row: int) -> None:
        """Back to the default mood, with no emotion."""
        self._intensity[:, row] = 0.0
        if not self.is_pinned(row):
            self._mood[:, row] = self._default_mood[:, row]

    def cause_keys(self, causes: Iterable[str]) -> Integers:
        return np.array([self._cause_key(cause) for cause in causes], np.intp)

    def feel_each(self, emotions: Sequence[str], which: Integers, strengths: Floats, cause_keys: Integers) -> None:
        """Every mind has its own place in `emotions`, its own strength and its own cause. Nothing merges."""
        if (minds := np.flatnonzero(strengths >= GONE_BELOW)).size:
            kinds = np.array(self._numbered(emotions)).take(which.take(minds))
            keys, held = self._key.take(minds, 1), self._intensity.take(minds, 1)
            self._hold(minds, kinds, strengths.take(minds), kinds + cause_keys.take(minds), keys, held)

    def soften(self, emotions: Sequence[str], shares: Floats, cause_keys: Integers) -> None:
        """Takes a share off these emotions, where they have each mind's own cause."""
        kinds, is_meant = self._key - cause_keys, np.zeros(self._key.shape, bool)
        for kind in self._numbered(emotions):
            is_meant |= kinds == kind
        self._intensity *= 1.0 - is_meant * shares
