"""Europe PMC: the JATS of the open-access articles that match a query."""

import re
from dataclasses import dataclass
from functools import partial

import msgspec

from citeweight.ingest.records.europepmc import Reply, Result
from citeweight.ingest.remote.addresses import Addresses
from citeweight.ingest.remote.client import Client, RefusedError, Service
from citeweight.ingest.remote.contents import BadReplyError, xml_root
from citeweight.ingest.remote.source import Download, Hit, Page

SERVICE = Service("Europe PMC", interval=0.2)
_PAGE_SIZE = 1000
_SORT = re.compile(r"\bsort_(?:date|cited):y\b", re.IGNORECASE)


@dataclass(frozen=True)
class EuropePmc:
    client: Client
    addresses: Addresses
    query: str

    @property
    def request(self) -> str:
        return f"europepmc {self.query}"

    def page(self, cursor: str | None, wanted: int) -> Page:
        mark = cursor or "*"
        # The brackets keep an OR in the query from escaping the restriction.
        query = f"({_SORT.sub('', self.query).strip()}) AND OPEN_ACCESS:y AND IN_EPMC:y"
        params: dict[str, str | int] = {
            "query": " ".join([query, *_SORT.findall(self.query)]),
            "format": "json",
            "resultType": "lite",
            "pageSize": min(wanted, _PAGE_SIZE),
            "cursorMark": mark,
        }
        reply = self.client.get(self._url("search"), _reply, params)
        if reply.err_msg:
            raise self.client.error(RefusedError, reply.err_msg)
        following = None if reply.next_cursor_mark == mark else reply.next_cursor_mark
        return Page(reply.hit_count or 0, list(map(self._hit, reply.result_list.result)), following)

    def _hit(self, result: Result) -> Hit:
        # Preprints are filed under their own id, and articles under PubMed Central's.
        own = result.pmcid or result.id
        if not re.fullmatch(r"(?:PMC|PPR)[0-9]{1,12}", own):
            return Hit(own, ())
        get = partial(self.client.get, self._url(f"{own}/fullTextXML"), _article)
        return Hit(own, (Download(own, (".xml",), get),))

    def _url(self, path: str) -> str:
        return f"{self.addresses.europepmc_url.rstrip('/')}/{path}"


def _reply(data: bytes) -> Reply:
    try:
        reply = msgspec.json.decode(data, type=Reply, strict=False)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadReplyError("the reply is not a page of results") from error
    if reply.hit_count is None and not reply.err_msg:
        raise BadReplyError("the reply has no count of results")
    return reply


def _article(data: bytes) -> tuple[str, bytes]:
    xml_root(data, "article")
    return ".xml", data
