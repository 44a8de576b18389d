"""Each command: a thin call into the API, and its result as data and as text."""

from argparse import Namespace
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from .. import api
from ..base.errors import InputError
from ..base.progress import announce
from ..emotion_model.settings import ModelSettings
from ..scenes.registry import all_scenes
from ..session import files
from . import stories
from .parser import settings_of


class Outcome(NamedTuple):
    data: Any
    text: str
    status: int = 0


def _demo(parsed: Namespace) -> Outcome:
    folder = api.demo(parsed.out)
    made = {"folder": str(folder), "video": str(folder / files.VIDEO), "report": str(folder / files.REPORT)}
    return Outcome(made, f"Watch {made['video']}\nRead  {made['report']}")


def _scenes(_: Namespace) -> Outcome:
    lines = []
    for scene in all_scenes().values():
        lines += [f"{scene.name}: {scene.description}", f"  scripts: {', '.join(scene.participants)}"]
        for group, fields in scene.settings.groups().items():
            lines.append(f"  {group}")
            lines += [
                f"    {f'{name}={field.shown_default}':32} {field.help} ({field.allowed})"
                for name, field in fields.items()
            ]
    return Outcome(api.list_scenes(), "\n".join(lines))


def _feel(parsed: Namespace) -> Outcome:
    settings = ModelSettings().changed(settings_of(parsed)).as_dict()
    felt = api.feel(parsed.personality, parsed.events or (), parsed.seconds, parsed.rate, **settings)
    data = {
        "default_mood": list(felt.default_mood),
        "mood": list(felt.mood),
        "octant": felt.octant,
        "closest_emotion": felt.closest_emotion,
        "emotions": [emotion._asdict() for emotion in felt.emotions],
        "description": felt.mood.description,
    }
    active = (f"{name} {intensity:.2f}{f' ({cause})' if cause else ''}" for name, intensity, cause in felt.emotions)
    lines = {
        "default mood": felt.default_mood,
        "mood": felt.mood,
        "closest emotion": felt.closest_emotion,
        "emotions": ", ".join(active) or "none",
    }
    return Outcome(data, "\n".join(f"{label:16} {value}" for label, value in lines.items()))


def _summarised(summary: Mapping[str, Any], folder: str) -> Outcome:
    ending = f"ended by {summary['ended_by']}" if summary["ended_by"] else "interrupted"
    score = f", score {summary['score']}" if "score" in summary else ""
    return Outcome(summary, f"{summary['seconds']:g} s, {ending}{score}. See {Path(folder) / files.REPORT}")


def _run(parsed: Namespace) -> Outcome:
    summary = api.run(
        parsed.scene,
        parsed.out,
        input=parsed.input,
        script=parsed.script,
        settings=settings_of(parsed),
        seed=parsed.seed,
        seconds=parsed.seconds,
        participant=parsed.participant,
        library=parsed.library,
        sound=parsed.sound,
        keep_sound=parsed.keep_sound,
    )
    return _summarised(summary, parsed.out)


def _live(parsed: Namespace) -> Outcome:
    from .live import open_blender

    return _closed(open_blender(parsed))


def _join(parsed: Namespace) -> Outcome:
    from .live import open_station

    return _closed(open_station(parsed))


def _closed(status: int) -> Outcome:
    return Outcome({"blender_exit_status": status}, "Blender has closed.", int(status != 0))


def _replay(parsed: Namespace) -> Outcome:
    found = api.replay(parsed.folder)
    text = "\n".join(found) or "The replay is identical."
    return Outcome({"identical": not found, "differences": found}, text, int(parsed.check and bool(found)))


def _video(parsed: Namespace) -> Outcome:
    options = ("camera", "overlay", "height", "out", "captions", "tag", "before", "after")
    path = api.video(parsed.folder, **{name: getattr(parsed, name) for name in options})
    return Outcome({"video": str(path)}, str(path))


def _tags(parsed: Namespace) -> Outcome:
    from .review import tags

    return Outcome(*tags(parsed))


def _review(parsed: Namespace) -> Outcome:
    from .review import open_review

    return _closed(open_review(parsed))


def _report(parsed: Namespace) -> Outcome:
    return _summarised(api.report(parsed.folder), parsed.folder)


def _bake(parsed: Namespace) -> Outcome:
    path = Path(parsed.out)
    if path.exists() or path.suffix.lower() != ".blend" or not path.parent.is_dir():
        raise InputError(f"{path}: cannot be written. Name a new .blend file in a folder that exists.")
    scene = api.bake(parsed.folder)
    from ..stage.bake import save_alone

    save_alone(scene, path)
    return Outcome({"blend": str(path)}, str(path))


def _library(parsed: Namespace) -> Outcome:
    if parsed.action == "export":
        path = api.export_clip(parsed.clip, parsed.library, parsed.out)
        return Outcome({"file": str(path)}, str(path))
    if parsed.action == "suggest":
        found = api.suggest_label(parsed.file, parsed.library)
        lines = [
            f"{axis:10} {value:+.2f}  {reason}{' (unreliable)' * (axis in found['unreliable'])}"
            for (axis, reason), value in zip(found["reasons"].items(), found["pad"], strict=True)
        ]
        return Outcome(found, "\n".join([*lines, f"confidence {found['confidence']:.2f}"]))
    results = api.import_clips(parsed.files, parsed.library, characters=parsed.characters)
    for said in (result[key] for result in results for key in ("note", "warning", "error") if key in result):
        announce(f"affect-stage: {said}")
    lines = [f"{clip['name']}: {clip['seconds']:.2f} s" for result in results for clip in result["clips"]]
    lines += [f"{result['character']}: a character" for result in results if "character" in result]
    return Outcome(results, "\n".join(lines), 2 if any("error" in result for result in results) else 0)


def _posture(parsed: Namespace) -> Outcome:
    from .posture import posture

    return Outcome(*posture(parsed))


def _speech(parsed: Namespace) -> Outcome:
    from .speech import worded

    measures = api.speech(parsed.file, whisper=not parsed.no_whisper)
    return Outcome(measures, worded(measures))


def _study(parsed: Namespace) -> Outcome:
    from .study import study

    return Outcome(*study(parsed))


def _why(parsed: Namespace) -> Outcome:
    return Outcome(*stories.why(parsed))


def _story(parsed: Namespace) -> Outcome:
    return Outcome(*stories.story(parsed))


def _compare(parsed: Namespace) -> Outcome:
    return Outcome(*stories.compare(parsed))


def _score(parsed: Namespace) -> Outcome:
    from .score import as_table

    scored = api.score(parsed.questionnaire, parsed.file, id_column=parsed.id, lowest=parsed.lowest)
    for note in scored["notes"]:
        announce(note)
    return Outcome(scored, as_table(scored["scores"]))


def _rules(parsed: Namespace) -> Outcome:
    from ..coaching.fuzzy.reference import largest_gap
    from ..coaching.fuzzy.rule_file import copy_built_in, parse_rules, rules_text

    if parsed.new:
        copy_built_in(Path(parsed.file or "rules.txt"))
    rules = parse_rules(rules_text(parsed.file), parsed.file)
    gap = max(largest_gap(rules, jointly, 50) for jointly in (False, True))
    count = f"{len(rules)} rule{'s' * (len(rules) != 1)}"
    text = f"{count}. On random input the verdicts are within {gap:.4f} of scikit-fuzzy's."
    return Outcome({"rules": len(rules), "largest_gap": gap}, text)


def _bridge(parsed: Namespace) -> Outcome:
    from .bridge import serve

    seen = serve(parsed)
    text = f"{seen['frames']} frames, lately at {seen['rate_hz']:g} Hz. {seen['advice']}"
    return Outcome(seen, text.strip(), int(parsed.seconds is not None and seen["state"] != "live"))


def _bench(parsed: Namespace) -> Outcome:
    from .bench import run_benchmarks

    results = run_benchmarks(parsed.names)
    lines = (
        f"{row['name']:16} {row['ours_ms']:9.3f} {row['unit']} against {row['baseline_ms']:10.3f} {row['unit']} "
        f"({row['baseline']}): "
        f"{row['verdict']}"
        for row in results
    )
    return Outcome(results, "\n".join(lines))


def _doctor(_: Namespace) -> Outcome:
    from ..operators.doctor import check_machine

    checks = check_machine()
    lines = (f"{'ok' if check.ok else '--':3} {check.name:10} {check.detail}" for check in checks)
    return Outcome([check._asdict() for check in checks], "\n".join(lines))


def _package(parsed: Namespace) -> Outcome:
    from .package import PLATFORMS, build_packages

    paths = [str(path) for path in build_packages(Path(parsed.out), parsed.platform or PLATFORMS)]
    return Outcome(paths, "\n".join(paths))


COMMANDS: dict[str, Callable[[Namespace], Outcome]] = {
    command.__name__[1:]: command
    for command in (
        _demo,
        _scenes,
        _feel,
        _run,
        _live,
        _join,
        _replay,
        _video,
        _tags,
        _review,
        _report,
        _bake,
        _library,
        _posture,
        _speech,
        _score,
        _rules,
        _study,
        _why,
        _story,
        _compare,
        _bridge,
        _bench,
        _doctor,
        _package,
    )
}
