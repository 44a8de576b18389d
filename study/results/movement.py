"""The report's distances, paths and avatars' moods, from the recordings of the trials that count."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from ...base.errors import InputError
from ...base.files import damage_in
from ...emotion_model.mood import Mood
from ...scenes.registry import find_scene
from ...session.recording import Recording
from ..charts import Line, Points, map_chart, time_chart
from .conditions import Condition
from .estimates import t_95
from .gathering import Results, Trial
from .plots import LAB
from .tracks import UNMAPPED, Tracks, tracks_of

MOST_PATHS = 40
_AVATAR = "#c2410c"
_PATH_POINTS, _MOMENTS = 120, 300
_STYLES = (("#0072b2", ""), ("#d55e00", "8 5"), ("#00875f", "1 5"), ("#7b3294", "12 5 1 5"))


@dataclass
class Movement:
    """Of one condition, thinned so that many participants take little memory."""

    condition: Condition
    times: Points
    distances: dict[str, list[Points]] = field(default_factory=lambda: defaultdict(list))
    """By participant: each trial's distance to the nearest avatar, at `times`."""
    paths: list[Points] = field(default_factory=list)
    avatar_paths: list[Points] = field(default_factory=list)
    final_octants: Counter[str] = field(default_factory=Counter)
    zones_m: dict[str, float] = field(default_factory=dict)


def movement_of(condition: Condition, results: Results) -> Movement:
    trials = [(person, trial) for person, trial in condition.trials if trial]
    longest_s = max(trial.summary.get("seconds") or 0.0 for _, trial in trials)
    movement = Movement(condition, np.linspace(0, longest_s, _MOMENTS))
    for person, trial in trials:
        tracks = tracks_of(trial, results)
        movement.zones_m = movement.zones_m or _zones(trial)
        away = set[str]()
        if trial.folder and len(tracks.avatars) > 1:
            with results.noting("The last mood in this trial also counts avatars who had left."):
                away = Recording(trial.folder).away_at_the_end()
        if finals := [rows[-1, 1:] for name, rows in tracks.moods.items() if name not in away]:
            movement.final_octants[Mood(*np.mean(finals, axis=0).tolist()).octant] += 1
        if tracks.participant and tracks.avatars:
            movement.distances[person.subject].append(_nearest(tracks, movement.times))
        if tracks.participant and len(movement.paths) < MOST_PATHS:
            walked = sum(track.places for track in tracks.participant if track.name in ("head", UNMAPPED))
            movement.paths.append(_thinned(np.asarray(walked)))
            movement.avatar_paths += [_thinned(track.places) for track in tracks.avatars]
    return movement


def distance_charts(movements: Sequence[Movement]) -> str:
    by_scene: dict[str, list[tuple[Movement, Points]]] = defaultdict(list)
    for movement in movements:
        if movement.distances and not np.isnan((band := _band(movement))[1]).all():
            by_scene[movement.condition.facts["scene"]].append((movement, band))
    charts = []
    for bands in by_scene.values():
        for start in range(0, len(bands), len(_STYLES)):
            some, lines = bands[start : start + len(_STYLES)], []
            for (movement, band), (colour, dashes) in zip(some, _STYLES, strict=False):
                low, mean, high = (np.column_stack((movement.times, row)) for row in band)
                lines += [Line("", colour + "38", low), Line("", colour + "38", high)]
                lines.append(Line(movement.condition.label, colour, mean, dashes))
            top = max(2.0, 1.05 * max(float(np.nanmax(band)) for _, band in some))
            seconds, zones = max(float(one.times[-1]) for one, _ in some), some[0][0].zones_m
            zones = zones if all(one.zones_m == zones for one, _ in some) else {}
            charts.append(time_chart("Distance to the nearest avatar", "metres", seconds, (0.0, top), lines, zones))
    return "".join(charts)


def path_chart(movement: Movement) -> str:
    lines = [Line("", _AVATAR + "30", path) for path in movement.avatar_paths]
    lines += [Line("", LAB + "70", path) for path in movement.paths]
    nowhere = np.empty((0, 2))
    lines += [Line("participants", LAB, nowhere), *[Line("avatars", _AVATAR, nowhere)] * bool(movement.avatar_paths)]
    return map_chart(f"Paths: {movement.condition.label}", lines, list(movement.zones_m.values()), [])


def _zones(trial: Trial) -> dict[str, float]:
    with suppress(InputError), damage_in(trial.folder):
        return find_scene(trial.step.scene, "").findings(trial.settings, trial.summary).zones_m
    return {}


def _thinned(places: Points) -> Points:
    """Lost tracking stays a gap, however short it was."""
    stride = -(-len(places) // _PATH_POINTS)
    starts = np.arange(0, len(places), stride)
    is_lost = np.logical_or.reduceat(np.isnan(places[:, 0]), starts)
    return np.vstack((np.where(is_lost[:, None], np.nan, places[starts, :2]), places[-1, :2]))


def _nearest(tracks: Tracks, times: Points) -> Points:
    x, y = (
        np.array([np.interp(times, one.times, one.places[:, axis]) for one in (tracks.participant[0], *tracks.avatars)])
        for axis in (0, 1)
    )
    nearest = np.hypot(x[1:] - x[0], y[1:] - y[0]).min(axis=0)
    return np.where(times <= tracks.participant[0].times[-1] + 0.01, nearest, np.nan)


def _band(movement: Movement) -> Points:
    """Rows of the lower bound, the mean and the upper bound, while at least half of the participants are measured."""
    people = np.array([_mean(np.array(own)) for own in movement.distances.values()])
    counts, mean = (~np.isnan(people)).sum(axis=0), _mean(people)
    factors = np.array([t_95(n - 1) / np.sqrt(n * (n - 1)) if n > 1 else np.nan for n in counts.tolist()])
    half = factors * np.sqrt(np.nansum((people - mean) ** 2, axis=0))
    return np.where(2 * counts >= len(people), (np.maximum(mean - half, 0.0), mean, mean + half), np.nan)


def _mean(rows: Points) -> Points:
    """As `nanmean`, which warns where nothing is known."""
    counts = (~np.isnan(rows)).sum(axis=0)
    return np.where(counts, np.nansum(rows, axis=0) / np.maximum(counts, 1), np.nan)
