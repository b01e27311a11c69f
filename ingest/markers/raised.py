"""Markers that cite by a raised number, as a layout shows it or as plain text flattens it."""

import re
from collections.abc import Iterator, Sequence

from citeweight.ingest.blocks import Marker
from citeweight.ingest.markers.labels import NUMBERS, Labels

_RAISED = re.compile(rf"[ ,.\[(]*({NUMBERS})[ ,.;\])]*")
_RAISED_CHARACTERS = re.compile("[⁰¹²³⁴-⁹]+(?:[,˒⁻–-][⁰¹²³⁴-⁹]+)*")
_JOINT = re.compile(r" ?[,-]? ?")
_FLATTENED = re.compile(
    r"[A-Za-z)\]%\"'](?:[.,;:]\"?)?([1-9]\d{0,2}(?:(?:, ?|-)[1-9]\d{0,2}){0,40})(?=[ .,;:)]|$)"
    r"(?!\.\d|,\d)"
)
_UNIT = re.compile(
    r"(?:(?<![A-Za-z])(?:[kcmndu]?m|ft|in|s|sec|[A-Za-z]|sp|dyn|sin|cos|tan|[Cc]hi)"
    r"|(?<![\d.,])10|\d(?:[kcmnu]?m))$"
)
_ELEMENT = re.compile(r"[A-Z][a-z]?(?![a-z])")
_NUMBERED_THING = re.compile(r"(?i:\b(?:figs?|eqs?|no|vol|pp?|tab|ver|v|sec|ch)\.)$")
_WORD_BEFORE = re.compile(r"(?<![\w-])[A-Za-z-]*[a-z]{3}$")


def raised(
    text: str, shape: str, spans: Sequence[tuple[int, int]], labels: Labels
) -> Iterator[Marker]:
    if not text.isascii():
        spans = sorted([*spans, *(found.span() for found in _RAISED_CHARACTERS.finditer(text))])
    for start, end in _joined(shape, spans):
        found = _RAISED.fullmatch(shape, start, end)
        if found is None or _is_notation(shape, start, end, found[1]):
            continue
        cited = labels.cited_by(found[1])
        if cited is not None:
            yield Marker(start, end, cited)


def flattened(shape: str, labels: Labels) -> Iterator[Marker]:
    """Numbers stuck to the word or the punctuation before them: `as shown.1,3-5`."""
    for found in _FLATTENED.finditer(shape):
        start, end = found.span(1)
        window = max(start - 24, 0)
        if shape[start - 1].isalpha():
            if not _WORD_BEFORE.search(shape, window, start):
                continue
        elif _NUMBERED_THING.search(shape, window, start):
            continue
        if cited := labels.cited_by(found[1]):
            yield Marker(start, end, cited)


def _joined(shape: str, spans: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Some typesetters leave the commas and dashes of a list on the line."""
    joined: list[tuple[int, int]] = []
    for start, end in spans:
        if joined and (start < joined[-1][1] or _JOINT.fullmatch(shape, joined[-1][1], start)):
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined


def _is_notation(shape: str, start: int, end: int, numbers: str) -> bool:
    """Exponents, isotopes, and the numbers that lead footnotes and affiliations."""
    if shape[start] in "[(":
        return False
    if not shape[max(start - 3, 0) : start].strip():
        return True
    if not numbers.isdigit():
        return False
    if shape[start - 1] in " ([/-" and shape[end : end + 1].isalpha():
        return True
    if shape[start - 1] in " ([/-" and shape[end : end + 1] == " ":
        element = _ELEMENT.match(shape, end + 1)
        if element and element[0] in ("H", "C", "N", "O", "F", "P", "S"):
            return True
    unit = _UNIT.search(shape, max(start - 6, 0), start)
    return unit is not None and (int(numbers) <= 4 or unit[0] == "10")
