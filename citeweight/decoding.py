"""Bytes to text."""

from bs4.dammit import UnicodeDammit


def decode(data: bytes) -> str:
    """Text in the encoding that its byte-order mark names, else UTF-8, else Windows-1252."""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
