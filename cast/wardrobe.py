"""Makes every painted piece of one person."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from .arrays import Floats, ramp
from .canvas import Canvas, decode, look_up
from .cloth import paint_cloth
from .eyes import eyeballs, paint_eye, paint_lashes, upper_lashes
from .figure import Figure
from .hair import paint_hair, styled, under_hair
from .headwear import Milliner
from .makehuman import MakeHuman
from .mouth import front_teeth, paint_teeth, paint_tongue, tongue_of
from .recipe import Garment, Recipe
from .roster import OUTFITS
from .shade import daylight, scatter
from .skin import paint_hands, paint_head
from .skirt import long_skirt, paint_skirt
from .surface import Surface, joined, nearest
from .tailor import dress
from .thinning import thinned

FINE_M = 0.002
COARSE_M = 0.006


@dataclass(frozen=True)
class Piece:
    surface: Surface
    picture: Image.Image


def _painted(canvas: Canvas, colours: Floats) -> Piece:
    return Piece(canvas.surface, canvas.picture(colours))


class Wardrobe:
    def __init__(self, data: MakeHuman, figure: Figure, recipe: Recipe) -> None:
        self._data, self._figure, self._recipe = data, figure, recipe
        usual_shoes = recipe.outfits[OUTFITS[0]].shoes
        self._outfits = {name: dress(data, figure, clothes, usual_shoes) for name, clothes in recipe.outfits.items()}
        self._head = self._outfits[OUTFITS[0]].head
        self._eyes = eyeballs(figure)
        self._hair_picture = decode(data.picture(recipe.hair.asset))
        wig = figure.base.dressed_in(data.proxy(recipe.hair.asset))
        self._hair = thinned(styled(figure, wig, self._hair_picture, self._head, recipe.hair), recipe.hair.quads)
        points, uvs = scatter(self._hair, FINE_M)
        self._hair_points = points[look_up(self._hair_picture[..., 3], uvs) > 0.5]
        self._milliner = Milliner(figure, self._head, recipe.headwear) if recipe.headwear else None
        if self._milliner:
            self._hair = self._milliner.pressed(self._hair)

    def shared_pieces(self) -> dict[str, Piece]:
        """Those that are the same in every outfit."""
        hair, skull = self._hair, scatter(self._head, COARSE_M * 0.8)[0]
        canvas = Canvas(hair, 0.6 * self._recipe.coarseness)
        light = daylight(hair, [self._hair_points, skull], COARSE_M)
        on_skin = ramp(nearest(hair.vertices, skull), 0.011, 0.005)
        crown = float(self._head.vertices[:, 2].max())
        return (
            self._made_to_measure(skull)
            | {
                "eyes": Piece(self._eyes, paint_eye(self._recipe.eyes.colour)),
                "hair": _painted(canvas, paint_hair(canvas, self._hair_picture, self._recipe, light, on_skin, crown)),
            }
            | _small_pieces(self._data, self._figure, self._recipe)
        )

    def pieces_of(self, outfit_name: str) -> dict[str, Piece]:
        """Clothes, and the skin that they leave bare and throw their shade on."""
        data, figure = self._data, self._figure
        outfit, clothes = self._outfits[outfit_name], self._recipe.outfits[outfit_name]
        worn = (outfit.top, outfit.trousers, outfit.shoes, outfit.head)
        all_over = [scatter(surface, COARSE_M * 0.8)[0] for surface in worn]
        chest = figure.skeleton.head_of("Spine2")[2]
        pieces = {}
        for name, surface, garment, texel_mm in (
            ("top", outfit.top, clothes.top, 1.2),
            ("trousers", outfit.trousers, clothes.trousers, 1.7),
            ("shoes", outfit.shoes, clothes.shoes, 1.2),
            ("socks", outfit.socks, Garment(clothes.shoes.asset, "#34343a"), 3.0),
        ):
            canvas = Canvas(surface, texel_mm * self._recipe.coarseness)
            light = daylight(surface, all_over, COARSE_M)
            if surface is outfit.top:  # Forearms are lighter than the midriff, so that they stand out folded on it.
                midriff = 1 - figure.share_of(surface, "LeftShoulder", "RightShoulder")
                light = light * (1 - 0.2 * midriff * ramp(surface.vertices[:, 2], chest + 0.1, chest - 0.1))
            pieces[name] = _painted(canvas, paint_cloth(data, canvas, figure, garment, light))

        hands = thinned(outfit.hands, self._recipe.hand_quads)
        canvas = Canvas(hands, 0.8 * self._recipe.coarseness)
        light = daylight(hands, [scatter(hands, FINE_M)[0], all_over[0]], FINE_M * 1.2)
        pieces["hands"] = _painted(canvas, paint_hands(data, canvas, self._recipe.skin, 0.3 + 0.7 * light))
        return pieces | {"head": self._painted_head(outfit.head, outfit.top)}

    def _made_to_measure(self, skull: Floats) -> dict[str, Piece]:
        pieces = {}
        if self._milliner:
            canvas = Canvas(worn := self._milliner.surface(), 1.5)
            light = daylight(worn, [scatter(worn, COARSE_M * 0.8)[0], skull], COARSE_M)
            pieces["headwear"] = _painted(canvas, self._milliner.paint(canvas, light))
        if self._recipe.skirt:
            outfit = self._outfits[OUTFITS[0]]
            canvas = Canvas(worn := long_skirt(self._figure, joined([outfit.top, outfit.trousers])), 3.0)
            light = daylight(worn, [scatter(worn, COARSE_M * 0.8)[0]], COARSE_M)
            pieces["skirt"] = _painted(canvas, paint_skirt(canvas, self._recipe.skirt, light))
        return pieces

    def _painted_head(self, head: Surface, top: Surface) -> Piece:
        figure = self._figure
        collar = scatter(top, FINE_M, top.vertices[top.quads, 2].max(axis=1) > head.vertices[:, 2].min())[0]
        in_face = figure.share_of(head, "Head")[head.quads[:, 0]] > 0.5
        inside = np.abs(head.uvs[:, 0, 1] - 0.5) > 0.33
        canvas = Canvas(head, 0.5 * self._recipe.coarseness, np.where(in_face & ~inside, 1.0, 0.4))
        light = _head_light(figure, head, [self._hair_points, scatter(self._eyes, FINE_M)[0], collar])
        scalp = under_hair(canvas, figure, self._hair_points)
        return _painted(canvas, paint_head(self._data, canvas, figure, self._recipe, light, scalp))


def _small_pieces(data: MakeHuman, figure: Figure, recipe: Recipe) -> dict[str, Piece]:
    teeth = Canvas(thinned(front_teeth(data, figure), recipe.teeth_quads), 0.5)
    tongue = Canvas(tongue_of(data, figure), 0.7)
    cards = figure.base.dressed_in(data.proxy("Eyelashes01"))
    lashes = Canvas(cards.only(upper_lashes(figure, cards)), 0.1)
    return {
        "teeth": _painted(teeth, paint_teeth(teeth, decode(data.picture("Teeth_Base"), 512))),
        "tongue": _painted(tongue, paint_tongue(tongue, decode(data.picture("tongue01"), 256))),
        "lashes": _painted(lashes, paint_lashes(lashes, figure, recipe.eyes.lash_mm)),
    }


def _head_light(figure: Figure, head: Surface, blockers: list[Floats]) -> Floats:
    """Lids and lips are partly lit as they are when shut and parted, or a blink would show a black crease."""
    moves = sum(figure.movement(head, name) for name in ("eyeBlinkLeft", "eyeBlinkRight"))
    lights = [
        daylight(posed, [*blockers, scatter(posed, FINE_M)[0]], FINE_M * 1.2)
        for posed in (head, head.moved(head.vertices + moves + 0.3 * figure.movement(head, "jawOpen")))
    ]
    light: Floats = lights[0] + 0.65 * np.maximum(lights[1] - lights[0], 0.0)
    return light
