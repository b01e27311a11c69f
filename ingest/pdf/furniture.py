"""Removes what belongs to the page and not to the paper: headers, footers and line numbers."""

import re
from collections import defaultdict
from itertools import pairwise

from citeweight.ingest.pdf.lines import Line

_EDGE_DEPTH = 45  # how far in from the outermost text a header or footer can reach
_NO_DIGITS = str.maketrans("", "", "0123456789 ")
_PAGE_NUMBER = re.compile(r"(?:page )?[-–|\[ ]*\d{1,5}[-–|\] ]*(?:(?:of|/) ?\d{1,4})?", re.I)


def without_line_numbers(sheets: list[list[Line]]) -> list[list[Line]]:
    numbers = [_margin_numbers(sheet) for sheet in sheets]
    # On a page or two, numbers that count up the margin are a list's labels or a table's rows.
    if sum(map(bool, numbers)) < 0.5 * sum(len(sheet) > 10 for sheet in sheets):
        return sheets
    return [
        [piece for index, piece in enumerate(sheet) if index not in found]
        for sheet, found in zip(sheets, numbers, strict=True)
    ]


def _margin_numbers(sheet: list[Line]) -> set[int]:
    numbers = [
        index for index, piece in enumerate(sheet) if piece.text.isdecimal() and len(piece.text) < 5
    ]
    prose = [piece for piece in sheet if len(piece.text) > 25] if len(numbers) > 3 else []
    if not prose:
        return set()
    spare = len(prose) // 10  # a header may reach further out than the text
    left = sorted(piece.left for piece in prose)[spare]
    right = sorted(piece.right for piece in prose)[-1 - spare]
    found: set[int] = set()
    for margin in (
        [index for index in numbers if sheet[index].right < left],
        [index for index in numbers if sheet[index].left > right],
    ):
        margin.sort(key=lambda index: sheet[index].y)
        steps = [int(sheet[b].text) - int(sheet[a].text) for a, b in pairwise(margin)]
        for step in (1, 5):
            counted = steps.count(step)
            if counted >= max(3, 0.7 * len(steps)) and counted * step > 0.3 * len(prose):
                found.update(margin)
    return found


def without_running_text(sheets: list[list[Line]]) -> tuple[list[list[Line]], list[Line]]:
    """The sheets without their headers, footers and page numbers, and those apart."""
    edges = [_edge_pieces(sheet) for sheet in sheets]
    places: defaultdict[str, list[Line]] = defaultdict(list)
    for edge in edges:
        for piece in edge:
            places[piece.text.translate(_NO_DIGITS)].append(piece)
    pages = len({sheet[0].page for sheet in sheets if sheet})
    running: set[int] = set()
    for key, pieces in places.items():
        heights: defaultdict[int, set[int]] = defaultdict(set)
        for piece in pieces:
            for height in range(round(piece.y) - 2, round(piece.y) + 3):
                heights[height].add(piece.page)
        needed = 2 if pages < 7 and len(key) > 3 else max(3, min(pages // 5, 6))
        if len(key) > 3:
            running.update(id(p) for p in pieces if len(heights[round(p.y)]) >= needed)
    for piece in _page_numbers(edges, pages):
        running.add(id(piece))
    kept, removed = [], []
    for sheet, edge in zip(sheets, edges, strict=True):
        gone = _with_their_rows(edge, running)
        removed += gone.values()
        kept.append([piece for piece in sheet if id(piece) not in gone])
    return kept, removed


def _edge_pieces(sheet: list[Line]) -> list[Line]:
    heights = [piece.y for piece in sheet]
    top, bottom = min(heights, default=0) + _EDGE_DEPTH, max(heights, default=0) - _EDGE_DEPTH
    return [piece for piece in sheet if not top < piece.y < bottom]


def _page_numbers(edges: list[list[Line]], pages: int) -> list[Line]:
    """Numbers at the pages' edges that go up as the pages do."""
    by_offset: defaultdict[int, list[Line]] = defaultdict(list)
    for edge in edges:
        for piece in edge:
            if _PAGE_NUMBER.fullmatch(piece.text) and (number := re.search(r"\d+", piece.text)):
                by_offset[int(number.group()) - piece.page].append(piece)
    return [
        piece
        for pieces in by_offset.values()
        if len({piece.page for piece in pieces}) >= max(2, 0.3 * pages)
        for piece in pieces
        if sum(abs(other.y - piece.y) < 3 for other in pieces) > 1 or piece.page == 0
    ]


def _with_their_rows(edge: list[Line], running: set[int]) -> dict[int, Line]:
    """The running pieces, and whatever shares the outermost rows with them."""
    gone = {id(piece): piece for piece in edge if id(piece) in running}
    heights = [piece.y for piece in edge]
    for outermost in (min(heights), max(heights)) if gone else ():
        row = [piece for piece in edge if abs(piece.y - outermost) < 2.5]
        is_apart = not any(2.5 <= abs(y - outermost) < 1.5 * row[0].size for y in heights)
        if is_apart and any(id(piece) in running for piece in row):
            gone.update((id(piece), piece) for piece in row)
    return gone
