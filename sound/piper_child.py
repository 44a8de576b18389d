"""Speaks text or phonemes with Piper's voices. Run as a script, with the build-only packages on its path.

It reads job.json in the current folder, and leaves one .npz there for each line.
"""

import hashlib
import json
import os
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

REPOSITORY = "rhasspy/piper-voices"
EXPRESSION = 0.55
"""How much chance there is in timbre and tune. Timing has none, so that the stored lip movements fit every build."""


def _fetch(name: str, sha256: str) -> Path:
    path = Path(import_module("huggingface_hub").hf_hub_download(REPOSITORY, name))
    if hashlib.sha256(path.read_bytes()).hexdigest() != sha256:
        sys.exit(f"{name} has the wrong SHA-256")
    return path


def _speak(job: dict[str, Any]) -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read as the library loads.
    runtime = import_module("onnxruntime")
    runtime.disable_telemetry_events()
    for voice in dict.fromkeys(line["voice"] for line in job["lines"]):
        model_path, settings_path = Path(voice), Path(voice + ".json")
        if voice in job["models"]:
            name, model_sha256, settings_sha256 = job["models"][voice]
            model_path, settings_path = _fetch(name, model_sha256), _fetch(name + ".json", settings_sha256)
        settings = json.loads(settings_path.read_bytes())
        numbers = settings["phoneme_id_map"]
        runtime.set_seed(1)
        model = runtime.InferenceSession(str(model_path), providers=["CPUExecutionProvider"])
        for number, line in enumerate(job["lines"]):
            if line["voice"] == voice:
                said = line.get("phonemes") or _phonemes(line["text"], settings["espeak"]["voice"])
                # Piper's marks for start, gap and end.
                symbols = "^_" + "_".join(symbol for symbol in said if symbol in numbers) + "_$"
                phonemes = np.array([[numbers[symbol][0] for symbol in symbols]], np.int64)
                # Raising the pitch afterwards shortens the line, so it is spoken that much more slowly.
                scales = np.array([EXPRESSION, line["pitch"] / line["pace"], 0.0], np.float32)
                inputs = {"input": phonemes, "input_lengths": np.array([len(symbols)], np.int64), "scales": scales}
                inputs |= {"sid": np.zeros(1, np.int64)} if settings["num_speakers"] > 1 else {}
                np.savez(
                    f"{number}.npz", samples=model.run(None, inputs)[0].ravel(), rate=settings["audio"]["sample_rate"]
                )


@cache
def _phonemizer() -> Any:
    """A second one would load eSpeak's tables again under the first, which can crash it."""
    return import_module("piper.phonemize_espeak").EspeakPhonemizer()


def _phonemes(text: str, language: str) -> str:
    return " ".join(map("".join, _phonemizer().phonemize(language, text)))


if __name__ == "__main__":
    _speak(json.loads(Path("job.json").read_bytes()))
