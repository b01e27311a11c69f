"""The list of authors with which an entry starts."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from citeweight.document import Person
from citeweight.ingest.entries.journals import is_abbreviation
from citeweight.names import PARTICLES, parse_name

_MOST_AUTHORS = 3000


class Form(Enum):
    INVERTED = auto()  # Ruiz, M. A.
    COMPACT = auto()  # Ruiz MA
    DIRECT = auto()  # M. A. Ruiz, or María A. Ruiz


@dataclass(frozen=True, slots=True)
class Byline:
    people: tuple[Person, ...]
    end: int
    form: Form | None = None  # None for an organisation, or for nobody


_PARTICLE = "(?:{})".format(
    "|".join(
        sorted(
            PARTICLES
            | {"do", "vom", "zur", "af", "e", "y", "i", "op", "ben", "dela", "los", "las", "'t"}
        )
    )
)
_NOT_NAME = r"(?!(?:And|AND|The|In|Jr|Sr|Eds?|Editors?|ET|Et|For|Of|With)\b)"
_WORD = (
    rf"{_NOT_NAME}(?:(?:[dl]'|[ae]l-|de|van|[?`]))?[A-Z]"
    r"(?:[A-Za-z]|(?: (?=`))?[`'?~]{1,2}(?: (?=[a-z])(?!and\b|et\b))?|- ?(?=[A-Za-z])){1,30}+"
)
_FAMILY = rf"(?:{_PARTICLE} ){{0,3}}{_WORD}(?: (?:(?:{_PARTICLE}|Y|I) ){{0,2}}{_WORD}){{0,3}}?"
_LETTER = r"(?:`?[A-Z][`?]?|Th|Ch|Ph|Yu|Zh|Sh)"
_DOTTED = rf"{_LETTER}(?:-?[A-Z]|-[a-z])?\.(?: ?-? ?{_LETTER}(?:-[A-Z])?\.| ?-[a-z]\.|[a-z]\.(?=[A-Z]\.)){{0,4}}"
_BARE = r"[A-Z]`?(?:[-.]?[A-Z]`?|-[a-z]| [A-Z](?=[,.;:]| [A-Z]\b| and | et | \(?\d{4})){0,4}(?![A-Za-z'`?-])"
_SUFFIX = r"(?:,? (?:Jr|Sr|II|III|IV|2nd|3rd|4th)\b(?:\.(?=[,;]| and| &| \(| \d))?)?"
_ET_AL = r"(?i:[,;]? ?(?:(?:and |& )?et\.? ?al(?:ii|ia)?\b\.?|(?:and|&) (?:\d+ )?others|u\. ?a\.|e col\.))"
# What may follow a name that nothing else marks as one.
_AFTER = r"(?= ?[,.;:(\[&\"]| (?i:and|et|y|e|und)\b| \d{4}| ?$)"

_INVERTED = re.compile(
    rf"(?P<family>{_FAMILY}){_SUFFIX} ?, ?(?P<given>"
    rf"{_DOTTED}(?:[ -]?[A-Z](?=[,;:]| \(\d| and [A-Z]\S* ?,| &))?(?:(?: {_PARTICLE}){{1,2}}\b(?= ?[,;(&.]| and| \d))?"
    rf"|{_BARE}{_AFTER}"
    rf"|(?P<full>{_WORD}(?: {_WORD}){{0,2}}(?: {_DOTTED}| [A-Z]{_AFTER}|(?: {_PARTICLE})?{_AFTER}))"
    rf"){_SUFFIX}"
)
_COMPACT = re.compile(
    rf"(?P<family>{_FAMILY})(?: Jr\.?)? "
    rf"(?P<given>{_DOTTED}(?:[A-Z]\b)?|{_BARE}(?:{_AFTER}|(?= (?:Jr|Sr|II|\d))))"
    rf"{_SUFFIX}"
)
_COMPACT_BEFORE_TITLE = re.compile(
    rf"(?P<family>{_WORD}) (?P<given>[A-Z]{{1,3}})(?= [A-Z][a-z-]+ [a-z])"
)
_INITIALLED = re.compile(
    rf"(?P<given>{_DOTTED}(?: {_PARTICLE} {_DOTTED})? ?|{_BARE} )(?P<family>{_FAMILY}(?: {_DOTTED} ?{_WORD})??)"
    rf"{_SUFFIX}(?:{_AFTER}|(?= [a-z]{{2,5}}[-:]))"
)
_SPELLED = re.compile(
    rf"(?P<given>(?:{_DOTTED} ?)?{_WORD}(?: (?:{_WORD}|{_DOTTED}|[A-Z]\b|\({_WORD}\))){{0,3}}?"
    rf"(?: |(?<=\.)))(?P<family>(?:{_PARTICLE} ){{0,3}}{_WORD}){_SUFFIX}{_AFTER}"
)
_SEPARATOR = re.compile(
    r" ?[,;]? ?(?:(?P<last>(?:and|AND|And|und|et(?! ?\.? ?al)|y|e) |& ?(?:& )?|\. ?\. ?\. ?&? ?)"
    r"|(?<=[,;])|(?<=[,;] )|(?<=\. ))"
)
_MORE = re.compile(rf"\.?{_ET_AL}")
_EDITORS = re.compile(
    r"[ ,.]{0,3}(?:[(\[](?i:eds?|editors?|hrsg|orgs?|coords?|[\w /-]{1,40} collaborations?)\.?[)\]]|(?:editors?|[Ee]ds?)(?=[.,:]))"
)
_YEAR_NEXT = re.compile(r"[ ,.]{0,3}[(\[]?(?:1[6-9]|20)\d\d")
_DATE_THEN_TITLE = re.compile(r"[ ,.]{0,3}[(\[]?(?:19|20)\d\d[a-z]?[)\].,:]{1,2} \"?[A-Z]")
# Nothing but more names comes before the year.
_YEAR_SOON = re.compile(
    rf"(?:[ ,;&.]{{1,4}}+(?:[A-Z][A-Za-z`'?~-]*+(?:(?<![a-z]{{2}})|(?!\. [A-Z]))|and\b)){{0,30}}?"
    rf"{_DATE_THEN_TITLE.pattern}"
)
_STRAY = re.compile(
    r"(?:[A-Z]\. ?){0,3}[^ ,;.:\"(]{1,25}(?: (?!and |et |& )[^ ,;.:\"(\d]{1,25}){0,3}(?:\.? [A-Z]\.)*"
)
_GARBLED = re.compile(rf"(?P<family>[^ ,.\d][^,.]{{1,22}}), (?P<given>{_DOTTED})")
_YEAR_BETWEEN_STOPS = re.compile(
    r"(?:\. (?:19|20)\d\d[a-z]?\.|[.,]? ?\((?:19|20)\d\d[a-z]?\)[.:]) \W?[A-Z]"
)
_SENTENCE_END = re.compile(r"[a-z]{3}[.?] |[A-Z]\. [A-Z]?[a-z]+ [a-z]{2}(?!d )|[\":]")
_BETWEEN_NAMES = re.compile(r"[,;&]|\band\b")
_MEDICAL_ENDING = re.compile(r"\d{4}[^;]{0,12}; ?\d")
_SURNAME_ONLY = re.compile(rf"{_FAMILY}(?={_ET_AL})")
_ORGANISATION = re.compile(
    r"(?P<name>\w(?:[^.:\"\d]|\d(?!\d{3})){1,130}?)(?:[ ,.]{1,3}(?=[(\[]?(?:(?:1[6-9]|20)\d\d[a-z]?(?:[).,:\]]| [A-Z])|n\.d\.))"
    r"|(?=[.:] |, \"|, [A-Z][a-z]+ [a-z]+ [a-z]))"
)
_INSTITUTIONAL = re.compile(
    r"\b(?:Organi[sz]ation|Association|Institute?|Ministry|Department|Committee|Commission|Council"
    r"|Society|Agency|Cent(?:er|re)s?|Group|Team|Consortium|Collaborat\w+|Bureau|Office|Nations"
    r"|Foundation|Administration|Bank|Union|Academy|University|Government|Authority|Network"
    r"|Federation|Board|Panel|Service|Survey|Corporation|Inc|Ltd|Programme|Project)\b"
)
_HAN_OR_HANGUL = "[\u4e00-\u9fff\uac00-\ud7a3]"
_UNSPACED_NAMES = re.compile(
    rf"{_HAN_OR_HANGUL}{{2,4}}(?:[,，、] ?{_HAN_OR_HANGUL}{{1,4}})*(?= ?[.．,，(（])"
)
_COLLABORATION = re.compile(r"[\w /-]{1,40} [Cc]ollaborations?[,:] ")


def read_byline(text: str, shape: str, usual: Form | None = None) -> Byline:
    """The authors at the start of `text`, whose ASCII stand-in is `shape`.

    `Gil N. Apoptosis.` could be one name or a name and a title: the list's `usual` form decides.
    """
    if names := _UNSPACED_NAMES.match(text):
        people = (Person(name) for name in re.split(r"[,，、] ?", names[0]) if name != "等")
        return Byline(tuple(people), names.end())
    team = _COLLABORATION.match(shape)
    byline = _read_people(text, shape, team.end() if team else 0, usual)
    if byline is None or _names_an_institution(byline):
        byline = _read_organisation(text, shape) or byline or Byline((), 0)
    if not _YEAR_NEXT.match(shape, byline.end):
        byline = _read_up_to_year(text, shape, byline)
    editors = _EDITORS.match(shape, byline.end)
    return Byline(byline.people, editors.end(), byline.form) if editors else byline


def _read_people(text: str, shape: str, start: int, usual: Form | None) -> Byline | None:
    inverted = _read_list(text, shape, start, Form.INVERTED)
    if inverted and inverted.people[0].given[1:2] in (".", "", "-"):
        return inverted
    compact = _read_list(text, shape, start, Form.COMPACT)
    if compact and (usual is Form.COMPACT or len(compact.people) > 1):
        return compact
    direct = _read_list(text, shape, start, Form.DIRECT)
    if compact and direct and not _YEAR_NEXT.match(shape, direct.end):
        if usual is None and _MEDICAL_ENDING.search(shape):
            return compact
    # `Ana Ruiz, Li Wei` fits the inverted form too, so the direct form wins a tie.
    readings = [reading for reading in (direct, inverted, compact) if reading]
    if readings:
        return max(readings, key=lambda reading: reading.end)
    if (alone := _SURNAME_ONLY.match(shape, start)) and (more := _MORE.match(shape, alone.end())):
        return Byline((Person(text[start : alone.end()]),), more.end())
    return None


def _read_list(text: str, shape: str, start: int, form: Form) -> Byline | None:
    name = _first_name(shape, start, form)
    if name is None:
        return None
    spelled = name.re is _SPELLED or name.groupdict().get("full") is not None
    names: list[re.Match[str] | Person] = [name]
    end, closed = name.end(), False
    while len(names) < _MOST_AUTHORS:
        if more := _MORE.match(shape, end):
            end = more.end()
            break
        gap = _SEPARATOR.match(shape, end)
        if gap is None or (closed and not gap["last"]) or _YEAR_NEXT.match(shape, end):
            break
        marked = bool(gap[0].strip())
        name = _next_name(shape, gap.end(), form, spelled, bool(gap["last"]))
        if name and (marked or _continues_without_comma(shape, name, form)):
            names.append(name)
            end = name.end()
        elif marked and (stray := _stray_name(shape, gap.end(), form)):
            names.append(parse_name(text[gap.end() : stray]))
            end = stray
        else:
            break
        closed = bool(gap["last"]) and not _YEAR_SOON.match(shape, end)
    in_full = len(names) == 1 or any(not isinstance(n, Person) and n.re is _SPELLED for n in names)
    people = (n if isinstance(n, Person) else _person(text, n, in_full) for n in names)
    return Byline(tuple(people), end, form)


def _stray_name(shape: str, at: int, form: Form, more: int = 2) -> int | None:
    """The end of a name that fits no form, if what follows shows that the list goes on."""
    stray = _STRAY.match(shape, at)
    if stray is None or _EDITORS.match(shape, at):
        return None
    end = stray.end()
    if _MORE.match(shape, end) or _DATE_THEN_TITLE.match(shape, end):
        return end
    if form is Form.COMPACT and " " not in stray[0] and shape[end : end + 1] == ".":
        return end
    gap = _SEPARATOR.match(shape, end)
    if gap is None or not gap[0].strip():
        return None
    name = _next_name(shape, gap.end(), form, False, False)
    if name is None and more and " " not in stray[0] and form is not Form.DIRECT:
        return end if _stray_name(shape, gap.end(), form, more - 1) else None
    if name is None or (name.re is _SPELLED and not _YEAR_SOON.match(shape, name.end())):
        return None
    is_wordy = sum(word.islower() and len(word) > 3 for word in stray[0].split()) > 1
    return None if is_wordy or _EDITORS.match(shape, name.end()) else end


def _first_name(shape: str, at: int, form: Form) -> re.Match[str] | None:
    if form is Form.DIRECT:
        return _INITIALLED.match(shape, at) or _SPELLED.match(shape, at)
    if form is Form.COMPACT:
        return _COMPACT.match(shape, at)
    name = _INVERTED.match(shape, at)
    if name is None and (name := _GARBLED.match(shape, at)):
        return name if name["family"].count(" ") < 2 and not name["family"].istitle() else None
    return name


def _next_name(shape: str, at: int, form: Form, spelled: bool, last: bool) -> re.Match[str] | None:
    if form is Form.COMPACT:
        name = _COMPACT.match(shape, at) or _COMPACT_BEFORE_TITLE.match(shape, at)
        if name is None and (name := _INVERTED.match(shape, at)) and name["full"]:
            return None
        return name
    inverted = _INVERTED.match(shape, at) if form is Form.INVERTED else None
    if inverted and (not inverted["full"] or (spelled and " " not in inverted["family"])):
        return inverted
    if name := _INITIALLED.match(shape, at):
        return None if not last and _is_journal(shape, name) else name
    name = _SPELLED.match(shape, at)
    if name and (spelled or last or _leads_on(shape, name.end())):
        return name
    return _COMPACT.match(shape, at) if form is Form.INVERTED else None


def _leads_on(shape: str, at: int) -> bool:
    """Whether a year or another name comes next, so that these words are not yet the title."""
    if _YEAR_NEXT.match(shape, at):
        return True
    gap = _SEPARATOR.match(shape, at)
    name = gap and _INITIALLED.match(shape, gap.end())
    return bool(name and not _is_journal(shape, name))


def _continues_without_comma(shape: str, name: re.Match[str], form: Form) -> bool:
    """`Ruiz, M. Okafor, C.` goes on after a missing comma; `Ruiz, M. Vitamin D.` does not."""
    if form is Form.INVERTED and name.re is _INVERTED and name["given"][1:2] == ".":
        return True
    return name.re is not _SPELLED and _YEAR_SOON.match(shape, name.end()) is not None


def _is_journal(shape: str, name: re.Match[str]) -> bool:
    """`J. Chem. Phys.` has the form of a name."""
    last_word = name["family"].rpartition(" ")[2]
    if shape[name.end() : name.end() + 1] == "." and is_abbreviation(last_word):
        return True
    return name["given"].strip() == "J." and bool(re.match(r" \d{4}, \d", shape[name.end() :][:9]))


def _person(text: str, name: re.Match[str], in_full: bool) -> Person:
    family = text[name.start("family") : name.end("family")].replace("- ", "-")
    given = text[name.start("given") : name.end("given")].strip()
    if name.re is _INITIALLED and in_full and " " in family:
        # Among names given in full, the middle word of `W. Bruce Ito` is a given name.
        first, _, last = family.rpartition(" ")
        if not any(word.lower() in PARTICLES for word in first.split()):
            given, family = f"{given} {first}", last
    elif name.re is _SPELLED and " " in given:
        first, _, last = given.rpartition(" ")
        if last.lower() in PARTICLES - {"bin", "al", "di", "le", "du"}:
            given, family = first, f"{last} {family}"
    return Person(family, given)


def _read_up_to_year(text: str, shape: str, byline: Byline) -> Byline:
    """Names too damaged to parse still end where a year stands between two full stops."""
    date = _YEAR_BETWEEN_STOPS.search(shape, byline.end, byline.end + 250)
    if date is None or _EDITORS.match(shape, byline.end):
        return byline
    rest = shape[byline.end : date.start()]
    words = [word for word in rest.split() if word.islower() and len(word) > 3]
    if len(words) > 1 + rest.count(",") // 2 or _SENTENCE_END.search(
        shape, max(byline.end - 3, 0), date.start()
    ):
        return byline
    names = _BETWEEN_NAMES.split(text[byline.end : date.start()])
    people = [parse_name(name.strip(" .")) for name in names if sum(map(str.isalpha, name)) > 2]
    return Byline((*byline.people, *people), date.start(), byline.form)


def _names_an_institution(byline: Byline) -> bool:
    if "." in byline.people[0].given or byline.form is Form.COMPACT:
        return False
    return _INSTITUTIONAL.search(" ".join(person.name for person in byline.people[:2])) is not None


def _read_organisation(text: str, shape: str) -> Byline | None:
    found = _ORGANISATION.match(shape)
    if found is None:
        return None
    name = text[: found.end("name")].strip(" ,(")
    words = name.split()
    capitalised = sum(not word.islower() or len(word) <= 3 for word in words) == len(words)
    dated = _YEAR_NEXT.match(shape, found.end("name")) is not None
    if name.islower() and not dated:
        return None
    if len(words) == 1 or _INSTITUTIONAL.search(name) or (dated and capitalised):
        return Byline((Person(name),), found.end("name"))
    return None
