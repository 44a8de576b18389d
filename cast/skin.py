"""Paints skin: its tone, the lips, brows, beard and hairline, and the shade that solid shading leaves out."""

import numpy as np

from .arrays import Floats, mix, ramp, unit
from .canvas import Canvas, brightness, colour, decode, decode_mask, noise
from .eyes import upper_lashes
from .figure import Figure
from .makehuman import MakeHuman
from .marks import marked_face
from .recipe import Eyes, Recipe, Skin
from .shade import scatter
from .surface import Surface, nearest

_GLINT = unit(np.array([0.0, -1.0, 0.45], np.float32))


def paint_hands(data: MakeHuman, canvas: Canvas, skin: Skin, light: Floats) -> Floats:
    photo = canvas.sample(decode(data.picture(skin.asset)))[:, :3]
    tone = colour(skin.colour)
    colours = tone * (0.98, 0.955, 0.945) * np.clip(photo / np.median(photo, axis=0), 0.75, 1 + skin.palms) ** 0.7
    colours = mix(colours, tone * 0.5 + colour("#f0c4bb") * 0.5, _region(data, canvas, "fingernails") * 0.85)
    return _shaded(colours * _pores(canvas.points)[:, None], canvas.at(light) * (0.86 + 0.1 * canvas.normals[:, 2]))


def paint_head(data: MakeHuman, canvas: Canvas, figure: Figure, recipe: Recipe, light: Floats, scalp: Floats) -> Floats:
    """`light` is by vertex. `scalp` is by texel, and passes a half at the edge of the hair."""
    skin, points = recipe.skin, canvas.points
    eye = figure.skeleton.head_of("LeftEye")
    # One side of the face, from between the eyes: x outwards, y backwards, z up.
    side = np.column_stack([np.abs(points[:, 0]), points[:, 1] - eye[1], points[:, 2] - eye[2]]).astype(np.float32)
    lips = _region(data, canvas, "lips")
    mouth = np.median(side[lips > 0.5], axis=0) * (0, 1, 1)
    nose = side[np.argmin(side[:, 1])]

    photo = canvas.sample(decode(data.picture(skin.asset)))[:, :3]
    front = _blob(side, (0, -0.01, -0.035), (0.085, 0.08, 0.105))
    detail = np.clip(photo / np.median(photo[front > 0.7], axis=0), 0.6, 1.12)
    detail = 0.15 * detail + 0.85 * brightness(detail)[:, None] ** np.array([0.8, 1.05, 1.08], np.float32)
    colours = colour(skin.colour) * detail ** (0.95 * ramp(front, 0.02, 0.35))[:, None]
    flush = _blob(side, (0.046, 0.0, -0.034), (0.042, 0.06, 0.038)) + 0.6 * _blob(side, nose, (0.022, 0.03, 0.02))
    flush = skin.blush * flush + 0.4 * _region(data, canvas, "ears")
    colours = mix(colours, colours * (0.98, 0.82, 0.84), flush)
    spots = ramp(noise(points, 0.0014), 0.45, 0.8) * _blob(side, (0.015, -0.02, -0.022), (0.06, 0.06, 0.028))
    colours = mix(colours, colours * (0.8, 0.68, 0.58), skin.freckles * spots)
    beard = skin.stubble * _beard(side, mouth) * (1 - lips) * (0.8 + 0.5 * noise(points, (0.0005, 0.0005, 0.0009)))
    bristles = colour(skin.stubble_colour) if skin.stubble_colour else colour(recipe.eyes.brow_colour) * 0.7 + 0.07
    colours = mix(colours, bristles, np.minimum(beard, 1))
    if skin.lines:
        colours = mix(colours, colours * (0.66, 0.58, 0.56), skin.lines * _age_lines(side, eye[0], mouth))
    creases = 1 + 0.06 * noise(points, (0.0006, 0.004, 0.005))
    colours = mix(colours, colour(skin.lips) * (creases * brightness(detail) ** 0.3)[:, None], 0.8 * lips)
    colours *= _pores(points)[:, None]
    sheen = np.clip(canvas.normals @ _GLINT, 0, 1) ** 22 * front * (0.06 + 0.1 * lips)
    colours += sheen[:, None]
    colours = mix(colours, colour("#4a2422"), _lip_line(canvas, figure, lips))

    colours = _line_eyes(colours, canvas, figure, figure.base.dressed_in(data.proxy("Eyelashes01")), recipe.eyes.liner)
    colours = mix(colours, colour(recipe.eyes.brow_colour), _brows(side, eye[0], recipe.eyes))
    colours = marked_face(colours, side, points, skin)
    roots = ramp(scalp * (1 + 0.5 * noise(points, (0.0006, 0.005, 0.0008))), 0.0, 0.9) * (
        1 - _region(data, canvas, "ears")
    )
    colours = mix(
        _shaded(colours, canvas.at(light) * _modelling(canvas, side)), colour(recipe.hair.colour) * 0.92, roots
    )
    return mix(colours, colour("#3a1416"), _region(data, canvas, "inside-mouth"))


def _region(data: MakeHuman, canvas: Canvas, name: str) -> Floats:
    return canvas.sample(decode_mask(data.region_picture(name)))


def _blob(points: Floats, centre: Floats | tuple[float, ...], reach: tuple[float, ...]) -> Floats:
    return ramp(np.linalg.norm((points - np.array(centre, np.float32)) / np.array(reach, np.float32), axis=1), 1.0, 0.0)


def _pores(points: Floats) -> Floats:
    grain: Floats = 1 + 0.016 * noise(points, 0.0007) + 0.012 * noise(points, 0.004)
    return grain


def _shaded(colours: Floats, light: Floats) -> Floats:
    """Red light travels furthest under the skin, so its shade is warm."""
    shaded: Floats = colours * np.clip(0.16 + 0.88 * light, 0.1, 1)[:, None] ** np.array([0.42, 0.56, 0.62], np.float32)
    return shaded


def _modelling(canvas: Canvas, side: Floats) -> Floats:
    """A soft lamp before and above the face, so that it keeps its form under flat daylight."""
    lit = 0.5 + 0.52 * ramp(canvas.normals @ _GLINT, -0.25, 1.15)
    modelled: Floats = lit + np.subtract(0.85, lit) * ramp(side[:, 1], 0.02, 0.09)
    return modelled


def _lip_line(canvas: Canvas, figure: Figure, lips: Floats) -> Floats:
    """Where the lips meet, which is where the skin that an opening jaw carries lies against the skin that stays."""
    drop = -canvas.at(figure.movement(canvas.source, "jawOpen")[:, 2])[lips > 0.3]
    points = canvas.points[lips > 0.3]
    lower = drop > 0.5 * drop.max() * ramp(np.abs(points[:, 0]), 0.05, -0.005)
    gap = np.zeros(len(points))
    gap[lower], gap[~lower] = nearest(points[lower], points[~lower][::5]), nearest(points[~lower], points[lower][::5])
    line = np.zeros_like(lips)
    line[lips > 0.3] = 0.4 * ramp(gap, 0.0025, 0.0) * ramp(lips[lips > 0.3], 0.3, 1.0)
    return line


def _beard(side: Floats, mouth: Floats) -> Floats:
    x, y, z = side.T
    cheek_line = mouth[2] + np.interp(
        x, (0, 0.016, 0.034, 0.05, 0.068, 0.075), (0.017, 0.017, 0.006, 0.012, 0.035, 0.06)
    )
    throat_line = mouth[2] - 0.075 + 0.55 * np.maximum(y - 0.025, 0)
    beard = ramp(z, cheek_line + 0.008, cheek_line - 0.012) * ramp(z, throat_line - 0.01, throat_line + 0.02)
    bare = _blob(side, mouth + np.array([0.017, 0.005, -0.015]), (0.02, 0.03, 0.014))
    grown: Floats = np.multiply(beard, ramp(y, 0.072, 0.055)) * (1 - 0.8 * bare)
    return grown


def _age_lines(side: Floats, eye_x: float, mouth: Floats) -> Floats:
    """Across the forehead, beside and under the eyes, and round the mouth. None slants as a frown or a worry does."""
    x, y, z = side.T
    wander = 0.0012 * noise(side, 0.012)

    def groove(away: Floats, half_width_m: float) -> Floats:
        return ramp(np.abs(away + wander), half_width_m, 0.0)

    forehead = groove((z + 2.5 * x * x) % 0.0095 - 0.00475, 0.0016) * _blob(side, (0, 0, 0.045), (0.075, 0.2, 0.021))
    fan = np.arctan2(z, x - eye_x - 0.006) % 0.42 - 0.21
    corners = groove(fan * 0.02, 0.0014) * _blob(side, (eye_x + 0.025, 0.008, -0.002), (0.014, 0.04, 0.02))
    from_eye = np.hypot((x - eye_x) * 0.75, z - 0.003)
    bags = (groove(from_eye - 0.0165, 0.0016) + 0.7 * groove(from_eye - 0.023, 0.0025)) * ramp(z, -0.007, -0.014)
    up = z - mouth[2]
    folds = groove(x - 0.035 + 17 * up * up + 0.05 * up, 0.0055) * ramp(np.abs(up - 0.008), 0.028, 0.012)
    lines: Floats = np.minimum(forehead + corners + 0.6 * bags + 0.55 * folds, 1) * (y < 0.04)
    return lines


def _line_eyes(colours: Floats, canvas: Canvas, figure: Figure, lashes: Surface, liner: float) -> Floats:
    """Darkens the roots of the lashes, which is what makes an eye read from a distance."""
    points = np.column_stack([np.abs(canvas.points[:, 0]), canvas.points[:, 1:]])
    eye = figure.skeleton.head_of("LeftEye")
    near = np.flatnonzero(np.linalg.norm(points - eye, axis=1) < 0.026)
    left, upper = lashes.vertices[lashes.quads[:, 0], 0] > 0, upper_lashes(figure, lashes)
    for lid, strength in ((upper, 1.0), (~upper, 0.4)):
        line = scatter(lashes, 0.0012, lid & left)[0]
        away = nearest(points[near], line)
        outer = ramp(points[near, 0], line[:, 0].min(), line[:, 0].min() + 0.012)
        dark = (
            strength * outer * (0.9 * ramp(away, 0.0012 + 0.0012 * liner, 0.0006) + 0.3 * liner * ramp(away, 0.007, 0))
        )
        colours[near] = mix(colours[near], colour("#24160f"), np.minimum(dark, 1))
    return colours


def _brows(side: Floats, eye_x: float, style: Eyes) -> Floats:
    """Brows are painted on: they then have soft edges, and cannot sink into a frown."""
    x, y, z = side.T
    along = (x - eye_x + 0.019) / 0.046
    arch = np.where(along < 0.6, 1 - ((0.6 - along) / 0.6) ** 2, 1 - 1.7 * ((along - 0.6) / 0.4) ** 2)
    above = z - (style.brow_height_mm + style.brow_arch_mm * (arch - 1)) / 1000
    half_width = style.brow_width_mm / 2000 * np.interp(along, (-0.05, 0.12, 0.55, 1.05), (0.75, 1.0, 0.85, 0.2))
    # Hairs stand up by the nose and lie outwards further along.
    across_hairs = above - 0.011 * np.log(np.maximum(along, -0.1) + 0.2)
    hairs = noise(np.column_stack([across_hairs, x + z, np.zeros_like(x)]), (0.0005, 0.006, 1.0))
    body = ramp(np.abs(above) - half_width - 0.0007 * hairs, 0.0012, -0.0014)
    ends = ramp(along + 0.05 * hairs, -0.08, 0.16) * ramp(along, 1.08, 0.8)
    brows: Floats = body * ends * (0.8 + 0.2 * hairs) * (y < 0.04)
    return brows
