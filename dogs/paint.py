"""The colour of each piece. Solid shading has no gloss and no soft shade, so both are painted."""

import numpy as np

from ..base.geometry import Vec3
from ..cast.arrays import Floats, mix, ramp, unit
from ..cast.canvas import colour, noise
from .anatomy import EYE_M, Anatomy
from .breeds import EYE
from .coats import COATS, patch
from .fields import cone, length, mirrored

_DARK, _GUMS = "#2a1a17", "#8f3a44"


def shade(anatomy: Anatomy, points: Floats, normals: Floats) -> Floats:
    """From 0 in the open to 1 in a crease."""
    reaches = (0.012, 0.03, 0.06)
    crowded = [np.clip(1.0 - anatomy.whole(points + normals * reach) / reach, 0.0, 1.0) for reach in reaches]
    return np.asarray(np.mean(crowded, axis=0))


def paint(anatomy: Anatomy, kind: str, points: Floats, own: Floats, shaded: Floats) -> Floats:
    if kind in ("eye", "nose", "tongue"):
        return {"eye": _eye, "nose": _nose, "tongue": _tongue}[kind](unit(own))
    coat = COATS[anatomy.breed.name]
    if kind == "collar":
        return mix(colour(coat.collar), colour(coat.collar) * 0.6, ramp(np.abs(own[:, 0]), 0.35, 0.6))
    if kind == "tag":
        return mix(colour("#e9b93c"), colour("#fff6cf"), _glint(unit(own), (-0.3, 0.9, 0.4), 0.3, 0.2))
    fur, head = coat.fur(anatomy, points, kind == "ear"), anatomy.in_head(points)
    fur = fur * (1.0 + coat.streaks * _hairs(kind, points, head))[:, None]
    if kind == "lid":
        return mix(fur * 0.93, colour(_DARK), ramp(own[:, 2], 0.2, 0.1))
    if kind == "ear":
        return mix(fur, fur * 0.7, ramp(own[:, 0], 0.1, -0.5))
    fur = mix(fur, fur * fur * 0.62, 0.75 * shaded)
    if kind == "body":
        return _toes(anatomy, points, fur)
    if kind == "jaw":
        inside = ramp(head[:, 2], -0.031, -0.027) * ramp(head[:, 1], 0.06, 0.075)
        return mix(mix(fur, colour(_DARK), inside), colour(_GUMS), inside * ramp(head[:, 2], -0.025, -0.0235))
    return _face(anatomy, points, head, fur)


def _hairs(kind: str, points: Floats, head: Floats) -> Floats:
    """They run back from the nose and along the spine, and down the flanks, legs and ears."""
    if kind in ("head", "jaw", "lid"):
        rays = head - np.array((0.0, 0.2, 0.0), np.float32)
        return 0.7 * noise(unit(rays) * 0.1 + 0.1 * rays, 0.002)
    swept = np.column_stack([points[:, 0], points[:, 1] - 0.45 * points[:, 2] * (kind == "body"), points[:, 2]])
    return 0.7 * noise(swept, (0.004, 0.004, 0.035)) + 0.7 * noise(swept, (0.012, 0.012, 0.06))


def _toes(anatomy: Anatomy, points: Floats, fur: Floats) -> Floats:
    breed = anatomy.breed
    for end in ("Fore", "Hind"):
        x, y, _ = breed.joints[f"Right{end}Paw"]
        across, ahead = np.abs(np.abs(points[:, 0]) - x) / breed.bone, (points[:, 1] - y) / breed.bone
        is_near = (np.abs(ahead) < 0.08) * ramp(points[:, 2], 0.04, 0.028)
        groove = ramp(np.minimum(across, np.abs(across - 0.018)), 0.0022, 0.0006) * ramp(ahead, 0.022, 0.04)
        fur = mix(fur, fur * fur * 0.45, groove * is_near)
        pads = np.minimum(np.hypot(across, ahead - 0.002) - 0.017, np.hypot(across - 0.011, ahead - 0.038) - 0.009)
        fur = mix(fur, colour("#54403f"), ramp(pads, 0.001, -0.001) * (points[:, 2] < 0.003))
    return fur


def _face(anatomy: Anatomy, points: Floats, head: Floats, fur: Floats) -> Floats:
    longer_m, dark = anatomy.breed.muzzle_m, colour(_DARK)
    from_eye = length(np.column_stack([np.abs(head[:, 0]), head[:, 1:]]) - EYE) - EYE_M
    fur = mix(fur, fur * fur * 0.8, 0.45 * ramp(from_eye, 0.012, 0.001))
    fur = mix(fur, dark, ramp(from_eye, 0.0022, 0.0008))
    brow = mirrored(cone((0.024, 0.094, 0.077), (0.043, 0.086, 0.077), 0.0075, 0.0055))(head)
    fur = mix(fur, colour(COATS[anatomy.breed.name].brows), 0.85 * ramp(brow, 0.0015, -0.0015))
    fur = mix(fur, fur * fur * 0.7, 0.35 * patch(head, (0.0, 0.182 + longer_m, -0.004), (0.024, 0.02, 0.026), 0.01))
    cleft = ramp(np.abs(head[:, 0]), 0.0016, 0.0006) * (head[:, 1] > 0.16 + longer_m) * (head[:, 2] < 0.0)
    to_jaw, in_front = anatomy.jaw(points) / anatomy.breed.head, ramp(head[:, 1], 0.088, 0.104)
    # The lips' corners turn up, or a dog at rest would look glum.
    smile = ramp(np.abs(head[:, 2] + 0.027 - 20.0 * np.maximum(0.112 - head[:, 1], 0.0) ** 2), 0.0024, 0.0008)
    cleft = np.maximum(cleft, 0.7 * smile * ramp(head[:, 1], 0.09, 0.1) * (head[:, 1] < 0.112))
    fur = mix(fur, dark, np.maximum(cleft, ramp(to_jaw, 0.0035, 0.0015) * in_front))
    return mix(fur, colour(_GUMS) * 0.6, ramp(to_jaw, -0.001, -0.004) * in_front)


def _glint(own: Floats, towards: Vec3, size: float, edge: float) -> Floats:
    return ramp(length(own - unit(np.array(towards))), size + edge, size - edge)


def _eye(own: Floats) -> Floats:
    off = length(own - (0.0, 1.0, 0.0))
    iris = mix(colour("#3a1e0e"), colour("#9a5a22"), ramp(own[:, 2], 0.25, -0.55))
    eye = mix(mix(colour("#0b0808"), iris, ramp(off, 0.5, 0.56)), colour("#1c100b"), ramp(off, 0.78, 0.92))
    eye = mix(eye, colour("#d9ccc2"), ramp(off, 1.04, 1.1))
    glints = _glint(own, (0.27, 0.9, 0.3), 0.17, 0.025) + 0.6 * _glint(own, (-0.3, 0.9, -0.26), 0.075, 0.025)
    return mix(eye, colour("#ffffff"), glints)


def _nose(own: Floats) -> Floats:
    nose = mix(colour("#221c1e"), colour("#463c40"), ramp(own[:, 2], -0.2, 0.9))
    nose = mix(nose, colour("#050404"), patch(own, (0.47, 0.85, -0.1), (0.26, 0.5, 0.23), 0.05))
    return mix(nose, colour("#e4e6ee"), 0.8 * ramp(length((own - (0.15, 0.68, 0.72)) * (0.45, 1.0, 1.0)), 0.2, 0.07))


def _tongue(own: Floats) -> Floats:
    tongue = mix(colour("#b84f62"), colour("#f58c9b"), ramp(own[:, 1], -0.7, 0.5))
    return mix(tongue, colour("#cf6175"), ramp(np.abs(own[:, 0]), 0.1, 0.02) * ramp(own[:, 1], 0.95, 0.7))
