"""Fits clothes and shoes to a figure, and takes away what they hide."""

from dataclasses import dataclass, replace

import numpy as np

from .arrays import mix, ramp, unit
from .figure import Figure
from .makehuman import MakeHuman
from .recipe import Clothes, Garment
from .shade import daylight, scatter
from .surface import Surface
from .thinning import thinned

SHOULDER_TRIM = 0.13


@dataclass(frozen=True)
class Outfit:
    top: Surface
    trousers: Surface
    shoes: Surface
    socks: Surface
    head: Surface
    """The skin above the collar."""
    hands: Surface
    """The skin beyond the sleeves."""


def dress(data: MakeHuman, figure: Figure, clothes: Clothes, usual_shoes: Garment) -> Outfit:
    top = _half_of_suit(data, figure, clothes.top, upper=True)
    trousers = _half_of_suit(data, figure, clothes.trousers, upper=False)
    if clothes.top.asset != clothes.trousers.asset:
        trousers = _under(top, trousers)
    footwear = _as_long_as(*(figure.base.dressed_in(data.proxy(pair.asset)) for pair in (usual_shoes, clothes.shoes)))
    on_floor = np.isin(footwear.islands, footwear.islands[footwear.vertices[:, 2] < 0.02])[footwear.quads[:, 0]]
    shoes, socks = thinned(footwear.only(on_floor), clothes.shoes.quads), footwear.only(~on_floor)

    trousers = _over(figure, shoes, trousers)

    base = figure.base
    below_waist = base.vertices[:, 2] < figure.skeleton.head_of("Spine")[2]
    hidden = data.proxy(clothes.top.asset).hides | (below_waist & (figure.share_of(base, "LeftArm", "RightArm") < 0.5))
    skin = _soft_shouldered(figure, _bare(figure, base.only(~hidden[base.quads].all(axis=1)), top))
    return Outfit(
        _soft_shouldered(figure, top),
        trousers,
        _flat_soled(figure, shoes),
        _tucked_in(figure, socks, trousers),
        _supple_necked(figure, skin.only(figure.quads_of(skin, "Head"))),
        skin.only(figure.quads_of(skin, "LeftHand", "RightHand")),
    )


def _half_of_suit(data: MakeHuman, figure: Figure, garment: Garment, upper: bool) -> Surface:
    """MakeHuman's suits are a top and trousers in one mesh. Each panel of cloth goes to one or the other."""
    suit = figure.base.dressed_in(data.proxy(garment.asset))
    heights = suit.vertices[suit.quads, 2].max(axis=1)
    on_arm = figure.share_of(suit, "LeftArm", "RightArm")[suit.quads[:, 0]] > 0.5
    above = on_arm | (heights > figure.skeleton.head_of("Spine1")[2])
    piece = suit.islands[suit.quads[:, 0]]
    above |= np.isin(piece, np.setdiff1d(piece[above], piece[heights < 0.3]))  # A jacket keeps its hip pockets.
    half = suit.only(np.isin(suit.uv_islands, suit.uv_islands[above]) == upper)
    # The collar is left where it fits the neck.
    neck = figure.skeleton.head_of("Neck")
    loose = ramp(np.linalg.norm(half.vertices - neck, axis=1), 0.1, 0.17)
    outwards = half.smoothed(half.normals, 6)
    points = half.vertices + outwards * (loose * garment.ease_mm / 1000)[:, None]
    for _ in range(garment.drape):
        hollow = np.maximum(((half.smoothed(points, 1) - points) * outwards).sum(axis=1), 0.0)
        points = points + outwards * (hollow * loose * ~half.rim)[:, None]
    return thinned(half.moved(points), garment.quads)


def _bare(figure: Figure, skin: Surface, top: Surface) -> Surface:
    """Keeps the skin that light reaches, with a margin that is sunk well under the cloth."""
    light = daylight(skin, [scatter(top, 0.002)[0], scatter(skin, 0.002)[0]], 0.0025)
    seen = np.maximum(ramp(light, 0.02, 0.2), figure.share_of(skin, "Neck", "LeftHand", "RightHand"))
    sunk = skin.moved(skin.vertices - skin.normals * 0.005 * (1 - seen)[:, None])
    return sunk.only((skin.smoothed(seen, 1) > 0.05)[skin.quads].any(axis=1))


def _soft_shouldered(figure: Figure, top: Surface) -> Surface:
    """Skinning swings the cap of a sleeve outwards as the arm comes down, so the cap is cut closer beforehand."""
    joint = figure.skeleton.head_of("LeftArm") * np.column_stack(
        [np.copysign(1.0, top.vertices[:, 0]), np.ones((len(top.vertices), 2))]
    )
    away = top.vertices - joint
    distance = np.linalg.norm(away, axis=1)
    on_cap = ramp((away[:, 2] + 0.55 * away[:, 0] * np.sign(joint[:, 0])) / distance, -0.45, 0.85)
    near = ramp(distance, 0.16, 0.06) * ramp(np.abs(top.vertices[:, 0] / joint[:, 0]), 0.45, 0.85)
    points = mix(top.vertices, top.smoothed(top.vertices, 6), near * on_cap * ~top.rim)
    points -= away * (SHOULDER_TRIM * near * on_cap)[:, None]
    return replace(top, vertices=points, weights=mix(top.weights, top.smoothed(top.weights, 8), near))


def _supple_necked(figure: Figure, head: Surface) -> Surface:
    """Spreads a turn of the head over the whole neck, which otherwise creases."""
    on_neck = ramp(figure.share_of(head, "Head"), 1.0, 0.8) * ramp(figure.share_of(head, "Neck"), 0.0, 0.15)
    return replace(head, weights=mix(head.weights, head.smoothed(head.weights, 10), on_neck))


def _under(top: Surface, trousers: Surface) -> Surface:
    """Takes in the waist of trousers that a top from another suit hangs over."""
    waist = trousers.vertices[:, 2].max()
    middle = trousers.vertices[trousers.vertices[:, 2] > waist - 0.08].mean(axis=0)
    hem = top.vertices[top.rim & (top.vertices[:, 2] < waist + 0.03) & (np.abs(top.vertices[:, 0]) < 0.25)] - middle
    around = trousers.vertices - middle
    angles, hem_angles = np.arctan2(around[:, 0], around[:, 1]), np.arctan2(hem[:, 0], hem[:, 1])
    hem_height = np.interp(angles, hem_angles, hem[:, 2], period=2 * np.pi)
    hem_reach = np.interp(angles, hem_angles, np.hypot(hem[:, 0], hem[:, 1]), period=2 * np.pi)
    rise = around[:, 2] - hem_height
    room = hem_reach - 0.005 - 0.5 * np.maximum(rise, 0.0)
    excess = np.maximum(1 - room / np.hypot(around[:, 0], around[:, 1]), 0.0) * ramp(rise, -0.09, -0.005)
    return trousers.moved(trousers.vertices - around * (1, 1, 0) * excess[:, None])


def _over(figure: Figure, shoes: Surface, trousers: Surface) -> Surface:
    """Lets out each leg until it hangs outside the shoe's collar."""
    ankle = figure.skeleton.head_of("LeftFoot")
    sides = np.where(trousers.vertices[:, :1] < 0, (-1, 1, 1), 1)
    leg, shoe = trousers.vertices * sides - ankle, shoes.vertices[shoes.vertices[:, 0] > 0] - ankle
    cuff = leg[:, 2] < 0.16
    outwards = unit(leg * (1, 1, 0))
    ahead = outwards[cuff] @ shoe.T
    in_line = (ahead > 0.93 * np.hypot(shoe[:, 0], shoe[:, 1])) & (np.abs(shoe[:, 2] - leg[cuff, 2:]) < 0.012)
    short = np.zeros(len(leg))
    short[cuff] = np.clip((ahead * in_line).max(axis=1) + 0.005 - np.hypot(leg[cuff, 0], leg[cuff, 1]), 0.0, 0.025)
    for _ in range(8):
        short = np.maximum(short, trousers.smoothed(short, 1))
    return trousers.moved(trousers.vertices + outwards * sides * short[:, None])


def _as_long_as(usual: Surface, footwear: Surface) -> Surface:
    """A step is solved once for all outfits, so every pair must roll over the same heel and toe."""
    wanted, own = (
        pair.vertices[pair.vertices[:, 2] < pair.vertices[:, 2].min() + 0.02, 1] for pair in (usual, footwear)
    )
    x, y, z = footwear.vertices.T
    return footwear.moved(np.column_stack([x, wanted.min() + (y - own.min()) * np.ptp(wanted) / np.ptp(own), z]))


def _flat_soled(figure: Figure, shoes: Surface) -> Surface:
    """On the floor, and moved by the feet alone, so that a bent ankle cannot push a heel through it."""
    points, weights = shoes.vertices.copy(), shoes.weights.copy()
    points[:, 2] = np.maximum(points[:, 2] - points[:, 2].min(), 0.0)
    firm = ramp(points[:, 2], 0.10, 0.05)
    for side in ("Left", "Right"):
        shin, foot = (figure.skeleton.bones.index(side + bone) for bone in ("Leg", "Foot"))
        weights[:, foot] += weights[:, shin] * firm
        weights[:, shin] *= 1 - firm
    return replace(shoes, vertices=points, weights=weights)


def _tucked_in(figure: Figure, socks: Surface, trousers: Surface) -> Surface:
    """Narrows the socks towards the shin where the trousers cover them."""
    hem = trousers.vertices[trousers.rim & (trousers.vertices[:, 2] < 0.3), 2].max()
    ankle, knee = figure.skeleton.head_of("LeftFoot"), figure.skeleton.head_of("LeftLeg")
    heights = socks.vertices[:, 2]
    shin = ankle + np.outer((heights - ankle[2]) / (knee[2] - ankle[2]), knee - ankle)
    shin[:, 0] *= np.sign(socks.vertices[:, 0])
    return socks.moved(socks.vertices + (shin - socks.vertices) * 0.6 * ramp(heights, hem - 0.035, hem + 0.04)[:, None])
