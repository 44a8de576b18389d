import math

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from affect_stage.base.intent import SlideCue, SoundCue, TimerCue
from affect_stage.scenery.auditorium.plan import LECTERN_SCREEN, LECTERN_STRIP, SCREEN, TIMER
from affect_stage.scenery.slides.deck import Deck
from affect_stage.scenery.slides.store import Slide, write_slides

SLIDES = 42


def colour_of(number):
    return 6 * number, 250 - 6 * number, 100 * (number % 3)


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    """Longer than is held in memory. Each slide has a colour of its own, and a white top left quarter."""
    pictures = [Image.new("RGB", (32, 18), colour_of(number + 1)) for number in range(SLIDES)]
    for picture in pictures:
        picture.paste("white", (0, 0, 16, 9))
    (folder := tmp_path_factory.mktemp("run") / "slides").mkdir()
    write_slides((Slide(picture, "") for picture in pictures), folder)
    return Deck.kept_in(folder.parent)


@pytest.fixture
def projection(blender, deck):
    from affect_stage.stage.projection import Projection

    blender.ops.wm.read_factory_settings(use_empty=True)
    return Projection(deck, blender.context.scene.collection)


@pytest.fixture
def seen(blender, tmp_path):
    """A render of a display, from straight before it."""
    from affect_stage.stage.look import apply_look, load_daylight

    def seen(panel):
        scene = blender.context.scene
        if not scene.camera:
            scene.camera = blender.data.objects.new("Camera", blender.data.cameras.new("Camera"))
            scene.collection.objects.link(scene.camera)
        camera, render = scene.camera, scene.render
        camera.data.type, camera.data.ortho_scale, camera.data.clip_end = "ORTHO", panel.width_m, 0.3
        camera.location = panel.at(0, 0, 0.2)
        camera.rotation_euler = math.radians(90 - panel.pitch_deg), 0, math.radians(panel.yaw_deg + 180)
        render.resolution_x, render.resolution_y = 160, round(160 * panel.height_m / panel.width_m)
        render.filepath, render.film_transparent = str(tmp_path / "seen.png"), True
        apply_look(scene, load_daylight(blender.context.preferences))
        scene.display.render_aa = "OFF"  # As in a video. Blender 5.3's FXAA now and then tints an edge.
        blender.ops.render.render(write_still=True)
        return np.asarray(Image.open(render.filepath).convert("RGB"), int)

    return seen


def test_both_screens_show_the_slide_the_right_way_round(projection, seen):
    from affect_stage.stage.projection_screens import MOST_LOADED

    assert MOST_LOADED < SLIDES
    for asked, shown in ((1, 1), (2, 2), (MOST_LOADED + 1, MOST_LOADED + 1), (0, 1), (999, SLIDES), (2, 2)):
        projection.take(SlideCue(asked))
        for panel in (SCREEN, LECTERN_SCREEN):
            quarters = seen(panel)[22::45, 40::80].reshape(4, 3)
            assert quarters == approx(np.array([(255, 255, 255), *[colour_of(shown)] * 3]), abs=4)


def test_the_timer_starts_dark_and_turns_white_then_amber_then_red(projection, seen):
    assert seen(TIMER).max() < 40
    for left, ink in ((300, (242, 246, 248)), (20, (255, 176, 32)), (-5, (255, 64, 51))):
        projection.take(TimerCue(left))
        for picture in (seen(TIMER), seen(LECTERN_STRIP)[:, 100:]):
            assert picture.max(axis=(0, 1)) == approx(ink, abs=30)


def test_a_talk_adds_no_data_blocks(projection, belongings):
    before = belongings()
    for number in range(1, SLIDES + 1):
        for cue in (SlideCue(number), TimerCue(20 - number), SoundCue("cough")):
            projection.take(cue)
    assert belongings() == before


def test_a_saved_bake_shows_what_was_seen_live(blender, projection, seen, tmp_path):
    cues = [(0.0, TimerCue(61)), (1.0, SlideCue(SLIDES)), (2.0, TimerCue(-1)), (3.0, SlideCue(1))]
    live = []
    for _, cue in cues:
        projection.take(cue)
        live.append([seen(SCREEN), seen(LECTERN_STRIP)])
    assert all(np.abs(live[step][1] - live[step + 1][1]).max() > 100 for step in range(3))
    projection.bake(cues[::-1], 10)
    assert sorted(blender.data.objects.keys()) == ["Camera", "Readouts", "Slide 1", f"Slide {SLIDES}"]
    blender.ops.wm.save_as_mainfile(filepath=str(tmp_path / "talk.blend"))
    blender.ops.wm.open_mainfile(filepath=str(tmp_path / "talk.blend"))
    for frame, step in ((10, 0), (11, 1), (30, 2), (31, 3), (1, 0)):
        blender.context.scene.frame_set(frame)
        for panel, picture in zip((SCREEN, LECTERN_STRIP), live[step], strict=True):
            # In its first render after a load, Blender 5.2 tints the edges that meet the clear film.
            assert np.abs(seen(panel) - picture).max() <= 25
