"""What lies over a station's picture: the trainee's camera, and the puppeteer's dials and keys."""

import io
import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import bpy
import numpy as np

from ..behaviour.puppet import EXPRESSIONS
from ..link.fitting import pose_title
from ..link.pose_weights import dial
from ..link.roles import COACH, PUPPETEER, TO_TRAINEE
from ..operators.state import STATE
from ..operators.stations.keys import BEHAVIOUR_KEYS, POSE_KEYS
from .picture import EDGE, GROUND, Picture, Word, show

if TYPE_CHECKING:
    from ..operators.stations.live_station import LiveStation

_WHITE, _GREY, _AMBER = (1.0, 1.0, 1.0, 1.0), (0.68, 0.71, 0.76, 1.0), (1.0, 0.75, 0.25, 1.0)
_MARGIN, _HEIGHT, _LINE, _RADIUS = 10, 170, 18, 44
_DESK_PX, _CAMERA_PX, _LARGEST_PX = 812, 280, 1024


def draw() -> None:
    live, context = STATE.station, bpy.context
    if live is None or live.stage is None or context.area != live.viewport.area:
        return
    scale = context.preferences.system.ui_scale or 1.0
    covered = sum(one.width for one in context.area.regions if one.type == "UI")
    width, height = (context.region.width - covered) / scale, context.region.height / scale
    if live.station.role == PUPPETEER and live.controls.avatars:
        import gpu

        with gpu.matrix.push_pop():
            gpu.matrix.scale_uniform(min(1.0, width / _DESK_PX))
            _draw_desk(live)
    if banner := _banner(live):
        half = 4.2 * len(banner) + 16
        show([_box(-half, -10, 2 * half, 32)], [(banner, (0, 0), _AMBER)], (width / 2, _HEIGHT + 50), 15)
    if texture := _texture(live.station.picture) if live.station.picture else None:
        from gpu_extras.presets import draw_texture_2d

        size = _CAMERA_PX * scale, _CAMERA_PX * scale * texture.height / texture.width
        draw_texture_2d(texture, (_MARGIN * scale, (height - 70) * scale - size[1]), *size)


def _banner(live: "LiveStation") -> str:
    if fitting := live.controls.fitting:
        doing = "Hold still" if fitting.is_holding else "Move to your posture"
        return f"{doing} for: {pose_title(fitting.pose)}" if fitting.is_tracked else "Show your head and both hands"
    if not live.station.is_connected:
        return "The connection is lost"
    if live.station.role == COACH and live.channel is not None:
        return f"Speaking to the {'trainee' if live.channel == TO_TRAINEE else 'puppeteers'}"
    return live.station.advice[:90]


def _box(x: float, y: float, width: float, height: float) -> Picture:
    picture = Picture()
    picture.polygon(((x, y), (x + width, y), (x + width, y + height), (x, y + height)), GROUND)
    return picture


def _draw_desk(live: "LiveStation") -> None:
    station, controls = live.station, live.controls
    moods, cast = station.playout.moods if station.playout else {}, []
    for key, name in enumerate(controls.avatars, 1):
        doing = (
            "you"
            if name == station.playing
            else station.players.get(name) or (moods[name].octant if name in moods else "")
        )
        cast.append((f"{key}  {name.title()}: {doing}", _AMBER if name == station.playing else _WHITE))
    left = _draw_list(_MARGIN, 160, [*cast, ("Tab  next", _GREY), ("0  hand back", _GREY)])
    if not (poses := controls.poses):
        return
    weights, keys = dict(controls.weights), dict(enumerate(POSE_KEYS))
    marks = [
        (f"{keys.get(pose, '')} {pose_title(poses[pose])[:18]}".strip(), place, weights.get(pose, 0.0))
        for pose, place in dial(poses).items()
    ]
    left = _draw_dial(left, 300, "left-drag", marks, controls.point)
    turns = (math.tau * place / len(EXPRESSIONS) for place in range(len(EXPRESSIONS)))
    faces = [(name, (math.sin(turn), math.cos(turn)), 0.0) for name, turn in zip(EXPRESSIONS, turns, strict=True)]
    left = _draw_dial(left, 210, "right-drag, or arrows", faces, controls.face)
    acts = [
        (f"{key}  {name.replace('_', ' ')}", _WHITE)
        for key, name in zip(BEHAVIOUR_KEYS, controls.behaviours, strict=False)
    ]
    _draw_list(left, 110, [*acts, ("Space  lips", _GREY)])


def _draw_list(left: float, width: float, lines: Sequence[tuple[str, Sequence[float]]]) -> float:
    """It gives where the next part may begin."""
    words: list[Word] = [(text, (10, _HEIGHT - _LINE * row - 4), colour) for row, (text, colour) in enumerate(lines, 1)]
    show([_box(0, 0, width, _HEIGHT)], words, (left, _MARGIN), centred=False)
    return left + width + 4


def _draw_dial(left: float, width: float, hint: str, marks: Sequence[tuple[str, Any, float]], point: Any) -> float:
    picture, centre = _box(0, 0, width, _HEIGHT), np.array((width / 2, _HEIGHT / 2 + 6))
    ring = [centre + _RADIUS * np.array((math.sin(turn), math.cos(turn))) for turn in np.linspace(0, math.tau, 33)]
    for start, end in pairwise(ring):
        picture.line(start, end, EDGE)
    words: list[Word] = [(hint, (width / 2, 6), _GREY)]
    for text, (x, y), weight in marks:
        picture.dot(at := centre + _RADIUS * np.array((x, y)), 2.5 + 5 * weight, _AMBER if weight else _GREY)
        aside = np.clip(4 * x, -1, 1) * (2.9 * len(text) + 4) + 4 * x, 12 * y - 4 if x or y else -18
        words.append((text, at + aside, _AMBER if weight > 0.5 else _WHITE))
    picture.dot(centre + _RADIUS * np.array(point), 3.5, _WHITE)
    show([picture], words, (left, _MARGIN))
    return left + width + 4


@lru_cache(maxsize=1)
def _texture(jpeg: bytes) -> Any:
    import gpu
    from PIL import Image

    try:
        picture = Image.open(io.BytesIO(jpeg), formats=["JPEG"])
        if max(picture.size) > _LARGEST_PX:
            return None
        pixels = np.asarray(picture.convert("RGBA"), np.float32)[::-1] / np.float32(255)
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
    linear = np.ascontiguousarray(pixels**2.2).ravel()  # The overlay is turned to sRGB as it is shown.
    return gpu.types.GPUTexture(picture.size, format="RGBA16F", data=gpu.types.Buffer("FLOAT", len(linear), linear))


def forget() -> None:
    """A texture must not outlive Blender's graphics."""
    _texture.cache_clear()
