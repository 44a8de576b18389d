"""own_wheels.py WHEELS FOLDER: unpacks a zip's wheels for this Python, as Blender does, and imports each from there."""

import importlib
import sys
import zipfile
from pathlib import Path

import numpy as np
from packaging.tags import sys_tags
from packaging.utils import parse_wheel_filename

DEEPER = (
    *("sklearn.neural_network", "sklearn.ensemble", "scipy.signal", "skfuzzy.control", "PIL.Image", "PIL.ImageFont"),
    *("aioquic.asyncio", "cryptography.x509", "fontTools.ttLib", "pygame.joystick"),
)
# As it stands it does not import. The Kinect's driver mends it first, which .ci/devices checks.
SKIPPED = {"pykinect2"}

wheels, folder = map(Path, sys.argv[1:])
tags, names = set(sys_tags()), set()
for wheel in (wheel for wheel in wheels.glob("*.whl") if tags & parse_wheel_filename(wheel.name)[3]):
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
        tops = (name.removesuffix("/__init__.py").removesuffix(".py") for name in archive.namelist())
        names |= {top for top in tops if top.isidentifier() and not top.startswith("_")}
# Blender lends numpy, which is loaded by now, and nothing else that is not in Python itself.
for name in [name for name in sys.modules if name.partition(".")[0] == "packaging"]:
    del sys.modules[name]
sys.path[:] = [str(folder.resolve()), *(place for place in sys.path if "site-packages" not in place)]
for name in (*sorted(names - SKIPPED), *DEEPER):
    assert Path(importlib.import_module(name).__file__).is_relative_to(folder.resolve()), name
print(f"Imported {len(names - SKIPPED)} packages from the zip's own wheels, with numpy {np.__version__}.")
