"""What works on this machine, and how to mend the rest. It runs where Blender's module does not."""

import ctypes.util
import importlib.util
import os
import platform
import shutil
import sys
from typing import NamedTuple

import numpy as np

from ..base.blender import SYSTEM_LIBRARIES, find_blender, require_bpy
from ..base.errors import AffectStageError
from ..base.version import version
from ..sensors.choices import load_choices
from ..sensors.lsl.link import lsl_versions
from ..sensors.microphone import microphone_names
from ..sensors.xr_runtime import active_runtime, runtime_problem
from ..stage.assets import ASSETS


class Check(NamedTuple):
    name: str
    ok: bool
    detail: str


def check_machine() -> list[Check]:
    python = f"Affect Stage {version()} on Python {platform.python_version()}, numpy {np.__version__}"
    blender = find_blender()
    no_blender = "`live` needs Blender 4.2 or newer. Put it on PATH, or name it in AFFECT_STAGE_BLENDER."
    return [
        Check("python", True, python),
        *_with_bpy(),
        _assets(),
        Check("blender", bool(blender), blender or no_blender),
        Check("openxr", not runtime_problem(), runtime_problem() or f"{active_runtime()} (no headset was asked for)"),
        _sensors(),
        _microphone(),
        _lsl(),
        _stations(),
    ]


def _with_bpy() -> list[Check]:
    try:
        require_bpy()
    except AffectStageError as error:
        return [Check("bpy", False, f"`run`, `feel`, `replay` and `report` work, but not video. {error}")]
    import bpy

    from ..stage.speakers import Speakers

    video = ""
    if not bpy.app.build_options.codec_ffmpeg:
        video = "This Blender cannot write video. Use a build from blender.org."
    elif sys.platform == "linux" and not ctypes.util.find_library("GL" if os.environ.get("DISPLAY") else "EGL"):
        video = f"Rendering needs OpenGL. On Debian or Ubuntu: sudo apt-get install {SYSTEM_LIBRARIES}"
    speakers = Speakers()
    speakers.close()
    sound = speakers.problem
    return [
        Check("bpy", True, f"Blender {bpy.app.version_string}"),
        Check("video", not video, video or "FFmpeg and OpenGL libraries are there"),
        Check("sound", not sound, sound or "a sound device opens"),
    ]


def _sensors() -> Check:
    modules = {"pythonosc": "python-osc"} | {name: name for name in ("sounddevice", "soundfile", "soxr")}
    modules |= {} if sys.platform == "darwin" else {"openvr": "openvr"}
    modules |= {"pykinect2": "pykinect2", "comtypes": "comtypes"} if sys.platform == "win32" else {}
    if missing := " ".join(package for module, package in modules.items() if not importlib.util.find_spec(module)):
        return Check("sensors", False, f"Install the zip for this system, or `pip install {missing}`.")
    return Check("sensors", True, "the drivers' packages are there. `bridge DEVICE --seconds 10` tries a device")


def _microphone() -> Check:
    """To have none is in order, unless one is chosen."""
    is_wanted = True
    try:
        choices = load_choices()
        is_wanted, name = choices.microphone, choices.microphone_name
        names = microphone_names()
    except AffectStageError as error:
        return Check("microphone", not is_wanted, str(error) if is_wanted else f"none is chosen. {error}")
    if is_wanted and (name not in names if name else not names):
        return Check("microphone", False, f"The microphone '{name or 'default'}' is not found. Plug it in.")
    return Check("microphone", True, ", ".join(names) or "none is chosen, and none is found")


def _lsl() -> Check:
    """It opens no socket. To lack liblsl is in order while LSL is off."""
    is_on = True
    try:
        choices = load_choices()
        is_on = choices.lsl
        versions = lsl_versions()
    except AffectStageError as error:
        return Check("lsl", not is_on, str(error) if is_on else f"it is off. {error}")
    state = "off" if not is_on else "on, for the network" if choices.lsl_network else "on, for this computer"
    return Check("lsl", True, f"{versions}. It is {state}")


def _stations() -> Check:
    modules = {"aioquic": "aioquic", "pygame": "pygame-ce"}
    if missing := " ".join(package for module, package in modules.items() if not importlib.util.find_spec(module)):
        return Check("stations", False, f"Install the zip for this system, or `pip install {missing}`.")
    return Check("stations", True, "the packages for the network, a gamepad and a camera are there")


def _assets() -> Check:
    missing = ", ".join(asset.name for asset in ASSETS if not asset.is_built())
    if not missing:
        return Check("assets", True, "the cast, motion, sets and voices are built")
    fix = "The first `demo` builds them, from the network." if shutil.which("npm") else "Install npm, then run `demo`."
    return Check("assets", False, f"Not built yet: {missing}. {fix}")
