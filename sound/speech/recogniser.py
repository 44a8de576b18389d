"""Recognises a few seconds of English with Moonshine Base, by Useful Sensors (MIT), on ONNX Runtime."""

import hashlib
import json
import os
from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlopen

import numpy as np

from ...base.assets import Asset
from ...base.blender import may_go_online
from ...base.errors import AffectStageError
from ...base.packages import require
from ...base.progress import announce
from ..samples import Samples
from .contours import SPEECH_RATE

_SOURCE = "onnx-community/moonshine-base-ONNX/resolve/b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad"
_ENCODER = "onnx/encoder_model_quantized.onnx", "1dd9ab0a7f987113d30affcba5a068d11c8f90fa0223caa3e491ade431ad9751"
_DECODER = (
    "onnx/decoder_model_merged_quantized.onnx",
    "cc9f3cd6698a369c6008b41aa60aa3fb3322e7f03c9bdf19d8e6b7200afca4f3",
)
_TOKENS = "tokenizer.json", "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f"
_START, _END, _HEADS, _HEAD_SIZE = 1, 2, 8, 52
_MOST_TOKENS_A_SECOND, _LEVEL, _PATIENCE_S = 9, 0.08, 120
_SHORTEST_REPEAT = 5


class Heard(NamedTuple):
    text: str
    chances: Sequence[float]
    """For each of its characters, the probability of the token that it is in."""
    confidence: float
    """The tokens' mean probability. It is 0 if the model ran on, and not just by repeating itself."""


class Recogniser:
    def __init__(self) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read as the library loads.
        runtime = require("onnxruntime", "onnxruntime")
        runtime.disable_telemetry_events()
        options, folder = runtime.SessionOptions(), RECOGNISER.folder()
        options.intra_op_num_threads, options.log_severity_level = 1, 3  # The other cores are the headset's.
        self._encoder, self._decoder = (
            runtime.InferenceSession(str(folder / name), options, providers=["CPUExecutionProvider"])
            for name in ("encoder.onnx", "decoder.onnx")
        )
        self._tokens: list[str] = json.loads((folder / "tokens.json").read_bytes())
        self._kept = [one.name.replace("present", "past_key_values") for one in self._decoder.get_outputs()[1:]]

    def hear(self, samples: Samples) -> Heard:
        """At SPEECH_RATE. Other threads run meanwhile."""
        levelled = (samples * (_LEVEL / samples.std())).astype(np.float32)
        inputs = {name: np.zeros((1, _HEADS, 0, _HEAD_SIZE), np.float32) for name in self._kept}
        inputs["encoder_hidden_states"] = self._encoder.run(None, {"input_values": levelled[None]})[0]
        token, pieces, chances = _START, list[str](), []
        for step in range(2 + round(_MOST_TOKENS_A_SECOND * len(samples) / SPEECH_RATE)):
            asked = {"input_ids": np.array([[token]], np.int64), "use_cache_branch": np.array([step > 0])}
            logits, *kept = self._decoder.run(None, inputs | asked)
            inputs |= {name: one for name, one in zip(self._kept, kept, strict=True) if not step or "decoder" in name}
            token = int(logits.argmax())
            chances.append(1 / np.exp(logits - logits.max()).sum())
            if token == _END:
                break
            pieces.append(self._tokens[token] if token < len(self._tokens) else "")
        said = len(pieces) - repeated_at_the_end(pieces)
        confidence = np.mean(chances[:said]) if said < len(pieces) else np.mean(chances) * (token == _END)
        each = [float(chance) for piece, chance in zip(pieces[:said], chances, strict=False) for _ in piece]
        return Heard("".join(pieces[:said]), each, float(confidence))


def repeated_at_the_end(pieces: Sequence[str]) -> int:
    """How many of the last only say again what came just before. In noise the model goes round instead of stopping."""
    sounds, longest = [piece.strip().lower() for piece in pieces], 0
    for period in range(_SHORTEST_REPEAT, len(sounds)):
        again = sum(1 for _ in takewhile(bool, map(eq, reversed(sounds), reversed(sounds[:-period]))))
        longest = max(longest, again)
    return longest if longest >= _SHORTEST_REPEAT else 0


@cache
def recogniser() -> Recogniser | None:
    """One try a process."""
    try:
        return Recogniser()
    except AffectStageError as error:
        announce(f"Pace is counted from syllables alone, which is less exact. {error}")
        return None


def _download(name: str, sha256: str) -> bytes:
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co")
    try:
        with urlopen(f"{hub}/{_SOURCE}/{name}", timeout=_PATIENCE_S) as answer:
            content: bytes = answer.read()
    except Exception as error:  # Sockets, TLS and HTTP each have errors of their own.
        raise AffectStageError(f"The recogniser's {name} does not download ({error}). Check the network.") from None
    if hashlib.sha256(content).hexdigest() != sha256:
        raise AffectStageError(f"The recogniser's {name} has the wrong SHA-256, and was thrown away. Try again.")
    return content


def _build(folder: Path) -> None:
    if not may_go_online():
        raise AffectStageError("To fetch the recogniser, allow online access in Blender's preferences.")
    announce("Downloading the recogniser that counts words (67 MB, once)")
    (folder / "encoder.onnx").write_bytes(_download(*_ENCODER))
    (folder / "decoder.onnx").write_bytes(_download(*_DECODER))
    numbers = json.loads(_download(*_TOKENS))["model"]["vocab"]
    tokens = ["" if one.startswith("<") else one.replace("▁", " ") for one in sorted(numbers, key=numbers.get)]
    (folder / "tokens.json").write_text(json.dumps(tokens), encoding="ascii")


RECOGNISER = Asset("recogniser", _build, ("sound/speech/recogniser.py",))
