"""Reading a user's text file however it was saved, and writing a file whole or not at all."""

import codecs
import errno
import json
import math
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from .errors import DiskFullError, InputError, one_line

MAX_FILE_BYTES = 500_000_000
MAX_JSON_BYTES = 20_000_000
MAX_DEPTH = 100
_SNIFFED_BYTES = 65_536
_WINDOWS_LETTERS = "affect_stage.windows_letters"


def _as_windows_letters(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_WINDOWS_LETTERS, _as_windows_letters)


def open_text(path: Path, max_bytes: int = MAX_FILE_BYTES) -> TextIO:
    """Opens UTF-8, UTF-16 or Windows-1252 text, with or without a byte order mark."""
    try:
        if stat.S_ISDIR((found := path.stat()).st_mode):
            raise InputError(f"{path}: this is a folder. Name a file.")
        if not stat.S_ISREG(found.st_mode):  # It could not be read twice, and may never end.
            raise InputError(f"{path}: this is a pipe or a device. Save what it gives as a file, and name that.")
        if found.st_size > max_bytes:
            raise InputError(f"{path}: larger than the limit of {max_bytes / 1e6:g} MB. Split it or thin it out.")
        with path.open("rb") as file:
            start = file.read(_SNIFFED_BYTES)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{path}: this is a workbook or an archive. Save the sheet as CSV.")
    encoding = _encoding(start)
    # A long file's first accent may come after the start.
    return path.open(
        encoding=encoding, errors=_WINDOWS_LETTERS if encoding == "utf-8-sig" and start.isascii() else "replace"
    )


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even_zeros, odd_zeros = start[0::2].count(0), start[1::2].count(0)
    if abs(even_zeros - odd_zeros) > len(start) / 4:
        return "utf-16-be" if even_zeros > odd_zeros else "utf-16-le"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig"


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise InputError(f"{text[:20]} is no finite number. Write one, or restore the file from a copy.")
    return number


_JSON = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)


def parse_json(text: str, place: str) -> Any:
    try:
        return _JSON.decode(text)
    except json.JSONDecodeError as error:
        line = f", line {error.lineno}" if "\n" in text.strip() else ""
        advice = "Restore the file from a copy."
        if text.startswith(("//", "/*", "#"), error.pos):
            advice = "Remove the comment, since JSON has none."
        elif text.startswith("```", error.pos):
            advice = "Remove the lines of backticks."
        elif text[max(0, error.pos - 200) : error.pos + 1].rstrip("]} \t\n").endswith(","):
            advice = "Remove any comma before a closing bracket, or restore the file from a copy."
        raise InputError(f"{place}{line}: broken JSON ({error.msg}). {advice}") from None
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{place}: JSON nested too deeply, or an endless number. Restore it from a copy.") from None


def read_json(path: Path) -> Any:
    with open_text(path, MAX_JSON_BYTES) as file:
        data = parse_json(file.read(), str(path))
    for _ in leaves(data, path):
        pass
    return data


def leaves(data: object, place: object) -> Iterator[object]:
    """The plain values in parsed data. What is nested too deeply for code that recurses is refused."""
    level = [data]
    for _ in range(MAX_DEPTH + 1):
        below: list[object] = []
        for one in level:
            if isinstance(one, dict | list):
                below += one.values() if isinstance(one, dict) else one
            else:
                yield one
        if not (level := below):
            return
    raise InputError(f"{place}: nested too deeply, past the limit of {MAX_DEPTH} levels. Remove the inner ones.")


@contextmanager
def damage_in(place: object) -> Iterator[None]:
    """Reports well-formed JSON of the wrong shape as bad input."""
    try:
        yield
    except InputError as error:
        raise error if str(error).startswith(one_line(str(place))) else InputError(f"{place}: {error}") from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError) as error:
        raise InputError(f"{place}: not as it was saved ({error!r:.80}). Restore the file from a copy.") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft beside `path`, which takes its place only if the block ends well."""
    draft = draft_of(path, os.getpid())
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise DiskFullError(error.errno, error.strerror, str(path)) from None
        raise
    finally:
        draft.unlink(missing_ok=True)


def draft_of(path: Path, process_id: int) -> Path:
    return path.with_name(f"unfinished-{process_id}-{path.name}")


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())


def write_json(path: Path, data: object) -> None:
    write_text(path, json.dumps(data, indent=2, ensure_ascii=False, allow_nan=False) + "\n")
