"""Kinect v2's 25 joints, in which every source of a whole body is told."""

from .geometry import Vec3

Joints = tuple[Vec3, ...]
"""A place for each of NAMES."""

# Each joint's parent, and where it usually lies from there: to the person's right, ahead and up.
_TREE: dict[str, tuple[str, Vec3]] = {
    "SpineBase": ("SpineBase", (0.0, 0.0, 0.0)),
    "SpineMid": ("SpineBase", (0.0, 0.0, 0.3)),
    "Neck": ("SpineShoulder", (0.0, 0.0, 0.07)),
    "Head": ("Neck", (0.0, 0.0, 0.14)),
    "ShoulderLeft": ("SpineShoulder", (-0.18, 0.0, -0.04)),
    "ElbowLeft": ("ShoulderLeft", (-0.05, 0.0, -0.26)),
    "WristLeft": ("ElbowLeft", (-0.01, 0.05, -0.24)),
    "HandLeft": ("WristLeft", (0.0, 0.01, -0.07)),
    "ShoulderRight": ("SpineShoulder", (0.18, 0.0, -0.04)),
    "ElbowRight": ("ShoulderRight", (0.05, 0.0, -0.26)),
    "WristRight": ("ElbowRight", (0.01, 0.05, -0.24)),
    "HandRight": ("WristRight", (0.0, 0.01, -0.07)),
    "HipLeft": ("SpineBase", (-0.08, 0.0, 0.0)),
    "KneeLeft": ("HipLeft", (-0.01, 0.01, -0.42)),
    "AnkleLeft": ("KneeLeft", (0.0, -0.01, -0.41)),
    "FootLeft": ("AnkleLeft", (0.0, 0.11, -0.05)),
    "HipRight": ("SpineBase", (0.08, 0.0, 0.0)),
    "KneeRight": ("HipRight", (0.01, 0.01, -0.42)),
    "AnkleRight": ("KneeRight", (0.0, -0.01, -0.41)),
    "FootRight": ("AnkleRight", (0.0, 0.11, -0.05)),
    "SpineShoulder": ("SpineMid", (0.0, 0.0, 0.22)),
    "HandTipLeft": ("HandLeft", (0.0, 0.01, -0.07)),
    "ThumbLeft": ("HandLeft", (0.0, 0.05, 0.0)),
    "HandTipRight": ("HandRight", (0.0, 0.01, -0.07)),
    "ThumbRight": ("HandRight", (0.0, 0.05, 0.0)),
}
NAMES = tuple(_TREE)
"""In the SDK's order."""
JOINT = {name: number for number, name in enumerate(NAMES)}
PARENTS = tuple(JOINT[parent] for parent, _ in _TREE.values())
USUAL_OFFSETS = tuple(offset for _, offset in _TREE.values())
TWINS = tuple(
    JOINT[name.replace("Left", "Right") if "Left" in name else name.replace("Right", "Left")] for name in NAMES
)
PARENTS_FIRST = (0, 1, JOINT["SpineShoulder"], *range(2, 20), *range(21, 25))
EYES_AHEAD_M = 0.09
"""Of the Head joint, which is the middle of the head."""
