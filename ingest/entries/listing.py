"""A whole reference list: what one entry leaves unsaid, its neighbours supply."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from citeweight.document import Reference, Work
from citeweight.ingest.entries.authors import Form
from citeweight.ingest.entries.entry import parse_entry, read_entry
from citeweight.ingest.entries.lettering import plain
from citeweight.ingest.entries.locator import YEAR, find_locator

_DITTO = re.compile(r"(?:[-_]{2,}(?: [-_]+)*|-(?=[.,]? )|(?i:idem|ibid)\b\.?)[.,]? ?")
_STAND_IN = "Ditto, D."
_IBIDEM = re.compile(r"(?i)\bibid\b")
_LETTERED = re.compile(r"(?:^|(?<=[;.] ))\(?([a-z])\) ?(?=\S)")
_SEMICOLON = re.compile(r"(?<=[\d)\]]) ?[;.] (?:and |see also )?(?=[A-Z]|ibid)")
_SUFFIXED_YEAR = re.compile(rf"(?<![\w/.])({YEAR}[a-z])(?=[ .,:;)\]]|$)")
_MOST_WORKS_IN_ENTRY = 40


def parse_entries(entries: Sequence[tuple[str | None, str]]) -> list[Reference]:
    """The references of a list of (label, text) entries. One entry may hold several works."""
    parts = [
        (label, part) for label, raw in entries for part in (_split_works(raw) if label else [raw])
    ]
    readings = [_read(raw, None) for _, raw in parts]
    forms = Counter(form for _, form in readings if form)
    usual = forms.most_common(1)[0][0] if forms else None
    references: list[Reference] = []
    for (label, raw), (work, form) in zip(parts, readings, strict=True):
        if form and form is not usual:
            work = _read(raw, usual)[0]
        if references:
            work = _inherit(raw, work, references[-1].work)
        references.append(Reference(raw, work, label or _suffixed_year(raw, work)))
    return references


def _read(raw: str, usual: Form | None) -> tuple[Work, Form | None]:
    ditto = _DITTO.match(plain(raw[:40]))
    if ditto is None:
        return read_entry(raw, usual)
    rest = raw[ditto.end() :]
    joint = ", " if rest.startswith(("and ", "& ")) or rest[1:2] == "." else " "
    work = parse_entry(_STAND_IN + joint + rest)
    return replace(work, authors=work.authors[1:]), None


def _inherit(raw: str, work: Work, previous: Work) -> Work:
    if _DITTO.match(plain(raw[:40])):
        kept = previous.authors[:1] if work.authors else previous.authors
        work = replace(work, authors=kept + work.authors)
    if work.volume and not work.title and _IBIDEM.search(raw):
        work = replace(work, venue=previous.venue)
    return work


def _suffixed_year(raw: str, work: Work) -> str | None:
    found = _SUFFIXED_YEAR.search(raw)
    return found[1] if found and int(found[1][:4]) == work.year else None


def _split_works(raw: str) -> list[str]:
    """`(a) ...; (b) ...`, or works with a place of their own, parted by semicolons."""
    shape = plain(raw)
    if ") " in shape[:120]:
        letters = list(_LETTERED.finditer(shape))
        order = "".join(letter[1] for letter in letters)
        if len(order) > 1 and "abcdefghijklmnopqrstuvwxyz".startswith(order):
            ends = [letter.start() for letter in letters[1:]] + [len(raw)]
            return [raw[a.end() : b].strip(" ;") for a, b in zip(letters, ends, strict=True)]
    parts, start = [], 0
    for tries, gap in enumerate(_SEMICOLON.finditer(shape)):
        if tries == _MOST_WORKS_IN_ENTRY:
            break
        if ";" not in gap[0]:
            continue
        before, after = shape[start : gap.start()], shape[gap.end() : gap.end() + 600]
        if _is_complete(before) and _starts_a_work(after):
            parts.append(raw[start : gap.start()])
            start = gap.end()
    return [*parts, raw[start:]]


def _is_complete(shape: str) -> bool:
    return bool(re.search(rf"{YEAR}|/\d{{7}}|\d{{4}}\.\d{{4}}", shape))


def _starts_a_work(shape: str) -> bool:
    if _IBIDEM.match(shape):
        return find_locator(shape, 0) is not None
    work, form = read_entry(shape)
    initialled = form is not None and work.authors[0].given[1:2] in (".", "-", "")
    return initialled and bool(work.year or work.arxiv)
