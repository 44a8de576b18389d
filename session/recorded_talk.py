"""A sound file in the microphone's place, for a run with no window."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from ..base.observation import TICK_HZ, Observation
from ..base.voice import Voice
from ..sound.samples import RATE, in_16_bits
from ..sound.speech.listener import VOICE_HZ, Listener, against
from ..sound.speech.talk import Talk
from . import files
from .recorder import Recorder
from .voice_tape import VoiceTape, note_voice


class RecordedTalk:
    def __init__(self, path: Path, *, agreed: bool) -> None:
        self._talk, self._agreed = Talk(path), agreed
        # A file's gain is unknown, so the talk is held to its own level.
        self._level_db = round(self._talk.speech.loudness_db(), 1)

    def added_to(self, observations: Iterable[Observation], recorder: Recorder) -> Iterator[Observation]:
        """Once the file has ended there is no voice, as with no microphone."""
        note_voice(recorder, f"file {self._talk.path.name}", self._level_db, agreed=self._agreed)
        pieces, listener = self._talk.as_heard(), Listener()
        voice: Voice | None = Voice(0.0)
        for tick, seen in enumerate(observations):
            if tick and tick % (TICK_HZ // VOICE_HZ) == 0:
                piece = next(pieces, None)
                voice = None if piece is None else against(listener.hear(piece), self._level_db)
            yield seen._replace(voice=voice)

    def keep(self, recorder: Recorder) -> None:
        """As much of it as the run lasted, if the speaker has agreed."""
        if not self._agreed:
            return
        run_s, heard_s = (recorder.core.world.tick - 1) / TICK_HZ, 0.0
        with closing(VoiceTape(recorder.folder / files.VOICE)) as tape:
            for block in self._talk.blocks(RATE):
                tape.add(heard_s := heard_s + len(block) / RATE, in_16_bits(block))
                tape.follow(min(heard_s, run_s), min(heard_s, run_s))
                if heard_s >= run_s:
                    break
            tape.follow(run_s, run_s)
