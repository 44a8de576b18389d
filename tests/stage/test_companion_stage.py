import math
from itertools import count

import numpy as np
import pytest
from pytest import approx

import affect_stage
from affect_stage.base.geometry import direction
from affect_stage.base.intent import HANDS, FadeCue, PlaceCue, PropCue
from affect_stage.base.observation import TICK_S, Head, Observation
from affect_stage.base.pointing import Ray
from affect_stage.sensors.mouse_hand import MouseHand
from affect_stage.sensors.resampler import Resampler
from affect_stage.session.core import Core
from affect_stage.session.playback import Playback
from affect_stage.session.recording import Recording
from affect_stage.session.setup import new_setup

EYES = Head((0.0, 0.0, 1.6), (0.0, 0.0, 0.0))


@pytest.fixture
def theatre(blender):
    from affect_stage.stage.theatre import Theatre

    made = Theatre(new_setup("companion", {}))
    yield made
    made.remove()


def drawn_at(theatre, prop):
    layer = theatre.scene.view_layers[0]
    layer.update()
    return np.array(theatre.props._parts[prop][0].evaluated_get(layer.depsgraph).matrix_world.translation)


def test_a_held_thing_keeps_its_place_in_the_hand(theatre):
    theatre.take(PropCue("ball", end=(0.0, 0.03, 0.0, 0.0), held_by=HANDS[1]))
    for hand, yaw_deg, ahead in (((0.2, 0.4, 1.1), 0, (0, 0.03, 0)), ((-3.0, 7.0, 0.2), 90, (-0.03, 0, 0))):
        theatre.follow(0.0, Observation(EYES, right=hand, grips=(None, (yaw_deg, 0.0, 0.0))), EYES)
        assert drawn_at(theatre, "ball") - hand == approx(ahead, abs=1e-5)


def test_one_place_is_shown_at_a_time_and_a_fade_closes_round_the_eyes(theatre):
    def shown(place):
        theatre.take(PlaceCue(place))
        return {one.name for one in theatre.scene.objects if not one.hide_render}

    garden, shop, park = map(shown, ("garden", "shop", "park"))
    assert garden - shop and shop - park and garden & shop == shop & park and shown("roadside") == park
    theatre.take(FadeCue(1.0, 1.0, 0.0, 1.0))
    shell = theatre.veil._shell
    for time_s, size, opacity in ((2.0, 1, 1), (0.5, 0, 0)):
        theatre.follow(time_s, Observation(), EYES)
        assert (shell.scale.x, shell.data.materials[0].diffuse_color[3]) == (size, opacity)
    assert shell.location[:] == approx(EYES.position)


def test_a_recorded_fetch_has_the_ball_in_the_dogs_mouth(theatre, tmp_path):
    from affect_stage.stage.rerun import Rerun

    affect_stage.run("companion", tmp_path, settings={"start_at": "park", "level": 0}, seconds=25)
    playback = Playback(Recording(tmp_path))
    taken_s = next(at_s for at_s, cue in playback.cues if getattr(cue, "held_by", "") == "honey")
    rerun = Rerun(playback, theatre)
    rerun.show(taken_s + 1.5, "observer")
    (x, y, z), dog = drawn_at(theatre, "ball"), rerun.moment.lead
    assert 0.3 < math.hypot(x - dog.x, y - dog.y) < 0.8 and 0.35 < z < 0.8 and affect_stage.replay(tmp_path) == []


@pytest.mark.parametrize("frame_ticks", [1, 6, 48])
def test_the_mouse_takes_the_ball_and_throws_it_further_the_higher_it_points(frame_ticks):
    def thrown_to(pitch_deg):
        core, hand = Core(new_setup("companion", {"start_at": "park"})), MouseHand()
        outing = core.world.surroundings
        ball, resampler, ticks = outing.toys["ball"], Resampler(90), count(0, frame_ticks)

        def hold(ahead, *, is_down):
            hand.press(is_down=is_down)
            for _ in range(max(3, 48 // frame_ticks)):
                seen = Observation(EYES, right=(0.22, 0.0, 0.9))
                seen = hand.added_to(seen, Ray("mouse", EYES.position, ahead), outing, frame_ticks * TICK_S)
                for one in resampler.add(next(ticks), seen):
                    core.tick(one.rounded())

        towards = np.subtract(ball.place, EYES.position)
        hold(tuple(towards / np.linalg.norm(towards)), is_down=True)
        assert ball.holder == HANDS[1]
        hold(direction(-90.0, pitch_deg), is_down=False)
        assert outing.tally["throws"] == 1
        return ball.rests_at

    (near_x, near_y), (far_x, far_y) = thrown_to(-30.0), thrown_to(0.0)
    assert 1.5 < near_x < far_x - 2 and max(abs(near_y), abs(far_y)) < 1.0
