"""Splits the lines of a reference list into entries."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from citeweight.ingest.pdf.lines import Line, follows

_NUMBER = re.compile(
    r"\[ ?(?P<square>\d{1,4}) ?\]\.? *|\((?P<round>\d{1,3})\)\.? *"
    r"|(?P<dot>\d{1,4}) ?\.(?!\d{1,5}[/.)]|\d+$) *|(?P<half>\d{1,3}) ?[)-](?!\d) *"
    r"|(?P<bare>\d{1,3})(?: +(?=[^\W\d]|[\"“‘(])|(?=[A-Z][a-z.]))"
)
_KEY = re.compile(r"\[([^\W\d][^\[\]]{0,45})\] *")
_NAME = r"(?:(?:[dv][aeio][nlrs]? |l[ae] |d['’]|el-|al-){0,2}[A-ZÀ-ÞĀ-Ž][^\W\d]*(?:['’-][^\W\d]+)*)"
_AUTHOR = re.compile(
    rf"{_NAME}(?: {_NAME}){{0,2}}(?:, ?[A-ZÀ-Þ](?:\.|[A-Z]{{0,2}}[ ,]|[a-z]+[ ,.])| [A-Z]{{1,3}}[,. ]| and | & )"
    rf"|(?:[A-Z]\.[ -]?){{1,3}}{_NAME}|{_NAME}(?: [A-Z]\.| {_NAME}){{1,3}}[.,] |[—–_-]{{2,}}"
)
YEAR = re.compile(r"(?<![\d/])(?:1[89]|20)\d\d(?!\d)")
_UNFINISHED = re.compile(r"(?:[,;:&(-]|\b(?:and|[Ii]n|of|the|for|[Ee]ds?\.?|[A-Z]\.))$")


class Entry(NamedTuple):
    label: str | None
    lines: list[Line]
    skip: int = 0  # the label's length in the first line


class Numbered(NamedTuple):
    position: int
    number: int
    skip: int


def opens_with_author(text: str) -> bool:
    return _AUTHOR.match(text) is not None


def numbered_runs(lines: Sequence[Line]) -> list[list[Numbered]]:
    """Runs of lines whose labels have one form and count up, though a few may be missing."""
    runs: list[list[Numbered]] = []
    awaiting: dict[tuple[str | None, int], list[Numbered]] = {}
    for index, line in enumerate(lines):
        found = _NUMBER.match(line.text)
        if not found:
            continue
        form, number = found.lastgroup, int(found[found.lastgroup or 0])
        label = Numbered(index, number, found.end())
        choices = [
            (form_before, wanted)
            for form_before in (
                (form, "dot") if form == "bare" else (form, "bare") if form == "dot" else (form,)
            )
            for wanted in range(number, number - 3, -1)
            if (run := awaiting.get((form_before, wanted)))
            and abs(lines[run[-1].position].size - line.size) < 1.1
            and index - run[-1].position < (400 if wanted == number and len(run) > 2 else 25)
            and (form == form_before or (wanted == number and len(run) > 2))
        ]
        if choices:
            best = max(choices, key=lambda choice: len(awaiting[choice]))
            run, form = awaiting[best], best[0]
            # A later line with the same number may be the true label, so the run keeps waiting.
            if run[-1].number >= number:
                if not _is_better_label(lines, run, label):
                    continue
                run.pop()
            run.append(label)
        else:
            runs.append(run := [label])
        rival = awaiting.get((form, number + 1))
        if not rival or len(rival) <= len(run) or index - rival[-1].position > 25:
            awaiting[form, number + 1] = run
    return runs


def _is_better_label(lines: Sequence[Line], run: list[Numbered], label: Numbered) -> bool:
    if len(run) < 2 or run[-2].number >= label.number:
        return False
    held = lines[run[-1].position].text[run[-1].skip :]
    return run[-1].number > label.number or (
        not opens_with_author(held) and opens_with_author(lines[label.position].text[label.skip :])
    )


def split(lines: list[Line]) -> list[Entry]:
    run = max(numbered_runs(lines), key=len, default=[])
    if (
        run
        and run[0].position < 6
        and len(run) >= max(min(len(lines) / 12, 8), 1 + (len(lines) > 5))
    ):
        return _cut(lines, [(label.position, str(label.number), label.skip) for label in run])
    keys = [
        (i, key[1], key.end()) for i, line in enumerate(lines) if (key := _KEY.match(line.text))
    ]
    if keys and keys[0][0] < 3 and len(keys) > len(lines) / 8:
        return _cut(lines, keys)
    return _cut(lines, [(index, None, 0) for index in _unlabelled_starts(lines)])


def _cut(lines: list[Line], starts: Sequence[tuple[int, str | None, int]]) -> list[Entry]:
    ends = [start[0] for start in starts[1:]] + [len(lines)]
    return [
        Entry(label, lines[start:end], skip)
        for (start, label, skip), end in zip(starts, ends, strict=True)
    ]


def _unlabelled_starts(lines: list[Line]) -> list[int]:
    columns = _columns(lines)
    return _by_indent(lines, columns) or _by_spacing_and_wording(lines, columns)


def _columns(lines: list[Line]) -> list[range]:
    breaks = [
        index
        for index, (above, below) in enumerate(pairwise(lines), 1)
        if above.page != below.page or below.y < above.y or abs(below.left - above.left) > 70
    ]
    return [range(start, end) for start, end in pairwise([0, *breaks, len(lines)])]


def _by_indent(lines: list[Line], columns: list[range]) -> list[int]:
    """The starts of entries whose first lines hang out or, less often, are set in."""
    steps = Counter(
        round(abs(lines[index].left - lines[index - 1].left))
        for column in columns
        for index in column[1:]
    )
    indent = max(range(3, 60), key=lambda step: 2 * steps[step] + steps[step - 1] + steps[step + 1])
    if steps[indent - 1] + steps[indent] + steps[indent + 1] < max(0.15 * len(lines), 1):
        return []
    sides: defaultdict[bool, list[int]] = defaultdict(list)
    level: list[range] = []
    for column in columns:
        lefts = sorted(lines[index].left for index in column)
        margin = next(
            (x for x in lefts if _holds(lefts, x + indent)),
            None,
        )
        if margin is None:
            level.append(column)
            continue
        for index in column:
            sides[lines[index].left < margin + 0.5 * indent].append(index)

    def likeness(indices: list[int]) -> float:
        named = sum(opens_with_author(lines[index].text) for index in indices[:40])
        return (named + 2 * (0 in indices)) / (len(indices[:40]) + 1)

    starts = sides[likeness(sides[True]) + 0.1 >= likeness(sides[False])]
    # A column with no step in it holds only the end of an entry, or only entries of one line.
    for column in level:
        if all(opens_with_author(lines[i].text) and YEAR.search(lines[i].text) for i in column):
            starts += column
        else:
            chunk = lines[column.start : column.stop]
            inner = _by_spacing_and_wording(chunk, [range(len(chunk))])
            is_start = opens_with_author(chunk[0].text) and not _UNFINISHED.search(
                lines[column.start - 1].text
            )
            starts += [column.start + index for index in inner if index or is_start]
    return sorted({0, *starts})


def _holds(ordered: list[float], value: float) -> bool:
    index = bisect_left(ordered, value - 1.6)
    return index < len(ordered) and ordered[index] < value + 1.6


def _by_spacing_and_wording(lines: list[Line], columns: list[range]) -> list[int]:
    steps = sorted(b.y - a.y for a, b in pairwise(lines) if follows(a, b, 4))
    leading = steps[len(steps) // 6] if steps else 0.0
    wide = leading + max(1.2, 0.12 * leading)
    is_spaced = sum(step > wide for step in steps) > 0.12 * len(steps)
    starts, has_year = [0], False
    for column in columns:
        right = sorted(lines[index].right for index in column)[len(column) * 9 // 10]
        for index in column:
            line, above = lines[index], lines[index - 1]
            if index == 0:
                is_start = False
            elif is_spaced and index != column.start:
                is_start = line.y - above.y > wide
            else:
                first_word = 0.55 * line.size * (line.text + " ").index(" ")
                is_short = index != column.start and above.right + first_word + line.size < right
                is_start = (
                    has_year
                    and not _UNFINISHED.search(above.text)
                    and (
                        opens_with_author(line.text)
                        and (is_short or _opens_entry(lines, index))
                        or (
                            is_short
                            and line.text[0].isupper()
                            and above.text[-1] == "."
                            and _opens_entry(lines, index)
                        )
                    )
                )
            if is_start:
                starts.append(index)
            has_year = (has_year and not is_start) or YEAR.search(line.text) is not None
    return starts


def _opens_entry(lines: list[Line], index: int) -> bool:
    """Whether a line starts with a list of authors and not with a venue's or publisher's name."""
    text = " ".join(line.text for line in lines[index : index + 2])
    if re.match(r"[^\d]{3,160}[ (](?:19|20)\d\d[a-z]?[).,:]+ +[\"“‘]?[A-Z]", text):
        return True
    return re.search(r"\b[A-Z]\.?,|, [A-Z]\.|^[A-Z]\. ?[A-Z]| [A-Z]{1,2}\. ", text[:40]) is not None
