"""How a bridge and its reader greet each other. The pairing code itself never travels."""

import hmac
import re
import secrets

PROTOCOL = 1
DEFAULT_PORT = 39570
GREETING = b"affect-stage-bridge"
WELCOME = b"welcome"
SHORTEST_CODE = 8
CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"


def new_code() -> str:
    return "-".join("".join(secrets.choice(CODE_LETTERS) for _ in range(4)) for _ in range(3))


def plain_code(code: str) -> str:
    """Letter case, spaces and dashes do not count."""
    return re.sub(r"[\s-]", "", code).upper()


def proof(code: str, challenge: bytes) -> bytes:
    return hmac.new(plain_code(code).encode(errors="replace"), challenge, "sha256").hexdigest().encode()
