"""Opens a file of many records as lines of text."""

import io
from typing import TextIO

from citeweight import limits
from citeweight.decoding import decode
from citeweight.errors import LimitError
from citeweight.ingest.files import InputFile

# Larger files come from programs, not from editors and spreadsheets, and are read as UTF-8.
_WHOLE_BYTES = 32 * limits.MEGABYTE


def open_text(file: InputFile) -> TextIO:
    if file.size > limits.COLLECTION_BYTES:
        megabytes = limits.COLLECTION_BYTES // limits.MEGABYTE
        raise LimitError(file.name, f"larger than {megabytes:,} MB; split it into several files")
    if file.size <= _WHOLE_BYTES:
        return io.StringIO(decode(file.read()), newline=None)
    return io.TextIOWrapper(file.open(), encoding="utf-8-sig", errors="replace")
