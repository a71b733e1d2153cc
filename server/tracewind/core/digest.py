"""Hashes that tell our own output from the user's, whatever line ends a checkout gave it."""

import hashlib

TEXT_SUFFIXES = (".css", ".txt")
SEAL_START = b"/* Compiled from theme.css: edit that file, not this one. "


def file_digest(name: str, data: bytes) -> str:
    return hashlib.sha256(data.replace(b"\r\n", b"\n") if name.endswith(TEXT_SUFFIXES) else data).hexdigest()


def sealed(css: bytes) -> bytes:
    """Compiled CSS carries its own hash. In the record, that line would change with every section."""
    return b"%s%s%s */\n" % (css, SEAL_START, hashlib.sha256(unformatted(css)).hexdigest().encode())


def is_sealed(data: bytes) -> bool:
    css = unformatted(data)
    return css == unformatted(sealed(css.rpartition(unformatted(SEAL_START))[0]))


def unformatted(css: bytes) -> bytes:
    """Without what a formatter that runs over the whole repository changes."""
    return css.lower().translate(None, b" \t\r\n'\"")
