"""The methods paragraph: who took part, in what design, and every version, setting and seed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from ...base.errors import InputError
from ...base.files import open_text
from ...base.toml import parse_toml
from ...base.version import version
from ..conduct.folder import PROTOCOLS
from ..protocols.reading import MAX_BYTES
from .conditions import Condition
from .gathering import Results, Trial

_PROGRAMS = {"affect_stage": "Affect Stage", "python": "Python", "numpy": "NumPy", "blender": "Blender"}
_ORDERS = {"fixed": "a fixed order", "shuffled": "a shuffled order", "latin_square": "a balanced Latin square"}


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + "s" * (number != 1)


def methods(results: Results, conditions: Sequence[Condition]) -> list[str]:
    """The paragraph itself, and then one of settings for each scene."""
    sentences = [*_people(results), *_protocols(results), *_design(results), *_programs(results.trials)]
    sentences.append(
        "Of each trial, the last attempt that was done was analysed; practice was not. A participant's trials in a "
        "condition were averaged first, and means are over participants, with 95% confidence intervals from Student's "
        "t. A score with an unanswered item was left out. Each trial's seed is listed below."
    )
    scenes = dict.fromkeys(one.facts["scene"] for one in conditions)
    settings = (_settings(scene, [one for one in conditions if one.facts["scene"] == scene]) for scene in scenes)
    return [" ".join(sentences), *filter(None, settings)]


def _people(results: Results) -> list[str]:
    people = [person.participant for person in results.people]
    who = counted(len(people), "simulated participant" if results.study.simulated else "participant")
    first, last = min(one.enrolled[:10] for one in people), max(one.enrolled[:10] for one in people)
    when = f"on {first}" if first == last else f"from {first} to {last}"
    statuses, groups = Counter(one.status for one in people), Counter(one.plan.group for one in people)
    found = [f"{who} took part in \u201c{results.study.title}\u201d {when}."]
    if statuses["complete"] < len(people):
        words = {"complete": "finished", "withdrew": "withdrew", "unfinished": "had not finished"}
        parts = ", ".join(f"{statuses[status]} {word}" for status, word in words.items() if statuses[status])
        found.append(f"Of these, {parts}. Every trial that was done is included.")
    found += [f"Another {results.declined} declined consent."] * bool(results.declined)
    if any(groups):
        sizes = ", ".join(f"{name or 'none'} ({size})" for name, size in sorted(groups.items()))
        found.append(f"They were allotted to groups by block randomisation: {sizes}.")
    return found


def _protocols(results: Results) -> list[str]:
    found = []
    for name, size in Counter(person.participant.protocol for person in results.people).items():
        sentence = f"Protocol version {name} was given to {size}."
        try:
            with open_text(path := results.study.folder / PROTOCOLS / f"{name}.toml", MAX_BYTES) as file:
                sentence += " " + _orders(parse_toml(file.read(), path))
        except (InputError, ValueError, AttributeError, TypeError):
            sentence += (
                f" Its file, {PROTOCOLS}/{name}.toml, cannot be read. The study began with seed {results.study.seed}."
            )
        found.append(sentence)
    return found


def _orders(protocol: dict[str, Any]) -> str:
    def order(keys: dict[str, Any], key: str) -> str:
        return _ORDERS.get(typed := str(keys.get(key, "fixed")), typed)

    blocks = [step for step in protocol.get("step", []) if "trial" in step]
    parts = [f"its blocks in {order(protocol, 'block_order')}"] * (len(blocks) > 1)
    for block in (block for block in blocks if len(block["trial"]) > 1):
        name = block.get("name", "practice" if block.get("practice") else "main")
        parts.append(f"the trials of block \u201c{name}\u201d in {order(block, 'order')}")
    return f"Its seed was {protocol.get('seed', 0)}" + f", with {' and '.join(parts)}" * bool(parts) + "."


def _design(results: Results) -> list[str]:
    plans = [person.participant.plan for person in results.people]
    steps = [step for plan in plans for step in plan.trials if not step.practice]
    names: dict[str, set[str]] = defaultdict(set)
    for step in steps:
        names[step.scene].add(step.name)
    found = [f"Conditions in the {scene} scene: {', '.join(sorted(own))}." for scene, own in names.items()]
    orders = {tuple((step.block, step.name) for step in plan.trials) for plan in plans}
    found += [f"The trials came in {len(orders)} different orders."] * (len(orders) > 1)
    for when, forms in (
        ("After trials", [form for trial in results.trials for form in trial.forms]),
        ("Outside the trials", [form for person in results.people for form in person.forms]),
    ):
        asked = (
            f"{form.name} ({(form.questionnaire.credit or form.questionnaire.title).rstrip('.')})" for form in forms
        )
        found += [f"{when} they answered {_listed(asked, ' and ')}."] * bool(forms)
    return found


def _programs(trials: Sequence[Trial]) -> list[str]:
    sessions = [trial.session for trial in trials if trial.session]
    versions: dict[str, list[object]] = defaultdict(list)
    for session in sessions:
        for name, number in session["versions"].items():
            versions[_PROGRAMS.get(name, name.replace("_", " "))].append(number)
    programs = ", ".join(f"{name} {_listed(numbers, ' or ')}" for name, numbers in versions.items())
    inputs, rates = (_listed((one.get(key) for one in sessions), ", ") for key in ("input", "tick_hz"))
    ran = [f"Scenes ran at {rates} Hz with {programs}.", f"Input came from: {inputs}."] * bool(sessions)
    if changed := sum(bool(trial.interventions) for trial in trials if trial.counts):
        ran.append(f"The operator intervened in {counted(changed, 'trial')}; settings are those at a trial's start.")
    return [*ran, f"The results were worked out by Affect Stage {version()}."]


def _settings(scene: str, conditions: Sequence[Condition]) -> str:
    own: list[dict[str, list[object]]] = [defaultdict(list) for _ in conditions]
    for condition, values in zip(conditions, own, strict=True):
        for _, trial in condition.trials:
            for name, value in trial.settings.items() if trial else ():
                values[name].append(value)
    known = [(condition.label, values) for condition, values in zip(conditions, own, strict=True) if values]
    texts = {label: [f"{name} = {_listed(some, ' or ')}" for name, some in values.items()] for label, values in known}
    if not texts:
        return ""
    common = [text for text in next(iter(texts.values())) if all(text in others for others in texts.values())]
    sentences = [f"Settings of the {scene} scene: {', '.join(common)}."]
    for label, settings in texts.items():
        if rest := [text for text in settings if text not in common]:
            sentences.append(f"In \u201c{label}\u201d: {', '.join(rest)}.")
    return " ".join(sentences)


def _listed(values: Iterable[object], between: str) -> str:
    words = (str(value).lower() if isinstance(value, bool) else str(value) or '""' for value in values)
    return between.join(dict.fromkeys(words))
