"""Mends what typesetting does to words: ligatures, loose accents and hyphens at line ends."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from citeweight.ingest.pdf.lines import Line, Span, Target

_ACCENTS = dict(
    zip(
        "´`¨ˆ˜ˇ˘˙˚˝¯¸˛",
        "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u0307\u030a\u030b\u0304\u0327\u0328",
        strict=True,
    )
)
_BASES = {"´": "aeiouyıcnszAEIOUYCSZ", "ˇ": "cszrenCSZR", "˜": "anoANO", "˘": "agAG", "˙": "zeIZ"}
_VOWELS = "aeiouıAEIOU"
_UNUSUAL = re.compile(f"[\ud800-\udfff\ufb00-\ufb06\u0300-\u036f\u200b{''.join(_ACCENTS)}]")
_LOOSE_ACCENT = re.compile(rf"(\w?) ?([{''.join(_ACCENTS)}]) ?(\w?)")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_AFTER_HYPHEN = re.compile(r"-([^\W\d]{2,30})")
_FIRST_WORD = re.compile(r"[^\W\d]*")
_OPEN_ADDRESS = re.compile(r"(?:https?:|www\.|\b10\.\d{4,5}/?|\bdoi\.)\S*$", re.I)
_ADDRESS_GOES_ON = re.compile(r"[a-z\d/.(]\S*[\d/._-]\S|\d+\.?$|[A-Z]+[\d./-]+\w")


def needs_mending(text: str) -> bool:
    return not text.isascii() and _UNUSUAL.search(text) is not None


def mended(line: Line) -> Line:
    """A line with whole letters, and with its spans moved to match."""

    def moved(offset: int) -> int:
        return min(len(_mend(line.text[:offset])), len(text))

    text = _mend(line.text)
    return line._replace(
        text=text,
        lead=moved(line.lead),
        superscripts=tuple((moved(start), moved(end)) for start, end in line.superscripts),
        links=tuple((moved(start), moved(end), to) for start, end, to in line.links),
    )


def _mend(text: str) -> str:
    text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    text = _LOOSE_ACCENT.sub(_accented, text.translate(_LIGATURES).replace("\u200b", ""))
    return unicodedata.normalize("NFC", text)


def _accented(found: re.Match[str]) -> str:
    before, accent, after = found.groups()
    bases = "cstCSTae" if accent in "¸˛" else _BASES.get(accent, _VOWELS)
    fits_before, fits_after = before and before in bases, after and after in bases
    # TeX draws an accent before its letter, but a cedilla after it.
    if fits_after and not (fits_before and accent in "¸˛"):
        return before + after.replace("ı", "i") + _ACCENTS[accent]
    if fits_before:
        return before + _ACCENTS[accent] + found.group().partition(accent)[2]
    return found.group()


class Passage(NamedTuple):
    text: str
    superscripts: list[Span]
    links: list[tuple[int, int, Target]]


class Joiner:
    """Joins lines. A hyphen at a line's end stays if the paper has the compound elsewhere."""

    def __init__(self, lines: Iterable[Line]) -> None:
        text = "\n".join([line.text for line in lines]).lower()
        self._compounds = {
            (text[max(found.start() - 3, 0) : found.start()], found.group(1))
            for found in _AFTER_HYPHEN.finditer(text)
        }

    def join(self, lines: Sequence[Line]) -> Passage:
        parts: list[str] = []
        superscripts: list[Span] = []
        links: list[tuple[int, int, Target]] = []
        length = 0
        for line in lines:
            if parts:
                ending = self._ending(parts[-1], line.text)
                length += len(ending) - len(parts[-1])
                parts[-1] = ending
            if line.superscripts:
                superscripts += [(start + length, end + length) for start, end in line.superscripts]
            if line.links:
                links += [(start + length, end + length, to) for start, end, to in line.links]
            parts.append(line.text)
            length += len(line.text)
        return Passage("".join(parts), superscripts, links)

    def _ending(self, text: str, following: str) -> str:
        last = text[-1:]
        if last == "-" and text[-2:-1] != " ":
            return text[:-1] if self._breaks_a_word(text[:-1], following) else text
        if last in "–—/" and text[-2:-1] != " ":
            return (
                text
                if last != "/"
                or "//" not in text
                or following[:1].islower()
                or _ADDRESS_GOES_ON.match(following)
                else text + " "
            )
        if ("/" in text or "10." in text) and _ADDRESS_GOES_ON.match(following):
            address = _OPEN_ADDRESS.search(text[-200:])
            if address and not following.startswith(("http", "doi", "www")):
                return text
        return text + " "

    def _breaks_a_word(self, text: str, following: str) -> bool:
        word = text[text.rfind(" ") + 1 :]
        rest = _FIRST_WORD.match(following)
        if not rest or not rest.group() or not word[-2:].isalpha() or "/" in word:
            return False
        if following[0].isupper() != word[-2:].isupper():
            return False
        return (text[-3:].lower(), rest.group().lower()) not in self._compounds
