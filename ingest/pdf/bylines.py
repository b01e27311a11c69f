"""Reads the authors' names and affiliations from under the title."""

import re
from dataclasses import replace

from citeweight.document import Institution, Person
from citeweight.ingest.pdf.lines import Line
from citeweight.names import PARTICLES, fold, parse_name

_INSTITUTION = re.compile(
    r"\b(?:univer[sz]\w+|uniwersytet|institu\w+|istituto|college|hospital|academy|polytechni\w+|politecnico"
    r"|école|hochschule|museum|foundation|corporation|council|ministry|agency|inc|ltd|gmbh|cnrs|inria)\b",
    re.I,
)
_UNIT = re.compile(
    r"\b(?:depart\w+|dept|dipartimento|school|facul\w+|division|cent(?:er|re|ro)|laborat\w+|labs?|research|clinic)\b",
    re.I,
)
_NOT_A_NAME = re.compile(
    r"\b(?:abstract|article|journal|received|accepted|published|keywords?|introduction|authors?|editor"
    r"|sciences?|engineering|technology|medicine|group|team|consortium|street|road|avenue|campus|the|of"
    r"|for|in|on|with|from|to|by|open|access|review|paper|original|report|member|fellow|ieee|email|usa|uk"
    r"|united|states|kingdom|national|international|systems?|information|computer|studies|study|analysis"
    r"|volume|vol|issue|january|february|september|october|november|december|correspondence|summary"
    r"|citation|copyright|version|manuscript|available|online|professor|background|doi|issn|press)\b",
    re.I,
)
_DEGREES = re.compile(
    r"\b(?:Ph\.? ?D|M\.?D|M\.?Sc|B\.?Sc|MPH|MBBS|MBA|DDS|DVM|RN|FRC[A-Z]+|Prof|Dr|PharmD)\b\.?"
    r"|(?<=, )(?:MS|MA|BS|BA)\b|\b(?:(?:Senior|Student|Life) )?(?:Member|Fellow), IEEE|^(?:[Bb]y|Authors?:) "
)
_SEPARATOR = re.compile(r"[,;·•|&\t]|\b(?:and|AND|und|et|y|e)\b(?= )")
_MARKS = re.compile(r"[\d*∗⁎†‡§¶#✉☯¤⇑♦♣♠♥⋆\ue000-\uf8ff]+|\([^)]*\)|\b(?:ID|iD)\b")
_NAME_WORD = re.compile(r"(?:[^\W\d_]+\.?[-'’]?){1,4}")
_RAISED = "\0"  # stands for a superscript while a byline is split
_LINES_SEARCHED = 60


def authors_of(lines: list[Line], title: list[Line], stated: str) -> tuple[Person, ...]:
    if not title:
        return _stated(stated, lines)
    page = [line for line in lines if line.page == title[0].page]
    below = sorted(
        (line for line in page if line.y > title[-1].y + 2 and line.right > title[0].left - 150),
        key=lambda line: (round(line.y / 3), line.left),
    )
    above = [line for line in page if 0 < title[0].y - line.y < 90]
    byline = _byline(below[:_LINES_SEARCHED], stated) or _byline(above, stated)
    if not byline:
        return _stated(stated, lines)
    marked = _affiliations(lines)
    people: dict[str, Person] = {}
    for group in _wrapped(byline):
        for person, marks in _names(group):
            found = [marked[mark] for mark in marks if mark in marked]
            if not marks or not marked:
                found = _institution_under(group[-1], below)
            people.setdefault(
                person.name, replace(person, affiliations=tuple(dict.fromkeys(found)))
            )
    return tuple(people.values())


def _stated(stated: str, lines: list[Line]) -> tuple[Person, ...]:
    """The authors in the file's metadata, if the page bears them out: often it names a typist."""
    page = fold(" ".join(line.text for line in lines[:150]))
    names = stated.split(";") if ";" in stated else _SEPARATOR.split(stated)
    people = [person for name in names if (person := _person(name.strip()))]
    return tuple(person for person in people if fold(person.family) in page)


def _byline(lines: list[Line], stated: str) -> list[Line]:
    """The first line of names, and those that are set like it."""
    candidates = [line for line in lines if _is_names(line)]
    if not candidates:
        return []
    known = fold(stated)

    def merit(line: Line) -> float:
        names = _names([line])
        is_known = any(len(p.family) > 3 and fold(p.family) in known for p, _ in names)
        has_initial = any("." in person.given for person, _ in names)
        signs = 2 * is_known + bool(line.superscripts) + has_initial + (len(names) > 1)
        return min(signs, 2) * 25 + 4 * line.size - line.y

    first = max(candidates[:5], key=merit)
    chosen: list[Line] = []
    for line in lines:
        is_alike = abs(line.size - first.size) < 0.3 and line.font == first.font
        if not chosen:
            if is_alike and line in candidates and first.y - line.y < 3 * first.size:
                chosen.append(line)
        elif line.y - chosen[-1].y > 110 or re.match(
            r"(?i)a ?b ?s ?t ?r ?a ?c ?t|summary", line.text
        ):
            break
        elif (
            is_alike
            and (line in candidates or _is_rest(chosen[-1], line))
            and not _is_address(line, chosen, lines)
        ):
            chosen.append(line)
    return chosen


def _is_rest(above: Line, line: Line) -> bool:
    """A family name that has wrapped onto a line of its own."""
    is_close = 0 < line.y - above.y < 1.7 * line.size
    return (
        is_close
        and len(line.text.split()) < 3
        and bool(line.superscripts)
        and not _INSTITUTION.search(line.text)
    )


def _is_address(line: Line, chosen: list[Line], lines: list[Line]) -> bool:
    """A town set like the names, close under an affiliation."""
    return any(
        0 < line.y - other.y < 1.45 * line.size
        and other.left < line.right
        and line.left < other.right
        and other not in chosen
        and len(other.text) > 5
        and not (line.superscripts and chosen[0].superscripts)
        for other in lines
    )


def _is_names(line: Line) -> bool:
    if line.superscripts[:1] and line.superscripts[0][0] == 0 and not line.superscripts[1:]:
        return False
    parts = [part for text, _ in _parts([line]) if len(part := text.strip()) > 2]
    named = [_person(part) is not None for part in parts]
    if not any(named) or (
        not named[0] and (_INSTITUTION.search(parts[0]) or _UNIT.search(parts[0]))
    ):
        return False
    return (
        all(named[1:-1])
        and (named[0] or len(parts[0].split()) == 1)
        or sum(named) >= 0.7 * len(named)
        or (named[0] and bool(_INSTITUTION.search(line.text)) and not line.superscripts)
    )


def _wrapped(byline: list[Line]) -> list[list[Line]]:
    """Lines that run on into each other, as a name may be broken between them."""
    groups: list[list[Line]] = []
    for line in byline:
        above = groups[-1][-1] if groups else None
        if (
            above
            and 0 < line.y - above.y < 1.8 * line.size
            and _SEPARATOR.search(above.text.replace("\t", " "))
        ):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _parts(lines: list[Line]) -> list[tuple[str, list[str]]]:
    """What stands between the separators, with the marks that follow it."""
    text, marks = "", []
    for line in lines:
        position = 0
        for start, end in line.superscripts:
            text += line.text[position:start] + _RAISED
            marks.append(re.findall(r"\d+|\w|[^\s,()]", line.text[start:end]))
            position = end
        text += line.text[position:]
        last = _SEPARATOR.split(text)[-1].rpartition(_RAISED)[2].split()
        is_broken = (
            len(last) == 1
            or (last and (last[-1].endswith(".") or last[-1] in PARTICLES))
            or bool(marks and last)
        )
        text += "" if text.endswith("-") else " " if is_broken else ","
    parts: list[tuple[str, list[str]]] = []
    for index, stretch in enumerate(text.split(_RAISED)):
        for part in _SEPARATOR.split(_MARKS.sub(",", _DEGREES.sub("", stretch))):
            if part.strip(" ."):
                parts.append((part.strip(), []))
        if parts and index < len(marks):
            parts[-1][1].extend(marks[index])
    return parts


def _names(lines: list[Line]) -> list[tuple[Person, list[str]]]:
    names = []
    for text, marks in _parts(lines):
        if _INSTITUTION.search(text) or _UNIT.search(text):
            break
        if person := _person(text):
            names.append((person, marks))
    return names


def _person(text: str) -> Person | None:
    words = re.sub(r"\.(?=[^\W\d]{2})", ". ", text.lstrip(". ")).replace(",", ", ").split()
    if (
        not 2 <= len(words) <= 6
        or _NOT_A_NAME.search(text)
        or _INSTITUTION.search(text)
        or _UNIT.search(text)
    ):
        return None
    for word in words:
        is_capital = word[0].isupper() or word in PARTICLES or word[:2] in ("d'", "d’", "do", "al")
        if not is_capital or not _NAME_WORD.fullmatch(word.rstrip(",")[:40]):
            return None
    if all(len(word.strip(".")) < 2 for word in words):
        return None
    is_shouted = text.isupper()
    cased = [
        w.title() if w.isupper() and "." not in w and (len(w) > 3 or is_shouted) else w
        for w in words
    ]
    person = parse_name(" ".join(cased))
    return replace(person, family=person.family.rstrip("."))


def _affiliations(lines: list[Line]) -> dict[str, Institution]:
    """The institution that each raised mark stands for."""
    found: dict[str, Institution] = {}
    for index, line in enumerate(lines):
        spans = line.superscripts
        if not spans and (plain := re.match(r"\d{1,2}(?=\.? ?[A-Z])", line.text)):
            spans = (plain.span(),)
        for (start, end), following in zip(spans, [*spans[1:], None], strict=False):
            if start and line.text[start - 1].isalpha():
                continue
            text = line.text[end : following[0] if following else None]
            for rest in lines[index + 1 : index + 3] if following is None else ():
                if abs(rest.size - line.size) > 0.3 or rest.text[0].isdigit():
                    break
                text = text.removesuffix("-") if text.endswith("-") else text + " "
                text += rest.text[: rest.superscripts[0][0] if rest.superscripts else None]
                if rest.superscripts:
                    break
            if institution := _institution(text):
                found.setdefault(line.text[start:end].strip(" ,()"), institution)
    return found


def _institution_under(name: Line, below: list[Line]) -> list[Institution]:
    for line in below:
        is_under = line.left < name.right and name.left < line.right and -1 < line.y - name.y < 60
        if is_under and len(line.text) < 200 and (institution := _institution(line.text)):
            return [institution]
    return []


def _institution(address: str) -> Institution | None:
    """The part of an address that names the whole institution and not a unit of it."""
    parts = [
        part.strip(" .*∗†‡") for part in re.split(r"[,;(]|\. (?=[A-Z][a-z]+:)| [-–] ", address)
    ]
    parts = [
        part
        for part in parts
        if 1 < len(part.split()) < 11 and "@" not in part and part[0].isupper()
    ]
    for pattern in (
        r"(?i)\buniver[sz]",
        _INSTITUTION,
        r"(?i)\b(?:research|labs?|laboratory|cent(?:er|re))$",
    ):
        for part in parts:
            if re.search(pattern, part):
                return Institution(re.sub(r"^The | and$", "", part))
    return None
