"""One of our commands, run by a second Blender so that this one stays free and its scene untouched."""

import json
import re
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..base.blender import child_command


class Job:
    def __init__(self, folder: Path, *arguments: str) -> None:
        """`folder` is where it writes."""
        self.folder = folder
        self.result: Any = None
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        # Files and not pipes, so that reading never waits and the child never blocks.
        self._out, self._log = (Path(self._scratch.name) / name for name in ("out.txt", "log.txt"))
        with self._out.open("wb") as out, self._log.open("wb") as log:
            command = child_command("--json", *arguments)
            self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=out, stderr=log)

    @property
    def is_done(self) -> bool:
        return self._process.poll() is not None

    @property
    def progress(self) -> float:
        counts = re.findall(
            r"^(?:Frames|Files|Networks|Simulated participants|Participants): (\d+) of (\d+)",
            _read(self._log),
            re.MULTILINE,
        )
        return int(counts[-1][0]) / int(counts[-1][1]) if counts else 0.0

    def finish(self) -> str:
        """Takes the result of a job that is done, and clears up. Returns what went wrong, or nothing."""
        said = re.findall(r"^affect-stage: (.*)", _read(self._log), re.MULTILINE)
        # Blender prints its banner before our document.
        if start := re.search(r"^[\[{]$", out := _read(self._out), re.MULTILINE):
            with suppress(ValueError):
                self.result = json.JSONDecoder().raw_decode(out, start.start())[0]
        with suppress(OSError):
            for draft in self.folder.rglob(f"unfinished-{self._process.pid}-*"):
                draft.unlink()
        self._scratch.cleanup()
        if not self._process.returncode:
            return ""
        return str(said[-1]) if said else f"The second Blender quit with status {self._process.returncode}. Try again."

    def cancel(self) -> None:
        self._process.kill()
        self._process.wait()
        self.finish()


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""
