"""What is done with Whisper's words. `.ci/speech.py fillers` runs Whisper itself."""

import json
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from affect_stage import InputError, report
from affect_stage.coaching.voice.transcript import Segment, Transcript
from affect_stage.coaching.voice.whisper import MODEL_VARIABLE, pieces
from affect_stage.sound.speech.measures import Speech
from affect_stage.study.transcript import keep_transcript, transcript_of

STORED = {"format": 1, "model": "mine", "spoken_s": 3, "segments": [{"start_s": 0, "text": "Um, hello."}]}


def said(text, model="mine"):
    return Transcript((Segment(0.0, text),), 6.0, model)


@pytest.mark.parametrize(
    ("text", "fillers"),
    [
        ("Um, it is, uh, big. Umm... er, hmm.", {"um": 2, "uh": 2, "hmm": 1}),
        ("It was, like, big, you know. I mean, huge.", {"like": 1, "you know": 1, "i mean": 1}),
        ("As you know, I like it, and I mean it.", {}),
        ("Uh-huh, her umbrella is 5 mm thick. To err is human.", {}),
    ],
)
def test_fillers_are_told_from_words(text, fillers):
    assert said(text).fillers == fillers


def test_a_hesitation_is_no_word():
    assert said("Um, it's a well-known 3.5, uh, percent.").words_per_minute == 50


def test_a_debrief_sets_the_fillers_beside_the_aim(visit):
    run = visit("good", 1, scene="presentation", audience=1, most_fillers=8)
    keep_transcript(run.folder / "transcript.json", said("Um, <b>one</b> two, uh, three."))
    report(run.folder)
    page = (run.folder / "report.html").read_text(encoding="utf-8")
    assert '"lost">40.0 in 100 words</span>; the aim is 8 at most' in page and "&lt;b&gt;one" in page


def test_the_caveat_has_a_figure_only_for_a_measured_model():
    assert "not been measured" in said("").caveat
    assert any(map(str.isdigit, said("", "openai/whisper-small").caveat))


@given(st.lists(st.tuples(st.integers(30, 4000), st.integers(20, 600)), min_size=1, max_size=8))
def test_whisper_gets_all_the_speech_in_pieces_that_fit_and_no_long_silence(stretches):
    rows = [[(-20, -20, 5)] * spoken + [(-70, -70, np.nan)] * silent for spoken, silent in [(0, 1500), *stretches]]
    speech = Speech(np.array([row for part in rows for row in part], float))
    found = pieces(speech)
    assert (found[0][0], found[-1][1]) == speech.span_s and all(0 < end - start < 25.01 for start, end in found)
    cuts = {(before[1], after[0]) for before, after in pairwise(found) if before[1] != after[0]}
    assert set(speech.pauses(3)) <= cuts <= set(speech.pauses(0.05))


def test_a_kept_transcript_is_read_back_and_its_counts_follow_a_correction(tmp_path):
    keep_transcript(path := tmp_path / "transcript.json", said("Um, café."))
    assert transcript_of(tmp_path) == said("Um, café.")
    path.write_text(path.read_text(encoding="utf-8").replace("Um", "Yum"), encoding="utf-16")
    assert transcript_of(tmp_path).fillers == {}


def test_no_sound_or_no_speech_gives_no_transcript(tmp_path, sound_file, monkeypatch):
    monkeypatch.setenv(MODEL_VARIABLE, str(tmp_path))
    assert transcript_of(tmp_path) is None
    sound_file(np.zeros(16_000), "voice.wav")
    assert transcript_of(tmp_path) is None and not (tmp_path / "transcript.json").exists()


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"format": 2}, "Update Affect Stage"),
        ({"spoken_s": 0}, "Delete it"),
        ({"segments": None}, "Delete it"),
        ({"segments": [{"start_s": "0", "text": ""}]}, "segment 1: give start_s"),
    ],
)
def test_a_broken_transcript_is_told_with_the_fix(tmp_path, write, change, told):
    write(json.dumps(STORED | change), "transcript.json")
    with pytest.raises(InputError, match=rf"transcript\.json.*{told}"):
        transcript_of(tmp_path)
