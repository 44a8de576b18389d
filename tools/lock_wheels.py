"""Rewrites cli/wheels_lock.toml with the newest packages that fit each Blender. Downloads about 500 MB.

python3 tools/lock_wheels.py
"""

import hashlib
import subprocess
import sys
import tempfile
from pathlib import Path

LOCK = Path(__file__).resolve().parent.parent / "cli" / "wheels_lock.toml"
# Of two pure wheels Blender installs the newer on every Python, so networkx is held at the last for 3.11.
REQUIREMENTS = (
    *("scikit-learn", "python-osc", "sounddevice", "soundfile", "soxr"),
    *("pillow", "pypdfium2", "scikit-fuzzy", "networkx==3.6.1", "packaging"),
    "tomlkit",
    *("uharfbuzz", "python-bidi", "brotli"),
    *("aioquic>=1.10", "pygame-ce"),
)
# Running a model imports none of the packages that it declares.
ALONE = ("onnxruntime",)
DRIVERS = {"linux-x64": ("openvr",), "windows-x64": ("openvr", "pykinect2", "comtypes")}
# The oldest numpy that a Blender has with each Python. It steers pip, and is never bundled.
NUMPY = {"3.11": "1.24.3", "3.13": "2.2.4", "3.14": "2.3.4"}
# pip's tags and the Pythons for each of Blender's platforms. Blender 5 has no build for Intel Macs, and Linux
# distributions build it on their own Python.
TARGETS = {
    "linux-x64": (("manylinux_2_28_x86_64", "manylinux2014_x86_64"), ("3.11", "3.13", "3.14")),
    "windows-x64": (("win_amd64",), ("3.11", "3.13")),
    "macos-arm64": (("macosx_12_0_arm64",), ("3.11", "3.13")),
    "macos-x64": (("macosx_11_0_x86_64",), ("3.11",)),
}
# Only pylsl's wheels for these tags hold liblsl. It is resolved apart, so that no other wheel asks for so new a glibc.
LIBLSL_TAGS = {"linux-x64": ("manylinux_2_35_x86_64",)}


def resolve(tags, python, requirements, folder):
    options = ["--quiet", "--disable-pip-version-check", "--only-binary=:all:", "--implementation=cp"]
    options += [f"--python-version={python}", *(f"--platform={tag}" for tag in tags), f"--dest={folder}"]
    # Its wheels for this Python want macOS 13, and so does the Blender that has this Python.
    newer = ["--platform=macosx_13_0_arm64"] * (python == "3.13" and "arm64" in tags[0])
    wanted = [*requirements, f"numpy=={NUMPY[python]}"]
    subprocess.run([sys.executable, "-m", "pip", "download", *options, *wanted], check=True)
    subprocess.run([sys.executable, "-m", "pip", "download", *options, *newer, "--no-deps", *ALONE], check=True)
    # Its pure wheel serves every Python, and weighs a fifth of a compiled one.
    pure = [option for option in options if not option.startswith("--platform")]
    subprocess.run([sys.executable, "-m", "pip", "download", *pure, "--platform=any", "fonttools"], check=True)


def main():
    lines = ["# The wheels in each platform's zip, and their SHA-256. Written by tools/lock_wheels.py."]
    for platform, (tags, pythons) in TARGETS.items():
        lines += ["", f"[{platform}]"]
        with tempfile.TemporaryDirectory() as folder:
            for python in pythons:
                print(f"Resolving for {platform}, Python {python}", file=sys.stderr, flush=True)
                resolve(tags, python, (*REQUIREMENTS, *DRIVERS.get(platform, ())), folder)
            resolve((*LIBLSL_TAGS.get(platform, ()), *tags), pythons[0], ("pylsl",), folder)
            for wheel in sorted(Path(folder).iterdir()):
                if not wheel.name.startswith("numpy-"):
                    lines.append(f'"{wheel.name}" = "{hashlib.sha256(wheel.read_bytes()).hexdigest()}"')
    LOCK.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
