"""Speech of known words and length, from Piper, eSpeak NG and Flite. It is kept in the cache."""

import hashlib
import re
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr

from affect_stage.base.assets import cache_root

RATE = 16_000
PIPER = {
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "cori": "en/en_GB/cori/high/en_GB-cori-high.onnx",
}
_SAMPLE = "This sentence shows how quickly the voice speaks when nobody tells it to hurry."


@cache
def _piper(name):
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    return PiperVoice.load(*(hf_hub_download("rhasspy/piper-voices", PIPER[name] + end) for end in ("", ".json")))


def _speak(voice, text, stretch):
    engine, name = voice.split()
    if engine == "piper":
        from piper import SynthesisConfig

        chunks = list(_piper(name).synthesize(text, SynthesisConfig(length_scale=stretch)))
        return np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        command = {
            "espeak": ["espeak-ng", "-v", name, "-s", str(round(175 / stretch)), "-w", file.name, text],
            "flite": ["flite", "-voice", name, "--setf", f"duration_stretch={stretch}", "-t", text, "-o", file.name],
        }
        subprocess.run(command[engine], check=True)
        return soundfile.read(file.name, dtype="float32")


def sentence(voice, text, stretch):
    """With no silence at either end."""
    name = hashlib.sha256(f"{voice} {text} {stretch}".encode()).hexdigest()[:20]
    if not (path := cache_root() / "synthesised" / f"{name}.npy").exists():
        samples = soxr.resample(*_speak(voice, text, stretch), RATE)
        heard = np.flatnonzero(np.abs(samples) > 0.02 * np.abs(samples).max())
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(path, samples[heard[0] : heard[-1]] * (0.05 / samples.std()))
    return np.load(path)


def sentences(voice, text, words_per_minute):
    usual = 60 * len(_SAMPLE.split()) * RATE / len(sentence(voice, _SAMPLE, 1.0))
    stretch = round(usual / (1.15 * words_per_minute), 2)
    return [sentence(voice, one, stretch) for one in re.split(r"(?<=[.?]) ", text)]


def _gap(words_per_minute):
    """A slow speaker also pauses for longer."""
    return round(0.55 * (150 / words_per_minute) ** 1.5 * RATE)


def talk(voice, text, words_per_minute):
    """At about that rate, and the rate that it came to. A second of silence lies at either end."""
    gap = np.zeros(_gap(words_per_minute), np.float32)
    samples = np.concatenate([part for one in sentences(voice, text, words_per_minute) for part in (one, gap)][:-1])
    return np.pad(samples, RATE), 60 * len(text.split()) * RATE / len(samples)


def last_rate(voice, text, words_per_minute, seconds):
    """Of the talk's last `seconds`. A sentence that they cut is taken to be spoken evenly."""
    words, length, room = 0.0, 0, (seconds - 1) * RATE
    spoken = zip(re.split(r"(?<=[.?]) ", text), sentences(voice, text, words_per_minute), strict=True)
    for sentence_text, samples in reversed(list(spoken)):
        gap = _gap(words_per_minute) * bool(length)
        if (kept := min(len(samples), room - length - gap)) <= 0:
            break
        words, length = words + len(sentence_text.split()) * kept / len(samples), length + gap + kept
    return 60 * words * RATE / length


def in_a_room(samples, noise_db, echo_s=0.0):
    """Pink noise `noise_db` under the speech, and an echo 6 dB under it that dies away in `echo_s`."""
    chance = np.random.default_rng(len(samples))
    if echo_s:
        tail = chance.standard_normal(round(echo_s * RATE)) * np.logspace(0, -3, round(echo_s * RATE))
        tail *= 0.5 / np.linalg.norm(tail)
        tail[0] = 1.0
        samples = np.fft.irfft(np.fft.rfft(samples) * np.fft.rfft(tail, len(samples)), len(samples))
    hertz = np.fft.rfftfreq(len(samples), 1 / RATE)
    noise = np.fft.irfft(np.fft.rfft(chance.standard_normal(len(samples))) / np.sqrt(hertz + 50), len(samples))
    return (samples + noise * (0.05 / noise.std()) * 10 ** (-noise_db / 20)).astype(np.float32)


def saved(samples, folder):
    soundfile.write(path := Path(folder) / "talk.wav", samples, RATE)
    return path
