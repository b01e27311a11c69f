"""Bytes to text."""

import logging

from bs4.dammit import UnicodeDammit

# It warns on standard error about every empty file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode(data: bytes) -> str:
    """Text in the encoding that its byte-order mark names, else UTF-8, else Western European."""
    encodings = ["utf-8", "windows-1252", "latin-1"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
