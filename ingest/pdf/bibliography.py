"""Finds the reference list among a paper's lines."""

import re
from dataclasses import dataclass

from citeweight.ingest.pdf.paragraphs import CAPTION
from citeweight.ingest.pdf.lines import Line, follows, usual_size
from citeweight.ingest.pdf.splitting import YEAR, Entry, numbered_runs, opens_with_author, split
from citeweight.names import fold

_HEADING = re.compile(
    r"(?:\d{1,2}|[ivx]{1,4}|[a-h])?(?:"
    r"(?:notesand|listof|selected|cited|supplementary|additional|methods|bibliographic(?:al)?)?"
    r"(?:references?|bibliography|literature|works|sources|citations)"
    r"(?:cited|list|andnotes|andlinks|andfootnotes|consulted|andfurtherreading|andrecommendedreading)?"
    r"|(?:referencias|references|referenze|riferimenti)(?:bibliogra\w+)?|literaturacitada"
    r"|bibliogra(?:fia|phie|fie)|literatur(?:a|verzeichnis)?|(?:spisok)?literatury|referenties"
    r"|referenser|referanser|kaynak(?:lar|ca)|daftarpustaka|pismiennictwo|cankaowenxian"
    r"){1,2}\d?"
)
_END = re.compile(
    r"(?:[\dA-Z]{1,2}\.? +)?(?:appendi(?:x|ces)|annex\b|acknowledge?ments?|supplementa(?:ry|l) (?:mat|inf|data|fig|tab)"
    r"|supporting information|author(?:s|s?['’]s?)? (?:contrib|biogra|information|details)|about the authors?"
    r"|(?:competing|conflicts? of) interests?|figure (?:legends|captions)|publisher['’]s note"
    r"|how to cite|cite this|to cite this|disclaimer|open access this|copyright\b|©|received:? \w+ \w+,? \d{4}"
    r"|(?:manuscript )?(?:received|accepted|submitted):|biograph(?:y|ies|ical notes?)\b|this (?:article|work) is (?:licensed|an open)"
    r"|(?:address for )?correspond(?:ence|ing author)\b|funding:?$|submit your )",
    re.I,
)
_LOCATOR = re.compile(
    r"\bpp?\. ?\d|\d ?[:,(] ?\d+ ?[-–)]|\bdoi\b|https?:|www\.|\bin press\b|\bet al\b|\b[Vv]ol\b|arXiv|\bProc"
)
_INITIALS = re.compile(r"\b[A-Z]\.|[a-z] [A-Z]{1,3}[,.]")
_PROSE = re.compile(r" (?:is|are|was|were|we|that|this|which|has|have|be|been|it|our|can|not) ")
_LONGEST_INTERRUPTION = 250  # lines of tables and figures within a list


@dataclass(frozen=True, slots=True)
class Bibliography:
    entries: list[Entry]
    taken: set[int]  # indices of the lines that are no part of the body
    start: int


def find_bibliography(lines: list[Line]) -> Bibliography | None:
    lists: list[Bibliography] = []
    for index, line in enumerate(lines):
        if _is_heading(line) and not (lists and index in lists[-1].taken):
            if found := _list_from(lines, index + 1):
                found.taken.add(index)
                lists.append(found)
    for start in _unheaded_starts(lines, has_headed=bool(lists)):
        if not any(start in other.taken for other in lists):
            found = _list_from(lines, start)
            if found and len(found.entries) >= 3 and _share_sound(found.entries) > 0.7:
                lists.append(found)
    return _combined(sorted(lists, key=lambda found: found.start)) if lists else None


def _is_heading(line: Line) -> bool:
    text = line.text
    if len(text) > 45 or line.gaps or text[:1].islower() and not line.bold and " " in text[2:]:
        return False
    return _HEADING.fullmatch(fold(text)) is not None


def _unheaded_starts(lines: list[Line], has_headed: bool) -> list[int]:
    starts = [
        run[0].position
        for run in numbered_runs(lines)
        if len(run) >= 3 and _is_dense(lines[run[0].position : run[0].position + 12])
    ]
    if has_headed:
        return starts
    for index in range(len(lines) // 4, len(lines) - 3):
        line = lines[index]
        if opens_with_author(line.text) and not follows(lines[index - 1], line, 1.5):
            if _is_dense(lines[index : index + 12]) and _is_dense(lines[index : index + 4]):
                starts.append(index)
    return sorted(starts)


def _is_dense(lines: list[Line]) -> bool:
    """Whether lines hold as many years, initials and page ranges as references do."""
    text = " ".join([line.text for line in lines])
    years = len(YEAR.findall(text))
    signs = len(_INITIALS.findall(text)) + 2 * len(_LOCATOR.findall(text)) + 3 * years
    return signs > 0 and signs - 3 * len(_PROSE.findall(text)) >= len(text) / 75


def _share_sound(entries: list[Entry]) -> float:
    return sum(_is_sound(entry) for entry in entries) / len(entries)


def _is_sound(entry: Entry) -> bool:
    text = " ".join([line.text for line in entry.lines])
    return (
        bool(YEAR.search(text) or _LOCATOR.search(text))
        and len(_PROSE.findall(text)) < 3 + len(text) / 200
    )


def _list_from(lines: list[Line], start: int) -> Bibliography | None:
    chosen = _gather(lines, start)
    entries = split([lines[index] for index in chosen]) if chosen else []
    while entries and entries[-1].label is None and not _is_sound(entries[-1]):
        entries.pop()
    if not entries or _share_sound(entries) < 0.5:
        return None
    entries[-1] = _trimmed(entries[-1])
    kept = {id(line) for entry in entries for line in entry.lines}
    return Bibliography(entries, {index for index in chosen if id(lines[index]) in kept}, start)


def _trimmed(entry: Entry) -> Entry:
    """The last entry, without whatever comes after the list."""
    for index, line in enumerate(entry.lines[1:], 1):
        above = entry.lines[index - 1]
        is_whole = any(YEAR.search(earlier.text) for earlier in entry.lines[:index])
        if index > 15 or (
            is_whole
            and above.text.endswith(".")
            and not follows(above, line, 1.6)
            and not _is_dense(entry.lines[index:])
        ):
            return entry._replace(lines=entry.lines[:index])
    return entry


def _gather(lines: list[Line], start: int) -> list[int]:
    """The lines of a list that begins at `start`, without the floats that interrupt it."""
    opening = lines[start : start + 8]
    size = usual_size(opening[:3] if _is_dense(opening[:3]) else opening)
    chosen: list[int] = []
    index, has_ended = start, False
    while index < len(lines) and index - (chosen[-1] if chosen else start) < (
        _LONGEST_INTERRUPTION if chosen else 12
    ):
        first, end = lines[index], _end_of_run(lines, index)
        run = lines[index:end]
        is_next = not chosen or chosen[-1] == index - 1
        fits = abs(usual_size(run) - size) < 0.65
        if (
            _is_heading(first)
            and chosen
            and first.page == lines[chosen[-1]].page + 1
            and not has_ended
        ):
            pass  # repeated at the top of a page
        elif (
            _END.match(first.text)
            or _is_heading(first)
            or (len(run) < 3 and _is_prominent(first, size))
        ):
            has_ended = bool(chosen)
        elif (
            not fits
            or CAPTION.match(first.text)
            or sum(line.gaps > 1 for line in run) > 0.5 * len(run)
            and not _is_dense(run)
        ):
            pass
        elif has_ended:
            # A notice at the foot of a column or page may only seem to end the list.
            if index - chosen[-1] < 40 and _resumes(lines, chosen[-1], index, run):
                chosen += range(index, end)
                has_ended = False
        elif (
            _is_dense(run)
            and (is_next or _resumes(lines, chosen[-1], index, run))
            or (
                is_next
                and len(run) < 8
                and len(_PROSE.findall(" ".join(line.text for line in run))) < 3
            )
            or (
                chosen
                and len(run) < 3
                and _resumes(lines, chosen[-1], index, lines[index : index + 8])
            )
        ):
            chosen += range(index, end)
        index = end
    return chosen


def _is_prominent(line: Line, size: float) -> bool:
    is_set_apart = line.size > size + 0.9 or (line.bold and not re.search(r"[,\d]", line.text[3:]))
    return is_set_apart and len(line.text) > 5 and not CAPTION.match(line.text)


def _resumes(lines: list[Line], last: int, index: int, run: list[Line]) -> bool:
    if lines[index].page > lines[last].page + 4 or any(line.gaps > 1 for line in run[:2]):
        return False
    ahead = lines[index : index + max(len(run), 6)]
    openings = sum(opens_with_author(line.text.lstrip("[(0123456789.)] ")) for line in ahead)
    return (
        _is_dense(run)
        and openings >= max(len(ahead) / 8, 1)
        and any(YEAR.search(line.text) for line in ahead)
    )


def _end_of_run(lines: list[Line], start: int) -> int:
    """Where lines of one size that follow closely on each other come to an end."""
    if _is_heading(lines[start]):
        return start + 1
    for index in range(start + 1, len(lines)):
        above, line = lines[index - 1], lines[index]
        if (
            not follows(above, line, 1.7)
            or abs(above.size - line.size) > 1.05
            or (line.text[0].isupper() or line.text[0] == "©")
            and _END.match(line.text)
            and above.text[-1] in ".0123456789])"
        ):
            return index
    return len(lines)


def _combined(lists: list[Bibliography]) -> Bibliography:
    """The main list, with those that carry it on, such as a second one after the methods."""
    main = max(lists, key=lambda found: len(found.entries))
    if (label := main.entries[0].label) and label.isdecimal():
        first = [found for found in lists if found.entries[0].label == "1"]
        main = next((found for found in first if 3 * len(found.entries) >= len(main.entries)), main)
    entries, taken = list(main.entries), set(main.taken)
    for found in lists:
        if found.start <= main.start or found.taken & taken:
            continue
        last, following = entries[-1].label, found.entries[0].label
        if last and following and last.isdecimal() and following.isdecimal():
            if 0 < int(following) - int(last) < 4:
                entries += found.entries
        elif (last is None) == (following is None):
            known = {fold(entry.lines[0].text)[:40] for entry in entries}
            entries += [e for e in found.entries if fold(e.lines[0].text)[:40] not in known]
        taken |= found.taken
    return Bibliography(entries, taken, main.start)
