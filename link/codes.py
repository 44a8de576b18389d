"""The code by which a station joins.

A code's first part is the secret of one role. The rest is the fingerprint of the trainee's certificate, so a station
knows whom it has reached before it gives the secret away.
"""

import hashlib
import secrets
from typing import NamedTuple

from ..base.errors import InputError
from ..sensors.pairing import CODE_LETTERS, plain_code

DEFAULT_PORT = 39571
CODE_VARIABLE = "AFFECT_STAGE_CODE"
"""Unlike an argument, it does not show the code to the computer's other users."""
_SECRET, _FINGERPRINT, _GROUP = 8, 12, 5


class Code(NamedTuple):
    secret: str
    fingerprint: str

    def __str__(self) -> str:
        letters = self.secret + self.fingerprint
        return "-".join(letters[start : start + _GROUP] for start in range(0, len(letters), _GROUP))


def new_secret() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(_SECRET))


def fingerprint_of(certificate: bytes) -> str:
    return "".join(
        CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in hashlib.sha256(certificate).digest()[:_FINGERPRINT]
    )


def parse_code(typed: str) -> Code:
    letters = plain_code(typed.replace("\u2013", "-").replace("\u2011", "-"))
    if len(letters) != _SECRET + _FINGERPRINT or not set(letters) <= set(CODE_LETTERS):
        raise InputError(
            "The code is not four groups of five letters and digits, with no 0, 1, I or O. "
            "Copy it from the trainee's panel."
        )
    return Code(letters[:_SECRET], letters[_SECRET:])
