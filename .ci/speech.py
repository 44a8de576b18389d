"""Measures pace, pauses, pitch and fillers on speech where they are known: `speech.py [PART]...`.

It needs espeak-ng, flite and pocketsphinx-testdata from Debian, and piper-tts and praat-parselmouth from pip.
`fillers` and `lines` need the `whisper` extra as well.
"""

import re
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
from synthesised import RATE, in_a_room, last_rate, saved, sentence, talk

import affect_stage
from affect_stage.sound.speech.listener import Listener
from affect_stage.sound.speech.recogniser import Recogniser
from affect_stage.sound.speech.talk import Talk
from affect_stage.sound.speech.words import WordCorrection

TALKS = tomllib.loads(Path(__file__).with_name("talks.toml").read_text(encoding="utf-8"))
VOICES = ("espeak en-gb+f3", "flite rms", "piper ljspeech", "piper cori")
"""The pace was fitted to other texts, in espeak en-us and gbclan, flite slt, awb and kal, and piper john."""
HARD_VOICES = ("flite kal16", "espeak en-gb-scotland+m3")
"""The four above chose two thresholds of the syllable count. These two showed which mistakes needed a remedy."""
FURTHER_VOICES = ("espeak en-029+m2", "espeak en-us-nyc+f4", "flite kal16", "flite rms", "piper ljspeech")
"""They read the `hard` texts. How unsure passages count was chosen on all of these talks."""
MORE_VOICES = ("espeak en-gb-x-rp+m4", "espeak en-gb-x-gbcwmd+f2", "flite awb", "flite slt", "piper john")
"""They read the `more` texts, which had a part in that choice too."""
LAST_VOICES = ("espeak en-us", "espeak en-gb+m1", "flite kal", "flite rms", "piper john")
"""They read the `last` texts, which had a part in the choice of what is called rough."""
UNSEEN_VOICES = ("espeak en-us+m7", "espeak en-gb-x-gbclan+f1", "flite kal", "flite slt", "piper ljspeech")
"""They read the `unseen` texts. Keep these talks out of any choice of a setting."""
LIVE_S = 30.0
"""A live pace is of this much, which is less than a slow talk."""
LEAST_GIVEN = {"piper": 0.95, "flite": 0.88, "espeak": 0.4}
"""The share of talks whose live pace is not left out as rough."""
RATES = (100, 130, 165, 200)
ROOMS = ((60, 0.0), (30, 0.3), (15, 0.0))
UNUSUAL_WORDS = ("kitchen", "policy")
"""These have 1.0 and 2.1 syllables a word."""
READER = Path("/usr/share/pocketsphinx/test/data/librivox")


def measured(samples, whisper=False):
    with tempfile.TemporaryDirectory() as folder:
        return affect_stage.speech(saved(samples, folder), whisper=whisper)


def live(samples):
    """The last pace, from pieces as a microphone gives them, and whether a scene would leave it out as rough."""
    listener = Listener()
    with tempfile.TemporaryDirectory() as folder:
        *_, last = map(listener.hear, Talk(saved(samples, folder)).as_heard())
    return last.words_per_minute, listener._words.is_rough


def read_aloud(texts, voices):
    for row, voice in enumerate(voices):
        for column, (name, text) in enumerate(TALKS[texts].items()):
            for step, rate in enumerate(RATES):
                if voice != "piper cori" or step == column % len(RATES):  # It is slow to synthesise.
                    samples, known = talk(voice, text, rate)
                    room = ROOMS[(row + column + step) % len(ROOMS)]
                    yield voice, name, known, last_rate(voice, text, rate, LIVE_S), in_a_room(samples, *room), room


def reader():
    """A person who reads five sentences of a novel, from LibriVox."""
    lines = re.findall(r"<s> (.*) </s> \((.*)\)", (READER / "transcription").read_text())
    samples = np.concatenate([soundfile.read(READER / f"{name}.wav", dtype="float32")[0] for _, name in lines])
    return samples, sum(len(words.split()) for words, _ in lines)


def told(label, errors):
    errors = 100 * np.array(errors)
    within = (np.abs(errors) <= 10).sum()
    print(
        f"{label:24} {within:3} of {len(errors):3} within 10%, mean size {np.abs(errors).mean():4.1f}%, "
        f"from {errors.min():+.0f}% to {errors.max():+.0f}%"
    )
    return within / len(errors)


def remembering(hear):
    """A file and a live talk are cut into the same pieces, so each need be recognised only once."""
    heard = {}

    def remembered(self, samples, *how):
        return heard.get(key := (hash(samples.tobytes()), how)) or heard.setdefault(key, hear(self, samples, *how))

    return remembered


class Paced(NamedTuple):
    voice: str
    text: str
    room: tuple
    rate: float
    of_file: float
    """The error, as a share."""
    is_rough: bool
    of_live: float
    is_rough_live: bool


def paced(texts, voices):
    for voice, name, known, lately, samples, room in read_aloud(texts, voices):
        found, (heard, is_rough) = measured(samples), live(samples)
        errors = found["words_per_minute"] / known - 1, found["pace_is_rough"], heard / lately - 1, is_rough
        yield (row := Paced(voice, name, room, known, *errors))
        if max(abs(row.of_file), abs(row.of_live)) > 0.1:
            print("Missed:", row, flush=True)


class Shares(NamedTuple):
    """Within 10%, but for the last."""

    of_files: float
    of_live: float
    of_those_not_rough: float
    given_live: float


def told_of(label, rows):
    print(f"{label}, at {min(row.rate for row in rows):.0f} to {max(row.rate for row in rows):.0f} words a minute:")
    return Shares(
        told("  from a file", [row.of_file for row in rows]),
        told("  live", [row.of_live for row in rows]),
        min(
            told("  from a file, not rough", [row.of_file for row in rows if not row.is_rough]),
            told("  live, not rough", [row.of_live for row in rows if not row.is_rough_live]),
        ),
        np.mean([not row.is_rough_live for row in rows]),
    )


def pace():
    Recogniser.hear = remembering(Recogniser.hear)
    WordCorrection.may_be_judged = True  # To see the rough ones too.
    unseen = list(paced("unseen", UNSEEN_VOICES))
    told_of("unseen", unseen)
    first = [*paced("held_out", VOICES + HARD_VOICES), *paced("hard", FURTHER_VOICES)]
    tuned_on = [*first, *paced("more", MORE_VOICES), *paced("last", LAST_VOICES)]
    rows = tuned_on + unseen
    groups = {engine: [row for row in rows if engine in row.voice] for engine in LEAST_GIVEN}
    groups |= {room: [row for row in rows if row.room == room] for room in ROOMS}
    groups |= {"held out and hard": first, "tuned on": tuned_on, "all": rows}
    shares = {label: told_of(label, some) for label, some in groups.items()}
    samples, words = reader()
    rooms = [in_a_room(samples * (0.05 / samples.std()), *room) for room in ROOMS]
    found = [measured(heard) for heard in rooms]
    known = 60 * words / found[0]["spoken_s"]
    assert told("a person, in each room", [one["words_per_minute"] / known - 1 for one in found]) == 1
    assert not any(one["pace_is_rough"] for one in found)
    assert told("the person, live", [live(heard)[0] / known - 1 for heard in rooms]) == 1
    assert shares["all"].of_those_not_rough == 1, "A pace that is not called rough must be right."
    assert shares["piper"][:2] == shares[ROOMS[0]][:2] == (1, 1)
    assert min(*shares["held out and hard"][:2], *shares["tuned on"][:2], *shares["all"][:2]) >= 0.97
    assert all(shares[engine].given_live >= least for engine, least in LEAST_GIVEN.items())


def pauses():
    """Phrases with no comma, so that the only pauses are those put between them."""
    chance, wrong, off_s, count = np.random.default_rng(0), 0, [], 0
    for voice in VOICES:
        texts = [one for text in TALKS["held_out"].values() for one in re.split(r"(?<=[.?]) ", text) if "," not in one]
        phrases = [sentence(voice, text, 1.0) for text in texts[:8]]
        for room in ROOMS:
            gaps_s = chance.choice([0.15, 0.8, 1.5, 4.0], len(phrases) - 1)
            padded = (np.pad(one, (0, round(gap * RATE))) for one, gap in zip(phrases, [*gaps_s, 0], strict=True))
            found = measured(in_a_room(np.concatenate(list(padded)), *room))
            count, wrong = count + (gaps_s > 0.5).sum(), wrong + abs(found["pauses"] - (gaps_s > 0.5).sum())
            off_s.append(abs(found["longest_pause_s"] - gaps_s.max()))
    print(f"{count} pauses: the counts are off by {wrong} in all, and the longest by up to {max(off_s):.2f} s")
    assert wrong <= 0.1 * count


def pitch():
    """Praat gives each voice a tune of known spread."""
    from parselmouth import Sound
    from parselmouth.praat import call

    text, off = TALKS["held_out"]["rivers"], []
    for voice, samples in (*((voice, talk(voice, text, 130)[0]) for voice in VOICES[:3]), ("a person", reader()[0])):
        sound, found = Sound(samples.astype(float), RATE), []
        middle_hz = call(sound.to_pitch(), "Get quantile", 0, 0, 0.5, "Hertz")
        for spread_st in (0, 1, 2, 3):
            changed, tune = call(sound, "To Manipulation", 0.01, 60, 500), call("Create PitchTier", "tune", 0, 100)
            for time_s in np.arange(0, sound.duration, 0.03):
                call(tune, "Add point", time_s, middle_hz * 2 ** (spread_st * 2**0.5 * np.sin(5 * time_s) / 12))
            call([tune, changed], "Replace pitch tier")
            sung = call(changed, "Get resynthesis (overlap-add)").values[0]
            found.append(measured(in_a_room(sung, 30))["pitch_variety_st"])
            off.append(abs(found[-1] - spread_st))
        print(f"{voice:16} 0, 1, 2 and 3 semitones give {found}; as spoken {measured(samples)['pitch_variety_st']}")
    assert max(off[::4]) < 0.6 and np.delete(off, np.s_[::4]).max() < 0.4  # A monotone, and the tunes.


def fillers():
    """Each text is also read without its fillers, to see how many are made up."""
    said, missed, added, invented, errors = 0, 0, 0, 0, []
    for row, voice in enumerate(VOICES):
        for column, text in enumerate(TALKS["fillers"]["texts"]):
            plain, room = re.sub(r"(, )?\b[Uu][mh],", "", text).strip(), ROOMS[(row + column) % len(ROOMS)]
            samples, known = talk(voice, text, 140)
            count, found = len(text.split()) - len(plain.split()), measured(in_a_room(samples, *room), whisper=True)
            said, missed = said + count, missed + max(0, count - found["fillers"])
            added += max(0, found["fillers"] - count)
            errors.append(found["words_per_minute"] / (known * len(plain.split()) / len(text.split())) - 1)
            print(f"{voice}: {found['fillers']} of {count}.", *(one["text"] for one in found["transcript"]), flush=True)
            if column == row % 3:
                invented += measured(in_a_room(talk(voice, plain, 140)[0], *room), whisper=True)["fillers"]
    print(f"Of {said} fillers, {missed} were missed and {added} added. {invented} were made up in 4 talks with none")
    for name in UNUSUAL_WORDS:
        samples, known = talk("piper ljspeech", TALKS["held_out"][name], 130)
        errors.append(measured(samples, whisper=True)["words_per_minute"] / known - 1)
    assert told("pace from the transcript", errors) >= 0.85


def lines():
    """An installed Piper speaks a story's new line, in words that Whisper knows again."""
    words = "The helicopter will land in the field behind the church"
    with tempfile.TemporaryDirectory() as folder:
        story = Path(folder, "story.toml")
        story.write_text(f"""characters.a = {{ cast = "man", place = [0, 2, 180] }}
beats.all = [{{ who = "a", say = "{words}." }}]""")
        affect_stage.run("story", run := Path(folder, "run"), settings={"story": story})
        (line,) = run.glob("lines/*.wav")
        heard = " ".join(one["text"] for one in affect_stage.speech(line)["transcript"])
    print(f"A story's line was heard as: {heard}")
    assert words.lower() in heard.lower()


if __name__ == "__main__":
    for part in sys.argv[1:] or ("pace", "pauses", "pitch", "fillers", "lines"):
        globals()[part]()
