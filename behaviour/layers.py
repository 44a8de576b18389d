"""Clips for one part of the body, laid over whatever the whole body is doing."""

from dataclasses import dataclass

from ..base.geometry import clamp, smoothstep
from ..base.intent import ClipPlay
from ..clips.index import ClipInfo
from .claims import PARTS

BEATS = "beat"
_FADE_S, _FASTEST_STROKES_HZ = 0.35, 3.0


@dataclass
class _Layer:
    clip: ClipInfo
    once: bool
    time_s: float = 0.0
    faded_in: float = 0.0
    leaving: bool = False


class Layers:
    def __init__(self) -> None:
        self._layers: list[_Layer] = []

    @property
    def newest(self) -> str:
        return next((layer.clip.name for layer in reversed(self._layers) if not layer.leaving), "")

    @property
    def is_gesturing(self) -> bool:
        return any(layer.once and not layer.leaving for layer in self._layers)

    def holds(self, clip: ClipInfo) -> bool:
        return any(layer.clip is clip for layer in self._layers)

    def holds_against(self, loop: ClipInfo) -> bool:
        """Whether a gesture has any of that loop's part of the body."""
        wanted = PARTS[loop.body_part]
        return any(one.once and not one.leaving and wanted & PARTS[one.clip.body_part] for one in self._layers)

    def release_part(self, body_part: str) -> None:
        for layer in self._layers:
            layer.leaving |= layer.clip.body_part == body_part

    def play(self, clip: ClipInfo, *, once: bool) -> None:
        """It takes its part of the body from any other clip."""
        for layer in self._layers:
            if layer.clip.body_part == clip.body_part:
                layer.leaving = layer.clip is not clip
        if not self.holds(clip):
            self._layers.append(_Layer(clip, once))

    def release(self, *, gestures_too: bool = False, but: ClipInfo | None = None) -> None:
        for layer in self._layers:
            layer.leaving |= layer.clip is not but and (gestures_too or not layer.once)

    def advance(self, seconds: float, tempo: float, stroke: float | None = None) -> tuple[ClipPlay, ...]:
        """`stroke` counts the beats of what is being said. A clip of beats has one at each whole second."""
        if not self._layers:
            return ()
        for layer in self._layers:
            length, later = layer.clip.seconds, layer.time_s + seconds * tempo
            if stroke is not None and BEATS in layer.clip.contexts:  # It catches up, and never jumps or runs back.
                behind = (stroke - layer.time_s + 0.5) % 1.0 - 0.5
                later = layer.time_s + clamp(behind, 0.0, _FASTEST_STROKES_HZ * seconds)
            layer.time_s = min(later, length) if layer.once else later % length
            layer.leaving |= layer.once and later > max(length - _FADE_S, length / 2)
            layer.faded_in = min(1.0, layer.faded_in + (-seconds if layer.leaving else seconds) / _FADE_S)
        self._layers = [layer for layer in self._layers if layer.faded_in > 0.0]
        return tuple(ClipPlay(layer.clip.name, layer.time_s, smoothstep(layer.faded_in)) for layer in self._layers)
