"""`study` and its actions, each as data and as text."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from .. import api
from ..base.errors import InputError
from ..base.progress import announce
from ..study.conduct.folder import StudyFolder
from ..study.design.file import new_protocol

Result = tuple[Any, str]


def study(parsed: Namespace) -> Result:
    actions = {"new": _new, "plan": _plan, "run": _run, "status": _status, "remove": _remove}
    actions |= {"export": _export, "report": _report}
    return actions[parsed.action](parsed)


def _new(parsed: Namespace) -> Result:
    new_protocol(Path(parsed.file), parsed.like)
    return {"protocol": parsed.file}, f"Edit {parsed.file}, and check it with: study plan {parsed.file}"


def _plan(parsed: Namespace) -> Result:
    plan = api.plan_study(parsed.protocol, parsed.participants)
    width, lines = max(len(one["group"]) for one in plan["participants"]), [plan["title"]]
    for one in plan["participants"]:
        order = (f"({trial['condition']})" if trial["practice"] else trial["condition"] for trial in one["trials"])
        lines.append(f"{one['number']:4}  {one['group']:{width}}  {', '.join(order)}")
    if plan["balanced_at"] > 1:
        lines.append(f"The design is balanced at every {plan['balanced_at']} participants.")
    return plan, "\n".join(lines)


def _run(parsed: Namespace) -> Result:
    if parsed.simulate is not None:
        api.simulate_study(parsed.protocol, parsed.out, parsed.simulate, seconds=parsed.seconds)
        api.report_study(parsed.out)
    elif parsed.seconds is not None:
        raise InputError("--seconds is for a dry run. Add --simulate, or set duration_s in the protocol.")
    else:
        from .live import open_study

        open_study(parsed.protocol, Path(parsed.out), parsed.participant, parsed.display, resume=parsed.resume)
    return _status(Namespace(folder=parsed.out))


def _status(parsed: Namespace) -> Result:
    folder = StudyFolder(Path(parsed.folder))
    problems: list[str] = []
    rows = [
        {
            "participant": one.id,
            "number": one.plan.number,
            "group": one.plan.group,
            "status": one.status,
            "trials_behind": sum(step.kind == "trial" for step in one.plan.steps[: one.journal.position]),
            "trials": len(one.plan.trials),
        }
        for one in folder.participants(problems)
    ]
    lines = (
        "{number:4}  {participant:12} {status:11} {trials_behind} of {trials} trials  {group}".format(**row)
        for row in rows
    )
    title = folder.title + " (simulated)" * folder.simulated
    status = {"name": folder.name, "simulated": folder.simulated, "participants": rows, "problems": problems}
    return status, "\n".join((title, *lines, *(f"Left out: {problem}" for problem in problems)))


def _export(parsed: Namespace) -> Result:
    done = api.export_study(parsed.folder, [name for given in parsed.format for name in given.split(",")])
    return done, f"{_covered(done)} Wrote {', '.join(done['formats'])} in {done['folder']}"


def _report(parsed: Namespace) -> Result:
    done = api.report_study(parsed.folder)
    return done, f"{_covered(done)} Wrote {done['report']}"


def _covered(done: dict[str, Any]) -> str:
    for problem in done["problems"]:
        announce(f"affect-stage: {problem}")
    who = "Simulated participants" if done["simulated"] else "Participants"
    return f"{who}: {done['participants']}. Attempts: {done['attempts']}. Trials that count: {done['trials']}."


def _remove(parsed: Namespace) -> Result:
    paths = [str(path) for path in api.remove_participant(parsed.folder, parsed.participant, dry_run=parsed.dry_run)]
    lines = [f"{'Would remove' if parsed.dry_run else 'Removed'} {path}" for path in paths]
    lines.append("Copies that were made outside this folder are not touched.")
    return {"removed": [] if parsed.dry_run else paths, "found": paths}, "\n".join(lines)
