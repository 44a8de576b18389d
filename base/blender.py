"""Finding Blender: as a module of this Python, or as a program."""

import importlib
import os
import shutil
import sys
from pathlib import Path

from .assets import PACKAGE_ROOT
from .errors import AffectStageError

SYSTEM_LIBRARIES = "libgl1 libegl1 libxi6 libxkbcommon0 libsm6 libxrender1 libxxf86vm1 libxfixes3 libgl1-mesa-dri"


def require_bpy() -> None:
    try:
        importlib.import_module("bpy")
    except ModuleNotFoundError:
        raise AffectStageError(
            "This needs Blender's module. Use Python 3.11 or 3.13 and `pip install bpy`, or run it inside Blender."
        ) from None
    except ImportError as error:
        raise AffectStageError(
            f"Blender's module does not load ({error}). On Debian or Ubuntu: sudo apt-get install {SYSTEM_LIBRARIES}"
        ) from None


def _running_program() -> str:
    return str(sys.modules["bpy"].app.binary_path) if "bpy" in sys.modules else ""


def has_window() -> bool:
    return "bpy" in sys.modules and not sys.modules["bpy"].app.background


def may_go_online() -> bool:
    """Blender's preference binds an add-on, and not someone who uses the module."""
    return not _running_program() or bool(sys.modules["bpy"].app.online_access)


def find_blender() -> str | None:
    installed = [
        *sorted(Path(os.environ.get("PROGRAMFILES", "/nonexistent")).glob("Blender Foundation/*/blender.exe")),
        *Path("/Applications").glob("Blender.app/Contents/MacOS/Blender"),
    ]
    candidates = os.environ.get("AFFECT_STAGE_BLENDER"), _running_program(), "blender", *reversed(installed)
    return next((found for name in candidates if name and (found := shutil.which(name))), None)


def child_command(*arguments: str) -> list[str]:
    """Runs one of our commands in a process of its own, with this same Blender or Python."""
    if program := _running_program():
        launch = ["--python-exit-code", "1", "--python", str(PACKAGE_ROOT / "__main__.py")]
        return [program, "--background", "--factory-startup", *launch, "--", *arguments]
    return [sys.executable, "-P", str(PACKAGE_ROOT / "__main__.py"), "--", *arguments]
