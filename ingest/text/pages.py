"""From a text's pages to its lines in reading order, without running heads or page numbers."""

import re
import unicodedata
from collections import Counter

from citeweight.ingest.text.columns import one_column

_LIGATURE = re.compile("[ﬀ-ﬆ]")
_SOFT_HYPHEN_AT_END = re.compile("-?\u00ad *\n")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\u00ad\u200b\ufeff]")
_DIGITS = re.compile(r"[\d ]+")
_PAGE_NUMBER = re.compile(r"[-–| ]{0,3}(\d{1,5})(?: ?(?:of|/) ?\d{1,4})?[-–| ]{0,3}")
_EDGE_LINES = 5


def lines_of(text: str) -> list[str]:
    """Lines with single spaces. An empty one stands for a gap."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        text = _SOFT_HYPHEN_AT_END.sub("-\n", text).replace("ı\u0301", "í")
        text = unicodedata.normalize("NFC", text)
    pages = [page.split("\n") for page in _INVISIBLE.sub("", text).split("\f")]
    if len(pages) > 2:
        pages = _without_running_heads(pages)
    if text.count("     ") > len(text) / 200:
        pages = [one_column(page) for page in pages]
    lines = [" ".join(line.split()) for page in pages for line in page]
    filled = sum(map(bool, lines))
    if len(lines) - filled > 0.9 * filled and _is_double_spaced(lines):
        lines = [
            line for above, line in zip(["", *lines], lines, strict=False) if line or not above
        ]
    return lines


def _is_double_spaced(lines: list[str]) -> bool:
    """Whether even the lines of one sentence are set apart."""
    runs_on = sum(
        not lines[index - 1] and line[:1].islower() for index, line in enumerate(lines) if index
    )
    return runs_on > len(lines) / 8


def _without_running_heads(pages: list[list[str]]) -> list[list[str]]:
    """The first page keeps its own, which often name the journal, the year and the DOI."""
    edges = [
        {index: _likeness(page[index], number) for index in _edges(page)}
        for number, page in enumerate(pages)
    ]
    seen = Counter(key for edge in edges for key in set(edge.values()))
    often = max(len(pages) // 4, 2 if len(pages) <= 6 else 3)
    kept = pages[:1]
    for page, edge in zip(pages[1:], edges[1:], strict=True):
        furniture = {index for index, key in edge.items() if seen[key] >= often and len(key) > 3}
        kept.append(_trimmed([line for index, line in enumerate(page) if index not in furniture]))
    return kept


def _likeness(line: str, page: int) -> str:
    """What a running head has in common from page to page. A page number keeps its lead."""
    if number := _PAGE_NUMBER.fullmatch(line.strip()):
        return f"page {int(number[1]) - page}"
    return _DIGITS.sub("", line)


def _edges(page: list[str]) -> list[int]:
    filled = [index for index, line in enumerate(page) if line and not line.isspace()]
    return filled[:_EDGE_LINES] + filled[-_EDGE_LINES:]


def _trimmed(page: list[str]) -> list[str]:
    filled = _edges(page)
    return page[filled[0] : filled[-1] + 1] if filled else []
