"""Groups descriptions into works: by identifier, then by title, year and first author."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from rapidfuzz.distance import Levenshtein

from citeweight.ingest.identity.descriptions import Description, Traits, answers_to
from citeweight.ingest.identity.overrides import Override
from citeweight.ingest.identity.titles import Likeness, likeness, unrelated

# In a crowded block each member meets only its neighbours by title, which keeps the work linear.
_NEIGHBOURS = 40
_SHORT_TITLE = 20
_LONG_TITLE = 40
_YEARS_BETWEEN_VERSIONS = 2


class _Tie(IntEnum):
    NONE = 0
    CUT_TITLE = 1
    TITLE_ALONE = 2
    LOCATOR = 3
    TITLE = 4
    IDENTIFIER = 5
    DECLARED_ID = 6


@dataclass(eq=False, slots=True)
class _Group:
    members: list[int]
    own: list[Traits]
    declared_id: str
    sides: set[tuple[int, int]] = field(default_factory=set)  # of the split overrides


def group_works(
    descriptions: Sequence[Description], traits: Sequence[Traits], overrides: Sequence[Override]
) -> list[list[int]]:
    """The positions of the descriptions, a list for each work."""
    if len(descriptions) == 1:
        return [[0]]
    alike: dict[Traits, list[int]] = defaultdict(list)
    for position, trait in enumerate(traits):
        alike[trait].append(position)
    kinds = sorted(alike)
    groups = [
        _Group([i], [kind] if kind.own else [], kind.declared_id) for i, kind in enumerate(kinds)
    ]

    def join(left: _Group, right: _Group) -> None:
        if left is right:
            return
        if len(left.members) < len(right.members):
            left, right = right, left
        left.members += right.members
        left.own += right.own
        left.sides |= right.sides
        left.declared_id = left.declared_id or right.declared_id
        for member in right.members:
            groups[member] = left

    def named(names: frozenset[str]) -> list[int]:
        return [
            i
            for i, kind in enumerate(kinds)
            if any(answers_to(descriptions[position], kind, names) for position in alike[kind])
        ]

    merges = []
    for number, override in enumerate(overrides):
        sides = [named(names) for names in override.sides] if override.kind == "paper" else []
        if sides and override.action == "merge":
            merges.append(sides)
            continue
        for side, members in enumerate(sides):
            for member in members:
                groups[member].sides.add((number, side))

    for tie, a, b in _ties(kinds):
        if groups[a] is not groups[b] and _may_join(groups[a], groups[b], tie):
            join(groups[a], groups[b])
    for first, second in merges:
        for member in first + second if first and second else ():
            join(groups[first[0]], groups[member])
    return [
        [position for member in group.members for position in alike[kinds[member]]]
        for group in dict.fromkeys(groups)
    ]


def _ties(kinds: list[Traits]) -> Iterator[tuple[_Tie, int, int]]:
    """Matching pairs, the surest first, so that a reference goes to the paper it fits best."""
    blocks: dict[str, list[int]] = defaultdict(list)
    for i, kind in enumerate(kinds):
        for key in kind.blocks():
            blocks[key].append(i)
    pairs = {
        (a, b)
        for members in blocks.values()
        for at, a in enumerate(members)
        for b in members[at + 1 : at + 1 + _NEIGHBOURS]
    }
    ranked = sorted(
        (-tie, _years_apart(kinds[a], kinds[b]), not (kinds[a].own or kinds[b].own), a, b)
        for a, b in pairs
        if (tie := _tie(kinds[a], kinds[b]))
    )
    return ((_Tie(-tie), a, b) for tie, _, _, a, b in ranked)


def _tie(a: Traits, b: Traits) -> _Tie:
    if a.declared_id and b.declared_id:
        return _Tie.DECLARED_ID if a.declared_id == b.declared_id else _Tie.NONE
    if a.handles and not set(a.handles).isdisjoint(b.handles):
        return _Tie.NONE if _plainly_differ(a, b) else _Tie.IDENTIFIER
    apart = _years_apart(a, b)
    # A reference's DOI is often cut or garbled, so there the year has to differ too.
    if _two_publications(a, b) and ((a.own and b.own) or apart >= 1):
        return _Tie.NONE
    titled = a.letters and b.letters
    if a.locator and a.locator == b.locator and _same_first_author(a, b) and apart <= 1:
        return _Tie.NONE if titled and unrelated(a.title, b.title) else _Tie.LOCATOR
    if a.text and a.text == b.text:
        return _Tie.TITLE
    if not titled or a.title.generic or b.title.generic:
        return _Tie.NONE
    return _title_tie(a, b, apart)


def _title_tie(a: Traits, b: Traits, apart: float) -> _Tie:
    length = min(len(a.letters), len(b.letters))
    if apart > (_YEARS_BETWEEN_VERSIONS if length >= _SHORT_TITLE else 0.5):
        return _Tie.NONE
    like = likeness(a.title, b.title)
    if like is Likeness.DIFFERENT:
        return _Tie.NONE
    same_first = _same_first_author(a, b)
    if like is Likeness.CUT:
        fits = same_first and apart < 1 and not (a.own and b.own)
        return _Tie.CUT_TITLE if fits else _Tie.NONE
    if same_first or (length >= _SHORT_TITLE and _share_a_family(a, b)):
        return _Tie.TITLE
    if not a.family and not b.family:
        return _Tie.TITLE_ALONE if length >= _SHORT_TITLE or not (a.own or b.own) else _Tie.NONE
    if not a.family or not b.family:
        return _Tie.TITLE_ALONE if length >= _SHORT_TITLE and apart <= 1 else _Tie.NONE
    # Title pages are misread, so a long title outweighs their authors.
    misread = a.own != b.own and like is Likeness.SAME and length >= _LONG_TITLE and apart <= 1
    return _Tie.TITLE_ALONE if misread else _Tie.NONE


def _may_join(left: _Group, right: _Group, tie: _Tie) -> bool:
    if any((number, 1 - side) in right.sides for number, side in left.sides):
        return False
    if tie is _Tie.DECLARED_ID:
        return True
    if left.declared_id and right.declared_id and left.declared_id != right.declared_id:
        return False
    if not left.own or not right.own:
        return True
    # Two papers of the corpus: a vague reference that fits both must not make them one.
    pairs = [(a, b) for a in left.own[:_NEIGHBOURS] for b in right.own[:_NEIGHBOURS]]
    if any(_two_publications(a, b) for a, b in pairs):
        return False
    untitled = all(not (a.letters and b.letters) for a, b in pairs)
    return (untitled and tie is _Tie.IDENTIFIER) or any(_tie(a, b) for a, b in pairs)


def _two_publications(a: Traits, b: Traits) -> bool:
    two_dois = a.published_doi and b.published_doi and a.published_doi != b.published_doi
    return bool(two_dois) and set(a.handles).isdisjoint(b.handles)


def _plainly_differ(a: Traits, b: Traits) -> bool:
    """A volume's DOI on each of its chapters, or a DOI taken from the wrong line."""
    if not (a.letters and b.letters and a.family and b.family):
        return False
    return not _share_a_family(a, b) and unrelated(a.title, b.title)


def _years_apart(a: Traits, b: Traits) -> float:
    """An unknown year fits better than another year, and worse than the same one."""
    return abs(a.year - b.year) if a.year and b.year else 0.5


def _same_first_author(a: Traits, b: Traits) -> bool:
    if a.family == b.family:
        return bool(a.family)
    if min(len(a.family), len(b.family)) < 5:
        return False
    nested = a.family in b.family or b.family in a.family
    return nested or Levenshtein.distance(a.family, b.family, score_cutoff=1) <= 1


def _share_a_family(a: Traits, b: Traits) -> bool:
    return _same_first_author(a, b) or not set(a.families).isdisjoint(b.families)
