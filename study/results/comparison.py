"""A lab's results beside those of the paper that its protocol repeats."""

import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from ...emotion_model.mood import AXES
from ..markup import note, section, table
from .conditions import Condition
from .estimates import Estimate, difference_interval, estimate
from .plots import LAB, PAPER, Bar, interval_plot, octant_table, scrolling, shown, side_by_side, with_interval

_CAUTION = (
    "The paper's intervals are worked out here from its variances, and a difference's by Welch's method. Its avatars "
    "and sets were not these, so a difference need not lie in the participants."
)


@cache
def published() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("published.toml").read_text(encoding="utf-8"))


def comparison(name: str, conditions: Sequence[Condition], groups: Sequence[Condition], simulated: bool) -> str:
    if name not in ("territory", "proxemics"):
        return ""
    ours = "Simulated" if simulated else "This study"
    body = _territory(conditions, ours) if name == "territory" else _proxemics(conditions, groups, ours)
    warning = "The simulated answers are random, so their likeness to the paper's means nothing. " * simulated
    needed = "a SAM after a trial of the territory scene" if name == "territory" else "the SUS, or the scene's tasks"
    remark = warning + _CAUTION if body else f"There is nothing to compare yet. That takes {needed}."
    return section(f"Beside {published()['source']}", body + note(remark))


def _compared(label: str, ours: Estimate, theirs: Estimate) -> tuple[object, ...]:
    variances = ("" if one.variance is None else shown(one.variance) for one in (ours, theirs))
    means = (with_interval(one.mean, one.interval) for one in (ours, theirs))
    return label, ours.n, *means, with_interval(ours.mean - theirs.mean, difference_interval(ours, theirs)), *variances


def _table(rows: Sequence[tuple[object, ...]], ours: str) -> str:
    paper = f"Paper (n = {published()['participants']})"
    return scrolling(table([("", "n", ours, paper, "Difference", "Variance", "Paper's"), *rows])) if rows else ""


def _territory(conditions: Sequence[Condition], ours: str) -> str:
    """Conditions are matched by the scene's variant, whatever the protocol calls them."""
    plots, rows, octants = [], [], []
    for condition in conditions:
        settings = [trial.settings for _, trial in condition.trials if trial and trial.settings]
        kinds = {(str(one.get("variant")), str(one.get("target"))) for one in settings}
        variant, target = kinds.pop() if len(kinds) == 1 else ("", "")
        if target != "participant" or not (paper := published()["territory"].get(variant)):
            continue
        for name in (names := condition.names_of("sam")):
            label, bars = condition.label + f" · {name}" * (len(names) > 1), []
            for axis, mean, variance in zip(AXES, paper["means"], paper["variances"], strict=True):
                if values := condition.scores("sam", name, axis):
                    theirs = Estimate(published()["participants"], mean, variance)
                    bars += [Bar(axis, estimate(values), values), Bar("paper", theirs, colour=PAPER)]
                    rows.append(_compared(f"{label}: {axis}", estimate(values), theirs))
            plots += [interval_plot(f"SAM: {label}", bars, (-1, 1))] if bars else []
            if counts := condition.octants(name):
                octants += [(label, counts, LAB), ("paper", Counter(paper["octants"]), PAPER)]
    return side_by_side(plots) + _table(rows, ours) + ("<h3>Octants</h3>" + octant_table(octants) if octants else "")


def _proxemics(conditions: Sequence[Condition], groups: Sequence[Condition], ours: str) -> str:
    paper, size = published()["proxemics"], published()["participants"]
    plots, rows = [], []
    for owner in (*groups, *conditions):
        for name in (names := owner.names_of("sus")):
            label = f"{owner.label}: " * (owner.label != "everyone") + (name if len(names) > 1 else "SUS")
            if totals := owner.scores("sus", name, "sus"):
                theirs = Estimate(size, paper["sus"], None)
                bars = [Bar(ours.lower(), estimate(totals), totals), Bar("paper", theirs, colour=PAPER)]
                plots.append(interval_plot(label, bars, (0, 100)))
                rows.append(_compared(label, estimate(totals), theirs))
            for number, (mean, variance) in enumerate(zip(paper["item_means"], paper["item_variances"], strict=True)):
                if values := owner.answers("sus", name, number):
                    rows.append(
                        _compared(f"{label}, item {number + 1}", estimate(values), Estimate(size, mean, variance))
                    )
    tasks = [
        (
            f"{condition.label}: {task.replace('_', ' ')}",
            f"{sum(chosen):.3g} of {len(chosen)} ({sum(chosen) / len(chosen):.0%})",
            f"{count} of {size} ({count / size:.0%})",
        )
        for condition in conditions
        for task, count in paper["in_zone"].items()
        if (chosen := condition.values(f"task_{task}_in_zone"))
    ]
    zones = "<h3>Distances chosen in the zone that was asked for</h3>" + table([("", ours, "Paper"), *tasks])
    return side_by_side(plots) + _table(rows, ours) + zones * bool(tasks)
