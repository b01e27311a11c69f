"""Reads a paper's first page: its title, abstract, year and identifiers."""

import re
from collections import Counter
from dataclasses import dataclass

from rapidfuzz import fuzz

from citeweight import identifiers
from citeweight.document import Section, Work
from citeweight.ingest.pdf.bylines import authors_of
from citeweight.ingest.pdf.layout import Layout
from citeweight.ingest.pdf.lines import Line, follows
from citeweight.ingest.pdf.paragraphs import Kind, Paragraph, Style
from citeweight.ingest.pdf.spelling import Joiner
from citeweight.ingest.sections import section_named
from citeweight.names import fold

_NOT_A_TITLE = re.compile(
    r"(?:(?:original|research|review|regular|full|short|brief|case|open|data|clinical|scientific)"
    r"|articles?|papers?|access|reports?|study|communications?|letters?|length|abstract|contents"
    r"|\W){1,12}$|(?:the )?(?:\w+ ){0,2}journal (?:of|for|on) |proceedings of|arxiv:|https?:|www\.",
    re.I,
)
_ABSTRACT = re.compile(
    r"(?:A ?B ?S ?T ?R ?A ?C ?T|[Aa] ?b ?s ?t ?r ?a ?c ?t|Summary|SUMMARY)(?:\W+|$)(?![a-z])"
)
_KEYWORDS = re.compile(r"key ?-?words?|index terms|ccs concepts|categories and subject|pacs", re.I)
_IMPRINT = re.compile(
    r"©|copyright|creative commons|licen[sc]e|correspond(?:ence|ing author)|e-?mail|\w@\w|cite this"
    r"|citation:|to cite|received:? \S+ \S+,? ?\d{4}|received:|acm reference format|\bdoi\b",
    re.I,
)
_YEAR = r"(?<![\d/.-])((?:19[3-9]|20[0-9])\d)(?![\d/]|[-–.]\d)"
_YEAR_CUES = (
    (re.compile(rf"(?:©|\([cC]\)|[Cc]opyright|c ?[○⃝])\D{{0,40}}{_YEAR}"), 3),
    (re.compile(rf"(?i:published|available online|publication date)[^;]{{0,30}}?{_YEAR}"), 3),
    (
        re.compile(
            rf"(?i:\bvol\b|volume|proceedings|conference|journal|cite|citation).{{0,120}}?{_YEAR}"
        ),
        2,
    ),
    (re.compile(rf"(?i:accepted)[^;]{{0,25}}?{_YEAR}"), 1),
)
_FRONT_PAGES = 3  # a repository's cover sheet may come before the title page


@dataclass(frozen=True, slots=True)
class Front:
    work: Work
    abstract: list[Paragraph]
    body: list[Paragraph]


def title_lines(lines: list[Line], layout: Layout, style: Style) -> list[Line]:
    opening = [line for line in lines[:600] if line.page < lines[0].page + _FRONT_PAGES]
    stated = fold(layout.metadata["Title"])
    running = {fold(line.text) for line in layout.margins[:60]}
    groups: list[list[Line]] = []
    for line in opening:
        above = groups[-1][-1] if groups else None
        if (
            above
            and abs(above.size - line.size) < 0.6
            and follows(above, line, 2.3)
            and (above.bold == line.bold or line.size > style.size + 3)
        ):
            groups[-1].append(line)
        else:
            groups.append([line])

    def merit(group: list[Line]) -> float:
        text, first = " ".join([line.text for line in group]), group[0]
        if len(group) > 6 or len(text) < 6 or _NOT_A_TITLE.match(text):
            return -100
        words, folded = len(text.split()), fold(text)
        is_stated = len(stated) > 15 and fuzz.ratio(stated, folded) > 85
        return (
            min(first.size - style.size, 9)
            + 0.05 * first.size
            + first.bold
            + 12 * is_stated
            - 3 * (first.page - opening[0].page)
            - 2.5 * max(4 - words, 0)
            - 5 * (words < 7 and any(folded in other for other in running))
            - 20 * (words < 4 and section_named(text) is not Section.MAIN)
        )

    return max((g for g in groups if g[0].size >= style.size - 0.5), key=merit, default=[])


def read_front(
    title: list[Line], found: list[Paragraph], layout: Layout, joiner: Joiner, style: Style
) -> Front:
    page = title[0].page if title else found[0].lines[0].page
    first_pages = [line for line in layout.lines[:600] if line.page <= page + 1]
    abstract, body, imprint = _divide(found, title, page, style)
    margins = " ; ".join(line.text for line in layout.margins if line.page <= page + 1)
    notes = " ; ".join(joiner.join(paragraph.lines).text for paragraph in imprint)
    arxiv = identifiers.arxiv(margins)
    work = Work(
        title=_plain_title(title, joiner),
        authors=authors_of(first_pages, title, layout.metadata["Author"]),
        year=_year(margins, notes, layout.metadata["CreationDate"]),
        doi=_doi(margins, notes, layout.metadata),
        arxiv=arxiv,
    )
    return Front(work, abstract, body)


def _plain_title(title: list[Line], joiner: Joiner) -> str | None:
    text, superscripts, _ = joiner.join(title)
    if superscripts and superscripts[-1][1] == len(text):
        text = text[: superscripts[-1][0]]
    return " ".join(text.split()).rstrip("*∗†‡☆⋆✩ ") or None


def _divide(
    found: list[Paragraph], title: list[Line], page: int, style: Style
) -> tuple[list[Paragraph], list[Paragraph], list[Paragraph]]:
    """The abstract, the body, and the rest of the front matter."""
    front = [p for p in found[:200] if p.lines[0].page <= page + 2]
    introduction = next(
        (
            index
            for index, paragraph in enumerate(front)
            if paragraph.kind is Kind.HEADING
            and section_named(paragraph.lines[0].text) is Section.INTRODUCTION
        ),
        None,
    )
    abstract = _abstract(front[:introduction], page)
    chosen = {id(paragraph.lines[-1]) for paragraph in abstract}
    start = max((i + 1 for i, p in enumerate(front) if id(p.lines[-1]) in chosen), default=0)
    body, imprint, has_begun = [], [], False
    for index, paragraph in enumerate(found):
        lines = paragraph.lines
        if id(lines[-1]) in chosen:
            continue
        if index < len(front) and lines[0].page <= page + 1:
            is_prose = _is_prose(lines)
            is_body = is_prose and abs(lines[0].size - style.size) < 0.3 and lines[0].page >= page
            has_begun = has_begun or index == introduction or (is_body and index >= start)
            is_imprint = not is_body and any(_IMPRINT.search(line.text) for line in lines)
            is_heading = paragraph.kind is Kind.HEADING and index >= start > 0
            if is_imprint or not (has_begun or is_heading or (is_body and _cites(lines))):
                imprint.append(paragraph)
                continue
        body.append(paragraph)
    return abstract, body, imprint


def _cites(lines: list[Line]) -> bool:
    return any(re.search(r"\d\]|\d{4}\)", line.text) for line in lines)


def _is_prose(lines: list[Line]) -> bool:
    words = " ".join([line.text for line in lines[:6]]).split()
    is_notice = sum(bool(_IMPRINT.search(line.text)) for line in lines[:4]) > (len(lines) > 6)
    return len(words) > 15 and sum(map(str.islower, words)) > 0.55 * len(words) and not is_notice


def _abstract(front: list[Paragraph], page: int) -> list[Paragraph]:
    for index, (_, lines) in enumerate(front):
        if label := _ABSTRACT.match(lines[0].text):
            rest = _without_label(lines, label.end())
            following = ([Paragraph(Kind.TEXT, rest)] if rest else []) + front[index + 1 :]
            if found := _abstract_from(following):
                return found
    for index, (_, lines) in enumerate(front):
        if lines[0].page == page and len(lines) > 3 and _is_prose(lines):
            return [] if _cites(lines) else _abstract_from(front[index:])[:1]
    return []


def _without_label(lines: list[Line], length: int) -> list[Line]:
    first = lines[0]
    if length >= len(first.text):
        return lines[1:]
    shortened = first._replace(
        text=first.text[length:],
        superscripts=tuple((a - length, b - length) for a, b in first.superscripts if a >= length),
        links=tuple((a - length, b - length, to) for a, b, to in first.links if a >= length),
    )
    return [shortened, *lines[1:]]


def _abstract_from(following: list[Paragraph]) -> list[Paragraph]:
    taken: list[Paragraph] = []
    for paragraph in following[:14]:
        lines = paragraph.lines
        if not taken:
            if _is_prose(lines):
                taken.append(paragraph)
        elif (
            _KEYWORDS.match(lines[0].text)
            or abs(lines[0].size - taken[0].lines[0].size) > 0.3
            and paragraph.kind is not Kind.HEADING
        ):
            break
        elif paragraph.kind is Kind.HEADING:
            if not re.match(
                r"(?i)method|result|conclusion|objective|finding|principal|purpose|aim",
                lines[0].text,
            ):
                break
        elif (
            _cites(lines)
            or lines[0].y < taken[-1].lines[-1].y
            or sum(len(p.lines) for p in taken) > 35
        ):
            break
        else:
            taken.append(paragraph)
    return taken


def _year(margins: str, notes: str, created: str) -> int | None:
    votes: Counter[str] = Counter()
    margins = re.sub(r"(?i)(?:downloaded|retrieved|accessed)[^;]*", "", margins)
    votes.update(dict.fromkeys(re.findall(_YEAR, margins), 4))
    for cue, weight in _YEAR_CUES:
        votes.update(dict.fromkeys(cue.findall(f"{notes} ; {margins}"), weight))
    if made := re.match(r"(?:D:)?((?:19|20)\d\d)", created):
        votes[made[1]] += 1
    return int(votes.most_common(1)[0][0]) if votes else None


def _doi(margins: str, notes: str, metadata: dict[str, str]) -> str | None:
    stated = " ".join(metadata[key] for key in ("doi", "Subject", "Title"))
    return identifiers.doi(stated) or identifiers.doi(margins) or identifiers.doi(notes)
