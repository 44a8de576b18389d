import numpy as np
import pytest

import affect_stage
from affect_stage import InputError


def test_a_video_is_h264_with_sound_and_leaves_the_open_file_alone(blender, belongings, visit):
    import aud

    before, folder = belongings(), visit("demo", 1, start_distance_m=2, rings=True).folder
    path = affect_stage.video(folder, height=90)
    assert belongings() == before
    assert path == folder / "video.mp4" and b"avc1" in path.read_bytes()
    clip = blender.data.movieclips.load(str(path))
    assert (clip.size[:], clip.frame_duration, clip.fps) == ((160, 90), 24, 24)
    assert np.abs(aud.Sound(str(path)).data()).max() > 0.1


def test_each_camera_and_the_overlay_change_the_picture(blender, visit):
    folder = visit("demo", 0.1, start_distance_m=2).folder

    def first_frame(name, **options):
        image = blender.data.images.load(str(affect_stage.video(folder, height=90, out=folder / name, **options)))
        return np.array(image.pixels).reshape(90, 160, 4)[..., :3]

    plain, with_mood = first_frame("a.mp4", overlay=False), first_frame("b.mp4")
    assert plain.std() > 0.1 and with_mood[4:22, 4:46].mean() < 0.6 * plain[4:22, 4:46].mean()
    assert (
        np.abs(plain - with_mood)[40:].mean()
        < 0.04
        < np.abs(plain - first_frame("c.mp4", camera="observer"))[40:].mean()
    )


def test_a_failed_video_keeps_the_old_one(belongings, visit):
    before, folder = belongings(), visit("demo", 0.2).folder
    (folder / "video.mp4").write_text("the old one")
    log = folder / "stage.jsonl"
    log.write_text(log.read_text("utf-8").replace("idle_neutral", "idle_lost"))
    with pytest.raises(InputError, match="idle_lost"):
        affect_stage.video(folder, height=90)
    assert [path.read_text("utf-8") for path in folder.glob("*.mp4")] == ["the old one"]
    assert belongings() == before


def test_an_unknown_camera_suggests_the_nearest(visit):
    with pytest.raises(InputError, match="Did you mean 'observer'"):
        affect_stage.video(visit("demo", 0.2).folder, camera="observe")


def test_a_cut_of_both_views_has_its_tag_as_a_caption_and_a_chapter(blender, belongings, visit):
    before, folder = belongings(), visit("demo", 2, start_distance_m=2).folder
    tag = affect_stage.add_tag(folder, 2, "Zoë", "a comment that is long enough to be seen in so small a picture")
    path = affect_stage.video(folder, camera="both", height=90, tag=tag["id"], before=0.125)
    assert belongings() == before and [one.name for one in folder.glob("*.mp4")] == ["tag-1.mp4"]
    assert b"chpl" in path.read_bytes() and "Zoë: a comment".encode() in path.read_bytes()
    clip = blender.data.movieclips.load(str(path))
    assert (clip.size[:], clip.frame_duration) == ((320, 90), 3)
    picture = np.array(blender.data.images.load(str(path)).pixels).reshape(90, 320, 4)
    yellow = (picture[:12, :, 0] - picture[:12, :, 2] > 0.35).mean(axis=0)
    assert yellow[210:270].mean() > 0.1 > 3 * yellow[165:180].mean()
    assert np.abs(picture[40:, :160] - picture[40:, 160:]).mean() > 0.03
