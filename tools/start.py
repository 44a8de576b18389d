"""Sets up a fresh clone, and runs the demo or the tests.

    python3 tools/start.py demo [--out DIR]
    python3 tools/start.py test [pytest's arguments]
    python3 tools/start.py setup

Any other word is passed to `affect-stage`. Python packages go into `.venv`, or the folder that AFFECT_STAGE_VENV names.
It runs on Python 3.8 or newer, with nothing installed.
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = Path(os.environ.get("AFFECT_STAGE_VENV") or ROOT / ".venv").resolve()
# Blender 5, whose Python is 3.13, has no build for Intel Macs.
BPY_PYTHONS = ("3.11",) if (sys.platform, platform.machine()) == ("darwin", "x86_64") else ("3.11", "3.13")
# What Blender's module links to, and software OpenGL for a machine with no graphics card.
DEBIAN_PACKAGES = "libgl1 libegl1 libxi6 libxkbcommon0 libsm6 libxrender1 libxxf86vm1 libxfixes3 libgl1-mesa-dri"
DEBIAN_PACKAGES += " libportaudio2"


def say(message):
    print(message, file=sys.stderr, flush=True)


def call(*command):
    if subprocess.run([str(word) for word in command], stdout=sys.stderr, check=False).returncode:
        sys.exit(f"Setting up failed at: {' '.join(map(str, command))}")


def output(*command):
    """Empty if the command fails."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    except OSError:
        return ""
    return "" if done.returncode else done.stdout.strip()


def python_in(venv):
    return venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install_system_packages():
    if not shutil.which("apt-get"):
        return
    status = ("dpkg-query", "--show", "--showformat=${db:Status-Status}")
    missing = [name for name in DEBIAN_PACKAGES.split() if not output(*status, name).startswith("installed")]
    if not shutil.which("npm"):
        missing.append("npm")
    if not output(sys.executable, "-c", "import ensurepip; print(1)"):
        missing.append("python3-venv")
    if missing:
        say(f"Installing system packages: {' '.join(missing)}")
        apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        call(*apt, "update")
        call(*apt, "install", "--yes", "--no-install-recommends", *missing)


def python_for_bpy():
    launchers = [[sys.executable]]
    for version in BPY_PYTHONS:
        launchers += [[f"python{version}"], ["py", f"-{version}"]]
    for launcher in launchers:
        if output(*launcher, "-c", "import sys; print('%d.%d' % sys.version_info[:2])") in BPY_PYTHONS:
            return launcher
    return None


def make_venv():
    say(f"Making {VENV}")
    if launcher := python_for_bpy():
        call(*launcher, "-m", "venv", VENV)
        return
    say(f"Blender's module needs Python {' or '.join(BPY_PYTHONS)}, so uv will fetch one.")
    with tempfile.TemporaryDirectory() as scratch:
        call(sys.executable, "-m", "venv", scratch)
        call(python_in(Path(scratch)), "-m", "pip", "install", "--quiet", "uv")
        call(python_in(Path(scratch)), "-m", "uv", "venv", "--seed", "--python", BPY_PYTHONS[0], VENV)


def install_project():
    stamp = VENV / "affect-stage-installed"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.is_file() and stamp.read_text() == wanted:
        return
    if not python_in(VENV).exists():
        make_venv()
    say("Installing Affect Stage and Blender's module (about 400 MB, once)")
    call(python_in(VENV), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", f"{ROOT}[dev]")
    stamp.write_text(wanted)


def main(arguments):
    if not arguments:
        sys.exit(__doc__)
    install_system_packages()
    install_project()
    python = str(python_in(VENV))
    if arguments[0] == "setup":
        return 0
    if arguments[0] == "test":
        return subprocess.run([python, "-P", "-m", "pytest", *arguments[1:]], cwd=ROOT, check=False).returncode
    return subprocess.run([python, "-P", "-m", "affect_stage", *arguments], check=False).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
