"""Compares the survival scene's two agents over many seeds."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..base.observation import TICK_HZ, TICK_S
from ..base.progress import show_progress
from ..emotion_model.emotions import load_emotion_table
from ..emotion_model.minds import SceneMinds
from ..scenes.survival import MEASURES
from ..scenes.survival.arena import STEP_TICKS
from ..scenes.survival.contest import EMOTIONAL, PLAIN, Contest
from ..scenes.survival.settings import SurvivalSettings
from ..session.core import MIND_EVERY_TICKS, chance_of
from .results.estimates import estimate


def contest_of(settings: SurvivalSettings, seed: int) -> dict[str, Any]:
    """The very contest that a run with this seed shows."""
    minds = SceneMinds([settings.personality], settings, load_emotion_table(settings.emotion_table))
    contest = Contest(settings, minds, chance_of(seed, "scene"))
    for _ in range(round(settings.duration_s * TICK_HZ) // STEP_TICKS):
        for _ in range(STEP_TICKS // MIND_EVERY_TICKS):
            minds.advance(MIND_EVERY_TICKS * TICK_S)
        contest.step()
    return contest.measures()


def compare(changes: Mapping[str, object], seeds: int) -> dict[str, Any]:
    """Both agents are in every contest, so the differences are paired."""
    settings, contests = SurvivalSettings().changed(changes), []
    for seed in range(seeds):
        contests.append(contest_of(settings, seed))
        show_progress("Seeds", seed + 1, seeds)
    measures = {}
    for key in ("survived", *MEASURES):
        emotional, plain = (np.array([one[name][key] for one in contests], float) for name in (EMOTIONAL, PLAIN))
        difference = estimate((emotional - plain).tolist())
        measures[key] = {
            EMOTIONAL: round(float(emotional.mean()), 3),
            PLAIN: round(float(plain.mean()), 3),
            "difference": round(difference.mean, 3),
            "interval_95": [round(edge, 3) for edge in difference.interval or ()],
        }
    return {"seeds": seeds, "seconds": settings.duration_s, "measures": measures}
