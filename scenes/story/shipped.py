"""The stories that are shipped: copies to edit, and their spoken lines as an asset for `package`."""

import shutil
from pathlib import Path

from ...base.assets import PACKAGE_ROOT, Asset
from ...base.errors import AffectStageError, InputError, unknown_name
from ...base.files import write_text
from ...sound.spoken import FOLDER, measure, source_of
from .materials import read_story, wanted_lines

_STORIES = "scenes/*/story.toml"


def copy_story(scene: str, path: Path) -> None:
    shipped = {one.parent.name: one for one in PACKAGE_ROOT.glob(_STORIES)}
    if scene not in shipped:
        raise unknown_name("story", scene, shipped)
    if path.exists() or not path.parent.is_dir():
        raise InputError(f"{path}: cannot be written. Name a new file in a folder that exists.")
    write_text(path, shipped[scene].read_text(encoding="utf-8"))


def _build(folder: Path) -> None:
    wanted = [
        one for path in sorted(PACKAGE_ROOT.glob(_STORIES)) for one in wanted_lines(read_story(path)[1], path).values()
    ]
    for line in measure(wanted, may_fetch_piper=True):
        if (source := source_of(line["sound"])) is None:
            raise AffectStageError("The stories' lines could not be spoken. Check the network and try again.")
        for path in (source, source.with_suffix(".txt")):
            shutil.copy(path, folder)


STORY_LINES = Asset(FOLDER, _build, (_STORIES, "sound/spoken.py"))
