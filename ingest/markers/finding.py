"""Deciding a paper's style of citation, and marking its text accordingly."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from citeweight.document import Reference
from citeweight.ingest.blocks import Block, Marker
from citeweight.ingest.entries.lettering import plain
from citeweight.ingest.markers import numeric, raised
from citeweight.ingest.markers.author_year import author_short_year, author_year
from citeweight.ingest.markers.labels import Labels
from citeweight.ingest.markers.names import NameIndex

_Finder = Callable[[Block, str], Iterable[Marker]]
_Reading = list[list[Marker]]  # the markers of each block

_DECISIVE = 0.7  # a style that reaches this share of the list leaves no need to try the others


def find_markers(blocks: Iterable[Block], references: Sequence[Reference]) -> list[Block]:
    """The blocks with their markers, in the one style that accounts for most of the list."""
    blocks = list(blocks)
    if not references:
        return blocks
    shapes = [plain(block.text) for block in blocks]
    labels = Labels(references)

    def read(finder: _Finder) -> _Reading:
        return [list(finder(block, shape)) for block, shape in zip(blocks, shapes, strict=True)]

    best: _Reading = [[] for _ in blocks]
    best_score, by_number = 0.0, False
    for finder, trust, numbered in _styles(blocks, references, labels):
        if best_score >= trust * _DECISIVE * len(references):
            continue
        reading = read(finder)
        score = trust * len({i for markers in reading for m in markers for i in m.references})
        if score > best_score:
            best, best_score, by_number = reading, score, numbered
    if by_number:
        best = _merge(best, read(lambda _, shape: numeric.spelled_out(shape, labels)))
    best = _merge(best, [list(block.links) for block in blocks])
    return [
        replace(block, markers=tuple(markers)) if markers else block
        for block, markers in zip(blocks, best, strict=True)
    ]


def _styles(
    blocks: Sequence[Block], references: Sequence[Reference], labels: Labels
) -> list[tuple[_Finder, float, bool]]:
    """Each style's finder, how far its finds are trusted and whether it cites by number."""
    names = NameIndex(references)
    # Numbers that the list does not print are more likely to be footnotes and equations.
    numbers = 1.0 if labels.printed else 0.4
    styles: list[tuple[_Finder, float, bool]] = [
        (lambda b, s: numeric.bracketed(b.text, s, labels), max(numbers, 0.9), True),
        (lambda b, s: author_year(b.text, s, names), 1.0, False),
        (lambda b, s: raised.raised(b.text, s, b.superscripts, labels), 0.9 * numbers, True),
        (lambda b, s: numeric.parenthesised(b.text, s, labels), 0.8 * numbers, True),
        (lambda b, s: author_short_year(b.text, s, names), 0.8, False),
    ]
    if not labels.printed:
        styles.insert(0, styles.pop(1))
    if labels.keyed:
        styles.insert(0, (lambda _, s: numeric.keyed(s, labels), 1.0, False))
    if labels.printed and not any(block.superscripts for block in blocks):
        styles.append((lambda _, s: raised.flattened(s, labels), 0.7, True))
    return styles


def _merge(reading: _Reading, additions: _Reading) -> _Reading:
    """Adds the markers that overlap none already found."""
    merged = []
    for markers, more in zip(reading, additions, strict=True):
        if more:
            taken = {at for marker in markers for at in range(marker.start, marker.end)}
            new = [m for m in more if taken.isdisjoint(range(m.start, m.end))]
            markers = sorted([*markers, *new], key=lambda marker: marker.start)
        merged.append(markers)
    return merged
