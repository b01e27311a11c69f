"""Whether two printed titles are one."""

import re
from dataclasses import dataclass
from enum import IntEnum

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel, Levenshtein

from citeweight.names import words

_SMALL_WORDS = frozenset(
    {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "the", "to", "with"}
)
_NUMBERING = re.compile(r"\d{1,3}|i{1,3}|iv|vi{0,3}|ix")
_PART = re.compile(r"\b(?:part|volume|vol|paper|series) ([a-e]|one|two|three|four)\b")
_GENERIC = re.compile(
    r"(?:guest)?(?:editors?|editorial|general)?"
    r"(?:abstracts?|acknowledge?ments?|bookreviews?|comment(?:ary)?|conclusions?|correction"
    r"|corrigendum|discussion|editorial|erratum|foreword|introduction|letter(?:totheeditor)?|note"
    r"|obituary|overview|personalcommunication|preface|reply|response|review|untitled)"
)
# An entry cut in two leaves its second half with the venue for a title.
_VENUE = re.compile(r"(?:in)?(?:the)?(?:proceedings|annualmeeting|associationfor)")
# Words that make a title the title of another work about the first.
_ABOUT = re.compile(r"addendum|comment|correction|corrigendum|errat|reply|respons|retract|revisit")
_SHORTEST_CUT = 20


class Likeness(IntEnum):
    DIFFERENT = 0
    CUT = 1  # one lacks a subtitle or a word, or has stray text at an end
    MISSPELT = 2
    SAME = 3


@dataclass(frozen=True, slots=True)
class Title:
    letters: str
    words: tuple[str, ...]

    @classmethod
    def of(cls, printed: str | None) -> "Title":
        parts = words(printed or "")
        return cls("".join(parts), tuple(parts))

    @property
    def generic(self) -> bool:
        if len(self.letters) < 30 and _GENERIC.fullmatch(self.letters):
            return True
        return _VENUE.match(self.letters) is not None

    @property
    def numbering(self) -> list[str]:
        numbers = [word for word in self.words if _NUMBERING.fullmatch(word)]
        return numbers + _PART.findall(" ".join(self.words))


def likeness(left: Title, right: Title) -> Likeness:
    if left.letters == right.letters:
        return Likeness.SAME
    short, long = sorted((left, right), key=lambda title: (len(title.letters), title.letters))
    contained = len(short.letters) >= _SHORTEST_CUT and short.letters in long.letters
    if not contained and not fuzz.ratio(short.letters, long.letters, score_cutoff=85):
        return Likeness.DIFFERENT
    if short.numbering != long.numbering:
        return Likeness.DIFFERENT
    changes = _changed_words(short.words, long.words)
    if all(_misspelt(before, after) for before, after in changes):
        return Likeness.MISSPELT
    added = "".join(after for _, after in changes)
    # Whole words only: "supervised" is within "unsupervised".
    only_additions = all(not before or _misspelt(before, after) for before, after in changes)
    if only_additions and (contained or len(short.words) >= 5) and not _ABOUT.search(added):
        return Likeness.CUT
    return Likeness.DIFFERENT


def unrelated(left: Title, right: Title) -> bool:
    return fuzz.partial_ratio(left.letters, right.letters) < 60


def _changed_words(left: tuple[str, ...], right: tuple[str, ...]) -> list[tuple[str, str]]:
    """What stands in each title between the runs of words that they share."""
    changes = []
    left_at = right_at = 0
    for run in Indel.opcodes(left, right).as_matching_blocks():
        between = left[left_at : run.a], right[right_at : run.b]
        if "".join(between[0]) != "".join(between[1]):
            before, after = ("".join(w for w in side if w not in _SMALL_WORDS) for side in between)
            changes.append((before, after))
        left_at, right_at = run.a + run.size, run.b + run.size
    return changes


def _misspelt(before: str, after: str) -> bool:
    """Opposites tend to differ at the start (micro, macro; male, female), and slips later."""
    if before == after or before + "s" == after or before == after + "s":
        return True
    shortest = min(len(before), len(after))
    if shortest < 5 or before[:2] != after[:2] or not (before + after).isalpha():
        return False
    return Levenshtein.distance(before, after) <= (1 if shortest < 12 else 2)
