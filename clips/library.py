"""A user's folder of clips, labels, bone maps and characters. Each has its own file, so many Blenders can share it."""

import dataclasses
import json
import os
import re
import shutil
import unicodedata
import uuid
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..base.errors import InputError, unknown_name
from ..base.files import damage_in, read_json, write_json, write_text
from ..base.geometry import Vec3
from ..base.names import first_free
from ..base.records import restored
from ..cast.roster import CastMember
from .builtin import builtin_index
from .contexts import HELD
from .dogs.builtin import dog_index
from .dogs.contexts import DOG_HELD
from .dogs.take import DogTake
from .index import ClipInfo
from .labels import Label
from .retarget.playable import seems_to_loop, travel_of
from .take import Take

FORMAT = 1
MARKER = "library.json"
MODEL_LABELLED = "model"
SHADOWED = " (built-in)"
"""Ends the name of a built-in clip when the library has one of the same name."""
_LONGEST_NAME = 100
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)|unfinished-", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    name: str
    label: Label
    seconds: float
    root_motion: tuple[Vec3, ...] = ()
    footfalls_s: tuple[float, ...] = ()
    source: str = ""
    """The file or action that it came from."""
    rig: str = ""
    """The signature of that source's skeleton."""
    imported: bool = True
    motion_id: str = ""
    """Changes when the motion does."""
    identity: str = ""
    """Never changes, and tells the clip from one of the same name in another library."""
    legs: int = 2

    @property
    def info(self) -> ClipInfo:
        label = self.label
        loop = label.loop or (self.imported and any(context in (*HELD, *DOG_HELD) for context in label.contexts))
        timing = self.seconds, loop, label.body_part, self.root_motion, self.footfalls_s
        return ClipInfo(self.name, label.pad, label.contexts, *timing, self.imported, self.legs)


def clip_name(text: str) -> str:
    """Safe as a file's name on any system, as a cell of a CSV, and in a spreadsheet."""
    plain = unicodedata.normalize("NFC", text).replace(SHADOWED, "")
    name = "".join(one if unicodedata.category(one)[0] in "LNM" or one in " .()+-" else "_" for one in plain)
    name = name.lstrip(" .+-")[:_LONGEST_NAME].rstrip(" .") or "clip"
    return f"_{name}" if _RESERVED.match(name) else name


def motion_id(take: Take | DogTake) -> str:
    numbers = take.rows.tobytes() if isinstance(take, DogTake) else take.turns.tobytes() + take.hips.tobytes()
    return f"{zlib.crc32(numbers):08x}"


def _built_in() -> tuple[ClipInfo, ...]:
    return *builtin_index(), *dog_index()


class Library:
    def __init__(self, folder: Path, *, create: bool = False) -> None:
        self.folder = folder
        if create and not (folder / MARKER).exists():
            try:
                folder.mkdir(parents=True, exist_ok=True)
                write_json(folder / MARKER, {"format": FORMAT})
            except OSError as error:
                raise InputError(
                    f"{folder}: cannot hold a library ({error.strerror}). Choose another folder."
                ) from None
        if not (folder / MARKER).is_file():
            raise InputError(
                f"{folder}: not a library, since it has no {MARKER}. Import into it first, or name another."
            )
        self._read(folder / MARKER)

    def names(self, like: str = ".*") -> list[str]:
        """Those that match `like` in any case. A stray file, such as a synchronising tool's copy, is no clip."""
        stems = filter(re.compile(like, re.IGNORECASE).fullmatch, self._stems("clips"))
        return sorted(
            (stem for stem in stems if stem == clip_name(stem) and self.take_file(stem).exists()), key=str.casefold
        )

    def has(self, name: str) -> bool:
        return name in self.names(re.escape(name))

    def entry(self, name: str) -> Entry:
        path = self._path("clips", name, ".json")
        if name != clip_name(name) or not path.is_file():
            raise unknown_name("clip", name, self.names(), str(self.folder))
        data = self._read(path)
        with damage_in(path):
            root_motion = tuple((float(right), float(ahead), float(yaw)) for right, ahead, yaw in data["root_motion"])
            if not float(data["seconds"]) > 0 or len(root_motion) == 1:
                raise ValueError("no length")
            timing = float(data["seconds"]), root_motion, tuple(map(float, data["footfalls_s"]))
            return Entry(
                name,
                Label.from_data(data["label"], str(path)),
                *timing,
                str(data["source"]),
                str(data["rig"]),
                True,
                str(data["motion_id"]),
                str(data["identity"]),
                4 if data.get("legs") == 4 else 2,
            )

    def take_file(self, name: str) -> Path:
        return self._path("clips", name, ".npz")

    def take(self, name: str) -> Take:
        return Take.load(self.take_file(name))

    def add(
        self, name: str, take: Take | DogTake, source: str = "", rig: str = "", label: Label | None = None
    ) -> Entry:
        """A clip that is there already gets the new motion, and keeps its label."""
        name = next(iter(self.names(re.escape(name))), name)
        before = self.entry(name) if self._path("clips", name, ".json").is_file() else None
        if isinstance(take, DogTake):
            legs, loops, travel = 4, bool(take.metres), (take.root_motion, take.footfalls_s)
        else:
            legs, loops, travel = 2, seems_to_loop(take), travel_of(take)
        label = before.label if before else label or Label(loop=loops)
        ids = motion_id(take), before.identity if before else uuid.uuid4().hex
        entry = Entry(name, label, take.seconds, *travel, source, rig, True, *ids, legs)
        self.take_file(name).parent.mkdir(exist_ok=True)
        take.save(self.take_file(name))
        self._store(entry)
        return entry

    def free_name(self, wanted: str) -> str:
        stem = clip_name(wanted)
        taken = {name.casefold() for name in self.names(re.escape(stem[: _LONGEST_NAME - 6]) + ".*")}
        names = (
            stem if number == 1 else f"{stem[: _LONGEST_NAME - 6]}_{number}" for number in range(1, len(taken) + 2)
        )
        return next(name for name in names if name.casefold() not in taken)

    def relabel(self, name: str, label: Label) -> None:
        """Of a built-in clip too."""
        plain = name.removesuffix(SHADOWED)
        if self._path("clips", name, ".json").is_file() or all(clip.name != plain for clip in _built_in()):
            self._store(dataclasses.replace(self.entry(name), label=label))
        else:
            self._write(self._path("built_in", plain, ".json"), {"label": label.as_data()})

    def label(self, name: str) -> Label | None:
        """None for a built-in clip that the library has not relabelled."""
        is_own = self._path("clips", name, ".json").is_file()
        return self.entry(name).label if is_own else self.built_in_label(name.removesuffix(SHADOWED))

    def back_up(self, name: str) -> None:
        """Copies the clip to the folder `removed`, from where it can be moved back. Nothing there is overwritten."""
        (folder := self.folder / "removed").mkdir(exist_ok=True)
        stem = first_free(name, lambda stem: (folder / f"{stem}.json").exists())
        for suffix in (".npz", ".json"):
            shutil.copyfile(self._path("clips", name, suffix), folder / f"{stem}{suffix}")

    def remove(self, name: str) -> None:
        self.back_up(self.entry(name).name)
        for path in (self._path("clips", name, ".json"), self.take_file(name), self.asset_file(name)):
            path.unlink(missing_ok=True)

    def asset_file(self, name: str) -> Path:
        return self._path("assets", name, ".blend")

    def changed_at(self, name: str) -> float:
        return self._path("clips", name, ".json").stat().st_mtime

    def built_in_label(self, name: str) -> Label | None:
        path = self._path("built_in", name, ".json")
        return Label.from_data(self._read(path).get("label"), str(path)) if path.is_file() else None

    def bone_maps(self) -> dict[str, dict[str, Any]]:
        """By signature: `source`, `family`, `legs`, `bones`, and `map` from our bones to those."""
        maps: dict[str, dict[str, Any]] = {}
        for path in self._listed("rigs"):
            data = self._read(path)
            with damage_in(path):
                listed = {"bones": list(map(str, data["bones"])), "source": str(data["source"])}
                chosen = {str(role): str(bone) for role, bone in data["map"].items() if bone}
                maps[path.stem] = {**listed, "family": str(data["family"]), "map": chosen}
                maps[path.stem]["legs"] = 4 if data.get("legs") == 4 else 2
        return maps

    def keep_bone_map(self, signature: str, bone_map: Mapping[str, Any]) -> None:
        self._write(self._path("rigs", signature, ".json"), bone_map, indent=2)

    def cast(self) -> dict[str, CastMember]:
        return {path.stem: self.member(path.stem) for path in self._listed("cast")}

    def member(self, name: str) -> CastMember:
        path = self.cast_file(name, ".json")
        with damage_in(path):
            member = restored(CastMember, {**self._read(path)["member"], "name": name, "imported": True})
            if not (member.height_m > 0 and member.stride_scale > 0):
                raise ValueError("no height")
            return member

    def cast_file(self, name: str, suffix: str) -> Path:
        return self._path("cast", name, suffix)

    def keep_member(self, member: CastMember) -> None:
        self._write(self.cast_file(member.name, ".json"), {"member": dataclasses.asdict(member)}, indent=2)

    def copy_to(self, folder: Path, clips: Iterable[str], cast: Iterable[str]) -> None:
        """A smaller library, for a recording to keep."""
        Library(folder, create=True)
        paths = [self._path("clips", name, suffix) for name in clips for suffix in (".json", ".npz")]
        for path in paths + [self.cast_file(name, suffix) for name in cast for suffix in (".json", ".npz", ".blend")]:
            copy = folder / path.relative_to(self.folder)
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(path, copy)

    def _path(self, kind: str, name: str, suffix: str) -> Path:
        return self.folder / kind / f"{name}{suffix}"

    def _listed(self, kind: str) -> list[Path]:
        return [self._path(kind, stem, ".json") for stem in sorted(self._stems(kind))]

    def _stems(self, kind: str) -> list[str]:
        names = os.listdir(self.folder / kind) if (self.folder / kind).is_dir() else []  # noqa: PTH208
        return [name[:-5] for name in names if name.endswith(".json") and not name.startswith((".", "unfinished-"))]

    def _store(self, entry: Entry) -> None:
        fields = ("seconds", "source", "rig", "motion_id", "identity", "legs", "footfalls_s", "root_motion")
        data = {"label": entry.label.as_data(), **{field: getattr(entry, field) for field in fields}}
        self._write(self._path("clips", entry.name, ".json"), data)

    @staticmethod
    def _write(path: Path, data: Mapping[str, Any], indent: int | None = None) -> None:
        path.parent.mkdir(exist_ok=True)
        write_text(path, json.dumps({"format": FORMAT, **data}, indent=indent, ensure_ascii=False) + "\n")

    @staticmethod
    def _read(path: Path) -> dict[str, Any]:
        data = read_json(path)
        if not isinstance(data, dict) or not isinstance(data.get("format"), int):
            raise InputError(f"{path}: 'format' is missing or wrong. Restore the file from a copy.")
        if data["format"] > FORMAT:
            raise InputError(f"{path}: saved by a newer Affect Stage. Update the add-on.")
        return data


def catalogue(library: Library | None, skipping: Callable[[InputError], None] | None = None) -> dict[str, Entry]:
    """The library's clips and then the built-in ones, with the labels that the library gives them.

    A damaged clip is an error, unless `skipping` is given to hear of it.
    """
    entries = {}
    for name in library.names() if library else ():
        assert library is not None
        try:
            entries[name] = library.entry(name)
        except InputError as error:
            if skipping is None:
                raise
            skipping(error)
    for clip in _built_in():
        label = library.built_in_label(clip.name) if library else None
        name = clip.name + SHADOWED * (clip.name in entries)
        own = Label(clip.pad, clip.contexts, clip.body_part, clip.loop, MODEL_LABELLED)
        timing = clip.seconds, clip.root_motion, clip.footfalls_s
        entries[name] = Entry(name, label or own, *timing, imported=False, legs=clip.legs)
    return entries
