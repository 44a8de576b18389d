"""Dyes clothes and paints their folds, seams and weave."""

import numpy as np

from .arrays import Floats, mix, ramp
from .canvas import Canvas, Raster, blurred, brightness, colour, decode, look_up, noise
from .figure import Figure
from .makehuman import MakeHuman
from .marks import camouflaged, with_red_crosses
from .recipe import Garment


def paint_cloth(data: MakeHuman, canvas: Canvas, figure: Figure, garment: Garment, light: Floats) -> Floats:
    picture = decode(data.picture(garment.asset))
    original = canvas.sample(picture)[:, :3]
    cloth = original
    if garment.colour:
        grey = brightness(original)
        dye = camouflaged(colour(garment.colour), canvas.points, garment.camouflage)
        cloth = dye * (np.clip(grey / np.median(grey), 0.2, 2.5) ** garment.pattern)[:, None]
    if garment.shirt:
        cloth = _with_shirt(canvas, cloth, picture, garment)
    if garment.red_cross:
        cloth = with_red_crosses(cloth, canvas, figure)
    points = canvas.points
    tone = 1 + 0.022 * noise(points, (0.0012, 0.0012, 0.004)) + 0.018 * noise(points, (0.005, 0.005, 0.0012))
    if bumps := data.normal_map(garment.asset):
        tone *= 1 + garment.wrinkles * _folds(canvas, decode(bumps))
    if garment.pattern < 1:
        tone *= 1 - 0.2 * _seams(canvas)
    cloth = _shaded(cloth, tone)
    if garment.buttons:
        cloth = _buttoned(canvas, cloth, garment.buttons)
    shade = 0.36 + 0.64 * np.clip(canvas.at(light) * 1.04, 0, 1) ** 0.9
    # Flanks and undersides are darker, which keeps an arm apart from the chest behind it under flat daylight.
    shade *= 0.87 + 0.11 * canvas.normals[:, 1] ** 2 + 0.1 * canvas.normals[:, 2]
    return _shaded(cloth, shade)


def _with_shirt(canvas: Canvas, jacket: Floats, picture: Floats, garment: Garment) -> Floats:
    """A jacket and its shirt are one asset. The shirt's panels are those that its picture has white or red."""
    source = canvas.source
    colours = look_up(picture, source.uvs.mean(axis=1))
    panel = np.unique(source.uv_islands, return_inverse=True)[1]
    red, green = (np.bincount(panel, colours[:, band]) / np.bincount(panel) for band in (0, 1))
    of_shirt = ((red > green + 0.03) | (green > 0.4))[panel]
    shirt = canvas.between(np.repeat(of_shirt[:, None], 4, axis=1).astype(np.float32))
    cloth = mix(jacket, colour(garment.shirt), shirt)
    if not garment.tie:
        return cloth
    x, y, z = canvas.points.T
    front = (shirt > 0.5) & (np.abs(x) < 0.05) & (y < np.median(y))
    drop = np.percentile(z[front & (np.abs(x) < 0.002)], 99.5) - z
    half_width = np.interp(drop, (0.0, 0.016, 0.042, 0.075, 0.2), (0.003, 0.017, 0.009, 0.02, 0.036))
    stripes = (
        1 + 0.3 * ramp(np.abs((z + x) % 0.018 - 0.009), 0.003, 0.0015) - 0.4 * ramp(np.abs(drop - 0.042), 0.004, 0)
    )
    return mix(cloth, colour(garment.tie) * stripes[:, None], front * ramp(np.abs(x) - half_width, 0.0, -0.0012))


def _shaded(cloth: Floats, shade: Floats) -> Floats:
    """Deeper in colour as well as darker, as it is where light bounces between folds."""
    shaded: Floats = cloth ** (1 + 0.4 * (1 - shade))[:, None] * shade[:, None]
    return shaded


def _folds(canvas: Canvas, normal_map: Floats) -> Floats:
    """How much more light from above the normal map's slopes would catch."""
    slopes = canvas.sample(normal_map)[:, :2] * 2 - 1
    slopes -= np.median(slopes, axis=0)
    x, _, z = canvas.points.T
    rise_v, rise_u = np.gradient(canvas.grid(z - 0.3 * np.abs(x)))
    rise = np.column_stack([rise_u[canvas.covered], rise_v[canvas.covered]])
    upwards = rise / np.maximum(np.linalg.norm(rise, axis=1, keepdims=True), 1e-9)
    caught: Floats = np.clip(0.45 * (slopes * upwards).sum(axis=1) - 0.25 * (slopes**2).sum(axis=1), -0.25, 0.15)
    return caught


def _buttoned(canvas: Canvas, cloth: Floats, count: int) -> Floats:
    x, y, z = canvas.points.T
    front = (canvas.normals[:, 1] < -0.3) & (y < np.median(y))
    middle = z[front & (np.abs(x) < 0.002)]
    first, last = middle.min() + 0.045, np.percentile(middle, 99.5) - 0.02
    below = (
        z
        - np.linspace(first, last, count)[
            np.clip(np.round((z - first) / (last - first) * (count - 1)), 0, count - 1).astype(int)
        ]
    )
    placket = ramp(np.abs(np.abs(x) - 0.013), 0.002, 0.0) * (z < last + 0.02)
    cloth = cloth * (1 - front * (0.14 * placket + 0.35 * ramp(np.hypot(x, below + 0.001), 0.008, 0.005)))[:, None]
    button = colour("#f1e9d8") * (1 - 0.25 * ramp(np.hypot(x, below), 0.003, 0.001))[:, None]
    return mix(cloth, button, front * ramp(np.hypot(x, below), 0.0062, 0.0048))


def _seams(canvas: Canvas) -> Floats:
    """A groove at the edge of each panel, and a row of stitches beside it."""
    height, width = canvas.covered.shape
    panels = Raster(canvas.surface.uvs * (width, height), width, height).covered.astype(np.float32)
    inside = blurred(panels, 4)[canvas.covered]
    seams: Floats = ramp(inside, 0.72, 0.55) + 0.5 * ramp(np.abs(inside - 0.93), 0.04, 0.0)
    return seams
