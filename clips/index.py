"""All that the core knows of a clip."""

from dataclasses import dataclass

from ..base.geometry import Vec3


@dataclass(frozen=True)
class ClipInfo:
    name: str
    pad: Vec3
    contexts: tuple[str, ...]
    seconds: float
    loop: bool
    body_part: str = "full"
    root_motion: tuple[Vec3, ...] = ()
    """Right (m), forward (m) and yaw (degrees) since the start, in the starting frame, at even steps from first to
    last moment. It is given for a stride scale of 1, and is empty for a clip that stays put."""
    footfalls_s: tuple[float, ...] = ()
    imported: bool = False
    """Its motion is in a user's library."""
    legs: int = 2
    """Of the bodies that can play it."""

    @property
    def is_timed_gait(self) -> bool:
        """The built-in gaits are one stride each, from the same moment of it, so they can be kept in step."""
        return self.loop and bool(self.root_motion) and not self.imported

    def root_at(self, time_s: float) -> Vec3:
        if not self.root_motion:
            return 0.0, 0.0, 0.0
        last = len(self.root_motion) - 1
        place = min(max(time_s / self.seconds, 0.0), 1.0) * last
        step = min(int(place), last - 1)
        share = place - step
        before, after = self.root_motion[step], self.root_motion[step + 1]
        return (
            before[0] + (after[0] - before[0]) * share,
            before[1] + (after[1] - before[1]) * share,
            before[2] + (after[2] - before[2]) * share,
        )
