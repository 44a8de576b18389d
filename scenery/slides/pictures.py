"""Reads pictures, one at a time."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ...base.errors import InputError
from ...base.packages import require
from .store import HEIGHT, WIDTH, Slide

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 64_000_000
_FORMATS = "PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF"


def picture_slides(paths: Sequence[Path]) -> Iterator[Slide]:
    require("PIL.Image", "Pillow")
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
            if picture.format == "TIFF" and getattr(picture, "is_animated", False):
                raise InputError(f"{path}: a TIFF of several pages. Save it as PDF, or each page as a picture.")
            if picture.mode == "F":
                raise InputError(f"{path}: floating-point pixels have no fixed white. Save it as PNG or JPEG.")
            yield picture
    except InputError:
        raise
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
    profile = picture.info.get("icc_profile")
    if not upright.has_transparency_data:
        return _in_srgb(upright, profile)
    page, layer = Image.new("RGB", upright.size, "white"), upright.convert("RGBA")
    page.paste(_in_srgb(layer, profile), mask=layer)
    return page


def _in_srgb(picture: "Image", profile: bytes | None) -> "Image":
    """Without its profile, a print shop's CMYK comes out garish and a phone's wide gamut dull."""
    from PIL import ImageCms

    source = picture if picture.mode == "CMYK" else picture.convert("RGB")
    if profile:
        with suppress(ImageCms.PyCMSError):  # A profile that is damaged, or is for grey, is passed over.
            srgb = ImageCms.createProfile("sRGB")
            source = ImageCms.profileToProfile(source, io.BytesIO(profile), srgb, outputMode="RGB") or source
    return source.convert("RGB")
