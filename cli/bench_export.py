"""Studies of 20 and of 200 simulated participants, for the benchmark of the export."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr
from io import StringIO
from pathlib import Path

from .. import api
from ..base.files import read_json, write_json
from ..study.conduct.folder import PARTICIPANT, PREFIX, STUDY, StudyFolder

_SIMULATED, _SECONDS = 4, 2


@contextmanager
def exports_of_200_and_20() -> Iterator[tuple[Callable[[], object], Callable[[], object]]]:
    """Yields one export of 200, and ten of 20. Trials are short, so that any cost of size itself stands out."""
    with tempfile.TemporaryDirectory() as scratch, redirect_stderr(StringIO()):
        few = StudyFolder(api.simulate_study("territory", Path(scratch) / "few", _SIMULATED, seconds=_SECONDS))
        large, small = (_copied(few, Path(scratch) / str(size), size) for size in (200, 20))
        yield lambda: api.export_study(large), lambda: [api.export_study(small) for _ in range(10)]


def _copied(few: StudyFolder, folder: Path, size: int) -> Path:
    folder.mkdir()
    shutil.copy(few.folder / STUDY, folder)
    originals = few.folders()
    for number in range(1, size + 1):
        name = f"copy{number:03}"
        path = shutil.copytree(originals[number % len(originals)], folder / (PREFIX + name)) / PARTICIPANT
        write_json(path, read_json(path) | {"id": name, "number": number})
    return folder
