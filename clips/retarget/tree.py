"""How a rig branches."""

from itertools import combinations, pairwise

from ..rotations import length
from .motion import Rig

_LIMB_SHARE = 0.45
"""A branch is a limb if it is this long beside the longest."""


class Tree:
    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.children: dict[int, list[int]] = {bone: [] for bone in range(-1, len(rig.bones))}
        self.reach = [0.0] * len(rig.bones)
        """The longest way down from each bone."""
        for bone in reversed(range(len(rig.bones))):
            below = self.children[bone]
            if below or not rig.deforming or rig.bones[bone] in rig.deforming:
                self.reach[bone] = max((self.span(bone, child) + self.reach[child] for child in below), default=0.0)
                self.children[rig.parents[bone]].append(bone)

    def span(self, one: int, other: int) -> float:
        return float(length(self.rig.heads[one] - self.rig.heads[other])[0])

    def down_from(self, bone: int) -> list[int]:
        chain = [bone]
        while below := self.children[chain[-1]]:
            chain.append(max(below, key=lambda child: self.span(chain[-1], child) + self.reach[child]))
        return chain

    def up_from(self, bone: int) -> list[int]:
        chain = [bone]
        while self.rig.parents[chain[-1]] >= 0:
            chain.append(self.rig.parents[chain[-1]])
        return chain

    def pairs(self) -> list[tuple[int, list[int], list[int]]]:
        """Forks with two long branches that are alike, the longest first."""
        alike = [
            (min(self.reach[one], self.reach[other]), fork, one, other)
            for fork, below in self.children.items()
            for one, other in combinations(below, 2)
            if fork >= 0
            and min(self.reach[one], self.reach[other]) > 0.93 * max(self.reach[one], self.reach[other])
            and abs(self.span(fork, one) - self.span(fork, other)) < 0.1 * self.reach[one]
            and len(self.down_from(one)) == len(self.down_from(other)) >= 3
        ]
        alike.sort(reverse=True)
        return [
            (fork, self.down_from(one), self.down_from(other))
            for reach, fork, one, other in alike
            if reach > _LIMB_SHARE * alike[0][0]
        ]

    def limb(self, chain: list[int]) -> list[int]:
        """Where in `chain` the two long bones start, and end: about equal, and as long as can be."""
        heads = self.rig.heads[chain]
        spans = length(heads[:, None] - heads)[..., 0]
        steps = [float(spans[at, at + 1]) for at in range(len(chain) - 1)]

        def merit(joints: tuple[int, ...]) -> float:
            # A bone may be cut in two for twisting, but then both halves lie in one line.
            straight = all(sum(steps[a:b]) < 1.002 * spans[a, b] for a, b in pairwise(joints))
            return float(min(spans[a, b] for a, b in pairwise(joints))) * straight * 0.7 ** (joints[2] - joints[0])

        return list(max(combinations(range(min(len(chain), 9)), 3), key=merit))
