"""Speaks lines with Piper, and builds the built-in ones. Bryce Beattie trained the two public-domain voices.

Where Piper is not installed, a source install fetches it into a scratch folder, which goes when the lines are made.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from ..base.assets import Asset
from ..base.blender import may_go_online
from ..base.errors import AffectStageError
from ..base.progress import announce
from .lines import LINES, LIPS_FILE, MOUTH_RATE, SCRIPT
from .samples import RATE, Samples, write_wav

MODELS = {
    "female": (
        "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
        "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
        "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
    ),
    "male": (
        "en/en_US/john/medium/en_US-john-medium.onnx",
        "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
        "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
    ),
}
"""Each voice's file, its SHA-256, and that of its settings."""
PACKAGES = ("piper-tts>=1.3,<2", "huggingface_hub>=0.23,<3")
PATIENCE_S = 600
SPEECH_RMS = 0.11


def measure_mouth(samples: Samples) -> Samples:
    """How far the mouth is open, `MOUTH_RATE` times a second: the loudness of the band that open vowels fill."""
    step = RATE // MOUTH_RATE
    padded = np.pad(samples, (step // 2, 2 * step))
    frames = padded[: (-(-len(samples) // step) + 1) * step].reshape(-1, step)
    hertz = np.fft.rfftfreq(step, 1 / RATE)
    loudness = np.linalg.norm(np.fft.rfft(frames)[:, (hertz > 450) & (hertz < 2500)], axis=1)
    opening: Samples = np.clip((loudness / np.percentile(loudness, 95)) ** 0.5 * 1.15 - 0.15, 0, 1).astype(np.float32)
    opening[[0, -1]] = 0.0
    return opening


def has_piper() -> bool:
    return all(find_spec(package) for package in ("piper", "huggingface_hub"))


def speak(lines: Sequence[Mapping[str, Any]]) -> list[Samples]:
    """Each has a `voice` (in MODELS, or a model's file), `pitch`, `pace`, `level`, and `text` or `phonemes`."""
    with tempfile.TemporaryDirectory(prefix="affect-stage-voices-") as scratch:
        folder, script = Path(scratch), str(Path(__file__).with_name("piper_child.py"))
        (folder / "job.json").write_text(json.dumps({"models": MODELS, "lines": lines}), encoding="ascii")
        if has_piper():
            announce(f"Speaking {len(lines)} lines with Piper, once")
            online = {} if may_go_online() else {"HF_HUB_OFFLINE": "1"}
            _run([sys.executable, "-P", script], folder, {"PYTHONPATH": os.pathsep.join(sys.path)} | online)
        else:
            announce("Making the voices (once): fetching two 64 MB speech models and the packages that run them")
            options = ["--quiet", "--disable-pip-version-check", "--only-binary=:all:", "--no-compile", "--retries=1"]
            _run([*_pip(), "install", *options, "--target", "packages", *PACKAGES], folder, {})
            _run([sys.executable, "-P", "-S", script], folder, {"PYTHONPATH": str(folder / "packages")})
        return [_master(folder / f"{number}.npz", line["pitch"], line["level"]) for number, line in enumerate(lines)]


def speak_script() -> dict[str, dict[str, Samples]]:
    """Every built-in line in every voice."""
    spoken = iter(speak([_in_voice(line, voice) for voice in MODELS for line in SCRIPT.values()]))
    return {voice: {name: next(spoken) for name in SCRIPT} for voice in MODELS}


def _in_voice(line: dict[str, Any], voice: str) -> dict[str, Any]:
    pitch = line["pitch"]
    return line | {"voice": voice, "pitch": pitch[voice] if isinstance(pitch, dict) else pitch}


def mouth_digits(samples: Samples) -> str:
    return "".join(f"{9 * share:.0f}" for share in measure_mouth(samples))


def _pip() -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if pip := shutil.which("pip3") or shutil.which("pip"):
        return [pip, "--python", sys.executable]
    raise AffectStageError("Making the voices needs pip, which was not found. Run 'python -m ensurepip'.")


def _run(command: list[str], folder: Path, variables: dict[str, str]) -> None:
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=PATIENCE_S,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        reason = type(error).__name__
    else:
        if done.returncode == 0:
            return
        reason = (done.stderr.decode(errors="replace").strip().splitlines() or [f"exit status {done.returncode}"])[-1]
    raise AffectStageError(f"The voices could not be made ({reason[:160]}). Check the network and try again.")


def _master(path: Path, pitch: float, level: float) -> Samples:
    """At our rate and the line's pitch and loudness, without rumble, and with silent ends."""
    with np.load(path) as stored:
        spoken, rate = stored["samples"], int(stored["rate"])
    spectrum = np.fft.rfft(spoken)
    spectrum *= np.clip(np.fft.rfftfreq(len(spoken), 1 / rate) / 40 - 1, 0, 1)
    samples = np.fft.irfft(spectrum, round(len(spoken) * RATE / rate / pitch))
    voiced = samples[np.abs(samples) > 0.03 * np.abs(samples).max()]
    samples *= min(SPEECH_RMS * level / np.sqrt(np.mean(voiced**2)), 0.9 / np.abs(samples).max())
    places = np.arange(len(samples))
    faded: Samples = (samples * np.minimum(np.minimum(places, places[::-1]) / (0.01 * RATE), 1)).astype(np.float32)
    return faded


def _build(folder: Path) -> None:
    spoken = speak_script()
    for voice, lines in LINES.items():
        for name, line in lines.items():
            length = round(line.seconds * RATE)
            write_wav(folder / f"{voice}_{name}.wav", np.pad(spoken[voice][name], (0, length))[:length])


VOICES = Asset("voices", _build, ("sound/voices.py", "sound/piper_child.py", "sound/lines.toml", "sound/lips.json"))


def _measure_lips() -> None:
    lips = {
        voice: {name: mouth_digits(sound) for name, sound in lines.items()} for voice, lines in speak_script().items()
    }
    LIPS_FILE.write_text(json.dumps(lips, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    _measure_lips()
