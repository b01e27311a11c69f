"""Bytes to text."""

import logging

# It warns on standard error about every empty file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode(data: bytes) -> str:
    """Text in the encoding that its byte-order mark names, else UTF-8, else Western European."""
    from bs4.dammit import UnicodeDammit  # slow to import, and PDFs and XML do without

    encodings = ["utf-8", "windows-1252", "latin-1"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
