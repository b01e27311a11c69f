"""Cuts a page's characters into pieces: stretches of one baseline with no wide gap in them.

Only the first character of each token (a run of letters, of digits or of signs) is measured.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from citeweight.ingest.pdf.library import Floats, Integers, Page
from citeweight.ingest.pdf.lines import Font, Line, Span, Target
from citeweight.ingest.pdf.spelling import mended, needs_mending

_SPACE, _LETTER, _DIGIT, _SIGN = range(4)
_FRONT_PAGES = 2
_WIDE_GAP = 0.8  # times the font size
_LINE_END = 10


def _tables() -> tuple[NDArray[np.uint32], NDArray[np.int8]]:
    """For each code up to U+FFFF, the character to use for it and that character's class."""
    plain = np.arange(0x10000, dtype=np.uint32)
    plain[np.r_[0:0x21, 0x7F:0xA1, 0x2000:0x200C, 0x2028, 0x2029, 0x202F, 0x3000, 0xFEFF]] = 32
    plain[[2, 0xAD, 0x2010, 0x2011, 0xFFFE]] = ord("-")  # 2 and FFFE: PDFium's line-end hyphen
    plain[0xF730:0xF73A] = np.arange(48, 58)  # Adobe's private codes for old-style digits
    plain[0xF761:0xF77B] = np.arange(97, 123)  # and for small capitals
    classes = np.full(0x10000, _LETTER, np.int8)
    classes[np.r_[0x21:0x41, 0x5B:0x61, 0x7B:0xC0, 0x2010:0x2C00]] = _SIGN
    classes[48:58] = _DIGIT
    classes[32] = _SPACE
    return plain, classes[plain]


_PLAIN, _CLASSES = _tables()


@dataclass(frozen=True, slots=True)
class _Tokens:
    start: Integers
    end: Integers
    origin: Floats  # as the PDF has it
    turn: Integers  # quarter turns of the direction of writing
    x: Floats  # along that direction
    y: Floats
    size: Floats
    font: Integers
    fonts: list[Font]


def pieces_of(page: Page) -> list[list[Line]]:
    """A page's pieces in the order drawn: a list for each direction of writing, upright first."""
    codes = page.codes()
    capped = np.minimum(codes, 0xFFFF)
    classes = _CLASSES[capped]
    if not classes.any():
        return []
    plain = np.where(codes > 0xFFFF, codes, _PLAIN[capped])
    text = plain.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    tokens = _measure(page, *_token_spans(classes, codes, page.number < _FRONT_PAGES))
    first, right = _cut(page, tokens, np.cumsum(codes == _LINE_END))
    last = np.append(first[1:], len(tokens.start)) - 1
    piece = np.repeat(np.arange(len(first)), last - first + 1)

    count = len(tokens.start)
    weight = np.where(classes[tokens.start] == _LETTER, tokens.end - tokens.start, 0)
    weight = np.minimum(weight, 4) * 1000 + np.minimum(tokens.size * 4, 999).astype(np.int64)
    main = np.maximum.reduceat(weight * count + np.arange(count), first) % count
    bold = np.array([font.bold for font in tokens.fonts])[tokens.font]
    starts, ends = tokens.start[first], tokens.end[last]
    bold_end = np.minimum.reduceat(np.where(bold, len(text), tokens.start), first)
    rise, full = tokens.y[main][piece] - tokens.y, tokens.size[main][piece]
    raised = rise > np.where(tokens.size < 0.92 * full, 0.15, 0.28) * full

    superscripts = _superscripts(tokens, np.flatnonzero(raised), piece, starts)
    links = _links(page, tokens, piece, starts)
    fields = zip(
        [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)],
        [page.number] * len(first),
        tokens.x[first].tolist(),
        right.tolist(),
        tokens.y[main].tolist(),
        tokens.size[main].round(1).tolist(),
        [tokens.fonts[font] for font in tokens.font[main].tolist()],
        (np.minimum(bold_end, ends) - starts).tolist(),
        superscripts,
        links,
        [0] * len(first),
        strict=True,
    )
    lines = [mended(line) if needs_mending(line.text) else line for line in map(Line._make, fields)]
    left, bottom, far, top = page.bounds()
    x, y = tokens.origin[first].T
    turns = np.where((x > left - 5) & (x < far) & (y > bottom) & (y < top), tokens.turn[first], -1)
    sheets = (np.flatnonzero(turns == turn).tolist() for turn in range(4))
    return [[lines[index] for index in sheet] for sheet in sheets if sheet]


def _token_spans(
    classes: NDArray[np.int8], codes: NDArray[np.uint32], has_names: bool
) -> tuple[Integers, Integers]:
    opens = np.ones(len(classes) + 1, bool)
    opens[1:-1] = (classes[1:] != classes[:-1]) | (classes[1:] == _SIGN)
    if has_names:  # a name's last letter may be the mark of an affiliation
        opens[:-1] |= opens[1:] & (codes >= ord("a")) & (codes <= ord("o"))
    edges = np.flatnonzero(opens)
    inked = classes[edges[:-1]] != _SPACE
    return edges[:-1][inked], edges[1:][inked]


def _measure(page: Page, start: Integers, end: Integers) -> _Tokens:
    indices = start.tolist()
    origin, objects = page.origins(indices), page.objects(indices)
    is_new = np.append(True, objects[1:] != objects[:-1])
    owner = np.cumsum(is_new) - 1
    heads = start[is_new].tolist()
    a, b, c, d = page.matrices(heads).T[:4]
    nominal = page.font_sizes(heads)
    size = (np.abs(nominal * (a * d - b * c)) / np.maximum(np.hypot(a, b), 1e-9))[owner]
    sign = np.where(nominal < 0, -1, 1)
    turn = (np.rint(np.arctan2(b * sign, a * sign) / (np.pi / 2)).astype(np.int64) % 4)[owner]
    fonts, font = page.fonts(objects[is_new].tolist())
    x, y = _turned(origin[:, 0], origin[:, 1], turn)
    font = font[owner]
    # Bitmap fonts state no true size, so it is judged from how far their letters advance.
    unsized = size < 2
    for number in np.unique(font[unsized]) if unsized.any() else ():
        chosen = unsized & (font == number)
        advances = (np.diff(x) / np.diff(start))[chosen[:-1] & (np.diff(x) > 0)]
        size[chosen] = max(round(2.1 * float(np.median(advances))), 1) if len(advances) else 8
    return _Tokens(start, end, origin, turn, x, y, size, font, fonts)


def _turned(x: Floats, y: Floats, turn: Integers) -> tuple[Floats, Floats]:
    if not turn.any():
        return x, -y
    cosine, sine = np.array([1, 0, -1, 0])[turn], np.array([0, 1, 0, -1])[turn]
    return x * cosine + y * sine, x * sine - y * cosine


def _cut(page: Page, tokens: _Tokens, line_ends: Integers) -> tuple[Integers, Floats]:
    """The first token of each piece, and each piece's right edge."""
    size = np.maximum(tokens.size[1:], tokens.size[:-1])
    advance, ended = np.diff(tokens.x), line_ends[tokens.start]
    closes = np.append(
        (np.abs(np.diff(tokens.y)) > 0.6 * size)
        | (advance < -size)
        | (ended[1:] != ended[:-1])
        | (tokens.turn[1:] != tokens.turn[:-1]),
        True,
    )
    roomy = advance > size * (0.4 * (tokens.end - tokens.start)[:-1] + _WIDE_GAP)
    asked = np.flatnonzero(closes | np.append(roomy, True))
    left, top, far, bottom = page.boxes((tokens.end[asked] - 1).tolist()).T
    turn = tokens.turn[asked]
    right = np.maximum(_turned(left, bottom, turn)[0], _turned(far, top, turn)[0])
    gaps = tokens.x[asked[:-1] + 1] - right[:-1]
    kept = closes[asked] | np.append(gaps > _WIDE_GAP * size[asked[:-1]], True)
    return np.append(0, asked[kept][:-1] + 1), right[kept]


def _superscripts(
    tokens: _Tokens, raised: Integers, piece: Integers, starts: Integers
) -> list[tuple[Span, ...]]:
    spans: list[tuple[Span, ...]] = [()] * len(starts)
    if len(raised):
        apart = (np.diff(raised) > 1) | (np.diff(piece[raised]) > 0)
        first, last = raised[np.append(True, apart)], raised[np.append(apart, True)]
        owner = piece[first]
        rows = np.array(
            [owner, tokens.start[first] - starts[owner], tokens.end[last] - starts[owner]]
        )
        for index, start, end in rows.T.tolist():
            spans[index] += ((start, end),)
    return spans


def _links(
    page: Page, tokens: _Tokens, piece: Integers, starts: Integers
) -> list[tuple[tuple[int, int, Target], ...]]:
    spans: list[tuple[tuple[int, int, Target], ...]] = [()] * len(starts)
    links = list(page.links())
    if not links:
        return spans
    # A point inside each token's first character.
    x, y = tokens.origin[:, 0] + 0.2 * tokens.size, tokens.origin[:, 1] + 0.3 * tokens.size
    for left, bottom, right, top, target in links:
        inside = ((y > bottom) & (y < top) & (x > left) & (x < right)).nonzero()[0]
        if len(inside) and (owner := piece[inside[0]]) == piece[inside[-1]]:
            start, end = tokens.start[inside[0]], tokens.end[inside[-1]]
            spans[owner] += ((int(start - starts[owner]), int(end - starts[owner]), target),)
    return spans
