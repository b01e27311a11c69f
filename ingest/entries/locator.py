"""The numbers that place a work in a periodical: volume, first page and year."""

import re
from dataclasses import dataclass

YEAR = r"(?:1[6-9]|20)\d\d"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_VOLUME = r"(?P<volume>\d{1,4})[A-Z]?"
_ISSUE = r"(?: ?\([^()]{1,24}\)|,? (?i:no|n|nr|issue|number|suppl)\.? ?[\w/-]{1,7})"
_PAGE = (
    r"(?:(?i:pp?|pages?|article|art|id)\.? ?)?(?P<page>[A-Za-z]{0,4}\d{1,10})(?![\d]|[A-Za-z]{2})"
)
_FORMS = [
    re.compile(form)
    for form in (
        # 2018 Mar;212(3):45
        rf"(?P<year>{YEAR})[a-z]?(?: {_MONTH}(?:[ -]\w{{1,3}})?)? ?; ?(?:{_VOLUME})?"
        rf"(?: Suppl\.? ?\d*)?{_ISSUE}?(?: ?[:,] ?{_PAGE})?",
        # 50 (3) (2011) 11729
        rf"{_VOLUME}{_ISSUE}?,? ?\((?:{_MONTH} )?(?P<year>{YEAR})\)[,:]? ?(?:no\. ?\d+,? )?{_PAGE}",
        # 2025, 21 (3), 496
        rf"(?P<year>{YEAR})\)?[,.]? {_VOLUME}{_ISSUE}? ?[,:] ?{_PAGE}",
        # 31(2): 887, and 1, 10 (1990)
        rf"{_VOLUME}(?:{_ISSUE}(?:, {_MONTH}(?: {YEAR})?)? ?[,:.]? ?| ?[,:] ?|\. (?=pp?\.))"
        rf"(?!{YEAR}(?:[.,;)]|$)(?! ?\(?{YEAR})){_PAGE}",
        # 12 345-350
        rf"(?!{YEAR}){_VOLUME} {_PAGE}(?=-\w|\.?$| \({YEAR})",
        # 12(3), and 12 (1990)
        rf"(?!{YEAR}){_VOLUME}(?: ?\([\d -]{{1,7}}\)|(?=[,.] {YEAR}\.?$))",
    )
]
_NUMBER = re.compile(r"(?<![\w/-])(?:(?i:vol(?:ume)?|v)\.? ?|[A-E](?=\d{1,4}[ ,]))?(?=\d)")
_RUNS_ON = re.compile(r"[- ](?!doi|http|and \d|pp?\b)[a-z]{2}|\) [a-z]{3}|,\d+-[a-z]")
_LEADS_A_NUMBER = re.compile(
    r"(?:\b(?:of|in|the|and|from|to|for|with|by|on|at|against|between|[Pp]art|[Tt]ask)"
    rf"|{_MONTH}) $"
)
_PAGES_ALONE = re.compile(r"\b(?:pp?\.? ?|[Pp]ages? )(?P<page>\d{1,6})")
_MOST_TRIES = 40


@dataclass(frozen=True, slots=True)
class Locator:
    start: int
    volume: str | None = None
    page: str | None = None
    year: int | None = None


def find_locator(shape: str, start: int) -> Locator | None:
    """The first run of numbers after `start` that reads as a place in a periodical."""
    for tries, number in enumerate(_NUMBER.finditer(shape, start)):
        if tries == _MOST_TRIES:
            break
        for form in _FORMS:
            found = form.match(shape, number.end())
            if found and _follows_a_name(shape, number.start(), found.end()):
                fields = found.groupdict()
                year = fields.get("year")
                at = number.end() if shape[number.start()] in "ABCDE" else number.start()
                return Locator(
                    at, fields["volume"], fields.get("page"), int(year) if year else None
                )
    pages = _PAGES_ALONE.search(shape, start)
    return Locator(pages.start(), page=pages["page"]) if pages else None


def _follows_a_name(shape: str, start: int, end: int) -> bool:
    """Numbers inside a title, as in `of 1,25-dihydroxy`, stand among words in lower case."""
    if start == 0 or _RUNS_ON.match(shape, end):
        return False
    return _LEADS_A_NUMBER.search(shape, max(start - 12, 0), start) is None
