import numpy as np
import pytest

from affect_stage.base.intent import MenuCue
from affect_stage.base.observation import Head
from affect_stage.base.pointing import Ray

EYES = Head((0.0, -2.0, 1.6), (0.0, 0.0, 0.0))


@pytest.mark.parametrize("count", [1, 4, 5, 6])
def test_a_menu_hangs_between_the_faces_and_the_top_of_a_screen_and_can_be_pointed_at(blender, count):
    from affect_stage.stage.menu import Menu

    menu = Menu(blender.context.collection)
    menu.cue = MenuCue("Which one?", tuple(f"Choice {number}" for number in range(count)))
    menu.follow(EYES)
    card = blender.data.objects["Menu"]
    heights = [(card.matrix_world @ vertex.co).z - 1.6 for vertex in card.data.vertices]
    assert min(heights) > 0.0 and max(heights) < 0.54
    for choice in range(count):
        way = np.subtract(menu.place_of(choice), EYES.position)
        metres = np.linalg.norm(way)
        met = menu.met_by(Ray(source="right", origin=EYES.position, direction=tuple(way / metres)))
        assert met == (choice, pytest.approx(metres, abs=1e-4))


@pytest.mark.parametrize("text", ["Stay where you are, 2 m off!", "Zoë, Привет", "  x"])
def test_a_line_made_of_letters_is_where_blender_would_set_it(blender, text):
    from affect_stage.stage.lettering import Lettering

    curve = blender.data.curves.new("whole", "FONT")
    curve.body, curve.resolution_u = text, 3
    whole = np.array([vertex.co[:2] for vertex in blender.data.objects.new("whole", curve).to_mesh().vertices])
    ours = Lettering("letters").line(text).points
    assert np.sort(ours, axis=0) == pytest.approx(np.sort(whole, axis=0), abs=0.01)


def test_a_story_in_another_script_needs_no_typesetting_once_it_has_begun(blender, tmp_path, monkeypatch):
    from affect_stage.session.setup import new_setup
    from affect_stage.stage.lettering import Lettering
    from affect_stage.stage.theatre import Theatre

    (story := tmp_path / "story.toml").write_text(
        """characters.a = { cast = "man", place = [0, 2, 180] }
menus.m = { question = "你好吗", choices = [{ text = "很好", beat = "on" }] }
beats = { all = [{ ask = "m" }], on = [{ end = "well" }] }""",
        "utf-8",
    )
    theatre = Theatre(new_setup("story", {"story": story}))
    monkeypatch.delattr(Lettering, "_set")
    theatre.take(MenuCue("你好吗", ("很好",)))
    theatre.show([], EYES, 0.01)
    assert len(blender.data.objects["Menu"].data.polygons) > 200
