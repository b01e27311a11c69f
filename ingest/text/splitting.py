"""Where the entries of a reference list start, and what they are labelled."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from citeweight.ingest.text.openings import LIKELY, SURE, YEAR, is_dated, opening_score

_NUMBER = re.compile(
    r"\[ ?(?P<square>\d{1,4}) ?\]\.? ?|\((?P<round>\d{1,3})\)\.? ?"
    r"|(?P<dot>\d{1,3}) ?\.(?: |$|(?=[A-Z]))|(?P<half>\d{1,3})\)(?: |$)"
    r"|(?P<bare>\d{1,3})(?: ?(?=[A-Z][A-Za-z.'`])| (?=[(\"]|[dv][aeio]))"
)
_KEY = re.compile(r"\[([A-Za-z][^\[\]]{0,50})\]:? ?")
_NOT_A_KEY = re.compile(r"(?i)cross ?ref|pubmed|pmid|online|internet|google|doi|accessed|in \w+$")
_AWAITS_TITLE = re.compile(r"^\D*\d{4}[a-z]?\)?[.,:]?$")
_LONGEST_ENTRY = 14  # lines, beyond which an entry is taken to lack its year


class Start(NamedTuple):
    line: int
    label: str | None = None
    skip: int = 0  # the label's length in the line


def label_at(shape: str) -> re.Match[str] | None:
    return _NUMBER.match(shape)


def entry_starts(shapes: Sequence[str], first: int, last: int) -> list[Start]:
    """In the order of the lines, which pdftotext may have shuffled by column."""
    span = range(first, last)
    opening = [index for index in span[:60] if shapes[index]][:12]
    return _numbered(shapes, span, opening) or _keyed(shapes, span, opening) or _bare(shapes, span)


def _numbered(shapes: Sequence[str], span: range, opening: list[int]) -> list[Start]:
    labels = {index: found for index in span if (found := _NUMBER.match(shapes[index]))}
    forms = Counter(labels[index].lastgroup for index in list(labels)[:15])
    if not forms:
        return []
    form = forms.most_common(1)[0][0] or ""
    numbered = [(index, int(label[form])) for index, label in labels.items() if label[form]]
    numbered = _counting_up(numbered, shapes, labels)
    if not numbered or (numbered[0][0] not in opening and len(numbered) < 8):
        return []
    if (
        numbered[0][0] not in opening[:3]
        and len(_bare(shapes, span[: numbered[0][0] - span[0]])) > 3
    ):
        return []
    starts: list[Start] = []
    waiting: list[str] = []
    for (index, number), (following, _) in pairwise([*numbered, (span.stop, 0)]):
        skip = labels[index].end()
        if skip < len(shapes[index]):
            # Labels that stood alone belong to the entries that follow this one.
            starts.append(Start(index, str(number), skip))
            below = range(index + 1, following)
        else:
            waiting.append(str(number))
            below = range(index + 1, following)
            if sum(len(shapes[line]) for line in below[:40]) < 25:
                continue
        if waiting:
            lines = _best_openings(shapes, below, len(waiting))
            starts += map(Start, lines, waiting)
            del waiting[: len(lines)]
    return starts


def _counting_up(
    numbered: list[tuple[int, int]], shapes: Sequence[str], labels: dict[int, re.Match[str]]
) -> list[tuple[int, int]]:
    """One line for each number: a volume or a page at the start of a line is out of sequence."""
    best: dict[int, tuple[int, int]] = {}
    for place, (index, number) in enumerate(numbered):
        support = sum(
            0 < (other - number) * step <= 2
            for step in (-1, 1)
            for _, other in numbered[max(place - 2, 0) : place + 3][::step]
        )
        if support or (len(numbered) == 1 and number == 1):
            support += labels[index].end() < len(shapes[index])
            earlier = best.get(number)
            if not earlier or (
                support > earlier[0] and (index - earlier[1] < 30 or earlier[0] < 3)
            ):
                best[number] = support, index
    kept, previous = [], 0
    for number in sorted(best):
        if number - previous > 12:
            break
        kept.append((best[number][1], number))
        previous = number
    return sorted(kept)


def _best_openings(shapes: Sequence[str], span: range, count: int) -> list[int]:
    """The lines at which `count` entries most likely start."""
    lines = [index for index in span[: count * _LONGEST_ENTRY + 10] if len(shapes[index]) > 5]
    if not lines or (count == 1 and opening_score(shapes, lines[0]) > 0):
        return lines[:1]
    width = sorted(len(shapes[index]) for index in lines)[len(lines) * 3 // 4]

    def likelihood(index: int) -> tuple[float, int]:
        above = shapes[index - 1]
        ends_short = len(above) < 0.8 * width and shapes[index][0].isupper()
        is_first = index == lines[0] and shapes[index][0].isupper()
        follows_numbers = bool(re.search(r"\d\)?\.?$|\]$", above[-4:]))
        score = opening_score(shapes, index) + ends_short + is_first + follows_numbers
        return score + 0.5 * shapes[index][0].isupper(), -index

    return sorted(sorted(lines, key=likelihood, reverse=True)[:count])


def _keyed(shapes: Sequence[str], span: range, opening: list[int]) -> list[Start]:
    starts = [
        Start(index, key[1].strip(), key.end())
        for index in span
        if (key := _KEY.match(shapes[index])) and not _NOT_A_KEY.match(key[1])
    ]
    return starts if starts and starts[0].line in opening[:4] else []


def _bare(shapes: Sequence[str], span: range) -> list[Start]:
    scores = {index: opening_score(shapes, index) for index in span if shapes[index]}
    likely = [index for index, score in scores.items() if score >= LIKELY]
    sure = sum(scores[index] >= SURE for index in likely)
    year_first = sure > 0.45 * len(likely)
    starts: list[Start] = []
    has_year, year_line = False, 0
    for index, score in scores.items():
        if not starts:
            is_start = score > 0 or bool(likely and 0 < likely[0] - index < 4 and index == span[0])
        elif not has_year and index - starts[-1].line < _LONGEST_ENTRY:
            is_start = score >= SURE and year_first and not is_dated(shapes, starts[-1].line)
        elif year_first and _AWAITS_TITLE.search(shapes[index - 1]) and year_line == index - 1:
            is_start = False
        elif year_first:
            is_start = score > LIKELY or (score > 0 and _dates_soon(shapes, index, scores))
        else:
            is_start = score >= LIKELY or (score > 0 and _ends_in_year(shapes[index - 1]))
        if is_start:
            starts.append(Start(index))
            has_year = False
        if not has_year and YEAR.search(shapes[index]):
            has_year, year_line = True, index
    return starts


def _dates_soon(shapes: Sequence[str], index: int, scores: dict[int, int]) -> bool:
    """Whether a doubtful start has a year of its own, placed as a list of this kind has them."""
    lines = (
        shapes[index] if scores.get(index + 1, 0) >= LIKELY else " ".join(shapes[index : index + 2])
    )
    return re.match(r"[^\d]{3,140}[ (](?:19|20)\d\d[a-z]?\)?[.,:]? \W?[A-Z]", lines) is not None


def _ends_in_year(shape: str) -> bool:
    return YEAR.search(shape[-7:]) is not None
