"""What speaks for two descriptions being one work."""

from enum import IntEnum

from rapidfuzz.distance import Levenshtein

from citeweight.ingest.identity.descriptions import Traits
from citeweight.ingest.identity.titles import Likeness, likeness, unrelated

_SHORT_TITLE = 20
_LONG_TITLE = 40
_YEARS_BETWEEN_VERSIONS = 2


class Tie(IntEnum):
    NONE = 0
    # These three are loose: an entry that ran into the next has one's title and the other's id.
    CUT_TITLE = 1
    LOCATOR_ALONE = 2
    IDENTIFIER_ALONE = 3
    TITLE_ALONE = 4
    LOCATOR = 5
    TITLE = 6
    IDENTIFIER = 7
    DECLARED_ID = 8

    @property
    def loose(self) -> bool:
        return self < Tie.TITLE_ALONE


def tie_between(a: Traits, b: Traits) -> Tie:
    if a.declared_id and b.declared_id:
        return Tie.DECLARED_ID if a.declared_id == b.declared_id else Tie.NONE
    if a.handles and not set(a.handles).isdisjoint(b.handles):
        if _titles_agree(a, b) or (a.own and b.own and not _plainly_differ(a, b)):
            return Tie.IDENTIFIER
        return Tie.NONE if _plainly_differ(a, b) else Tie.IDENTIFIER_ALONE
    apart = years_apart(a, b)
    # A reference's DOI is often cut or garbled, so there the year has to differ too.
    if two_publications(a, b) and ((a.own and b.own) or apart >= 1):
        return Tie.NONE
    titled = a.letters and b.letters
    if a.locator and a.locator == b.locator and _same_first_author(a, b) and apart <= 1:
        if _titles_agree(a, b):
            return Tie.LOCATOR
        return Tie.NONE if titled and unrelated(a.title, b.title) else Tie.LOCATOR_ALONE
    if a.text and a.text == b.text:
        return Tie.TITLE
    if not titled or a.title.generic or b.title.generic:
        return Tie.NONE
    return _title_tie(a, b, apart)


def two_publications(a: Traits, b: Traits) -> bool:
    two_dois = a.published_doi and b.published_doi and a.published_doi != b.published_doi
    return bool(two_dois) and set(a.handles).isdisjoint(b.handles)


def years_apart(a: Traits, b: Traits) -> float:
    """An unknown year fits better than another year, and worse than the same one."""
    return abs(a.year - b.year) if a.year and b.year else 0.5


def _title_tie(a: Traits, b: Traits, apart: float) -> Tie:
    length = min(len(a.letters), len(b.letters))
    if apart > (_YEARS_BETWEEN_VERSIONS if length >= _SHORT_TITLE else 0.5):
        return Tie.NONE
    like = likeness(a.title, b.title)
    if like is Likeness.DIFFERENT:
        return Tie.NONE
    same_first = _same_first_author(a, b)
    if like is Likeness.CUT:
        fits = same_first and apart < 1 and not (a.own and b.own)
        return Tie.CUT_TITLE if fits else Tie.NONE
    if same_first or (length >= _SHORT_TITLE and _share_a_family(a, b)):
        return Tie.TITLE
    if not a.family and not b.family:
        return Tie.TITLE_ALONE if length >= _SHORT_TITLE or not (a.own or b.own) else Tie.NONE
    if not a.family or not b.family:
        return Tie.TITLE_ALONE if length >= _SHORT_TITLE and apart <= 1 else Tie.NONE
    # Title pages are misread, so a long title outweighs their authors.
    misread = a.own != b.own and like is Likeness.SAME and length >= _LONG_TITLE and apart <= 1
    return Tie.TITLE_ALONE if misread else Tie.NONE


def _titles_agree(a: Traits, b: Traits) -> bool:
    """Also if neither has one."""
    return likeness(a.title, b.title) >= Likeness.MISSPELT


def _plainly_differ(a: Traits, b: Traits) -> bool:
    """A volume's DOI on each of its chapters, or a DOI taken from the wrong line."""
    if not (a.letters and b.letters and a.family and b.family):
        return False
    return not _share_a_family(a, b) and unrelated(a.title, b.title)


def _same_first_author(a: Traits, b: Traits) -> bool:
    if a.family == b.family:
        return bool(a.family)
    if min(len(a.family), len(b.family)) < 5:
        return False
    nested = a.family in b.family or b.family in a.family
    return nested or Levenshtein.distance(a.family, b.family, score_cutoff=1) <= 1


def _share_a_family(a: Traits, b: Traits) -> bool:
    return _same_first_author(a, b) or not set(a.families).isdisjoint(b.families)
