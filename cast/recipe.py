"""What a person is made from: one file each in `people/`."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from ..base.errors import InputError
from .roster import OUTFITS


@dataclass(frozen=True)
class Skin:
    asset: str
    colour: str
    lips: str
    blush: float = 0.3
    stubble: float = 0.0
    stubble_colour: str = ""
    """Empty takes it from the brows."""
    freckles: float = 0.0
    lines: float = 0.0
    """Of age."""
    palms: float = 0.08
    """How much lighter they may be."""
    graze: float = 0.0
    """On the left cheek."""
    mask: str = ""
    """The colour of one over the eyes."""


@dataclass(frozen=True)
class Eyes:
    colour: str
    brow_colour: str
    brow_height_mm: float = 20.0
    """Of the arch, above the middle of the eye."""
    brow_arch_mm: float = 2.5
    brow_width_mm: float = 6.0
    lash_mm: float = 4.0
    liner: float = 0.5


@dataclass(frozen=True)
class Hair:
    asset: str
    colour: str
    strand_px: int = 12
    """Longer for straight hair."""
    contrast: float = 0.6
    """Of the asset's lights and darks. Pale hair needs less."""
    volume_mm: float = 0.0
    wisps: bool = True
    """False leaves out the asset's smallest tufts."""
    tail_depth: float = 0.0
    """Fills out what hangs behind the head, which MakeHuman makes flat."""
    length_mm: float = 0.0
    """Cuts long hair level, this far below the crown."""
    quads: int = 0
    """Thins the mesh to about this many. 0 keeps it whole."""


@dataclass(frozen=True)
class Garment:
    asset: str
    colour: str = ""
    """Empty keeps the asset's own."""
    pattern: float = 1.0
    """How much of the asset's picture shows: 0 gives plain cloth, without its stripes or logo."""
    wrinkles: float = 1.0
    ease_mm: float = 0.0
    """Extra room."""
    drape: int = 0
    """Rounds of smoothing that let cloth hang across the body's hollows."""
    buttons: int = 0
    shirt: str = ""
    """The colour of what shows under a jacket."""
    tie: str = ""
    """Its colour. Empty paints it out."""
    quads: int = 0
    """Thins the mesh to about this many. 0 keeps it whole."""
    camouflage: tuple[str, ...] = ()
    """The colours of patches over `colour`."""
    red_cross: bool = False


@dataclass(frozen=True)
class Headwear:
    kind: str
    """One of `headwear.CUTS`."""
    colour: str


@dataclass(frozen=True)
class Clothes:
    top: Garment
    trousers: Garment
    shoes: Garment


@dataclass(frozen=True)
class Recipe:
    shape: dict[str, float]
    """Weights of MakeHuman targets."""
    skin: Skin
    eyes: Eyes
    hair: Hair
    outfits: dict[str, Clothes]
    resting_face: dict[str, float] = field(default_factory=dict)
    """ARKit shapes that are part of the neutral face."""
    headwear: Headwear | None = None
    skirt: str = ""
    """The colour of a long one, worn over the trousers."""
    coarseness: float = 1.0
    """Multiplies the size of a texel of skin, hair and clothes. Extras are seen from further off."""
    hand_quads: int = 0
    teeth_quads: int = 0
    """Thin those meshes to about this many. 0 keeps them whole."""


_SECTIONS = {"skin": Skin, "eyes": Eyes, "hair": Hair, "headwear": Headwear}


def read_recipe(path: Path) -> Recipe:
    try:
        table = tomllib.loads(path.read_text("utf-8"))
        outfits = OUTFITS[:1] if table.pop("member", {}).get("extra") else OUTFITS
        if missing := [name for name in outfits if name not in table]:
            raise InputError(f"{path}: everybody needs every outfit. Add [{missing[0]}.top], its trousers and shoes.")
        worn = {name: {part: Garment(**keys) for part, keys in table.pop(name).items()} for name in outfits}
        table["outfits"] = {name: Clothes(**garments) for name, garments in worn.items()}
        return Recipe(**table | {name: kind(**table[name]) for name, kind in _SECTIONS.items() if name in table})
    except (tomllib.TOMLDecodeError, TypeError) as error:
        problem = str(error).replace(".__init__()", "").replace("keyword argument", "key")
        raise InputError(f"{path}: {problem}. cast/recipe.py lists the keys.") from error
