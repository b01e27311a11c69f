"""What a model says of one reference."""

from dataclasses import dataclass
from enum import StrEnum


class Grade(StrEnum):
    """Valenzuela et al.'s four classes, least important first."""

    RELATED_WORK = "related work"
    COMPARISON = "comparison"
    USES = "uses"
    EXTENDS = "extends"


@dataclass(frozen=True, slots=True)
class Judgement:
    importance: float  # the probability that the cited work is used or extended
    important: bool  # at the balanced operating point
    possibly_important: bool  # at the high-recall operating point
    grade: Grade
    indirect_mentions: int
    reasons: tuple[str, ...]  # two or three, in plain words
    evidence: tuple[int, ...]  # the sentences behind the reasons, most telling first
    missing: tuple[str, ...] = ()  # the features that could not be computed
