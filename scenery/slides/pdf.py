"""Reads a PDF, one page at a time."""

import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from ...base.errors import InputError
from ...base.packages import require
from .store import HEIGHT, MAX_SLIDES, WIDTH, Slide

_LOCKED = 4, 5
"""PDFium's error codes for a password, and for a lock that it does not know."""
_TITLE_WITHIN_LETTERS = 5000


def pdf_slides(path: Path) -> Iterator[Slide]:
    pdfium = require("pypdfium2", "pypdfium2")
    require("PIL.Image", "Pillow")
    data = path.read_bytes()
    # PDFium mends some such files without a word, and then shows blank pages or an earlier version.
    if (end := data.rfind(b"%%EOF")) <= data.rfind(b"obj"):
        raise InputError(f"{path}: the PDF is cut short. Download, copy or export it again.")
    try:
        document = pdfium.PdfDocument(data[:end] + b"%%EOF\n")  # Padding after the end would lead it astray.
    except pdfium.PdfiumError as error:
        if getattr(error, "err_code", None) in _LOCKED:
            raise InputError(f"{path}: the PDF is locked. Export it again without a password.") from None
        raise InputError(f"{path}: the PDF is broken or has no pages. Export it again.") from None
    with closing(document):
        if not 0 < len(document) <= MAX_SLIDES:
            raise InputError(f"{path}: {len(document)} pages. Export from 1 to {MAX_SLIDES} of them.")
        for index in range(len(document)):
            try:
                with closing(document[index]) as page:
                    slide = _slide(page)
            except (pdfium.PdfiumError, ValueError, ArithmeticError):
                raise InputError(f"{path}, page {index + 1}: the page is broken. Export the PDF again.") from None
            yield slide


def _slide(page: Any) -> Slide:
    width, height = page.get_size()
    # PDFium's size is rounded up, so an exact fit could come out a pixel too large and be blurred by resizing.
    scale = min(WIDTH / width, HEIGHT / height) * (1 - 1e-6)
    with closing(page.render(scale=scale)) as bitmap, closing(page.get_textpage()) as text:
        return Slide(bitmap.to_pil().convert("RGB"), _title(text))


def _title(text: Any) -> str:
    """The first line of words in the largest type. The very first is often a running head or a page number."""
    count = min(text.count_chars(), _TITLE_WITHIN_LETTERS)

    def height(line: re.Match[str]) -> int:
        _, bottom, _, top = text.get_charbox(min(line.start(1), count - 1), loose=True)
        return round(float(top - bottom))

    lines = re.finditer(r"^.*?([^\W\d]).*", text.get_text_range(0, count) if count else "", re.MULTILINE)
    largest = max(lines, key=height, default=None)
    return largest[0] if largest else ""
