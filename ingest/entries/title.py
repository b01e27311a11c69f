"""Where an entry's title ends and its venue begins."""

import re

from citeweight.ingest.entries.journals import (
    is_abbreviated_name,
    is_abbreviation,
    is_capitalised,
    names_a_venue,
)
from citeweight.ingest.entries.locator import YEAR

Span = tuple[int, int]

_QUOTED = re.compile(
    r"(?:\"|``|'')(.{4,500}?)(?:[,.?!] ?(?:\"|'')|(?:\"|'')(?= ?[,.;(]| [A-Z]| in\b|$))"
    r"|['`?](.{4,500}?)(?:[,.?!]['?](?= |$)|['?](?=[,.]| [Ii]n\b))"
)
_STOP = re.compile(r"[.?!](?= |$|[A-Z][a-z])")
_NOT_A_STOP = re.compile(r"(?:\b(?:[Vv]s|St|var|cv|subsp|[Nn]o|Dr|Mr|Mt|e\.g|i\.e|cf|ca)|\.\.)$")
# Abbreviations, many of them botanists' names, that end a title as often as not.
_MAYBE_A_STOP = re.compile(r"\b(?:s[ps]?p|[Ll]inn|[A-Z]|DC|al|Inc|etc|Mill|Lam|Benth|Br|Jr|Hook)$")
_INNER_STOP = re.compile(
    r" (?:(?!in\b(?! (?!proc)[a-z])|pp?\b|ar[Xx]iv|vol|eLife|bio[Rr]|med[Rr]|npj|[im][A-Z])[a-z]"
    r"|\)|\([A-Z]?[a-z][^()\d]{2,30}\):? ?[^ .,\d])"
)
_NEXT_PART = re.compile(r" (?:[IVX]{1,4}|\d)[.:] [A-Z][a-z]* [a-z]| Part [IVX\d]")
_PART_NUMBER = re.compile(r"[.:] (?:[IVX]{1,4}|\d)$")
_AFTER_COMMA = re.compile(
    rf", (?:[Ii]n:|[Ii]n (?=[A-Z\d])|(?:\d\w\w|[Ss]econd|[Tt]hird) [Ee]d|[Vv]ol(?:ume|\.)? ?\d"
    rf"|pp?\. ?\d|pages \d|chapter \d|Ph\.? ?D|[Ee]d(?:s?\.|ited by)|\(?{YEAR}\)?(?:[.,]|$))"
)
_TRAILER = re.compile(
    rf" ?(?:\((?:{YEAR}|[^()]{{0,40}}(?:\b[Ee]dn?\b|[Ee]dition|Vol\.|pp\.|, {YEAR})[^()]{{0,30}})\)"
    r"|\[[A-Za-z][^\[\]]{2,40}\])$"
)
_VENUE_LEAD = re.compile(r"[ ,.:;\"']*(?:[Ii]n:? (?:the )?)?")
_VENUE_END = re.compile(rf",? \(?(?:pp?\.|pages?|[Vv]ol(?:ume|\.))|[,;] |[ .]\(?{YEAR}\)?[.,;]?$")


def split_title(
    shape: str, start: int, end: int, *, commas: bool, periodical: bool
) -> tuple[Span | None, Span | None]:
    """The spans of the title and the venue, which lie between `start` and `end`.

    `commas`: the entry parts its fields with commas. `periodical`: a volume comes at `end`.
    """
    if quoted := _QUOTED.match(shape, start):
        first, last = quoted.span(quoted.lastindex or 0)
        last += shape[last] in "?!" and quoted.lastindex == 1
        return (first, last), _venue(shape, quoted.end(), end)
    head = shape[start:end].rstrip(" ,;:(")
    if periodical and is_abbreviated_name(head):
        return None, (start, start + len(head))
    cut = _first_stop(head)
    comma = _AFTER_COMMA.search(head, 0, cut + 4)
    if comma and (commas or not periodical):
        cut = min(cut, comma.start())
    elif commas or (periodical and cut >= len(head) - 1):
        cut = _last_comma(head, cut, periodical)
    elif periodical and _ends_in_abbreviation(head[:cut]):
        cut = _last_comma(head, cut, periodical)
    if periodical and cut >= len(head) - 1 and is_capitalised(head) and len(head.split()) <= 9:
        return None, (start, start + len(head.rstrip(".")))
    venue = _venue(shape, start + cut + 1, end)
    if trailer := _TRAILER.search(head, max(cut - 90, 1), cut):
        cut = trailer.start()
    cut += head[cut : cut + 1] in ("?", "!")
    return (start, start + cut), venue


def _first_stop(head: str) -> int:
    for stop in _STOP.finditer(head, 3):
        at = stop.start()
        near = max(at - 6, 0)
        if _INNER_STOP.match(head, at + 1) or _NEXT_PART.match(head, at + 1):
            continue
        if stop[0] == "." and (
            _NOT_A_STOP.search(head, near, at)
            or _PART_NUMBER.search(head, near, at)
            or _is_inside_brackets(head, at)
        ):
            continue
        is_doubtful = stop[0] != "." or _MAYBE_A_STOP.search(head, near, at)
        if not (is_doubtful and _goes_on(head[at + 1 : at + 300])):
            return at
    return len(head)


def _goes_on(rest: str) -> bool:
    """Whether more of the title comes next, and only then the venue."""
    phrase, stop, beyond = rest.strip().partition(". ")
    if phrase.startswith(("In ", "In:")) or not (stop and beyond) or names_a_venue(phrase):
        return False
    if not is_capitalised(phrase):
        return True
    words = phrase.split()
    if len(words) == 1:
        return len(phrase) < 3 and phrase != "J" and not is_capitalised(beyond.partition(". ")[0])
    return len(words) > 3 and not is_abbreviation(words[-1])


def _is_inside_brackets(head: str, at: int) -> bool:
    opening = head.rfind("(", max(at - 40, 0), at)
    return opening > head.rfind(")", 0, at) and ")" in head[at : at + 30]


def _ends_in_abbreviation(phrase: str) -> bool:
    _, comma, last = phrase.rpartition(", ")
    return bool(comma) and is_abbreviation(last)


def _last_comma(head: str, stop: int, periodical: bool) -> int:
    """The comma before the venue, or `stop` if the title runs to there."""
    pieces = head[:stop].split(", ")
    if len(pieces) == 1:
        return stop
    keep = len(pieces)
    if periodical:
        keep -= is_capitalised(pieces[-1]) or stop >= len(head) - 1
    elif stop >= len(head) - 1 or _ends_in_abbreviation(head[:stop]) or names_a_venue(pieces[-1]):
        # A book: publisher and place follow, each a few capitalised words.
        while keep > 1 and _is_imprint(pieces[keep - 1]):
            keep -= 1
    keep = next((i for i in range(1, keep) if names_a_venue(pieces[i][:30])), keep)
    return len(", ".join(pieces[:keep]))


def _is_imprint(piece: str) -> bool:
    return is_capitalised(piece) and len(piece.split()) <= 5 and not piece.startswith("and ")


def _venue(shape: str, start: int, end: int) -> Span | None:
    lead = _VENUE_LEAD.match(shape, start)
    start = lead.end() if lead else start
    stop = _VENUE_END.search(shape, start, max(start, end))
    end = stop.start() if stop else end
    return (start, end) if end - start > 1 and not shape[start].isdigit() else None
