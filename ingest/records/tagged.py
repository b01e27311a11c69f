"""Tagged text, the shape that RIS and Web of Science's plain text share."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from rispy import RisParser, WokParser

from citeweight.errors import FileError
from citeweight.ingest.records.fields import plain

_RIS_LINE = re.compile(r"([A-Z][A-Z\d]|PMC?ID)\s{1,2}[-–—](?:\s|$)(.*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Tagged:
    line: int
    tags: Mapping[str, list[str]]  # one item for each line of a field

    def lines(self, *tags: str) -> list[str]:
        """The lines of the first of these fields that is filled."""
        filled = ([line for line in self.tags.get(tag, ()) if line] for tag in tags)
        return next(filter(None, filled), [])

    def text(self, *tags: str) -> str | None:
        return plain(" ".join(dict.fromkeys(self.lines(*tags))))


class _LenientRis(RisParser):  # type: ignore[misc]
    """Allows one space before the dash, and the longer tags that some databases add."""

    def parse_line(self, line: str) -> tuple[str | None, str]:
        found = _RIS_LINE.match(line.strip())
        return (found.group(1), found.group(2).strip()) if found else (None, line.strip())


def ris_records(source: str, lines: Iterable[str]) -> Iterator[Tagged | FileError]:
    return _records(source, lines, _LenientRis)


def wos_records(source: str, lines: Iterable[str]) -> Iterator[Tagged | FileError]:
    return _records(source, lines, WokParser)


def _records(
    source: str, lines: Iterable[str], dialect: type[RisParser]
) -> Iterator[Tagged | FileError]:
    """The parser gets one record at a time: given all, it drops an unfinished one in silence."""
    # With no names for tags, it files each line under the tag as written.
    parser = dialect(mapping={dialect.START_TAG: "type", dialect.UNKNOWN_TAG: "tags"})
    record: list[str] = []
    start = 0
    for number, text in enumerate(lines, 1):
        line = text.lstrip("\ufeff")
        tag = parser.parse_line(line)[0]
        if tag == dialect.START_TAG:
            if record:
                yield _unfinished(source, start)
            record, start = [line.lstrip()], number
        elif record and line.strip() and tag != dialect.UNKNOWN_TAG:
            record.append(line)
            if tag == dialect.END_TAG:
                yield Tagged(start, parser.parse_lines(iter(record))[0].get("tags", {}))
                record = []
    if record:
        yield _unfinished(source, start)


def _unfinished(source: str, line: int) -> FileError:
    return FileError(source, f"line {line}: the record has no ER line; the file may be cut short")
