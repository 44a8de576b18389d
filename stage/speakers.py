"""Plays SoundCues live, placed in space, on a sound device of our own."""

import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import bpy  # noqa: F401  The `bpy` wheel has no `aud` until it has been imported.

from ..base.errors import unknown_name
from ..base.geometry import Vec3, turned
from ..base.intent import HUSH, SoundCue
from ..sound.library import RATE, SOUND_NAMES, load_sound, voices_problem
from ..sound.mixdown import FULL_VOLUME_M, PAN_WIDTH
from ..sound.spoken import is_spoken, source_of

# Each of these can be open twice. OpenAL cannot: a second one would take Blender's own sound away.
BACKENDS = {"win32": ("WASAPI",), "darwin": ("CoreAudio",)}.get(sys.platform, ("PulseAudio", "PipeWire"))
BUFFER_SAMPLES = 1024


def heard_at(source: Vec3, listener: Vec3, yaw_deg: float) -> Vec3:
    """Where to put a sound for aud's listener, who looks along -Z, so that it is panned as the mixdown pans it.

    At its true bearing, aud would play a sound at one side to one ear only.
    """
    distance = math.dist(source, listener)
    right, _ = turned(source[0] - listener[0], source[1] - listener[1], -yaw_deg)
    bearing = PAN_WIDTH * right / max(distance, 0.2) * math.pi / 2
    return distance * math.sin(bearing), 0.0, -distance * math.cos(bearing)


class Speakers:
    """With no sound device, every method does nothing and `problem` says why."""

    def __init__(self, backends: Sequence[str] = BACKENDS) -> None:
        self.problem = "No sound device was found, so the run is silent. Connect one and start again."
        self.recording = Path()
        """Where a story's spoken lines lie, once they have been recorded."""
        self._device: Any = None
        self._sounds: dict[str, Any] = {}
        self._playing: list[tuple[Any, Vec3 | None]] = []
        self._listener: tuple[Vec3, float] = (0.0, 0.0, 1.6), 0.0
        self._paused = False
        try:
            import aud
        except ImportError:
            self.problem = "This Blender lacks its sound module, so the run is silent. Use a build from blender.org."
            return
        self._failure: type[Exception] = aud.error
        for backend in backends:
            with suppress(aud.error):
                # Without a name, aud would hand over Blender's own device.
                device = aud.Device(
                    backend, RATE, aud.CHANNELS_STEREO, aud.FORMAT_FLOAT32, BUFFER_SAMPLES, "Affect Stage"
                )
                device.distance_model = aud.DISTANCE_MODEL_INVERSE_CLAMPED
                device.doppler_factor = 0.0
                self._sounds = {name: aud.Sound.buffer(load_sound(name)[:, None].copy(), RATE) for name in SOUND_NAMES}
                self._device, self.problem = device, voices_problem()
                break

    def learn(self, lines: Iterable[str]) -> None:
        """Reads a story's spoken lines now, so that no frame has to."""
        if self._device is not None:
            import aud

            with suppress(self._failure):
                self._sounds |= {line: aud.Sound(str(path)).cache() for line in lines if (path := source_of(line))}

    def play(self, cue: SoundCue, from_s: float = 0.0) -> None:
        if cue == HUSH:
            for handle, _ in self._playing:
                handle.stop()
            return
        if cue.sound not in SOUND_NAMES and not is_spoken(cue.sound):
            raise unknown_name("sound", cue.sound, SOUND_NAMES)
        if self._device is None:
            return
        import aud

        with self._held():
            sound = self._sounds.get(cue.sound) or aud.Sound(str(self._file_of(cue.sound)))
            handle = self._device.play(sound)
            handle.pitch = cue.rate
            handle.volume_maximum = max(1.0, cue.gain)
            handle.volume = cue.gain
            handle.loop_count = -1 if cue.loop else 0
            if from_s:
                handle.position = from_s * cue.rate
            handle.distance_reference = FULL_VOLUME_M
            handle.relative = True
            if cue.position is not None:
                handle.location = heard_at(cue.position, *self._listener)
            if self._paused:
                handle.pause()
            self._playing = [*(earlier for earlier in self._playing if earlier[0].status), (handle, cue.position)]

    def play_file(self, path: Path, gain: float, from_s: float) -> None:
        """Heard from all round, and read from the disk as it plays."""
        if self._device is not None:
            import aud

            with self._held():
                handle = self._device.play(aud.Sound(str(path)).volume(gain))
                handle.relative, handle.position = True, from_s

    def listen_from(self, position: Vec3, yaw_deg: float, pitch_deg: float) -> None:
        """A pose with a NaN is lost tracking, and changes nothing. Nor does pitch, which leaves the ears in place."""
        if self._device is None or not math.isfinite(sum(position) + yaw_deg + pitch_deg):
            return
        self._listener = position, yaw_deg
        with self._held():
            for handle, source in self._playing:
                if source is not None and handle.status:
                    handle.location = heard_at(source, position, yaw_deg)

    def pause(self, paused: bool) -> None:
        self._paused = paused
        if self._device is None:
            return
        with self._held():
            for handle, _ in self._playing:
                (handle.pause if paused else handle.resume)()

    def silence(self) -> None:
        if self._device is not None:
            with self._held():
                self._device.stopAll()

    def close(self) -> None:
        if self._device is not None:
            with suppress(self._failure):
                self._device.stopAll()
        self._playing, self._sounds = [], {}
        self._device = None

    def _file_of(self, line: str) -> Path:
        kept = self.recording / f"{line}.wav"
        return kept if kept.is_file() else source_of(line) or kept

    @contextmanager
    def _held(self) -> Iterator[None]:
        """Keeps the mixer waiting, so that no sound is heard before it has its place. A failure does not end a run."""
        self._device.lock()
        try:
            yield
        except self._failure as error:
            self.problem = f"The sound device failed ({error}). Check it and start again."
        finally:
            self._device.unlock()
