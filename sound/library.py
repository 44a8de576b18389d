"""Every built-in sound, by name."""

import zlib
from functools import cache
from pathlib import Path

import numpy as np

from ..base.errors import AffectStageError, unknown_name
from ..base.intent import SoundCue
from ..base.progress import announce
from . import companion, dog, hall, outdoors, school, synthesis
from .lines import LINES
from .samples import RATE, Samples, read_mono_wav
from .spoken import is_spoken, load_spoken
from .voices import VOICES

__all__ = ["RATE", "SOUND_NAMES", "load_sound", "samples_of", "voices_problem"]

_EFFECTS = {
    "square": synthesis.square,
    "fountain": synthesis.fountain,
    **{f"step_{number}": synthesis.step for number in range(4)},
    "confirm": synthesis.confirm,
    "finish": synthesis.finish,
    "hit": synthesis.hit,
    "hall": hall.room_tone,
    "clap_alone": hall.clap_alone,
    "applause_thin": hall.applause_thin,
    "applause_polite": hall.applause_polite,
    "applause_warm": hall.applause_warm,
    "murmur": hall.murmur,
    "cough": hall.cough,
    "phone_ring": hall.phone_ring,
    "door_slam": hall.door_slam,
    "village": outdoors.village,
    "high_street": outdoors.high_street,
    "meadow": outdoors.meadow,
    "helicopter": outdoors.helicopter,
    "truck": outdoors.truck,
    "explosion": outdoors.explosion,
    "radio": outdoors.radio,
    "bells": outdoors.bells,
    "alarm": outdoors.alarm,
    "crash": outdoors.crash,
    "thunder": outdoors.thunder,
    "fanfare": outdoors.fanfare,
    "classroom": school.room_tone,
    "school_bell": school.bell,
    "garden": companion.garden,
    "pet_shop": companion.pet_shop,
    "park": companion.park,
    "vet_room": companion.vet_room,
    "calm": companion.calm,
    "bounce": companion.bounce,
    "squeak": companion.squeak,
    "gate": companion.gate,
    "understood": companion.understood,
    "accident": companion.accident,
    "bark_small": dog.bark_small,
    "bark_middle": dog.bark_middle,
    "bark_large": dog.bark_large,
    "whine": dog.whine,
    "pant": dog.pant,
    "sniff": dog.sniff,
    "dig": dog.dig,
}
_SPOKEN = {f"{voice}_{name}": line for voice, lines in LINES.items() for name, line in lines.items()}
SOUND_NAMES = (*_EFFECTS, *_SPOKEN)


@cache
def load_sound(name: str) -> Samples:
    """Mono, at `RATE`, and read-only. A spoken line is silence of the right length if the voices cannot be made."""
    if name in _EFFECTS:
        samples = _EFFECTS[name](np.random.default_rng(zlib.crc32(name.encode()))).astype(np.float32)
    elif name not in _SPOKEN:
        raise unknown_name("sound", name, SOUND_NAMES)
    elif isinstance(folder := _voices(), Path):
        samples = read_mono_wav(folder / f"{name}.wav")
    else:
        samples = np.zeros(round(_SPOKEN[name].seconds * RATE), np.float32)
    samples.flags.writeable = False
    return samples


def samples_of(cue: SoundCue, recording: Path) -> Samples:
    """A story's lines lie in the recording."""
    return load_spoken(recording / f"{cue.sound}.wav", cue.rate) if is_spoken(cue.sound) else load_sound(cue.sound)


def voices_problem() -> str:
    """Why spoken lines are silent; empty if they are not."""
    outcome = _voices()
    return "" if isinstance(outcome, Path) else outcome


@cache
def _voices() -> Path | str:
    """Their folder, or what went wrong. One try a process, so that a machine with no network waits only once."""
    try:
        return VOICES.folder()
    except (AffectStageError, OSError) as error:
        announce(problem := f"Spoken lines will be silent. {error}")
        return problem
