"""A user's corrections to identity."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, cast

from citeweight import identifiers
from citeweight.names import fold, parse_name
from citeweight.tables import Row, read_table


@dataclass(frozen=True, slots=True)
class Override:
    kind: Literal["author", "paper"]
    action: Literal["merge", "split"]
    first: str
    second: str

    def __str__(self) -> str:
        return f"{self.action} {self.kind} {self.first!r}, {self.second!r}"

    @property
    def sides(self) -> tuple[frozenset[str], frozenset[str]]:
        """The folded names that each side answers to. An author's split lists papers second."""
        if self.kind == "paper":
            return _paper_names([self.first]), _paper_names([self.second])
        if self.action == "split":
            return _author_names(self.first), _paper_names(re.split(r";\s|;$|\|", self.second))
        return _author_names(self.first), _author_names(self.second)

    def blocks(self, side: int) -> tuple[str, str]:
        """One block that brings both sides together, and one that shows that this side exists."""
        return f"override:{self}", f"override:{self}:{side}"


def read_overrides(path: Path) -> list[Override]:
    rows = read_table(path, required=("kind", "action", "first", "second"))
    return sorted({_override(row) for row in rows}, key=str)


def _override(row: Row) -> Override:
    kind, action = row["kind"].lower(), row["action"].lower()
    if kind not in ("author", "paper"):
        raise row.error(f"kind is {row['kind']!r}, but must be author or paper")
    if action not in ("merge", "split"):
        raise row.error(f"action is {row['action']!r}, but must be merge or split")
    if not fold(row["first"]) or not fold(row["second"]):
        raise row.error("both first and second must be filled in")
    return Override(
        cast(Literal["author", "paper"], kind),
        cast(Literal["merge", "split"], action),
        row["first"],
        row["second"],
    )


def _paper_names(typed: list[str]) -> frozenset[str]:
    return frozenset(fold(identifiers.handle(text)) for text in typed if text.strip())


def _author_names(typed: str) -> frozenset[str]:
    if orcid := identifiers.orcid(typed):
        return frozenset({orcid})
    return frozenset({fold(typed), fold(parse_name(typed).name)})
