"""`posture classify`, `train` and `evaluate`, each as data and as text."""

from argparse import Namespace
from collections import Counter
from pathlib import Path
from typing import Any

from ..base.errors import InputError
from ..base.files import write_json
from ..base.names import first_free
from ..base.postures import NONE, POSTURES
from ..base.progress import announce
from ..coaching.posture.evaluation import measured, on_simulated_people, train_and_test
from ..coaching.posture.model import load_model
from ..coaching.posture.traces import classify_trace, labelled_people

_UNSEEN = "unseen"


def posture(parsed: Namespace) -> tuple[dict[str, Any], str]:
    return {"classify": _classify, "train": _train, "evaluate": _evaluate}[parsed.action](parsed)


def _classify(parsed: Namespace) -> tuple[dict[str, Any], str]:
    found = classify_trace(Path(parsed.file), load_model(parsed.model))
    counted = Counter(name or _UNSEEN for name in found)
    counts = {name: counted[name] for name in (*POSTURES, _UNSEEN)}
    lines = (f"{name:20} {count:7} {count / len(found):7.1%}" for name, count in counts.items() if count)
    return {"frames": [None if name == NONE else name for name in found], "counts": counts}, "\n".join(lines)


def _train(parsed: Namespace) -> tuple[dict[str, Any], str]:
    out = Path(parsed.out or first_free("posture-model", lambda name: Path(f"{name}.json").exists()) + ".json")
    if out.exists() or out.suffix.lower() != ".json" or not out.parent.is_dir():
        raise InputError(f"{out}: cannot be written. Name a new .json file in a folder that exists.")
    if parsed.seed not in range(2**32):
        raise InputError(f"--seed is {parsed.seed}. Give a whole number from 0 to {2**32 - 1}.")
    model, real = train_and_test(labelled_people(map(Path, parsed.files)), parsed.seed)
    figures = {"simulated": on_simulated_people(model), "real": real}
    write_json(out, model.as_data())
    return {"model": str(out), **figures}, f"{_tables(figures)}\n\nThe model is in {out}"


def _evaluate(parsed: Namespace) -> tuple[dict[str, Any], str]:
    people, model = labelled_people(map(Path, parsed.files)), load_model(parsed.model)
    if met := [name for name in people if name in model.people]:
        announce(f"affect-stage: the model was trained on {', '.join(met)}, so the real figures flatter it.")
    real = measured([(model, examples) for examples in people.values()], len(people)) if people else None
    figures = {"simulated": on_simulated_people(model), "real": real}
    return {**figures, "trained_on": met}, _tables(figures)


def _tables(figures: dict[str, Any]) -> str:
    return "\n\n".join(_table(kind, found) for kind, found in figures.items() if found)


def _table(kind: str, found: dict[str, Any]) -> str:
    lines = [
        f"{kind.capitalize()} people: {found['people']}, in {found['frames']} frames",
        f"Good against bad: {_percent(found['good_against_bad'])}, "
        f'or {_percent(found["good_against_bad_strict"])} with "none" as a wrong answer',
        f"{'held / taken for':20}{''.join(f'{number + 1:6}' for number in range(len(POSTURES)))}   recall",
    ]
    for number, (name, row) in enumerate(found["confusion"].items()):
        counts = "".join(f"{count:6}" for count in row.values())
        lines.append(f"{number + 1} {name:18}{counts}{_percent(found['recall'][name]):>9}")
    return "\n".join(lines)


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.2%}"
