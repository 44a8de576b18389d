import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from affect_stage import InputError
from affect_stage.base.intent import SoundCue
from affect_stage.coaching.voice.transcript import Segment
from affect_stage.session.captions import captions_at, heard_captions
from affect_stage.session.playback import Playback
from affect_stage.session.recording import Recording
from affect_stage.sound.mixdown import mix, write_wav
from affect_stage.sound.samples import RATE


@pytest.fixture
def recording(visit):
    """The head is lost in the second second, and then teleported."""

    def path(time_s):
        return {"y": "" if 1 < time_s < 2 else time_s / 2 - (4 if time_s < 2.5 else 3), "teleported": time_s == 2.5}

    return Recording(visit(path=path, seconds=3).folder)


def test_any_moment_is_what_a_reading_from_the_start_gives(recording):
    playback, seen = Playback(recording), list(recording.observations())
    moods = recording.avatars()["woman"][:, [0, -3, -2, -1]]
    in_order = list(Playback(recording).moments(30))
    assert [moment.time_s for moment in in_order if moment.observation.teleported] == [2.5]

    @given(st.integers(0, 89))
    def check(frame):
        moment = playback.moment(frame / 30, (frame - 1) / 30)
        assert moment == in_order[frame] and moment.observation == seen[3 * frame]
        assert moment.view.position == next(one.head for one in seen[3 * frame :: -1] if one.head).position
        assert list(playback.mood(frame / 30)) == moods[frame, 1:].tolist()

    check()


def test_tables_that_a_spreadsheet_has_saved_play_the_same(recording):
    before = Playback(recording).moment(2.2), Playback(recording).mood(2.2)
    for path in recording.folder.glob("*.csv"):
        path.write_text("A title\n" + path.read_text("utf-8").replace(",", ";").replace(".", ","), "utf-16")
    assert (Playback(recording).moment(2.2), Playback(recording).mood(2.2)) == before


def test_a_damaged_row_is_named_when_it_is_reached(recording):
    lines = (path := recording.folder / "participant.csv").read_text("utf-8").splitlines(keepends=True)
    lines[46] = lines[46].replace("1.6000", "high")
    path.write_text("".join(lines))
    with pytest.raises(InputError, match="line 47: z is 'high'"):
        Playback(recording).moment(0.5)


def test_captions_have_lines_noises_and_all_of_a_transcript():
    cues = [(1.0, SoundCue("female_hello")), (1.5, SoundCue("cough")), (1.5, SoundCue("step_0"))]
    words = " ".join(map(str, range(40)))
    captions = heard_captions(cues, [Segment(10, words), Segment(20, "End.")])
    assert [one.text for one in captions_at(captions, 2)] == ["Hello there, nice to see you!", "[a cough]"]
    assert " ".join(one.text for one in captions[2:]) == words + " End." and len(captions_at(captions, 19.9)) == 1


def test_a_cut_of_the_sound_is_that_part_of_the_whole(tmp_path, syllables):
    write_wav(voice := tmp_path / "voice.wav", syllables(4, rate=RATE))
    whole = mix([(0.0, SoundCue("fountain", loop=True))], [], 4, [voice])
    cut = mix([(-1.5, SoundCue("fountain", loop=True))], [], 2, [voice], 1.5)
    assert np.allclose(cut, whole[3 * RATE // 2 :][: 2 * RATE], atol=1e-6)
