"""Builds the roster and the extras, and stores them."""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np

from ..base.progress import announce
from .arrays import Floats, Ints
from .figure import shape_figure
from .makehuman import MakeHuman
from .model import WEIGHT_STEPS
from .recipe import Recipe, read_recipe
from .roster import BUILT_IN, PEOPLE
from .sources import BODIES, WARDROBE, fetch
from .store import FORMAT, outfit_folder
from .surface import Surface, joined
from .wardrobe import Piece, Wardrobe

FACE_PIECES = ("head", "lashes", "teeth", "tongue")
TOUCHED_PIECES = ("head", "hands", "top", "trousers", "shoes")
BONES_A_VERTEX = 4


def build_cast(folder: Path) -> None:
    recipes = {name: read_recipe(PEOPLE / f"{name}.toml") for name in BUILT_IN}
    data = MakeHuman(fetch(BODIES), fetch(WARDROBE))
    for number, (name, recipe) in enumerate(recipes.items(), 1):
        announce(f"Building the cast, once: {name} ({number} of {len(recipes)})")
        build_person(data, recipe, BUILT_IN[name].height_m, folder / name)


def build_person(data: MakeHuman, recipe: Recipe, height_m: float, folder: Path) -> None:
    figure = shape_figure(data, recipe, height_m)
    wardrobe = Wardrobe(data, figure, recipe)
    folder.mkdir()
    shared = wardrobe.shared_pieces()
    shared_pictures = _store_pictures(folder, shared)
    touched = []
    for outfit in recipe.outfits:
        own, home = wardrobe.pieces_of(outfit), outfit_folder(folder, outfit)
        home.mkdir(exist_ok=True)
        up = "" if home == folder else "../"
        pictures = {name: up + file for name, file in shared_pictures.items()} | _store_pictures(home, own)
        pieces = shared | own
        meshes = {}
        for mesh, names, shapes in (
            ("face", FACE_PIECES, figure.shape_names),
            ("body", tuple(name for name in pieces if name not in FACE_PIECES), ()),
        ):
            _store_mesh(home / f"{mesh}-mesh.npz", [pieces[name].surface for name in names], len(shapes))
            meshes[mesh] = {"pictures": [pictures[name] for name in names], "shapes": shapes}
        (home / "person.json").write_text(json.dumps({"format": FORMAT, "meshes": meshes}, indent=1), "utf-8")
        touched += [own[name].surface for name in TOUCHED_PIECES]
    if "skirt" in shared:  # As far down as hands hang.
        skirt = shared["skirt"].surface
        touched.append(skirt.only(skirt.vertices[skirt.quads, 2].min(axis=1) > 0.38 * height_m))
    if recipe.headwear and recipe.headwear.kind != "veil":
        touched.append(shared["headwear"].surface)
    dressed = joined(touched)
    vertices, first = np.unique(dressed.vertices.astype(np.float32), axis=0, return_index=True)
    arrays = asdict(figure.skeleton) | {"vertices": vertices, "main_bone": dressed.weights[first].argmax(axis=1)}
    np.savez_compressed(folder / "body.npz", **arrays)


def _store_pictures(folder: Path, pieces: dict[str, Piece]) -> dict[str, str]:
    """Gives each piece's file name."""
    files = {name: f"{name}.{'png' if piece.picture.mode == 'RGBA' else 'jpg'}" for name, piece in pieces.items()}
    for name, piece in pieces.items():
        piece.picture.save(folder / files[name], quality=93, subsampling=0, compress_level=3)
    return files


def _store_mesh(path: Path, surfaces: list[Surface], shape_count: int) -> None:
    whole = joined(surfaces)
    np.savez_compressed(
        path,
        vertices=whole.vertices.astype(np.float32),
        quads=whole.quads.astype(np.int32),
        uvs=whole.uvs.astype(np.float32),
        picture_of_quad=np.repeat(np.arange(len(surfaces), dtype=np.int32), [len(each.quads) for each in surfaces]),
        weights=_stepped(whole.weights),
        shapes=whole.shapes[:, :shape_count].swapaxes(0, 1).astype(np.float16),
    )


def _stepped(weights: Floats) -> Ints:
    """Blender takes one weight for many vertices in a call, so few different weights load quickly."""
    weights = np.where(weights >= np.sort(weights, axis=1)[:, -BONES_A_VERTEX, None], weights, 0.0)
    steps: Ints = np.round(weights / weights.sum(axis=1, keepdims=True) * WEIGHT_STEPS).astype(np.uint8)
    return steps
