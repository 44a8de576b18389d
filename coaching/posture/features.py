"""What the network is told of a body: its arms, seen from its own trunk and in its own size.

So size, place, heading and the sensor's tilt change nothing, and any right-handed frame will do.
"""

import numpy as np

from ...base.joints import JOINT
from ...sensors.frames import Floats

FEATURES = 39
_ARMS = [JOINT[part + side] for part in ("Shoulder", "Elbow", "Wrist") for side in ("Left", "Right")]
_USED = [*_ARMS, *(JOINT[name] for name in ("Head", "SpineBase", "SpineShoulder"))]
_OUTWARDS = np.array(((-1.0, 1.0, 1.0), (1.0, 1.0, 1.0)))
_NEXT, _LAST = [1, 2, 0], [2, 0, 1]
_ARM_IN_SPINES, _SHOULDERS_IN_SPINES = (0.45, 2.0), (0.25, 1.5)
"""Beyond these, the sensor's skeleton has collapsed."""
_PALM_IN_FOREARMS = 0.3


def lengths(vectors: Floats) -> Floats:
    found: Floats = np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))
    return found


def features_of(bodies: Floats) -> Floats:
    """A row for each body of 25 joints. It holds NaN where a needed joint is lost, or the shape is no person's."""
    joints = bodies[:, _USED]
    with np.errstate(all="ignore"):
        up, across = joints[:, 8] - joints[:, 7], joints[:, 1] - joints[:, 0]
        up /= lengths(up)
        across -= up * (across * up).sum(axis=1, keepdims=True)
        right = across / (width := lengths(across))
        ahead = up[:, _NEXT] * right[:, _LAST] - up[:, _LAST] * right[:, _NEXT]
        own = (joints - (joints[:, :1] + joints[:, 1:2]) / 2) @ np.stack((right, ahead, up), axis=2)
        shoulder, elbow, wrist, head, base = own[:, 0:2], own[:, 2:4], own[:, 4:6], own[:, 6:7], own[:, 7:8]
        upper, fore = elbow - shoulder, wrist - elbow
        upper_m, fore_m = lengths(upper), lengths(fore)
        arm_m, spine_m = (upper_m + fore_m).sum(axis=1, keepdims=True) / 2, lengths(base)
        size = (arm_m + spine_m) / 2
        # The sensor's own hand joints are its least steady, and some files have none.
        palm = wrist + _PALM_IN_FOREARMS * fore
        upper, fore = upper / upper_m, fore / fore_m
        parts = (
            upper * _OUTWARDS,
            fore * _OUTWARDS,
            (wrist - shoulder) * _OUTWARDS / arm_m,
            (wrist - base) * _OUTWARDS / size,
            (palm - head) * _OUTWARDS / size,
            lengths(upper - fore),
            lengths(palm - head) / size,
            lengths(palm - elbow[:, ::-1]) / size,
            lengths(palm - base) / size,
            lengths(palm[:, :1] - palm[:, 1:]) / size,
        )
        found: Floats = np.concatenate([part.reshape(-1, part.shape[1] * part.shape[2]) for part in parts], axis=1)
        arm, shoulders = (arm_m / spine_m).ravel(), width.ravel() / spine_m.ravel()
    found[~(_within(arm, _ARM_IN_SPINES) & _within(shoulders, _SHOULDERS_IN_SPINES))] = np.nan
    return found


def _within(values: Floats, limits: tuple[float, float]) -> np.typing.NDArray[np.bool_]:
    return (limits[0] < values) & (values < limits[1])
