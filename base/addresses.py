"""Another computer's address, as a person types it."""

from urllib.parse import urlsplit

from .errors import InputError

LOOPBACK = "127.0.0.1"


def parse_address(typed: str, default_port: int, whose: str) -> tuple[str, int]:
    try:
        parts = urlsplit(f"//{typed.strip()}")
        host = (parts.hostname or "").encode("idna").decode()
        if not host or parts.path or " " in host:
            raise ValueError(typed)
        return LOOPBACK if host == "localhost" else host, parts.port or default_port
    except ValueError:
        raise InputError(
            f"The {whose} address is {typed[:60]!r}. Give its computer's name or IP address, or HOST:PORT."
        ) from None
