"""The spoken lines of the stories that are shipped, as an asset for `package`."""

import shutil
from pathlib import Path

from ...base.assets import PACKAGE_ROOT, Asset
from ...base.errors import AffectStageError
from ...sound.spoken import FOLDER, measure, source_of
from .materials import read_story, wanted_lines

_STORIES = "scenes/*/story.toml"


def _build(folder: Path) -> None:
    wanted = [one for path in sorted(PACKAGE_ROOT.glob(_STORIES)) for one in wanted_lines(read_story(path)[1], path).values()]
    for line in measure(wanted, may_fetch_piper=True):
        if (source := source_of(line["sound"])) is None:
            raise AffectStageError("The stories' lines could not be spoken. Check the network and try again.")
        for path in (source, source.with_suffix(".txt")):
            shutil.copy(path, folder)


STORY_LINES = Asset(FOLDER, _build, (_STORIES, "sound/spoken.py"))
