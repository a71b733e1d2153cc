"""Hashes that tell our own output from the user's, whatever line ends a checkout gave it."""

import hashlib
import re

TEXT_SUFFIXES = (".css", ".txt", ".ts", ".tsx", ".vue")
SEAL_START = b"/* Compiled from theme.css: edit that file, not this one. "
# A rule for a class, and one that registers a property or a font, down to the brace at its own indentation.
RULE = re.compile(rb"^( *)(?:\.|@property |@font-face )[^\n]*\{\n.*?^\1\}", re.MULTILINE | re.DOTALL)


def file_digest(name: str, data: bytes) -> str:
    return hashlib.sha256(data.replace(b"\r\n", b"\n") if name.endswith(TEXT_SUFFIXES) else data).hexdigest()


def sealed(css: bytes) -> bytes:
    """Compiled CSS carries its own hash. In the record, that line would change with every section.

    Each rule gets one line, so that git's union of two branches is valid CSS.
    """
    css = RULE.sub(lambda rule: re.sub(rb"\n *", b" ", rule[0]), css)
    return b"%s%s%s */\n" % (css, SEAL_START, hashlib.sha256(unformatted(css)).hexdigest().encode())


def is_sealed(data: bytes) -> bool:
    """Two seals are the work of git, which merged two files of ours."""
    css, seal = unformatted(data), unformatted(SEAL_START)
    return css.count(seal) > 1 or css == unformatted(sealed(css.rpartition(seal)[0]))


def unformatted(css: bytes) -> bytes:
    """Without what a formatter that runs over the whole repository changes."""
    return css.lower().translate(None, b" \t\r\n'\"")
