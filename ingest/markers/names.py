"""Which reference a run of names and a year stands for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from citeweight.document import Reference
from citeweight.ingest.entries.lettering import plain
from citeweight.names import PARTICLES, fold

_WORD = re.compile(r"[A-Za-z][A-Za-z`?'~-]*")
_SUFFIXED_YEAR = re.compile(r"(?<![\w/])((?:1[6-9]|20)\d\d)([a-z])?(?![\w/])")
_NAME_SUFFIXES = frozenset(["jr", "sr", "ii", "iii"])


@dataclass(frozen=True, slots=True)
class Names:
    """The words before a year that may be names, folded, and where each starts."""

    words: tuple[str, ...]
    starts: tuple[int, ...]
    others: bool  # `et al.` follows them


@dataclass(frozen=True, slots=True)
class Match:
    references: tuple[int, ...]
    start: int  # of the first author's name


@dataclass(frozen=True, slots=True)
class _Entry:
    index: int
    years: frozenset[int]  # 0 stands for none, as in `in press`
    suffix: str
    reference: Reference


class NameIndex:
    def __init__(self, references: Sequence[Reference]) -> None:
        self._by_name: dict[str, list[_Entry]] = {}
        self._by_year: dict[int, list[tuple[str, _Entry]]] = {}
        for index, reference in enumerate(references):
            entry = _entry(index, reference)
            for name in _first_author_keys(reference):
                self._by_name.setdefault(name, []).append(entry)
                for year in entry.years:
                    self._by_year.setdefault(year, []).append((name, entry))

    def knows(self, word: str) -> bool:
        return word in self._by_name

    def match(self, names: Names, year: int, suffixes: str, *, lenient: bool) -> Match | None:
        """`lenient` forgives a misprint in the name or the year, where it is plainly a citation."""
        named = self._named(names)
        found = [(at, end, entry) for at, end, entry in named if year in entry.years]
        if not found and lenient:
            found = self._misspelt(names, year) or [
                (at, end, entry)
                for at, end, entry in named
                if _is_near(year, entry) and _fit(names, at, end, entry) >= 2
            ]
        if not found:
            return None
        fits = [_fit(names, *candidate) for candidate in found]
        best = max(fits)
        start = names.starts[found[fits.index(best)][0]]
        tied = {e.index: e for (_, _, e), fit in zip(found, fits, strict=True) if fit == best}
        if not suffixes:
            plain_year = (index for index, entry in tied.items() if not entry.suffix)
            return Match((next(plain_year, min(tied)),), start)
        cited = []
        for suffix in suffixes:
            lettered = [
                (fit, -entry.index)
                for (_, _, entry), fit in zip(found, fits, strict=True)
                if entry.suffix == suffix
            ]
            # A list that lost its letters still has the works in their order.
            place = min(ord(suffix) - ord("a"), len(tied) - 1)
            cited.append(-max(lettered)[1] if lettered else sorted(tied)[place])
        return Match(tuple(dict.fromkeys(cited)), start)

    def _named(self, names: Names) -> list[tuple[int, int, _Entry]]:
        """The entries whose first author is among the words, with the words that name them."""
        named = []
        words = names.words
        for at in range(len(words)):
            joined = ""
            for end in range(at + 1, min(at + 6, len(words)) + 1):
                joined += words[end - 1]
                if entries := self._by_name.get(joined):
                    named += [(at, end, entry) for entry in entries]
        return named

    def _misspelt(self, names: Names, year: int) -> list[tuple[int, int, _Entry]]:
        words = names.words
        spellings = [(at, at + 1, word) for at, word in enumerate(words)]
        spellings += [(at, at + 2, words[at] + words[at + 1]) for at in range(len(words) - 1)]
        return [
            (at, end, entry)
            for at, end, word in spellings
            if len(word) > 3
            for name, entry in self._by_year.get(year, ())
            if len(name) > 3 and OSA.distance(word, name) <= 1 + (len(name) > 7)
        ]


def _entry(index: int, reference: Reference) -> _Entry:
    year = reference.work.year
    printed = _SUFFIXED_YEAR.findall(f"{reference.label or ''} {reference.raw[:2000]}")
    suffix = next((letter for digits, letter in printed if letter and int(digits) == year), "")
    return _Entry(
        index, frozenset([year or 0, *(int(d) for d, _ in printed[:1])]), suffix, reference
    )


def _first_author_keys(reference: Reference) -> set[str]:
    """The ways in which a marker may give the first author."""
    authors = reference.work.authors
    opening = _WORD.findall(plain(reference.raw[:60]))
    if not authors:
        words = [fold(word) for word in opening if len(word) > 2][:3]
        return {"".join(words), *words[:2]} - {"", "the"}
    first = authors[0]
    words = [word for word in map(fold, first.family.split()) if word not in _NAME_SUFFIXES]
    keys = {"".join(words)}
    if first.given or len(words) <= 2:
        keys.update(word for word in words if word not in PARTICLES and len(word) > 1)
        keys.update(fold(part) for part in first.family.split("-") if len(part) > 3)
    else:
        capitals = [word for word in _WORD.findall(plain(first.family)) if word[0].isupper()]
        keys.add("".join(word[0] for word in capitals).lower())
        keys.update(word.lower() for word in capitals if word.isupper())
        keys.add(fold("".join(capitals[:2])))
        keys.add(fold("".join(capitals[-2:])))
    return keys - {""}


def _is_near(year: int, entry: _Entry) -> bool:
    return any(not (year and listed) or abs(listed - year) <= 1 for listed in entry.years)


def _fit(names: Names, at: int, end: int, entry: _Entry) -> float:
    """How well an entry's authors agree with the names, given that its first is words[at:end]."""
    authors = entry.reference.work.authors
    later = [word for word in names.words[end:] if len(word) > 1 and word not in PARTICLES]
    coauthors = [fold(person.family) for person in authors[1:8]]
    agreeing = sum(any(word in family or family in word for family in coauthors) for word in later)
    fit = 3.0 * agreeing - 1.5 * (len(later) - agreeing) + 0.2 * (end - at - 1)
    if names.others:
        fit += 2 if len(authors) > 2 + agreeing else 2 * ("et al" in entry.reference.raw)
    else:
        fit += 2 * (len(authors) <= 1 + agreeing)
    if at and len(names.words[at - 1]) == 1 and authors:
        fit += 0.5 * (names.words[at - 1] in fold(authors[0].given))
    return fit
