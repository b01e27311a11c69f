"""How two printed names relate, before any evidence about the people."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from citeweight.names import family_key, given_names_agree, given_parts, words

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "Ö": "Oe"})
# Family names so widespread that sharing one, with an initial, says little.
_COMMON = frozenset(
    """ali bai cai cao chan chang chen cheng cho choi chu cui dai das deng ding dong du fan fang
    feng fu gao gu guo gupta han he ho hong hou hsu hu huang ito jia jiang jin jung kang khan kim
    kumar lee li liang liao lim lin liu lu luo ma meng ng nguyen pan park patel peng qin ren sato
    shao sharma shen shi singh song su sun suzuki takahashi tan tanaka tang tian tran wang wei wen
    wong wu xia xiao xie xiong xu yan yang yao ye yin yu yuan zeng zhang zhao zheng zhong zhou zhu
    zou""".split()  # noqa: SIM905
)


class Kinship(IntEnum):
    DIFFERENT = 0
    VARIANT = 1  # a short form, a slip, or the other order: it takes strong evidence
    COMPATIBLE = 2  # initials, or a further given name: it takes evidence
    MIDDLE_INITIAL = 3  # one person, unless another middle initial is also in print
    SAME = 4


class Spelling(NamedTuple):
    family: str
    given: tuple[str, ...]
    transcribed: str  # the family name with ü as ue
    words: tuple[str, ...]
    full: bool  # some given name is spelt out

    @property
    def common(self) -> bool:
        return self.family in _COMMON

    @property
    def initial(self) -> str:
        return self.given[0][0] if self.given else ""

    @property
    def letters(self) -> str:
        return "".join(self.given) + self.family

    def blocks(self) -> set[str]:
        keys = {f"author:{family}:{self.initial}" for family in (self.family, self.transcribed)}
        if self.full:
            keys.add(f"author:{' '.join(sorted(self.words))}")
        return keys


@lru_cache(maxsize=1 << 17)
def spelling(family: str, given: str) -> Spelling:
    return Spelling(
        family_key(family),
        given_parts(given),
        family_key(family.translate(_UMLAUTS)),
        tuple(words(f"{given} {family}")),
        any(len(part) > 1 for part in given_parts(given)),
    )


def kinship(a: Spelling, b: Spelling) -> Kinship:
    full = a.full and b.full
    if full and a.words == b.words:
        return Kinship.SAME
    if a.family != b.family and a.transcribed != b.transcribed:
        if not full or sorted(a.words) != sorted(b.words):
            return Kinship.DIFFERENT
        # Wei Yang and Yang Wei are often two people.
        return Kinship.VARIANT if a.common and b.common else Kinship.COMPATIBLE
    if full and "".join(a.given) == "".join(b.given):
        return Kinship.SAME
    if not a.given or not b.given:
        return Kinship.COMPATIBLE if a.given == b.given else Kinship.DIFFERENT
    if given_names_agree(a.given, b.given):
        same_first = len(a.given[0]) > 1 and a.given[0] == b.given[0]
        short, long = sorted((a.given, b.given), key=len)
        # Wei Li and Wei Dong Li are two names, where Ann Roe and Ann Marie Roe are one.
        another_name = a.common and any(len(part) > 1 for part in long[len(short) :])
        if another_name and full:
            return Kinship.VARIANT
        return Kinship.MIDDLE_INITIAL if same_first else Kinship.COMPATIBLE
    if not a.common and _short_form(a.given[0], b.given[0]):
        return Kinship.VARIANT if given_names_agree(a.given[1:], b.given[1:]) else Kinship.DIFFERENT
    return Kinship.DIFFERENT


def _short_form(left: str, right: str) -> bool:
    """Chris for Christopher, or Phillip for Philip; but not Daniel for Daniela."""
    short, long = sorted((left, right), key=len)
    if long.startswith(short):
        return len(short) >= 3 and len(long) - len(short) >= 3
    same_ends = short[0] == long[0] and short[-1] == long[-1]
    return len(short) >= 6 and same_ends and Levenshtein.distance(short, long) == 1
