import json
from itertools import count

import pytest

import affect_stage
from affect_stage.base.pointing import Ray


@pytest.fixture
def live(chosen, buttons, state):
    chosen.scene_name = "story"
    buttons.start()
    return state.live


@pytest.fixture
def go_on(live):
    frames = count()

    def go_on(condition):
        while not condition():
            frame = next(frames)
            assert frame < 600
            live.frame(1 + frame / 10)

    return go_on


def test_an_operator_answers_directs_and_asks_why(blender, buttons, state, live, go_on):
    from affect_stage.operators.story import why_shown

    go_on(lambda: live.core and live.core.world.menu)
    assert "The baker feels responsible." in " ".join(why_shown(blender.context))
    with pytest.raises(RuntimeError, match="no such choice"):
        buttons.choose(choice=2)
    with pytest.raises(RuntimeError, match="The BML, line 1: not XML"):
        buttons.direct(bml="<bml>")
    buttons.direct(bml='<bml><speech>Over here!</speech><gesture lexeme="wave"/></bml>')
    buttons.choose(choice=1)
    go_on(lambda: live.is_finished)
    buttons.stop()
    folder = live.run.recorder.folder
    assert json.loads((folder / "summary.json").read_bytes())["choices"][0]["choice"] == "refused"
    assert "Over here!" in (folder / "events.csv").read_text("utf-8") and affect_stage.replay(folder) == []
    buttons.review(time_s=live.run.recorder.core.world.time_s - 4)
    assert "The baker holds the participant responsible." in " ".join(why_shown(blender.context))


def test_a_ray_meets_the_choice_that_it_points_at(blender, live, go_on):
    from mathutils import Vector

    go_on(lambda: live.chooser and live.chooser.menu.cue.choices)
    menu, hand = live.chooser.menu, Vector((0.2, -2.0, 1.2))
    aims = (*map(menu.place_of, (0, 1)), (0.0, 0.0, 0.0), (0.0, -9.0, 1.6))
    rays = (Ray(source="right", origin=hand[:], direction=(Vector(aim) - hand).normalized()[:]) for aim in aims)
    assert [menu.met_by(ray)[0] for ray in rays] == [0, 1, None, None]
