"""Markers that cite by name and year: `Ito (2013)`, `(Ito et al., 2013a,b; 2015)`."""

import re
from collections.abc import Iterator

from citeweight.ingest.blocks import Marker
from citeweight.ingest.markers.names import NameIndex, Names
from citeweight.names import PARTICLES, fold

_DATE = re.compile(
    r"(?P<year>[12](?<![\d/][12])(?<!\d\.[12])(?:(?<=1)[6-9]|(?<=2)0)\d\d)"
    r"(?P<suffixes>[a-z](?:(?:[,;/&]| and|-) ?[a-z](?![\w.' -]))*| [a-d](?:, ?[b-e])*(?=[);]))?(?!\w)"
)
_UNDATED = re.compile(
    r"(?:in press|forthcoming|to appear|submitted|in prep\w*|n\.d\.)(?= ?[);,\]])"
)
_SHORT_YEAR = re.compile(r"(?<=[ ,('])(?P<year>[5-9]\d|0\d)(?P<suffixes>[a-z])?(?= ?[\]);])")
# Between two years of one author there may be a page number, and nothing else.
_SAME_AUTHOR = re.compile(
    r"(?:(?:, ?|: ?| )(?:pp?\.? ?|ch(?:apter|\.) ?)?\d{1,3}(?:-\d{1,4})?)?"
    r"(?:\)? ?(?:[,;/]|,? and|,? &) ?\(?| )"
)
_BEFORE_YEAR = re.compile(r"[ ,.:]*(?P<open>[(\[] ?(?:(?:e\.g\.|see|cf\.),? )?)?$")
_OTHERS = re.compile(
    r"(?i:[ ,]*(?:\be ?t\.? ?a ?l|(?<=[a-z])et al|\band al|& al|\bet coll?|\be cols?|\by cols?|\bu\. ?a"
    r"|(?:\band|&) (?:h(?:is|er) )?(?:colleagues|co-? ?workers|others|collaborators|associates))"
    r"[.,]{0,2}(?:'s?|\?s)?)$"
)
# These read backwards, from the year towards the first name.
_WORD_BACKWARDS = re.compile(
    r"([ ,.&/]*)(?:s['?](?=[A-Za-z])|')?((?:[A-Za-z`?'~-]| -(?=[A-Za-z])| (?=[`?][A-Za-z]))+)"
)
_JOINING = PARTICLES | {"and", "e", "y", "et", "und", "of", "for", "on", "do", "i", "the"}
_SENTENCE_END = re.compile(r"[a-z)]{3}[.?!] [A-Z]")
_CAPITALISED = re.compile(r"[A-Z][A-Za-z`?-]+")
_MONTHS = frozenset(
    "january february march april may june july august september october november december".split()
)
_REACH = 160
_MOST_WORDS = 16


def author_year(text: str, shape: str, index: NameIndex) -> Iterator[Marker]:
    dates = list(_DATE.finditer(shape))
    if "press" in shape or "n.d." in shape or "appear" in shape or "forthc" in shape:
        dates = sorted([*dates, *_UNDATED.finditer(shape)], key=re.Match.start)
    return _markers(text, shape, index, dates)


def author_short_year(text: str, shape: str, index: NameIndex) -> Iterator[Marker]:
    """`[Ito 93]`, as papers of the last century often have it."""
    markers = _markers(text, shape, index, list(_SHORT_YEAR.finditer(shape)))
    return (marker for marker in markers if marker.references)


def _markers(
    text: str, shape: str, index: NameIndex, dates: list[re.Match[str]]
) -> Iterator[Marker]:
    names: Names | None = None
    floor = 0
    for date in dates:
        start, end = date.span()
        if start < floor:
            continue
        year, suffixes = _read_date(date)
        if names and _SAME_AUTHOR.fullmatch(shape, floor, start):
            if match := index.match(names, year, suffixes, lenient=False):
                yield Marker(start, end, match.references)
            floor = end
            continue
        window = max(floor, start - _REACH)
        gap = _BEFORE_YEAR.search(shape, max(window, start - 12), start)
        names_end, opened = (gap.start(), bool(gap["open"])) if gap else (start, False)
        names = read_names(text, shape, window, names_end)
        closes = shape[end : end + 2].lstrip()[:1] in (")", "]", ";")
        evident = bool(names.words) and (names.others or opened or closes)
        match = index.match(names, year, suffixes, lenient=evident) if names.words else None
        if match is None and opened and closes:
            names = _subject(text, shape, window, names_end, index) or names
            match = index.match(names, year, suffixes, lenient=False)
        floor = end
        end += opened and shape[end : end + 1] in (")", "]")
        if match:
            yield Marker(match.start, end, match.references)
        elif evident and year and _is_a_citation(shape, names, start, opened):
            yield Marker(names.starts[0], end, ())
        else:
            names = None


def _read_date(date: re.Match[str]) -> tuple[int, str]:
    if date.re is _UNDATED:
        return 0, ""
    year = int(date["year"])
    if year < 100:
        year += 1900 if year >= 50 else 2000
    letters = (date["suffixes"] or "").replace("and", "")
    if len(letters) == 3 and letters[1] == "-":
        return year, "".join(map(chr, range(ord(letters[0]), ord(letters[2]) + 1)))
    return year, "".join(filter(str.isalpha, letters))


def read_names(text: str, shape: str, floor: int, end: int) -> Names:
    """The run of names that ends at `end`."""
    others = _OTHERS.search(shape, max(floor, end - 26), end)
    end = others.start() if others else end
    backwards = shape[floor:end][::-1]
    words: list[str] = []
    starts: list[int] = []
    at = 0
    while len(words) < _MOST_WORDS and (found := _WORD_BACKWARDS.match(backwards, at)):
        word = found[2]
        if "." in found[1] and len(word) > 2 and words:
            break
        at = found.end()
        key = fold(text[end - at : end - found.start(2)])
        if word.islower() and key not in _JOINING and (words or not others):
            break
        if key and (key not in ("and", "et", "und", "the")) and not (word in "eyi"):
            words.append(key)
            starts.append(end - at)
    while words and shape[starts[-1]].islower() and words[-1] in _JOINING - PARTICLES:
        del words[-1], starts[-1]
    return Names(tuple(reversed(words)), tuple(reversed(starts)), others is not None)


def _subject(text: str, shape: str, floor: int, end: int, index: NameIndex) -> Names | None:
    """The author in `Ito's own parser (2013)`, some words before the year."""
    for stop in _SENTENCE_END.finditer(shape, floor, end):
        floor = stop.end() - 1
    known = [
        (key, word.start())
        for word in _CAPITALISED.finditer(shape, floor, end)
        if index.knows(key := fold(text[word.start() : word.end()].removesuffix("?s")))
    ]
    if not known:
        return None
    words, starts = zip(*known, strict=True)
    return Names(words, starts, "et al" in shape[starts[0] : end])


def _is_a_citation(shape: str, names: Names, year_start: int, opened: bool) -> bool:
    """Whether names that match no entry were still meant to cite, unlike `(May 2013)`."""
    last = shape[names.starts[-1] : year_start]
    if names.words[-1] in _MONTHS or not last[1:2].islower():
        return False
    return names.others or opened or "," in last
