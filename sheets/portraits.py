"""A picture from outside, drawn again so that nothing but its pixels is kept."""

from base64 import b64decode
from io import BytesIO

from PIL import Image, ImageOps

from rules.refusals import Kind, Refused
from rules.words import _

MOST_BYTES = 320 * 1024  # in base64 it still fits a request; a page shrinks a photograph before sending it
LONGEST_SIDE = 2048
KEPT_SIDE = 512
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def redrawn(encoded: str) -> bytes:
    """A WebP, upright, from base64 or a `data:` URL."""
    try:
        data = b64decode(encoded.rpartition(",")[2])
        if len(data) > MOST_BYTES:
            raise _too_large()
        with Image.open(BytesIO(data), formats=FORMATS) as given:
            if max(given.size) > LONGEST_SIDE:
                raise _too_large()
            picture = ImageOps.exif_transpose(given).convert("RGBA")
    except Image.DecompressionBombError:
        raise _too_large() from None
    except (OSError, ValueError, SyntaxError):
        message = _("That picture cannot be read. Choose a JPEG, PNG, WebP or GIF.")
        raise Refused("not_a_picture", message, Kind.MALFORMED) from None
    picture.thumbnail((KEPT_SIDE, KEPT_SIDE))
    picture.info.clear()
    picture.save(out := BytesIO(), "WEBP", quality=85, method=2)
    return out.getvalue()


def _too_large() -> Refused:
    message = _("A portrait is at most {kb} KB, and {side} pixels a side.", kb=MOST_BYTES // 1024, side=LONGEST_SIDE)
    return Refused("picture_too_large", message, Kind.TOO_LARGE, bytes=MOST_BYTES, side=LONGEST_SIDE)
