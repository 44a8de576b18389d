"""The presentation scene's settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from ...base.errors import InputError
from ...base.settings import setting
from ...base.tables import plain_name
from ...emotion_model.settings import ModelSettings
from ..settings import PERSONALITY, SCENE, SceneSettings

TALK = "Talk"
_JUDGING = "Judging"
_DIFFICULTIES = {"easy": 0.1, "normal": 0.5, "medium": 0.5, "hard": 0.9}


def _trait(label: str, help: str) -> float:
    return setting(0.0, label, f"The hall's mean. {help}", group=PERSONALITY, within=(-1, 1))


def _slower(name: str, default: float) -> Any:
    field = ModelSettings.fields()[name]
    return setting(default, field.label, field.help, group=field.group, within=(field.low, field.high))


@dataclass(frozen=True, kw_only=True)
class PresentationSettings(SceneSettings):
    slides: str = setting(
        "", "Slides", "A PDF, or a folder of pictures. If empty: a built-in talk", group=TALK, live=False
    )
    talk_s: float = setting(
        180.0, "Time allowed", "Seconds from which the timer counts down", group=TALK, within=(1, 7200)
    )
    audience: int = setting(30, "Audience", "How many listen", group=TALK, within=(1, 300), live=False)
    difficulty: float = setting(
        0.5, "Difficulty", "How hard the hall is to win: 0 forgives nearly all, and 1 nearly nothing", group=TALK
    )
    duration_s: float = setting(
        3600.0, "Duration", "Seconds until the scene ends, if the talk has not", group=SCENE, within=(0.1, 86_400)
    )
    preset: str = setting(
        "smooth",
        "Preset",
        "Smooth: eyes, posture and voice are each judged alone, and then combined. "
        "Paper: the rules on eyes and posture are taken jointly, and the voice is left out",
        group=_JUDGING,
        choices=("smooth", "paper"),
        live=False,
    )
    rules: str = setting(
        "", "Rules", "A text file of fuzzy terms and rules. If empty: the built-in ones", group=_JUDGING, live=False
    )
    posture_model: str = setting(
        "", "Postures", "A model from `posture train`. If empty: the shipped one", group=_JUDGING, live=False
    )
    most_fillers: float = setting(
        5.0, "Fillers", "How many in 100 words the debrief accepts in a transcript", group=_JUDGING, within=(0, 100)
    )
    contagion: float = setting(
        0.02,
        "Contagion",
        "The share of the gap to their neighbours' mood that a listener closes in a second",
        group=_JUDGING,
        within=(0, 0.5),
    )
    openness: float = _trait("Openness", "The curious give more weight to the voice")
    conscientiousness: float = _trait("Conscientiousness", "The orderly give more weight to posture, and take notes")
    extraversion: float = _trait("Extraversion", "The outgoing give more weight to eye contact, and whisper")
    agreeableness: float = _trait("Agreeableness", "The kind forgive more, and nod")
    neuroticism: float = _trait("Neuroticism", "The easily upset swing faster, and fidget")
    variety: float = setting(
        0.3, "Variety", "The standard deviation of each trait over the listeners", group=PERSONALITY, live=False
    )
    # A hall is won over half a minute, and not in the seconds of a meeting face to face.
    pull_speed: float = _slower("pull_speed", 0.035)
    return_rate: float = _slower("return_rate", 0.045)
    decay_s: float = _slower("decay_s", 8.0)

    def changed(self, changes: Mapping[str, object]) -> Self:
        """`difficulty` may be a word."""
        worded = {name: _difficulty(value) for name, value in changes.items() if plain_name(name) == "difficulty"}
        return super().changed({**changes, **worded})


def _difficulty(value: object) -> object:
    word = plain_name(str(value))
    if word.isalpha() and word not in _DIFFICULTIES:
        raise InputError(f"difficulty is {str(value)[:40]!r}. Give easy, normal, hard or a number from 0 to 1.")
    return _DIFFICULTIES.get(word, value)
