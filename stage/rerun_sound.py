"""A recording's sound, live and from any moment on. Nothing is mixed beforehand, so there is no wait."""

from bisect import bisect_right
from operator import itemgetter

from ..base.intent import HUSH, SoundCue
from ..base.observation import Head
from ..session.playback import Playback
from ..sound.library import RATE, samples_of
from ..sound.mixdown import voice_gain
from ..sound.spoken import LONGEST_S
from .speakers import Speakers

_MOST_DRIFT_S = 0.3


class RerunSound:
    def __init__(self, playback: Playback, speakers: Speakers) -> None:
        self._speakers, speakers.recording = speakers, playback.folder
        self._cues = [(time_s, cue) for time_s, cue in playback.cues if isinstance(cue, SoundCue)]
        self._voices = [(path, voice_gain(path)) for path in playback.voices]
        self._started = 0
        self._zero_s: float | None = None
        """While it sounds: when, by the caller's clock, the run would have begun."""

    def follow(self, time_s: float, now_s: float, ears: Head) -> None:
        """For each frame of a run that is playing. If the picture has jumped or drifted, the sound starts anew."""
        self._speakers.listen_from(ears.position, *(ears.angles or (0.0, 0.0))[:2])
        if has_jumped := self._zero_s is None or abs(now_s - self._zero_s - time_s) > _MOST_DRIFT_S:
            self.stop()
            self._zero_s = now_s - time_s
            for path, gain in self._voices:
                self._speakers.play_file(path, gain, time_s)
        due = bisect_right(self._cues, time_s, key=itemgetter(0))
        for began_s, cue in self._cues[self._started : due]:
            late_s = (time_s - began_s) * has_jumped  # A slow frame must not cost a line its first word.
            if cue == HUSH:
                self._speakers.play(cue)
            if cue == HUSH or (late_s > LONGEST_S and not cue.loop):
                continue
            length_s = len(samples_of(cue, self._speakers.recording)) / RATE
            if cue.loop or late_s < length_s:
                self._speakers.play(cue, late_s % length_s)
        self._started = max(self._started, due)

    def stop(self) -> None:
        if self._zero_s is not None:
            self._speakers.silence()
        self._zero_s, self._started = None, 0
