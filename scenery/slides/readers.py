"""Reads PDFs and pictures, one slide at a time."""

import importlib
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...base.errors import AffectStageError, InputError
from .store import HEIGHT, WIDTH, Slide

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_SLIDES = 200
MAX_PIXELS = 64_000_000
_FORMATS = "PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF"
_LOCKED = 4, 5
"""PDFium's error codes for a password, and for a lock that it does not know."""


def require(module: str, package: str, purpose: str) -> Any:
    try:
        return importlib.import_module(module)
    except (ImportError, OSError):
        raise AffectStageError(
            f"{purpose} needs {package}, which this installation lacks. "
            f"Install the add-on's zip for your platform, or else `pip install {package}`."
        ) from None


def pdf_slides(path: Path) -> Iterator[Slide]:
    pdfium = require("pypdfium2", "pypdfium2", f"{path}: reading a PDF")
    require("PIL.Image", "Pillow", f"{path}: reading a PDF")
    try:
        document = pdfium.PdfDocument(path.read_bytes())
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
                    slide = _page_slide(page)
            except (pdfium.PdfiumError, ValueError, ArithmeticError):
                raise InputError(f"{path}, page {index + 1}: the page is broken. Export the PDF again.") from None
            yield slide


def _page_slide(page: Any) -> Slide:
    width, height = page.get_size()
    # PDFium's size is rounded up, so an exact fit could come out a pixel too large and be blurred by resizing.
    scale = min(WIDTH / width, HEIGHT / height) * (1 - 1e-6)
    with closing(page.render(scale=scale)) as bitmap, closing(page.get_textpage()) as text:
        lines = text.get_text_bounded().strip().splitlines()
        return Slide(bitmap.to_pil().convert("RGB"), lines[0] if lines else "")


def picture_slides(paths: Sequence[Path]) -> Iterator[Slide]:
    require("PIL.Image", "Pillow", f"{paths[0]}: reading a picture")
    for path in paths:  # Headers first, so that a bad last picture is refused at once.
        with _opened(path):
            pass
    for path in paths:
        with _opened(path) as picture:
            upright = _upright_on_white(picture)
        yield Slide(upright, path.stem)


@contextmanager
def _opened(path: Path) -> Iterator["Image"]:
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as picture:
            if picture.width * picture.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            yield picture
    except Image.DecompressionBombError:
        raise InputError(
            f"{path}: more than the limit of {MAX_PIXELS // 10**6} million pixels. Save it at {WIDTH} x {HEIGHT}."
        ) from None
    except Exception:  # Pillow's decoders raise errors of many kinds on damaged data.
        raise InputError(f"{path}: the picture is broken. Save it again as PNG or JPEG, or take it out.") from None


def _upright_on_white(picture: "Image") -> "Image":
    from PIL import Image, ImageOps

    picture.draft(None, (WIDTH, WIDTH))
    upright = ImageOps.exif_transpose(picture)
    if upright.mode.startswith("I"):  # Converting 16 bits of grey would clip them to white.
        upright = upright.convert("I").point(lambda level: level / 257).convert("L")
    if not upright.has_transparency_data:
        return upright.convert("RGB")
    page, layer = Image.new("RGB", upright.size, "white"), upright.convert("RGBA")
    page.paste(layer, mask=layer)
    return page
