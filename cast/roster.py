"""Who is in the built-in cast. The core reads this without building anyone."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

REFERENCE_HEIGHT_M = 1.75
PEOPLE = Path(__file__).parent / "people"
OUTFITS: tuple[str, ...] = ("casual", "formal")
"""Everybody in the roster has each of these. The first is the default."""


@dataclass(frozen=True)
class CastMember:
    name: str
    description: str
    height_m: float
    eye_height_m: float
    voice: str
    imported: bool = False
    """Their body is in a user's library."""
    leg_scale: float = 0.0
    """Given for a body of unusual proportions, whose height says little about its stride."""
    legs: int = 2

    @property
    def stride_scale(self) -> float:
        """Multiplies the metres of a clip's root motion."""
        return self.leg_scale or self.height_m / REFERENCE_HEIGHT_M


def _read_members(extras: bool) -> dict[str, CastMember]:
    entries = {path.stem: tomllib.loads(path.read_text("utf-8"))["member"] for path in sorted(PEOPLE.glob("*.toml"))}
    entries = {name: entry for name, entry in entries.items() if entry.pop("extra", False) == extras}
    places = {name: entry.pop("place") for name, entry in entries.items()}
    return {name: CastMember(name, **entries[name]) for name in sorted(entries, key=places.__getitem__)}


ROSTER = _read_members(extras=False)
"""Those who may be chosen for any part, and who make up crowds."""
EXTRAS = _read_members(extras=True)
"""Each is dressed for one part in one scene, whatever outfit is asked for."""
PUPILS = tuple(name for name in EXTRAS if name.startswith("pupil_"))
"""The extras who sit at the classroom's desks."""
BUILT_IN = ROSTER | EXTRAS
