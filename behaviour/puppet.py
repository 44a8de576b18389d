"""What a person who plays a character asks of it: a mix of its micro-poses, a face, and its lips."""

from collections.abc import Iterable, Mapping

from ..clips.index import ClipInfo
from .face import named_expression

MICRO_POSE = "micro_pose"
MAX_POSES = 16
RESTING_POSE = "pose_upright"
EXPRESSIONS = ("smile", "warm", "fear", "sadness", "disdain", "anger", "content")
"""Round a stick, clockwise from the top. Neighbours are alike, so that a sweep passes through no grimace."""


def micro_poses(index: Iterable[ClipInfo], avatar: str) -> list[ClipInfo]:
    """The resting one first, then those that everyone has, then the character's own."""
    own = f"{MICRO_POSE}_{avatar}"
    usable = (clip for clip in index if clip.body_part == "full" and not clip.root_motion)
    poses = [clip for clip in usable if MICRO_POSE in clip.contexts or own in clip.contexts]
    return sorted(poses, key=lambda clip: (clip.name != RESTING_POSE, clip.imported, own in clip.contexts, clip.name))


def swept_face(turn: float, amount: float) -> dict[str, float]:
    """`turn` is a share of the way round the stick."""
    before, share = divmod(turn % 1.0 * len(EXPRESSIONS), 1.0)
    shapes: dict[str, float] = {}
    for step, part in enumerate((1.0 - share, share)):
        for shape, weight in named_expression(EXPRESSIONS[(int(before) + step) % len(EXPRESSIONS)], amount).items():
            shapes[shape] = shapes.get(shape, 0.0) + part * weight
    return shapes


class Puppet:
    def __init__(self, poses: Iterable[ClipInfo]) -> None:
        self._poses = {clip.name: clip for clip in poses}
        self.shares: list[tuple[ClipInfo, float]] = []
        """The largest last. Until there are any, the mood still picks the clip."""
        self.mouth = 0.0

    def pose(self, weights: Mapping[str, float]) -> None:
        total = sum(weights.values())
        shares = ((self._poses[name], weight / total) for name, weight in weights.items() if weight > 0)
        self.shares = sorted(shares, key=lambda share: share[1])
