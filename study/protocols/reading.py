"""Reads a protocol's TOML file, and checks all of it before anyone takes part."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...base.errors import InputError, unknown_name
from ...base.files import open_text
from ...base.keys import Keys, as_name, at
from ...base.paths import typed_path
from ...base.settings import Value
from ...base.tables import plain_name
from ...base.toml import parse_toml
from ...scenes.registry import all_scenes
from ...session.setup import MAX_SEED, new_setup
from ..questionnaires.definition import Questionnaire
from ..questionnaires.loading import load_questionnaire
from .protocol import (
    BLOCK,
    BREAK,
    CONSENT,
    FIXED,
    FORMAT,
    INSTRUCTIONS,
    KINDS,
    ORDERS,
    QUESTIONNAIRE,
    WORDS,
    Part,
    Protocol,
    Trial,
)

SHIPPED = {path.stem: path for path in sorted(Path(__file__).with_name("shipped").glob("*.toml"))}
MAX_BYTES, MAX_STEPS, MAX_TRIALS, MAX_GROUPS = 1_000_000, 200, 1000, 50
PUBLISHED = "proxemics", "territory"
"""The studies whose results a report can show beside its own."""
_TOP_KEYS = ("format", "name", "title", "seed", "block_order", "groups", "words", "library", "compare_with", "step")
STEP_KEYS = {
    CONSENT: ("title", "text"),
    INSTRUCTIONS: ("title", "text"),
    BREAK: ("title", "text", "seconds"),
    QUESTIONNAIRE: ("questionnaire", "name"),
    BLOCK: ("name", "scene", "settings", "order", "repeats", "practice", "after_each", "trial"),
}
TRIAL_KEYS = ("condition", "scene", "settings", "title", "text", "script", "seed")


def protocol_path(name_or_path: str | Path) -> Path:
    path = typed_path(name_or_path)
    if path.is_file() or path.suffix or len(path.parts) > 1:
        return path
    if (shipped := SHIPPED.get(plain_name(path.name))) is None:
        raise InputError(f"{path}: no such protocol. Name a .toml file, or one that is shipped: {', '.join(SHIPPED)}.")
    return shipped


def read_protocol(name_or_path: str | Path) -> Protocol:
    path = protocol_path(name_or_path)
    with open_text(path, MAX_BYTES) as file:
        return parse_protocol(file.read(), path)


def parse_protocol(text: str, path: Path) -> Protocol:
    top = Keys(parse_toml(text, path), str(path))
    if top.whole("format", FORMAT, 1, 1000) > FORMAT:
        raise top.error("format", f"this version reads format {FORMAT}. Update Affect Stage.")
    top.allow(_TOP_KEYS)
    reader = _Reader(top, path.resolve().parent)
    parts = tuple(map(reader.part, top.tables("step", "step", MAX_STEPS)))
    if sum(len(part.trials) * part.repeats for part in parts) > MAX_TRIALS:
        raise InputError(f"{path}: more than the limit of {MAX_TRIALS} trials. Lower `repeats`, or split the study.")
    words = Keys(top.table("words"), f"{path}, [words]", WORDS)
    name = top.name("name", plain_name(path.stem)[:40])
    return Protocol(
        path,
        text,
        name,
        top.text("title", name),
        top.whole("seed", 0, 0, MAX_SEED),
        parts,
        top.choice("block_order", ORDERS, FIXED),
        reader.groups,
        reader.questionnaires,
        {key: words.text(key, default) for key, default in WORDS.items()},
        reader.library,
        top.choice("compare_with", PUBLISHED, ""),
    )


class _Reader:
    def __init__(self, top: Keys, folder: Path) -> None:
        self._folder = folder
        self.questionnaires: dict[str, Questionnaire] = {}
        self.library = str(folder / library) if (library := top.path("library")) else ""
        if self.library and not Path(self.library).is_dir():
            raise top.error("library", f"{self.library} is not a folder. Name a clip library, or remove the key.")
        given = (
            top.table("groups") if isinstance(top.raw("groups"), dict) else {name: {} for name in top.texts("groups")}
        )
        self.groups = {top.checked_name("groups", name): self._group(top, name, one) for name, one in given.items()}
        if len({name.casefold() for name in self.groups}) < len(top.raw("groups") or ()) and not isinstance(
            top.raw("groups"), str
        ):
            raise top.error("groups", "two have the same name. Rename one.")
        if len(self.groups) > MAX_GROUPS:
            raise top.error("groups", f"more than the limit of {MAX_GROUPS}. Remove some.")
        self._names: dict[str, set[str]] = {}
        self._checked: set[str] = set()

    def part(self, keys: Keys) -> Part:
        kind = keys.choice("kind", KINDS)
        keys.allow(("kind", "groups", *STEP_KEYS[kind]))
        groups = tuple(map(as_name, keys.texts("groups")))
        if wrong := [name for name in groups if name not in self.groups]:
            if not self.groups:
                raise keys.error("groups", 'the protocol has no groups. List them at the top: groups = ["a", "b"].')
            raise unknown_name("group", wrong[0], self.groups, keys.place)
        if kind == BLOCK:
            return self._block(keys, groups)
        if kind == QUESTIONNAIRE:
            asked = self._questionnaire(keys, "questionnaire", keys.text("questionnaire", None))
            return Part(
                kind, self._unique(keys, kind, keys.name("name", asked), groups), groups=groups, questionnaires=(asked,)
            )
        text, seconds = keys.text("text", "" if kind == BREAK else None), keys.number("seconds", 0, 0, 7200)
        return Part(kind, title=keys.text("title"), text=text, groups=groups, seconds=seconds)

    def _block(self, keys: Keys, groups: tuple[str, ...]) -> Part:
        name = self._unique(keys, BLOCK, keys.name("name", "practice" if keys.switch("practice") else "main"), groups)
        trials = tuple(self._trial(one, keys, groups) for one in keys.tables("trial", "step.trial", MAX_TRIALS))
        after = tuple(self._questionnaire(keys, "after_each", one) for one in keys.texts("after_each"))
        if len(set(after)) < len(after):
            raise keys.error("after_each", "names one questionnaire twice. Remove one.")
        for asked in after:
            if self._names.get(f"{QUESTIONNAIRE} {asked.casefold()}"):
                raise keys.error("after_each", f"a step above has the name '{asked}' too. Give that step another.")
            self._names.setdefault(f"after {asked.casefold()}", set())
        order, repeats = keys.choice("order", ORDERS, FIXED), keys.whole("repeats", 1, 1, MAX_TRIALS)
        return Part(BLOCK, name, "", "", groups, 0.0, after, trials, order, repeats, keys.switch("practice"))

    def _trial(self, keys: Keys, block: Keys, groups: tuple[str, ...]) -> Trial:
        keys.allow(TRIAL_KEYS)
        scene = all_scenes()[
            (block if "scene" in block and "scene" not in keys else keys).choice("scene", all_scenes())
        ]
        settings: dict[str, Value] = {}
        for owner in (block, keys):
            settings |= self._settings(owner.table("settings"), owner.place)
        for group in groups or self.groups or [""]:
            place = f"{keys.place}, settings" + (f" with those of group '{group}'" if self.groups.get(group) else "")
            wanted = settings | dict(self.groups.get(group, {}))
            if (signature := repr((scene.name, wanted))) not in self._checked:
                with at(f"{place} for {scene.name}"):
                    new_setup(scene.name, wanted, 0, Path(self.library) if self.library else None)
                self._checked.add(signature)
        return Trial(
            keys.name("condition", scene.name),
            scene.name,
            settings,
            keys.text("title"),
            keys.text("text"),
            keys.choice("script", scene.participants, ""),
            keys.whole("seed", 0, 0, MAX_SEED) if "seed" in keys else None,
        )

    def _group(self, top: Keys, name: str, table: object) -> dict[str, Value]:
        keys = Keys(table, f"{top.place}, group '{name}'", ("settings",))
        return self._settings(keys.table("settings"), keys.place)

    def _settings(self, table: Mapping[str, Any], place: str) -> dict[str, Value]:
        """Files are found from the protocol's own folder."""
        fields = {name: field for scene in all_scenes().values() for name, field in scene.settings.fields().items()}
        found: dict[str, Value] = {}
        for typed, value in table.items():
            name, value = plain_name(typed), ";".join(map(str, value)) if isinstance(value, list) else value
            if not isinstance(value, bool | int | float | str):
                raise InputError(f"{place}, setting '{typed}': must be a number, text, true or false.")
            is_file = name in fields and fields[name].is_file and isinstance(value, str) and value
            with at(f"{place}, setting '{typed}'"):
                found[name] = str(self._folder / typed_path(str(value))) if is_file else value
        return found

    def _questionnaire(self, keys: Keys, key: str, name_or_path: str) -> str:
        with at(f"{keys.place}, key '{key}'"):
            loaded = load_questionnaire(name_or_path, self._folder)
        if self.questionnaires.setdefault(loaded.name, loaded) != loaded:
            raise keys.error(key, f"two different questionnaires are named '{loaded.name}'. Rename one in its file.")
        return loaded.name

    def _unique(self, keys: Keys, kind: str, name: str, groups: tuple[str, ...]) -> str:
        """Two steps may share a name if no group gets both."""
        taken, own = self._names.setdefault(f"{kind} {name.casefold()}", set()), set(groups or self.groups or [""])
        if taken & own or (kind == QUESTIONNAIRE and f"after {name.casefold()}" in self._names):
            raise keys.error("name", f"'{name}' is used above, and their data would mix. Add a name of its own.")
        taken |= own
        return name
