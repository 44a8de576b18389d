"""Everything works where a path has spaces, accents and another script: the add-on's, the cache's and the data's."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from affect_stage.base.assets import PACKAGE_ROOT, SHIPPED
from affect_stage.stage.assets import REQUIRED


def link_or_copy(source, target):
    """A symbolic link would not do, since paths are resolved before Blender sees them."""
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("paths") / "Étude n° 1"
    package, cache = home / "módulo 测试", home / "mémoire 测试"
    folders = [marker.parent for marker in PACKAGE_ROOT.glob("*/__init__.py")] + [SHIPPED] * SHIPPED.is_dir()
    for folder in folders:
        shutil.copytree(folder, package / folder.name, copy_function=link_or_copy)
    for file in (*PACKAGE_ROOT.glob("*.py"), *PACKAGE_ROOT.glob("*.toml")):
        link_or_copy(file, package / file.name)
    for asset in () if SHIPPED.is_dir() else REQUIRED:
        shutil.copytree(asset.folder(), cache / asset.folder().name, copy_function=link_or_copy)
    yield home
    shutil.rmtree(home, ignore_errors=True)


@pytest.fixture(scope="module")
def data(home):
    (home / "données ü 测试").mkdir()
    return home / "données ü 测试"


@pytest.fixture(scope="module")
def typed(home, data):
    """Runs a command in the data's folder, and gives its JSON or its text. Its pipes are as narrow as on Windows."""
    own = {"AFFECT_STAGE_CACHE": str(home / "mémoire 测试"), "PYTHONIOENCODING": "cp1252"}
    own |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(data))

    def typed(*words):
        launch = [sys.executable, "-P", home / "módulo 测试" / "__main__.py", "--", *map(str, words)]
        done = subprocess.run(launch, cwd=data, env=os.environ | own, capture_output=True, timeout=600, check=False)
        assert done.returncode == 0 and b", once" not in done.stderr, done.stderr.decode("cp1252", "replace")
        return json.loads(done.stdout) if "--json" in words else done.stdout.decode("cp1252")

    return typed


@pytest.fixture(scope="module")
def talk(typed, data):
    Image.new("RGB", (160, 90), "navy").save(slides := data / "exposé 幻灯片.pdf")
    (trace := data / "trajet é.csv").write_text("time_s,x,y,z\n0,0,0,1.6\n0.2,0,0,1.6\n")
    settings = "--set", f"slides={slides}", "--set", "audience=2", "--participant", "Zoë"
    assert "report.html" in typed("run", "presentation", "--input", trace, "--out", data / "séance 一", *settings)
    return data / "séance 一"


def test_a_talk_with_its_slides_runs_replays_and_reports(typed, talk, home):
    assert len(list(home.glob("mémoire 测试/slides/*/001.jpg"))) == len(list(talk.glob("slides/001.jpg"))) == 1
    assert typed("replay", talk.name, "--check", "--json")["identical"]
    (talk / "report.html").unlink()
    assert typed("report", talk, "--json")["seconds"] == pytest.approx(0.2, abs=0.02)
    assert "Zoë" in (talk / "report.html").read_text("utf-8")


@pytest.mark.long
def test_its_video_is_written(typed, talk, blender):
    video = typed("video", talk, "--height", 90, "--camera", "observer", "--out", "vidéo 一.mp4", "--json")["video"]
    clip = blender.data.movieclips.load(str(talk.parent / video))
    assert (clip.size[1], clip.frame_duration) == (90, 5)


@pytest.mark.long
def test_clips_go_out_of_a_library_and_come_in(typed, data):
    library = "--library", data / "bibliothèque 库"
    typed("library", "export", "walk", "--out", data / "flâner 走.glb")
    (came,) = typed("library", "import", data / "flâner 走.glb", *library, "--characters", "--json")
    assert [clip["name"] for clip in came["clips"]] == ["flâner 走"]
    typed("library", "export", "flâner 走", *library, "--out", "déjà 走.bvh")
    assert (data / "déjà 走.bvh").read_text("utf-8").startswith("HIERARCHY")
    typed("run", "proxemics", "--out", "invitée", "--seconds", 0.1, *library, "--set", f"avatar={came['character']}")
    assert typed("bake", "invitée", "--out", "scène 一.blend") and (data / "scène 一.blend").stat().st_size > 100_000


def test_a_study_runs_and_is_exported(typed, data):
    typed("study", "new", "protocole é.toml")
    typed("study", "run", "protocole é.toml", "--out", data / "étude 研究", "--simulate", 1, "--seconds", 0.2)
    done = typed("study", "export", data / "étude 研究", "--json")
    assert (done["trials"], done["problems"], Path(done["folder"])) == (3, [], data / "étude 研究" / "export")
    assert {"trials.csv", "uxf", "bids", "emotionml"} <= {path.name for path in Path(done["folder"]).iterdir()}
