"""The dogs' built-in clips, as `motions.toml` describes them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from ..index import ClipInfo
from .contexts import DOG_HELD

PREFIX = "dog_"


@cache
def dog_descriptions() -> dict[str, dict[str, Any]]:
    described: dict[str, dict[str, Any]] = {}
    for name, own in tomllib.loads(Path(__file__).with_name("motions.toml").read_text("utf-8")).items():
        like = described[PREFIX + own["like"]] if "like" in own else {"context": name, "pad": (0.0, 0.0, 0.0)}
        tables = {table: like.get(table, {}) | own.get(table, {}) for table in ("pose", "wave", "keys", "gait")}
        described[PREFIX + name] = like | own | tables
    return described


@cache
def dog_index() -> tuple[ClipInfo, ...]:
    return tuple(_info(name, clip) for name, clip in dog_descriptions().items())


def _info(name: str, clip: dict[str, Any]) -> ClipInfo:
    context, gait = PREFIX + clip["context"], clip["gait"]
    return ClipInfo(
        name=name,
        pad=tuple(clip["pad"]),
        contexts=(context,),
        seconds=clip["seconds"],
        loop=context in DOG_HELD,
        root_motion=((0.0, 0.0, 0.0), (0.0, gait["stride"], 0.0)) if gait else (),
        footfalls_s=(0.0,) if gait else (),
        legs=4,
    )
