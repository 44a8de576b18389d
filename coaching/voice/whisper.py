"""Transcribes a talk with Whisper, which is an optional install."""

import os
from collections.abc import Callable, Iterator
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from ...base.blender import may_go_online
from ...base.errors import AffectStageError
from ...base.packages import require
from ...base.progress import announce, show_progress
from ...sound.samples import Samples
from ...sound.speech.contours import SPEECH_RATE
from ...sound.speech.measures import Speech
from ...sound.speech.talk import Talk
from .transcript import Segment, Transcript

MODEL_VARIABLE, DEFAULT_MODEL = "AFFECT_STAGE_WHISPER", "openai/whisper-small"
_PROMPT = "Um, well, I was, uh, going to say that, um, it is, uh, fine."
"""Whisper goes on in the style of what it is shown, and would otherwise tidy the fillers away."""
_LONGEST_PIECE_S, _SHORTEST_CUT_PIECE_S, _MARGIN_S = 25.0, 8.0, 0.2
_SHORTEST_GAP_S, _SILENCE_S = 0.05, 3.0
_MOST_TOKENS_A_SECOND = 12


def has_whisper() -> bool:
    return all(find_spec(package) for package in ("transformers", "torch"))


def transcribe(talk: Talk) -> Transcript:
    model = os.environ.get(MODEL_VARIABLE) or DEFAULT_MODEL
    words_in, spans, segments = _load(model), pieces(talk.speech), []
    for number, ((start_s, _), samples) in enumerate(zip(spans, _cut(talk, spans), strict=True), 1):
        if text := words_in(samples):
            segments.append(Segment(round(start_s, 2), text))
        show_progress("Passages transcribed", number, len(spans))
    first_s, last_s = talk.speech.span_s
    return Transcript(tuple(segments), round(last_s - first_s, 2), Path(model).name if Path(model).is_dir() else model)


def pieces(speech: Speech) -> list[tuple[float, float]]:
    """Whisper hears half a minute at a time, and invents words for silence. So a talk is cut at its longest pauses."""
    (start_s, last_s), gaps = speech.span_s, speech.pauses(_SHORTEST_GAP_S)
    found: list[tuple[float, float]] = []
    while True:
        limit_s = start_s + _LONGEST_PIECE_S
        within = [gap for gap in gaps if start_s < gap[0] <= limit_s]
        cut = next((gap for gap in within if gap[1] - gap[0] >= _SILENCE_S), None)
        if cut is None and last_s <= limit_s:
            return [*found, (start_s, last_s)]
        late = (gap for gap in within if gap[0] > start_s + _SHORTEST_CUT_PIECE_S)
        cut = cut or max(late, key=lambda gap: gap[1] - gap[0], default=(limit_s, limit_s))
        found.append((start_s, cut[0]))
        start_s = cut[1]


def _cut(talk: Talk, spans: list[tuple[float, float]]) -> Iterator[Samples]:
    blocks, held, dropped = talk.blocks(SPEECH_RATE), np.zeros(0, np.float32), 0
    for start_s, end_s in spans:
        first, last = max(0, round((start_s - _MARGIN_S) * SPEECH_RATE)), round((end_s + _MARGIN_S) * SPEECH_RATE)
        while True:
            past = min(len(held), first - dropped)
            held, dropped = held[past:], dropped + past
            if dropped + len(held) >= last or (block := next(blocks, None)) is None:
                break
            held = np.concatenate((held, block))
        yield held[: last - dropped]


@lru_cache(maxsize=1)
def _load(name: str) -> Callable[[Samples], str]:
    announce(f"Loading {name}, which is downloaded the first time unless it is a folder")
    transformers, offline = require("transformers", "transformers"), not may_go_online()
    transformers.logging.set_verbosity_error()
    try:
        processor = transformers.WhisperProcessor.from_pretrained(name, local_files_only=offline)
        model = transformers.WhisperForConditionalGeneration.from_pretrained(
            name, local_files_only=offline, use_safetensors=True
        ).float()
        options = {"prompt_ids": processor.get_prompt_ids(_PROMPT, return_tensors="pt")}
        options |= {"language": "en", "task": "transcribe"} if model.generation_config.is_multilingual else {}
    except Exception as error:  # The hub, the tokenizer and the weights each have errors of their own.
        fix = "Allow online access in Blender's preferences" if offline else "Check the network"
        raise AffectStageError(
            f"The Whisper model {name} does not load ({type(error).__name__}). "
            f"{fix}, or name a model's folder in {MODEL_VARIABLE}."
        ) from None

    def words_in(samples: Samples) -> str:
        levelled = samples * (0.5 / np.abs(samples).max())
        features = processor(levelled, sampling_rate=SPEECH_RATE, return_tensors="pt").input_features
        most = 10 + round(_MOST_TOKENS_A_SECOND * len(samples) / SPEECH_RATE)
        tokens = model.generate(features, max_new_tokens=most, **options)[0]
        return str(processor.decode(tokens, skip_special_tokens=True)).strip().removeprefix(_PROMPT).strip()

    return words_in
