"""Shapes a person's body and face from the base mesh."""

from dataclasses import dataclass

import numpy as np

from ..base.errors import unknown_name
from .arrays import Floats, Mask
from .face_shapes import face_shapes
from .makehuman import MakeHuman
from .recipe import Recipe
from .roster import OUTFITS
from .skeleton import Skeleton, fit_skeleton
from .surface import Surface

HAIR_M = 0.01
"""What a person's height allows for hair."""


@dataclass(frozen=True)
class Figure:
    base: Surface
    """All of the base mesh's vertices, helpers included, and the skin's quads."""
    skeleton: Skeleton
    shape_names: tuple[str, ...]
    groups: dict[str, Floats]
    """The points of each joint and helper."""

    def share_of(self, surface: Surface, *bones: str) -> Floats:
        """How much each vertex belongs to these bones and all that they carry."""
        share: Floats = surface.weights[:, [i for bone in bones for i in self.skeleton.chain_from(bone)]].sum(axis=1)
        return share

    def held_by(self, shares: dict[str, Floats]) -> Floats:
        """Weights for every bone, from those of a few."""
        nothing = np.zeros_like(next(iter(shares.values())))
        return np.stack([shares.get(bone, nothing) for bone in self.skeleton.bones], axis=-1)

    def movement(self, surface: Surface, shape: str) -> Floats:
        return surface.shapes[:, self.shape_names.index(shape)]

    def quads_of(self, surface: Surface, *bones: str) -> Mask:
        """The whole of every connected piece that these bones have a part of."""
        held = surface.islands[self.share_of(surface, *bones) > 0.9]
        return np.isin(surface.islands[surface.quads[:, 0]], held)


def shape_figure(data: MakeHuman, recipe: Recipe, height_m: float) -> Figure:
    points = data.base.vertices + sum(weight * data.target(name) for name, weight in recipe.shape.items())
    units = face_shapes(data)
    for name, weight in recipe.resting_face.items():
        if name not in units:
            raise unknown_name("face shape", name, units)
        points = points + weight * units[name]
        units[name] = units[name] * (1 - weight)  # So that a full blink still just closes the eye.

    shoes = data.proxy(recipe.outfits[OUTFITS[0]].shoes.asset)
    anchors = np.einsum("va,va->v", shoes.shares, points[shoes.anchors, 2])
    crown, sole = points[data.base.groups["body"], 2].max(), np.argmin(anchors + shoes.offsets[:, 2])
    scale = (height_m - HAIR_M + shoes.offsets[sole, 2]) / (crown - anchors[sole])
    points = points * scale
    points[:, 2] += height_m - HAIR_M - crown * scale

    skeleton = fit_skeleton(data, points)
    weights = data.bone_weights(skeleton.bones)
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-6)
    shapes = np.stack(list(units.values()), axis=1) * np.float32(scale)
    base = Surface(points, data.base.quads, data.base.uvs, weights, shapes)
    return Figure(base, skeleton, tuple(units), {name: points[rows] for name, rows in data.base.groups.items()})
