"""Recognises a few seconds of English with Moonshine Base, by Useful Sensors (MIT), on ONNX Runtime."""

import hashlib
import json
import os
import re
from collections.abc import Sequence
from functools import cache
from itertools import count, pairwise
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
from .beam_search import END, Advance, likeliest
from .contours import SPEECH_RATE

_SOURCE = "onnx-community/moonshine-base-ONNX/resolve/b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad"
_ENCODER = "onnx/encoder_model_quantized.onnx", "1dd9ab0a7f987113d30affcba5a068d11c8f90fa0223caa3e491ade431ad9751"
_DECODER = (
    "onnx/decoder_model_merged_quantized.onnx",
    "cc9f3cd6698a369c6008b41aa60aa3fb3322e7f03c9bdf19d8e6b7200afca4f3",
)
_TOKENS = "tokenizer.json", "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f"
_HEADS, _HEAD_SIZE = 8, 52
_MOST_TOKENS_A_SECOND, _LEVEL, _PATIENCE_S = 9, 0.08, 120
_SHORTEST_REPEAT, _SHORTEST_LAST_REPEAT = 3, 4
"""In words. The last one may be only the start of a phrase."""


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

    def hear(self, samples: Samples, least_tokens: int, beams: int = 1) -> Heard:
        """At SPEECH_RATE. Left to itself, it sometimes ends before it has begun. Other threads run meanwhile."""
        most_tokens = 2 + round(_MOST_TOKENS_A_SECOND * len(samples) / SPEECH_RATE)
        _, tokens, chances = likeliest(self._decoding(samples), beams, least_tokens, most_tokens)
        pieces = [self._tokens[token] if token < len(self._tokens) else "" for token in tokens if token != END]
        said = without_repeats(pieces)
        if len(said) < len(pieces):
            confidence = np.mean([chances[at] for at in said])
        else:
            confidence = np.mean(chances) * (tokens[-1] == END)
        each = [chances[at] for at in said for _ in pieces[at]]
        return Heard("".join(pieces[at] for at in said), each, float(confidence))

    def _decoding(self, samples: Samples) -> Advance:
        levelled = (samples * (_LEVEL / samples.std())).astype(np.float32)
        of_words = {name: np.zeros((1, _HEADS, 0, _HEAD_SIZE), np.float32) for name in self._kept if "decoder" in name}
        of_sound = {name: np.zeros((1, _HEADS, 0, _HEAD_SIZE), np.float32) for name in self._kept if "encoder" in name}
        of_sound["encoder_hidden_states"] = self._encoder.run(None, {"input_values": levelled[None]})[0]
        steps = count()

        def advance(rows: list[int], tokens: list[int]) -> Samples:
            is_first = next(steps) == 0  # Only then does the model work out what it keeps of the sound.
            if len(of_sound["encoder_hidden_states"]) != len(rows):
                of_sound.update({name: one[rows] for name, one in of_sound.items()})
            asked = {"input_ids": np.array(tokens, np.int64)[:, None], "use_cache_branch": np.array([not is_first])}
            logits, *kept = self._decoder.run(
                None, asked | of_sound | {name: of_words[name][rows] for name in of_words}
            )
            for name, one in zip(self._kept, kept, strict=True):
                if is_first or name in of_words:
                    (of_words if name in of_words else of_sound)[name] = one
            next_logits: Samples = logits[:, 0]
            return next_logits

        return advance


def without_repeats(pieces: Sequence[str]) -> list[int]:
    """The tokens that do not say a phrase again. In noise, or cut off in mid-sentence, the model goes round."""
    starts = [at for at, piece in enumerate(pieces) if not at or piece.startswith(" ")]
    spans = list(pairwise([*starts, len(pieces)]))
    words = [re.sub(r"\W", "", "".join(pieces[start:end])).lower() for start, end in spans]
    said, kept, at = list[str](), list[int](), 0
    while at < len(words):
        for length in range(_SHORTEST_REPEAT, len(said) + 1):
            again = words[at : at + length]
            is_enough = len(again) >= min(length, _SHORTEST_LAST_REPEAT) or kept[-1] + 1 < spans[at][0]
            if is_enough and again == said[-length:][: len(again)]:
                at += length
                break
        else:
            said.append(words[at])
            kept += range(*spans[at])
            at += 1
    return kept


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
