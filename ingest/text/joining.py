"""Joining wrapped lines into running text."""

import re
from collections.abc import Sequence

_COMPOUND = re.compile(r"-(?<=([a-z]{3})-)([a-z]{2,30})")
_BREAK = re.compile(r"[-‐–—]\n(?<! .\n)([^\W\d]{0,30})")


class Joiner:
    """A hyphen at the end of a line stays only if the paper has the compound elsewhere."""

    def __init__(self, text: str) -> None:
        self._compounds = set(_COMPOUND.findall(text))

    def join(self, lines: Sequence[str]) -> str:
        return _BREAK.sub(self._mend, "\n".join(lines)).replace("\n", " ")

    def _mend(self, found: re.Match[str]) -> str:
        dash, rest = found[0][0], found[1]
        before = found.string[max(found.start() - 3, 0) : found.start()]
        splits_a_word = dash in "-‐" and rest[:1].islower() and not before[-1:].isdigit()
        return rest if splits_a_word and (before, rest) not in self._compounds else dash + rest
