"""What travels, with no network."""

import math
from contextlib import suppress
from functools import cache
from itertools import islice, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from affect_stage.base.observation import TICK_S
from affect_stage.link.codes import Code, parse_code
from affect_stage.link.messages import MalformedError, Unframer, framed, read_words
from affect_stage.link.moves import Move, Pacer, is_newer, pack_move, unpack_move
from affect_stage.link.playout import Playout
from affect_stage.link.roles import ROOM, TO_PUPPETEERS, TO_TRAINEE
from affect_stage.link.views import View, ViewCodec
from affect_stage.link.voices import PIECE, Earpiece, Mouthpiece, header_of
from affect_stage.session.core import Core
from affect_stage.session.headless import scripted
from affect_stage.session.setup import new_setup

shares = st.floats(0, 1)


@cache
def views(scene):
    core = Core(setup := new_setup(scene, {}))
    frames = [(seen, core.tick(seen)) for seen in islice(scripted(core, next(iter(setup.scene.participants))), 2700)]
    moods = [actor.mood for actor in core.world.actors]
    return setup, [View(1, one.tick, seen, list(zip(one.intents, moods, strict=True))) for seen, one in frames[::6]]


@given(st.lists(st.binary(max_size=40), max_size=6), st.integers(1, 30))
def test_messages_come_whole_however_the_stream_is_cut(messages, size):
    stream, unframer = b"".join(map(framed, messages)), Unframer(40)
    assert [one for at in range(0, len(stream), size) for one in unframer.add(stream[at : at + size])] == messages


@given(st.sampled_from([b"", b"[", b"m", b"v", b"[" * 100_000]), st.binary(max_size=200))
def test_any_bytes_are_read_or_refused(start, rest):
    codec = ViewCodec(views("classroom")[0])
    for reader in (read_words, unpack_move, codec.unpack, header_of, Unframer(100).add):
        with suppress(MalformedError):
            assert reader(start + rest) is not None


@given(st.dictionaries(st.integers(0, 15), st.floats(0.01, 1), min_size=1, max_size=4), shares, shares, shares)
def test_a_move_is_at_most_sixteen_bytes(weights, turn, amount, mouth):
    message = pack_move(65_537, Move(3, 4, tuple(weights.items()), (turn, amount), mouth))
    count, move = unpack_move(message)
    assert len(message) <= 16 and (count, move.run, move.avatar) == (1, 3, 4) and is_newer(count, 65_535)
    assert dict(move.weights) == approx(weights, abs=0.003) and (*move.face, move.mouth) == approx(
        (turn, amount, mouth), abs=0.003
    )


def test_moves_are_paced_but_a_leap_does_not_wait():
    pacer = Pacer()
    sent = [pacer.due(Move(1, 0, ((0, 1.0),), mouth=tick % 90 / 90), tick * TICK_S) for tick in range(900)]
    assert 196 <= sum(map(bool, sent)) <= 203
    assert pacer.due(Move(1, 0, ((1, 1.0),)), 899 * TICK_S)
    assert 30 <= sum(bool(pacer.due(Move(1, 0, ((1, 1.0),)), tick * TICK_S)) for tick in range(900, 1800)) <= 50


@pytest.mark.parametrize("scene", ["classroom", "eyewitness"])
def test_a_view_arrives_as_it_was_sent(scene):
    setup, sent = views(scene)
    codec = ViewCodec(setup)
    for view in sent[::10]:
        messages = list(codec.pack(view))
        arrived = [codec.unpack(message) for message in messages]
        assert max(map(len, messages)) < 1100 and arrived[0].trainee.head.position == approx(
            view.trainee.head.position, abs=1e-3
        )
        for (theirs, their_mood), (ours, mood) in zip(
            (one for part in arrived for one in part.characters), view.characters, strict=True
        ):
            assert (theirs.avatar, theirs.away) == (ours.avatar, ours.away) and their_mood == approx(mood, abs=0.01)
            assert theirs[1:3] == approx(ours[1:3], abs=1e-3) and theirs.gaze[1:] == approx(ours.gaze[1:], abs=0.3)
            assert theirs.posture == approx(ours.posture, abs=0.07)
            assert theirs.face == approx(
                {shape: weight for shape, weight in ours.face.items() if weight > 0.02}, abs=0.003
            )
            plays = [{one.name: one[1:] for one in (*intent.clips, *intent.layers)} for intent in (theirs, ours)]
            assert all(plays[0][name] == approx(numbers, abs=0.01) for name, numbers in plays[1].items())


@given(st.integers(0, 1000))
def test_with_loss_delay_and_reordering_the_picture_runs_on_evenly(seed):
    (setup, sent), chance = views("classroom"), np.random.default_rng(seed)
    coming = sorted((one.tick * TICK_S + chance.uniform(0.11, 0.19), one) for one in sent if chance.random() > 0.2)
    playout, times = Playout(setup), []
    for now_s in np.arange(0, 29, 1 / 20):
        while coming[0][0] <= now_s:
            playout.add(coming.pop(0)[1], now_s)
        playout.show(now_s)
        times.append(playout.time_s)
    steps = 20 * np.diff(times[40:])
    assert steps.min() >= 0 and steps.max() <= 1.26 and (steps < 0.7).mean() < 0.03 and 29 - times[-1] < 1


def heard(speech, loss, jitter_s):
    mouthpiece, earpiece, chance = Mouthpiece(1), Earpiece(), np.random.default_rng(0)
    sent = [(step / 50, mouthpiece.speak(piece, ROOM)) for step, piece in enumerate(speech.reshape(-1, PIECE))]
    coming = sorted((at_s + chance.uniform(0, jitter_s), one) for at_s, one in sent if one and chance.random() >= loss)
    pieces = []
    for step in range(len(sent) + 50):
        while coming and coming[0][0] <= step / 50:
            earpiece.add(coming.pop(0)[1])
        pieces.append(earpiece.take())
    return sum(bool(one) for _, one in sent), pieces


def test_speech_comes_through_clearly_and_silence_is_not_sent(syllables):
    speech = syllables(10, pauses=[(0, 1), (6, 10)])
    sent, pieces = heard(speech, 0, 0)
    assert sent == approx(50 * 5.4, abs=5)
    arrived = np.concatenate([piece[1] if piece else np.zeros(PIECE) for piece in pieces])[3 * PIECE :][: len(speech)]
    assert 20 * math.log10(speech[32_000:80_000].std() / (arrived - speech)[32_000:80_000].std()) > 30


def test_with_a_fifth_lost_and_reordering_hardly_any_speech_is_missing(syllables):
    sent, pieces = heard(syllables(30), 0.2, 0.08)
    assert sum(map(bool, pieces)) > 0.97 * sent


def test_no_copy_carries_a_private_word_to_someone_else(syllables):
    mouthpiece, pieces = Mouthpiece(1), syllables(1).reshape(-1, PIECE)
    for piece in pieces[:31]:
        mouthpiece.speak(piece, TO_PUPPETEERS)
    assert mouthpiece.speak(pieces[31], TO_TRAINEE).endswith(bytes(PIECE))


@given(st.sampled_from([0.01, 0.05, 0.5]))
def test_the_lips_follow_the_syllables_at_any_gain(syllables, level):
    mouthpiece, openings = Mouthpiece(1), []
    for piece in syllables(5, 3, level=level).reshape(-1, PIECE):
        mouthpiece.speak(piece, None)
        openings.append(mouthpiece.opening)
    assert sum(one < 0.5 <= after for one, after in pairwise(openings[50:])) == 12


@given(st.sampled_from(["{}", " {} ", "{}\n"]), st.sampled_from(["-", " ", "", "\u2013"]), st.booleans())
def test_a_code_is_read_however_it_is_typed(form, dash, is_lower):
    typed = form.format(str(code := Code("ABCD2345", "WXYZWXYZ6789")).replace("-", dash))
    assert parse_code(typed.lower() if is_lower else typed) == code
