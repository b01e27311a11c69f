"""The title, authors, year and DOI at the head of a text, as far as wording alone tells them."""

import re
from collections.abc import Sequence

from citeweight import identifiers
from citeweight.document import Person, Work
from citeweight.ingest.entries.lettering import plain
from citeweight.ingest.text.joining import Joiner
from citeweight.names import PARTICLES, parse_name

_BANNER = re.compile(
    r"(?i)\b(?:proceedings|journal|vol(?:ume|\.)? ?\d|pages? \d|pp\. ?\d|issn|doi\b|https?:|www\."
    r"|copyright|licen[sc]e|received|accepted|published|available online|arxiv:|contents lists"
    r"|association for|open access|citation:|cite this|all rights|creative commons|publish(?:ing|ers?)"
    r"|article (?:id|in press)|view article|check for|e-?mail|editor:)|©|@|\b(?:19|20)\d\d\b.*\d|\d.*\b(?:19|20)\d\d\b"
    r"|^\W*(?:(?:original|research|review|short|brief|regular|full|case|data|rapid|technical|edge|nature)"
    r"[ -]?){0,3}(?:article|paper|research|review|report|communication|note|letter|length)s?\W*$"
)
_AFFILIATION = re.compile(
    r"(?i)\b(?:univ|institut|depart|dept|school|college|laborator|labs?\b|cent(?:er|re)\b|faculty"
    r"|research\b|inc\b|corp|ltd|hospital|academy|sciences?\b|technolog|group\b|division|street"
    r"|avenue|road\b|engineering|linguistics|comput|language|systems?\b|information|usa\b)"
)
_END = re.compile(
    r"(?i)\W*(?:a ?b ?s ?t ?r ?a ?c ?t|summary\b|(?:1\.? |I\. )?introduction$|key ?words)"
)
_NOTE_MARKS = re.compile(
    r"(?<=[a-z.]) ?(?:\d+|[*~#+]+)[a-z]?(?:[, ]{0,2}(?:\d+|[*~#+]+|[a-z]\b))*| [a-h](?:,[a-h*~])*\b(?=[ ,]|$)"
)
_BETWEEN_NAMES = re.compile(r"[,;~|&]| and\b|^and\b| AND ")
_NAME_WORD = re.compile(r"(?:[A-Z]\.-?){1,3}|[A-Z]|(?:[A-Z]\.)*[A-Z][A-Za-z`'?-]+\.?")
_DEGREES = re.compile(
    r"(?:MD|PhD|MSc|MPH|DDS|BSc|MS|RN|Jr\.?|II|III|IEEE|(?:Senior |Student )?Member|Fellow)"
)
_TITLE_WORD = re.compile(
    r"(?i)\b(?:the|of|for|in|on|with|from|to|by|an|using|via)\b|(?:tions?|ings?|ments?|ities|ics?|ysis"
    r"|ical|based|ness|ology|models?|tive|ized|ised|ures?|study|data)\b(?<!\b[a-z]ing)(?<!\b[a-z]{2}ing)(?<!\b[a-z]{2}ic)"
)
_DATED = re.compile(
    r"(?i)(?:©|\(c\)|copyright|\bc\W?(?=\d)|published(?: online)?:?)[^\d]{0,25}(?:\d\d?,? \D{0,10})?((?:19|20)\d\d)\b"
)
_YEAR = re.compile(r"(?<![\d/.-])(?:19[5-9]|20[0-4])\d(?![\d/-])")
_HEAD_LINES = 60
_LONGEST_TITLE = 5  # lines


def read_head(lines: Sequence[str], joiner: Joiner) -> tuple[Work, int]:
    """What the head says, and the index of the first line after the title."""
    filled = [index for index in range(min(len(lines), 2 * _HEAD_LINES)) if lines[index]]
    head = [lines[index][:300] for index in filled[:_HEAD_LINES]]
    banners = [_BANNER.search(line) is not None for line in head]
    title, authors, after = _title_and_authors(head, banners, filled)
    notices = " ".join(line for line, banner in zip(head, banners, strict=True) if banner)
    year = _DATED.search(notices)
    leading = _YEAR.search(" ".join(head[: title.start])) if title else None
    work = Work(
        title=joiner.join(head[title.start : title.stop]).rstrip(" *∗†‡") or None,
        authors=authors,
        year=int(year[1]) if year else int(leading[0]) if leading else None,
        doi=identifiers.doi(notices),
        arxiv=next((identifiers.arxiv(line) for line in head if line.startswith("arXiv:")), None),
    )
    return work, filled[after] if after < len(filled) else 0


def _title_and_authors(
    head: list[str], banners: list[bool], places: list[int]
) -> tuple[range, tuple[Person, ...], int]:
    """The title is what stands above the first line of names."""
    for index in range(1, len(head)):
        if not (people := _people(head[index])):
            continue
        start = index
        while start and index - start < _LONGEST_TITLE and not banners[start - 1]:
            if start < index and places[start] > places[start - 1] + 1:
                break
            start -= 1
        words = " ".join(head[start:index]).split()
        if (
            len(words) < 2
            or head[start][0].islower()
            and len(words) > 25
            or _is_unfinished(words[-1])
        ):
            continue
        if (
            len(people) == 1
            and len(words) < 7
            and index + 1 < len(head)
            and len(_people(head[index + 1])) > 1
        ):
            continue
        return range(start, index), _authors_from(head, index), index + 1
    first = next((i for i, line in enumerate(head[:6]) if not banners[i] and " " in line), None)
    if first is None or _END.match(head[first]) or len(head[first]) > 200:
        return range(0), (), 0
    return range(first, first + 1), (), first + 1


def _is_unfinished(word: str) -> bool:
    return word[-1] in ":-," or word.lower() in (
        "of",
        "for",
        "and",
        "in",
        "the",
        "on",
        "with",
        "to",
        "a",
        "from",
        "using",
    )


def _authors_from(head: list[str], first: int) -> tuple[Person, ...]:
    """Names run on from line to line, or each heads a block that ends with an address."""
    people: list[Person] = []
    index = first
    while index < len(head) and not _END.match(head[index]) and len(head[index].split()) < 40:
        end = index + 1
        if index == first or "@" in head[index - 1] or people and _people(head[index - 1]):
            while end < len(head) and _people(head[end]) and _breaks_a_name(head[end - 1]):
                end += 1
            people += _people(" ".join(head[index:end])) or _people(head[index])
        index = end
    return tuple(dict.fromkeys(people))


def _breaks_a_name(line: str) -> bool:
    last = _BETWEEN_NAMES.split(plain(line))[-1]
    return "," in line and len(last.split()) == 1


def _people(line: str) -> list[Person]:
    """The names of which a line consists, or none if it holds anything else."""
    shape = plain(line)
    if "@" in line or ":" in line or _AFFILIATION.search(shape) or _TITLE_WORD.search(shape):
        return []
    shape = _NOTE_MARKS.sub(lambda marks: "," * len(marks[0]), shape)
    people: list[Person] = []
    start = 0
    gaps = [gap.span() for gap in _BETWEEN_NAMES.finditer(shape)]
    for end, following in [*gaps, (len(shape), 0)]:
        words, printed = shape[start:end].split(), line[start:end].split()
        start = following
        if not words or _DEGREES.fullmatch(" ".join(words)) or not any(map(str.isalpha, words[0])):
            continue
        if not all(_NAME_WORD.fullmatch(word) or word in PARTICLES for word in words):
            return []
        if len(words) == 1:
            if people and end < len(shape) and following < len(shape) - 1:
                return []
        elif len(words) <= 4 or any(word in PARTICLES or "." in word for word in words[-2:-1]):
            people.append(parse_name(" ".join(printed)))
        else:
            people += _side_by_side(printed)
    return people


def _side_by_side(words: list[str]) -> list[Person]:
    """Names that only spacing parted: two full words make one."""
    people, name = [], list[str]()
    for word in words:
        name.append(word)
        if len(name) > 1 and len(word.rstrip(".")) > 1 and word not in PARTICLES:
            people.append(parse_name(" ".join(name)))
            name = []
    return [] if name else people
