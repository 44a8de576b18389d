"""A study's `report.html`: one page that needs nothing beside it."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from ...base.progress import show_progress
from ..conduct.folder import REPORT, StudyFolder
from ..markup import note, section, table
from .comparison import comparison
from .conditions import Condition, conditions_of, groups_of
from .estimates import Estimate, estimate
from .gathering import SIMULATED, Person, Results, Trial, gather
from .measures import TEXT
from .methods import counted, methods
from .movement import MOST_PATHS, Movement, distance_charts, movement_of, path_chart
from .plots import GREY, LAB, Bar, interval_plot, octant_table, scrolling, shown, side_by_side, with_interval
from .publishing import publishing
from .table import ANSWER, MEASURE, SCORE, TRIAL, Column, Table

_STYLES = (Path(__file__).parent.with_name("report.css"), Path(__file__).with_name("study.css"))


class _Mean(NamedTuple):
    condition: Condition
    values: list[float]
    estimate: Estimate


_Means = list[tuple[Column, list[_Mean]]]


def write_study_report(folder: Path) -> dict[str, Any]:
    study = StudyFolder(folder)
    with publishing(folder, folder, "report") as draft:
        results = gather(study)
        tidy = Table(results)
        conditions, groups = conditions_of(results, tidy), groups_of(results, tidy)
        means, movements = _means(tidy, conditions, groups), []
        for condition in conditions:
            movements.append(movement_of(condition, results))
            show_progress("Conditions read", len(movements), len(conditions))
        body = (
            _warnings(results),
            _figures(results),
            _plots(means),
            _octants([*conditions, *groups], movements),
            comparison(study.compare_with, conditions, groups, study.simulated),
            _movement(movements),
            _doubtful(results, tidy),
            section("Methods", "".join(f"<p>{escape(text)}</p>" for text in methods(results, conditions))),
            _appendices(results, means),
        )
        (draft / REPORT).write_text(_page(study, "\n".join(body)), encoding="utf-8", errors="replace")
    listed = [
        {"column": column.name, **one.condition.facts, "n": one.estimate.n, "mean": one.estimate.mean}
        | {"interval": one.estimate.interval}
        for column, some in means
        for one in some
    ]
    return {"report": str(folder / REPORT), **results.overview(), "means": listed}


def _page(study: StudyFolder, body: str) -> str:
    title = escape(study.title + " (simulated)" * study.simulated)
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{"".join(path.read_text(encoding="utf-8") for path in _STYLES)}</style></head><body><main class="study">
<header><h1>{title}</h1><p>A report of the study \u201c{escape(study.name)}\u201d</p></header>
{body}
</main></body></html>
"""


def _means(tidy: Table, conditions: Sequence[Condition], groups: Sequence[Condition]) -> _Means:
    found = []
    for part in (SCORE, MEASURE, ANSWER):
        for column in (one for one in tidy.columns if one.part == part and one.unit != TEXT):
            owners = conditions if column.level == TRIAL else groups
            if some := [_Mean(one, values, estimate(values)) for one in owners if (values := one.values(column.name))]:
                found.append((column, some))
    return found


def _warnings(results: Results) -> str:
    found = [SIMULATED] * results.study.simulated + results.problems
    if (versions := len({person.participant.protocol for person in results.people})) > 1:
        found.append(f"The protocol was changed: participants had {versions} versions of it, and are pooled here.")
    if not any(trial.counts for trial in results.trials):
        found.append("No trial has been done yet.")
    return "".join(f'<p class="warning">{escape(warning)}</p>' for warning in found)


def _figures(results: Results) -> str:
    statuses, trials = [person.participant.status for person in results.people], results.trials
    figures = {
        "Participants": len(statuses),
        "Finished": statuses.count("complete"),
        "Withdrew": statuses.count("withdrew"),
        "Declined": results.declined,
        "Trials that count": sum(trial.counts for trial in trials),
        "Attempts set aside": sum(not (trial.counts or trial.step.practice) for trial in trials),
    }
    return f'<dl class="figures">{"".join(f"<div><dt>{k}</dt><dd>{v}</dd></div>" for k, v in figures.items())}</dl>'


def _plots(means: _Means) -> str:
    plots = [
        interval_plot(
            column.label + f" ({column.unit})" * (column.unit in ("m", "s")),
            [Bar(one.condition.label, one.estimate, one.values) for one in some],
            column.span,
        )
        for column, some in means
        if column.label
    ]
    remark = "Means over participants, with 95% confidence intervals. A pale dot is one participant."
    return section("Means", note(remark) + side_by_side(plots)) if plots else ""


def _octants(conditions: Sequence[Condition], movements: Sequence[Movement]) -> str:
    names = {name for condition in conditions for name in condition.names_of("sam")}
    rated = [
        (condition.label + f" · {name}" * (len(names) > 1), counts, LAB)
        for condition in conditions
        for name in condition.names_of("sam")
        if (counts := condition.octants(name))
    ]
    shown_moods = [(one.condition.label, one.final_octants, GREY) for one in movements if one.final_octants]
    html = ""
    if rated:
        html += "<h3>Participants, by their own SAM</h3>" + octant_table(rated)
        html += note("The middle of a scale counts as positive. The middle of all three is neutral.")
    if shown_moods:
        html += "<h3>Trials, by the avatars' mean mood at the end</h3>" + octant_table(shown_moods)
    return section("Octants", html) if html else ""


def _movement(movements: Sequence[Movement]) -> str:
    distances, paths = distance_charts(movements), [path_chart(one) for one in movements if one.paths]
    remarks = (
        "Means over participants, while at least half are measured. The pale lines bound the 95% interval.",
        f"From above, for up to {MOST_PATHS} trials. Walking is drawn even where the scene did not follow it.",
    )
    charts = (distances, f'<div class="maps">{"".join(paths)}</div>' * bool(paths))
    html = "".join(chart + note(remark) for chart, remark in zip(charts, remarks, strict=True) if chart)
    return section("Distances and paths", html) if html else ""


def _trial_table(header: Sequence[str], rows: Iterable[tuple[Person, Trial, Sequence[object]]]) -> str:
    lines = [
        (person.participant.id, f"{trial.step.trial}: {trial.step.name}", trial.attempt.number or "", *more)
        for person, trial, more in rows
    ]
    return scrolling(table([("Participant", "Trial", "Attempt", *header), *lines])) if lines else ""


def _doubtful(results: Results, tidy: Table) -> str:
    rows = [(person, trial, tidy.row(person, trial)) for person in results.people for trial in person.trials]
    faults = ("seconds_tracking_lost", "dropped_frames", "longest_frame_s")
    lost = _trial_table(
        ("Counts", "Tracking lost (s)", "Dropped frames", "Longest frame (s)"),
        (
            (
                person,
                trial,
                ("yes" if trial.counts else "no", *("" if row.get(key) is None else row[key] for key in faults)),
            )
            for person, trial, row in rows
            if row.get(faults[0]) or row[faults[1]]
        ),
    )
    remark = "Frames are counted against 60 a second." if lost else "No recording shows any."
    if uncounted := sum(bool(trial.folder) and row["dropped_frames"] is None for _, trial, row in rows):
        remark += f" In {counted(uncounted, 'recording')}, made with no window or cut off, frames were not counted."
    odd = _trial_table(
        ("Counts", "What happened", "Notes"),
        (
            (person, trial, ("yes" if trial.counts else "no", happened, " | ".join(trial.notes)))
            for person, trial, _ in rows
            if (happened := _happened(trial)) or trial.notes
        ),
    )
    people = [
        (person.participant.id, person.participant.status, " | ".join(person.notes))
        for person in results.people
        if person.notes or person.participant.status != "complete"
    ]
    odd += scrolling(table([("Participant", "Status", "Notes"), *people])) if people else ""
    return section("Lost tracking and dropped frames", lost + note(remark)) + (
        section("Repeats, stops and notes", odd) if odd else ""
    )


def _happened(trial: Trial) -> str:
    ended_by, is_done = trial.summary.get("ended_by"), trial.status == "done"
    facts = {
        trial.status: not is_done,
        "done again later": is_done and not (trial.counts or trial.step.practice),
        f"ended by the {ended_by}": is_done and ended_by in ("participant", "operator"),
        "the operator intervened": trial.interventions,
        "unanswered items": is_done and any(len(one.answers) < len(one.questionnaire.items) for one in trial.forms),
        "damaged recording": trial.problem,
    }
    return ", ".join(fact for fact, is_so in facts.items() if is_so)


def _appendices(results: Results, means: _Means) -> str:
    every = [
        (
            *((column.name, column.unit) if one is some[0] else ("", "")),
            one.condition.label,
            one.estimate.n,
            with_interval(one.estimate.mean, one.estimate.interval),
            "" if one.estimate.variance is None else shown(one.estimate.variance**0.5),
        )
        for column, some in means
        for one in some
    ]
    seeds = [
        (one.id, one.plan.group, one.protocol, ", ".join(f"{step.name} {step.seed}" for step in one.plan.trials))
        for one in (person.participant for person in results.people)
    ]
    tables: dict[str, list[Sequence[object]]] = {
        "Every measure and answer": [("Column", "Unit", "Condition", "n", "Mean [95% interval]", "SD"), *every],
        "Orders and seeds": [("Participant", "Group", "Protocol", "Trials in order, with their seeds"), *seeds],
    }
    return "".join(
        f"<details><summary>{title}</summary>{scrolling(table(rows))}</details>" for title, rows in tables.items()
    )
