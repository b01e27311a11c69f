"""Web of Science's cited references: `Ruiz MA, 2019, J EX STUD, V4, P17, DOI 10.1000/x`."""

import re
from collections.abc import Iterable
from dataclasses import replace

from citeweight import identifiers
from citeweight.document import Person, Reference, Work
from citeweight.ingest.records import fields
from citeweight.names import PARTICLES

_INITIALS = re.compile(r"[A-Z]{1,3}|(?:[A-Z]\.-?){1,4}[A-Z]?")
_LOCATOR = re.compile(r"(V|[Pp]|ARTN |UNSP )([A-Za-z]{0,3}\d[\w.-]*)")


def parse(entries: Iterable[str]) -> tuple[Reference, ...]:
    return tuple(Reference(raw, _work(raw)) for raw in map(fields.plain, entries) if raw)


def recased(person: Person) -> Person:
    """Older records print names in capitals."""
    return replace(person, family=person.family.title()) if person.family.isupper() else person


def _work(raw: str) -> Work:
    described, _, dois = raw.partition(", DOI ")
    parts = described.split(", ")
    locators = {}
    while len(parts) > 1 and (found := _LOCATOR.fullmatch(parts[-1])):
        locators[found.group(1).upper().strip()] = found.group(2)
        parts.pop()
    dated = next((i for i, part in enumerate(parts[:3]) if re.fullmatch(r"\d{4}", part)), None)
    if dated is None:
        name, source = (parts[:1], parts[1:]) if len(parts) > 1 else ([], parts)
    else:
        name, source = parts[:dated], parts[dated + 1 :]
    venue = ", ".join(source) or None
    doi, arxiv = identifiers.doi(dois.replace(", ", " ")), identifiers.arxiv(raw)
    # The one name given is the journal's for an article, and the work's own for a book.
    is_book = not (locators or doi or arxiv)
    return Work(
        title=venue if is_book else None,
        authors=_first_author(" ".join(name)),
        year=None if dated is None else int(parts[dated]),
        venue=None if is_book else venue,
        volume=locators.get("V"),
        page=locators.get("P") or locators.get("ARTN") or locators.get("UNSP"),
        doi=doi,
        arxiv=arxiv,
    )


def _first_author(name: str) -> tuple[Person, ...]:
    """The family name always comes first, with no comma. A star marks an organisation."""
    words = re.sub(r"(?<=[A-Z]{8})\.", " ", name).split()  # a long name cut short: `ALEXANDE.R`
    if not words or name.startswith("["):
        return ()
    if name.startswith("*"):
        return (Person(name[1:]),)
    cut = len(words)
    while cut > 1 and _INITIALS.fullmatch(words[cut - 1]):
        cut -= 1
    if cut == len(words):
        cut = next((i for i, word in enumerate(words, 1) if word.lower() not in PARTICLES), cut)
    return (recased(Person(" ".join(words[:cut]), " ".join(words[cut:]))),)
