import hashlib
import shutil
import tomllib
import zipfile

import pytest

from affect_stage.base.assets import PACKAGE_ROOT
from affect_stage.base.errors import AffectStageError, InputError
from affect_stage.cli.extension_zips import ANY_PLATFORM, MANIFEST, write_zips
from affect_stage.cli.package import PLATFORMS, build_packages
from affect_stage.cli.wheels import fetch_wheels, locked_wheels

WINDOWS_WHEEL = "sample-1.0-cp313-cp313-win_amd64.whl"


@pytest.fixture
def index(tmp_path, monkeypatch):
    """A folder that pip takes its wheels from, with one project built for two systems. Gives one's SHA-256."""
    (tmp_path / "index").mkdir()
    for name in (WINDOWS_WHEEL, "sample-1.0-cp311-cp311-manylinux_2_28_x86_64.whl"):
        with zipfile.ZipFile(tmp_path / "index" / name, "w") as wheel:
            wheel.writestr("sample-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: sample\nVersion: 1.0\n")
            wheel.writestr("sample-1.0.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {name[11:-4]}\n")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", (tmp_path / "index").as_uri())
    monkeypatch.setenv("AFFECT_STAGE_CACHE", str(tmp_path / "cache"))
    pytest.importorskip("pip")
    return hashlib.sha256((tmp_path / "index" / WINDOWS_WHEEL).read_bytes()).hexdigest()


def test_the_lock_has_scikit_learn_and_scipy_for_each_python_and_never_numpy():
    locked = locked_wheels()
    assert {*locked, ANY_PLATFORM} == set(PLATFORMS)
    for platform, wheels in locked.items():
        builds = [(name.split("-")[0], name.split("-")[2]) for name in wheels]
        assert len(builds) == len(set(builds)) and "numpy" not in dict(builds)
        for python in ["cp311"] if platform == "macos-x64" else ["cp311", "cp313"]:
            assert {("scikit_learn", python), ("scipy", python), ("joblib", "py3")} <= set(builds)


def test_a_wheel_for_another_system_is_downloaded_once(index, tmp_path):
    kept = fetch_wheels({WINDOWS_WHEEL: index})[WINDOWS_WHEEL]
    assert hashlib.sha256(kept.read_bytes()).hexdigest() == index
    shutil.rmtree(tmp_path / "index")
    assert fetch_wheels({WINDOWS_WHEEL: index}) == {WINDOWS_WHEEL: kept}
    kept.write_bytes(b"damaged")
    with pytest.raises(AffectStageError, match=f"pip could not download {WINDOWS_WHEEL}"):
        fetch_wheels({WINDOWS_WHEEL: index})


def test_a_wheel_with_the_wrong_hash_is_thrown_away(index, tmp_path):
    with pytest.raises(AffectStageError, match="wrong SHA-256"):
        fetch_wheels({WINDOWS_WHEEL: "0" * 64})
    assert not list((tmp_path / "cache" / "wheels").iterdir())


def test_each_zip_lists_and_stores_its_own_wheels(tmp_path, write):
    tree = tmp_path / "tree"
    tree.mkdir()
    (tree / "addon.py").write_text("pass\n" * 100)
    installed = 'platforms = ["linux-x64"]\nwheels = ["./wheels/old.whl"]\n'
    (tree / MANIFEST).write_text(installed + (PACKAGE_ROOT / MANIFEST).read_text("utf-8"))
    windows, plain = write_zips(tree, {"windows-x64": [write("x" * 100, WINDOWS_WHEEL)], ANY_PLATFORM: []}, tmp_path)
    with zipfile.ZipFile(windows) as archive:
        manifest = tomllib.loads(archive.read(MANIFEST).decode())
        assert (manifest["platforms"], manifest["wheels"]) == (["windows-x64"], [f"./wheels/{WINDOWS_WHEEL}"])
        assert archive.getinfo(f"wheels/{WINDOWS_WHEEL}").compress_type == zipfile.ZIP_STORED
        assert archive.read("addon.py") == (tree / "addon.py").read_bytes()
    with zipfile.ZipFile(plain) as archive:
        assert sorted(archive.namelist()) == ["addon.py", MANIFEST]
        assert not {"platforms", "wheels"} & set(tomllib.loads(archive.read(MANIFEST).decode()))


def test_an_unknown_platform_is_refused_before_any_work(tmp_path):
    with pytest.raises(InputError, match="Did you mean 'linux-x64'"):
        build_packages(tmp_path / "dist", ["linux"])
    assert not (tmp_path / "dist").exists()
