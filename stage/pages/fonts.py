"""Finds a font for each character: one of Blender's own, or failing that one of the system's."""

import ctypes
import hashlib
import io
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import bpy

from ...base.assets import cache_root
from ...base.errors import AffectStageError
from ...base.files import replacing
from ...base.packages import require

NO_SCRIPT = ("Zyyy", "Zinh", "Zzzz")
"""Of punctuation, digits and accents, which belong to the script around them."""
_EAST_ASIAN = ("Hani", "Hira", "Kana", "Hang", "Bopo")
_USUAL = ("Inter", "CJK", "Symbols", "Math", "Emoji")
_SUFFIXES = (".woff2", ".ttf", ".otf", ".ttc")


@cache
def harfbuzz() -> Any:
    """A distribution's Blender has loaded an older HarfBuzz. Unless the wheel binds to its own, the mix crashes."""
    if sys.platform != "linux" or not hasattr(ctypes.CDLL(None), "hb_shape"):
        return require("uharfbuzz", "uharfbuzz")
    flags = sys.getdlopenflags()
    sys.setdlopenflags(flags | getattr(os, "RTLD_DEEPBIND", 0))
    try:
        return require("uharfbuzz", "uharfbuzz")
    finally:
        sys.setdlopenflags(flags)


@cache
def script_of(character: str) -> str:
    """Its ISO 15924 code."""
    return str(require("fontTools.unicodedata", "fonttools").script(character))


def has(font: Any, character: str) -> bool:
    return font.get_nominal_glyph(ord(character)) is not None


@cache
def font_for(character: str) -> Any | None:
    """A HarfBuzz font. The likeliest are tried first, since opening one for the first time takes up to a second."""
    script = script_of(character)
    named = "CJK" if script in _EAST_ASIAN else require("fontTools.unicodedata", "fonttools").script_name(script)
    hints = named.replace(" ", ""), *_USUAL

    def likeness(path: Path) -> tuple[int, bool, int]:
        hint = next((place for place, hint in enumerate(hints) if hint in path.stem), len(hints))
        return hint, "Regular" not in path.stem, len(path.stem)

    for files in (_blenders_files, _systems_files):
        for path in sorted(files(), key=likeness):
            if has(font := _open(path), character):
                return font
    return None


def plain_font() -> Any:
    if (font := font_for("a")) is None:
        raise AffectStageError("Blender's fonts are missing from its datafiles folder. Install Blender again.")
    return font


@cache
def _blenders_files() -> list[Path]:
    folder = bpy.utils.system_resource("DATAFILES", path="fonts")
    # The last resort has a placeholder for every character.
    return [path for path in _files_in(Path(folder)) if path.stem != "lastresort"] if folder else []


@cache
def _systems_files() -> list[Path]:
    home = Path.home()
    if sys.platform == "win32":
        own = Path(os.environ.get("LOCALAPPDATA", home)) / "Microsoft/Windows/Fonts"
        folders = [Path(os.environ.get("WINDIR", "C:/Windows")) / "Fonts", own]
    elif sys.platform == "darwin":
        folders = [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"]
    else:
        folders = [Path("/usr/share/fonts"), Path("/usr/local/share/fonts"), home / ".local/share/fonts"]
    files = (path for folder in folders for path in _files_in(folder))
    return [path for path in files if path.suffix != ".woff2" and path.stem.casefold() != "lastresort"]


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in _SUFFIXES and os.access(path, os.R_OK))


@cache
def _open(path: Path) -> Any:
    hb = harfbuzz()
    return hb.Font(hb.Face(_unpacked(path) if path.suffix == ".woff2" else hb.Blob.from_file_path(path)))


def _unpacked(path: Path) -> bytes:
    """HarfBuzz does not read WOFF2, so a plain copy is kept in the cache."""
    packed = path.read_bytes()
    kept = cache_root() / "fonts" / f"{hashlib.sha256(packed).hexdigest()[:16]}.otf"
    with suppress(OSError):
        return kept.read_bytes()
    require("brotli", "brotli")
    plain = io.BytesIO()
    require("fontTools.ttLib.woff2", "fonttools").decompress(io.BytesIO(packed), plain)
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        with replacing(kept) as draft:
            draft.write_bytes(plain.getvalue())
    return plain.getvalue()
