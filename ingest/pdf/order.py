"""Makes lines of a page's pieces, and puts them in reading order."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from citeweight.ingest.pdf.lines import Line, follows, side_by_side

_LABEL = re.compile(r"[\[(]?\d{1,4}[.\])]?|\[[^\]]{2,12}\]")
_PROSE_LENGTH = 25
_LONGEST_LINE = 400
_DEEPEST_CUT = 40


class _Stack(NamedTuple):
    """Lines that were drawn one under another."""

    left: float
    right: float
    top: float
    bottom: float
    lines: list[Line]


def reading_order(pieces: list[Line]) -> list[Line]:
    stacks = _stacks(_with_stray_labels(_lines(pieces)))
    return [line for stack in _ordered(stacks, 0) for line in stack.lines]


def _continues(line: Line, piece: Line) -> bool:
    size = max(line.size, piece.size)
    return (
        len(line.text) < _LONGEST_LINE
        and abs(piece.y - line.y) < 0.62 * size
        and piece.left > max(line.right - 2 * size, line.left)
    )


def _lines(pieces: list[Line]) -> list[Line]:
    columns = _interleaved_columns(pieces)
    lines: list[Line] = []
    for piece in pieces:
        if lines and _continues(lines[-1], piece) and not _is_across(lines[-1], piece, columns):
            lines[-1] = side_by_side(lines[-1], piece)
        else:
            lines.append(piece)
    return lines


def _interleaved_columns(pieces: list[Line]) -> list[int]:
    """Where columns begin on a page that is drawn row by row, straight across its gutters."""
    starts = Counter(
        round(second.left)
        for first, second in pairwise(pieces)
        if abs(first.y - second.y) < first.size
        and second.left - first.right > 0.8 * first.size
        and min(len(first.text), len(second.text)) > _PROSE_LENGTH
    )
    return [left for left, count in starts.items() if count >= 4]


def _is_across(line: Line, piece: Line, columns: list[int]) -> bool:
    """Whether a gutter lies between a line and a piece that is level with it."""
    gap = piece.left - line.right
    if gap < 0.8 * piece.size:
        return False
    if gap > 1.2 * piece.size and len(line.text) > 8 and abs(line.y - piece.y) > 1.5:
        return not (len(line.superscripts) or len(piece.text) < 8) or gap > 3 * piece.size
    # A list's labels may hang out to the left of where its column's text begins.
    return any(line.left < left - 45 and line.right < left < piece.left + 30 for left in columns)


def _with_stray_labels(lines: list[Line]) -> list[Line]:
    """Puts back list labels and superscripts that were drawn apart from their lines."""
    strays = [
        i for i, line in enumerate(lines) if len(line.text) < 15 and _LABEL.fullmatch(line.text)
    ]
    if not strays:
        return lines
    rows: defaultdict[int, list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        if len(line.text) > 15:
            rows[round(line.y)].append(index)
    placed = set()
    for stray in strays:
        label = lines[stray]
        for index in (i for y in range(-1, 5) for i in rows.get(round(label.y) + y, ())):
            if -1 < lines[index].left - label.right < 3.5 * lines[index].size:
                lines[index] = side_by_side(label, lines[index])
                placed.add(stray)
                break
    return [line for index, line in enumerate(lines) if index not in placed]


def _stacks(lines: list[Line]) -> list[_Stack]:
    groups: list[list[Line]] = []
    for line in lines:
        if (
            groups
            and follows(groups[-1][-1], line, 1.7)
            and abs(groups[-1][-1].size - line.size) < 1
        ):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [
        _Stack(
            min([line.left for line in group]),
            max([line.right for line in group]),
            group[0].y - 0.6 * group[0].size,
            group[-1].y,
            group,
        )
        for group in groups
    ]


def _ordered(stacks: list[_Stack], depth: int) -> list[_Stack]:
    """Cuts a region into columns if it can, else into bands, and each of those likewise."""
    if len(stacks) < 2 or depth > _DEEPEST_CUT:
        return stacks
    parts = _columns(stacks)
    if len(parts) == 1:
        parts = _bands(stacks)
    if len(parts) == 1:
        return _untangled(stacks, depth)
    return [stack for part in parts for stack in _ordered(part, depth + 1)]


def _columns(stacks: list[_Stack]) -> list[list[_Stack]]:
    columns: list[list[_Stack]] = []
    edge = float("-inf")
    for stack in sorted(stacks, key=lambda stack: stack.left):
        if stack.left > edge:
            columns.append([])
        columns[-1].append(stack)
        edge = max(edge, stack.right)
    return columns


def _bands(stacks: list[_Stack]) -> list[list[_Stack]]:
    """Horizontal bands. Those that share a gutter are one, so its columns are read whole."""
    strips: list[list[_Stack]] = []
    edge = float("-inf")
    for stack in sorted(stacks, key=lambda stack: stack.top):
        if stack.top > edge:
            strips.append([])
        strips[-1].append(stack)
        edge = max(edge, stack.bottom)
    bands: list[list[_Stack]] = []
    outline: list[_Stack] = []
    for strip in strips:
        joint = _outline(outline + strip)
        if len(joint) > 1 and outline and (len(outline) > 1 or _is_near(bands[-1], strip)):
            bands[-1] += strip
            outline = joint
        else:
            bands.append(list(strip))
            outline = _outline(strip)
    return bands


def _outline(stacks: list[_Stack]) -> list[_Stack]:
    """One empty stack as wide as each column."""
    return [
        _Stack(column[0].left, max([stack.right for stack in column]), 0, 0, [])
        for column in _columns(stacks)
    ]


def _is_near(band: list[_Stack], strip: list[_Stack]) -> bool:
    return strip[0].top - band[-1].bottom < 40


def _untangled(stacks: list[_Stack], depth: int) -> list[_Stack]:
    """Orders a region that no straight cut divides, by setting aside what lies across it."""
    widest = max(stacks, key=lambda stack: (stack.right - stack.left) / len(stack.lines))
    rest = _ordered([stack for stack in stacks if stack is not widest], depth + 4)
    is_high = widest.top <= min(stack.top for stack in rest) + 20
    return [widest, *rest] if is_high else [*rest, widest]
