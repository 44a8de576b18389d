from collections import Counter

import pytest
from pytest import approx

from affect_stage.base.intent import Gaze, Intent, Posture
from affect_stage.base.observation import Head
from affect_stage.stage.detail import DETAILS, CastRota

AHEAD, BACK = Head((0, 0, 1.6), (0, 0, 0)), Head((0, 0, 1.6), (180, 0, 0))
PLACES = {"near": 1.5, "second": 3, "third": 5, "far": 9, "behind": -4}
CAST = [Intent(name, 0, y, 0, (), Gaze((0, 0, 0)), {}, Posture()) for name, y in PLACES.items()]


def rates(rota, view=AHEAD):
    posed = Counter(name for _ in range(900) for name in rota.due(CAST, view, 1 / 90))
    return [posed[name] / 10 for name in PLACES]


@pytest.mark.parametrize(
    ("level", "hz"),
    [(0, [90, 45, 45, 45, 15]), (1, [90, 30, 30, 30, 15]), (2, [90, 22.5, 22.5, 22.5, 15]), (3, [90, 15, 15, 15, 15])],
)
def test_distant_characters_lose_detail_first(level, hz):
    rota = CastRota()
    rota.detail = DETAILS[level]
    assert rates(rota) == approx(hz, abs=0.2)


@pytest.mark.parametrize(
    ("seen", "second_hz", "least_hz"), [(2, 90, 90), (4, 90, 45), (5, 45, 45), (7, 30, 30), (13, 15, 15)]
)
def test_three_are_posed_in_a_frame_and_share_the_turns(seen, second_hz, least_hz):
    rota, cast = CastRota(), [CAST[0]._replace(avatar=str(number), y=2 + number) for number in range(seen)]
    _, *frames = (rota.due(cast, AHEAD, 1 / 90) for _ in range(901))
    hz = [sum(one.avatar in due for due in frames) / 10 for one in cast]
    assert max(map(len, frames)) == min(seen, 3) and (hz[0], hz[1], min(hz)) == approx(
        (90, second_hz, least_hz), abs=0.2
    )


def test_whoever_comes_on_or_into_view_is_posed_at_once():
    rota = CastRota()
    assert rota.due(CAST, AHEAD, 0.001) == set(PLACES) and "behind" not in rota.due(CAST, AHEAD, 0.001)
    assert "behind" in rota.due(CAST, BACK, 0.001)
    rota.due([one._replace(away=True) for one in CAST], AHEAD, 0.001)
    assert rota.due(CAST, AHEAD, 0.001) == set(PLACES)


def test_a_character_who_is_sent_elsewhere_keeps_its_rate():
    rota = CastRota()
    rota.always = "behind"
    assert rates(rota)[-1] == 90


def test_whoever_is_looked_at_or_walks_comes_before_one_who_is_a_little_nearer():
    def posed_most(places):
        rota = CastRota()
        rota.detail = DETAILS[-1]
        casts = (
            [one._replace(x=x, y=y) for one, (x, y) in zip(CAST, places(tick), strict=False)] for tick in range(90)
        )
        return Counter(name for cast in casts for name in rota.due(cast, AHEAD, 1 / 90)).most_common(1)[0]

    assert posed_most(lambda tick: [(1.5, 1.5), (0, 3)]) == ("second", 90)
    assert posed_most(lambda tick: [(0, 3), (0, 4 + tick / 90)]) == ("second", 90)
    assert posed_most(lambda tick: [(0, 3), (0, 4)]) == ("near", 90)
