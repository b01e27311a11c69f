"""OpenAlex: the records of works found by words, by author or by what they cite, and their TEI."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TypeVar
from urllib.parse import quote

from msgspec import Raw, Struct

from citeweight import identifiers
from citeweight.document import Work
from citeweight.errors import FileError, NotFoundError, UsageError
from citeweight.ingest.records.openalex import record, work_id
from citeweight.ingest.records.replies import decoded
from citeweight.ingest.remote import contents
from citeweight.ingest.remote.addresses import Addresses
from citeweight.ingest.remote.client import Client, MissingError, Service
from citeweight.ingest.remote.source import Download, Hit, Page

_T = TypeVar("_T")

SERVICE = Service(
    "OpenAlex",
    interval=0.1,
    busy_statuses=(403, 429),
    spent="the day's budget is spent; it is renewed at midnight UTC, and is larger with a key in"
    " CITEWEIGHT_OPENALEX_KEY",
)
_PAGE_SIZE = 100
_AUTHORS_IN_A_LIST = 100


class _Meta(Struct):
    count: int
    next_cursor: str | None = None


class _Results(Struct):
    meta: _Meta
    results: list[Raw]


class _Entity(Struct):
    id: str | None = None
    display_name: str | None = None
    works_count: int | None = None
    authorships: list[Raw] | None = None
    has_content: dict[str, bool | None] | None = None


@dataclass(frozen=True)
class OpenAlex:
    client: Client
    addresses: Addresses
    search: str | None = None
    author: str | None = None
    cites: str | None = None
    tei: bool = False

    @property
    def request(self) -> str:
        by, citing = self.author and f"by {self.author}", self.cites and f"citing {self.cites}"
        return " ".join(filter(None, ["openalex", self.search, by, citing, "tei" * self.tei]))

    def page(self, cursor: str | None, wanted: int) -> Page:
        params: dict[str, str | int] = {
            "per_page": min(wanted, _PAGE_SIZE),
            "cursor": cursor or "*",
        }
        if self.search:
            params["search"] = self.search
        else:  # with no words to rank by, a limit should keep the works that matter most
            params["sort"] = "cited_by_count:desc"
        if self._filter:
            params["filter"] = self._filter
        return self.client.get(self._url("works"), self._page, params)

    def _page(self, data: bytes) -> Page:
        found = _parsed(data, _Results)
        return Page(found.meta.count, list(map(self._hit, found.results)), found.meta.next_cursor)

    def _hit(self, raw: Raw) -> Hit:
        found = _parsed(raw, _Entity)
        if not (own := work_id(found.id)):
            return Hit(found.id or "a work without an id", ())
        # A list reply cuts a long author list short; the work's own reply has all of it.
        is_cut = len(found.authorships or ()) >= _AUTHORS_IN_A_LIST
        get = partial(self.client.get, self._url(f"works/{own}"), _json)
        downloads = [Download(own, (".json",), get if is_cut else partial(_json, bytes(raw)))]
        if self.tei and (found.has_content or {}).get("grobid_xml"):
            url = f"{self.addresses.openalex_content_url.rstrip('/')}/works/{own}.grobid-xml"
            work = replace(_described(raw), id=f"openalex:{own}")
            work = replace(work, authors=()) if is_cut else work
            downloads.append(
                Download(own, (".tei.xml",), partial(self.client.get, url, _tei), work)
            )
        return Hit(own, tuple(downloads))

    @cached_property
    def _filter(self) -> str:
        filters = [self._author_filter(self.author)] if self.author else []
        return ",".join(filters + ([f"cites:{self._cited_id(self.cites)}"] if self.cites else []))

    def _author_filter(self, author: str) -> str:
        if found := re.fullmatch(r"(?:\S*openalex\.org/)?(A\d+)", author.strip(), re.IGNORECASE):
            return f"authorships.author.id:{found.group(1).upper()}"
        if orcid := identifiers.orcid(author):
            return f"authorships.author.orcid:https://orcid.org/{orcid}"
        params: dict[str, str | int] = {"search": author, "per_page": 5}
        total, people = self.client.get(self._url("authors"), _authors, params)
        if not people:
            raise NotFoundError(f"OpenAlex knows no author named {author!r}")
        if total > 1:
            listed = "; ".join(f"{p.id} {p.display_name}, {p.works_count} works" for p in people)
            raise UsageError(f"{total} authors match {author!r}; give an id or an ORCID: {listed}")
        return f"authorships.author.id:{people[0].id}"

    def _cited_id(self, paper: str) -> str:
        if own := work_id(paper):
            return own
        if not (doi := identifiers.doi(paper)):
            raise UsageError(f"--cites takes a DOI or an OpenAlex id such as W123, not {paper!r}")
        try:
            url = self._url(f"works/doi:{quote(doi)}")
            own = work_id(self.client.get(url, partial(_parsed, shape=_Entity)).id)
        except MissingError:
            own = None
        if own is None:
            raise NotFoundError(f"OpenAlex knows no work with the DOI {doi}")
        return own

    def _url(self, path: str) -> str:
        return f"{self.addresses.openalex_url.rstrip('/')}/{path}"


def _parsed(data: bytes | Raw, shape: type[_T]) -> _T:
    try:
        return decoded("", data, shape)
    except FileError as error:
        raise contents.BadReplyError(f"the reply is {error.cause}") from error


def _described(raw: Raw) -> Work:
    try:
        return record("", raw).work
    except FileError:  # `ingest` will name the fault in the saved record
        return Work()


def _authors(data: bytes) -> tuple[int, list[_Entity]]:
    found = _parsed(data, _Results)
    people = [_parsed(raw, _Entity) for raw in found.results]
    for person in people:
        person.id = (person.id or "").rpartition("/")[2]
    return found.meta.count, people


def _json(data: bytes) -> tuple[str, bytes]:
    if not work_id(_parsed(data, _Entity).id):
        raise contents.BadReplyError("the reply is not a work")
    return ".json", data


def _tei(data: bytes) -> tuple[str, bytes]:
    content = contents.gunzipped(data) if contents.is_gzip(data) else data
    contents.xml_root(content, "TEI")
    return ".tei.xml", content
