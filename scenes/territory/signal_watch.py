"""Whether a signal, such as the participant's heart rate, tells the avatars to keep away."""

from typing import Any

from ...base.observation import TICK_HZ, Observation
from ..world import World
from .settings import TerritorySettings


class SignalWatch:
    """While the signal is lost nothing changes: avatars who have backed off stay away."""

    def __init__(self, world: World) -> None:
        self.is_past = False
        self._world = world
        self._calm_ticks = self._known_ticks = self._past_ticks = self._times = 0

    def step(self, observation: Observation, settings: TerritorySettings) -> None:
        self._past_ticks += self.is_past
        if (value := observation.signals.get(settings.signal)) is None:
            return
        self._known_ticks += self._world.tick > 0
        is_past = value > settings.signal_limit if settings.signal_side == "above" else value < settings.signal_limit
        self._calm_ticks = 0 if is_past else self._calm_ticks + 1
        if is_past != self.is_past and (is_past or self._calm_ticks > settings.calm_s * TICK_HZ):
            self.is_past, self._times = is_past, self._times + is_past
            self._world.log("participant", "past_limit" if is_past else "within_limit", f"{settings.signal} {value:g}")

    def measures(self) -> dict[str, Any]:
        return {
            "back_offs": self._times,
            "seconds_backed_off": round(self._past_ticks / TICK_HZ, 3),
            "seconds_with_signal": round(self._known_ticks / TICK_HZ, 3),
        }
