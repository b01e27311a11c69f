"""What the routes of one server share."""

from dataclasses import dataclass
from typing import Annotated

import anyio
from fastapi import Depends, Request, Response

from citeweight.app.access import Access
from citeweight.app.browsing import SharedCorpus
from citeweight.app.corpus import Corpus
from citeweight.settings import Settings

STALE_HEADER = "Citeweight-Stale"

_GUARDED_AT_ONCE = 4


class Service:
    def __init__(self, settings: Settings, host: str) -> None:
        self.settings = settings
        self.access = Access(host, settings.token)
        self.shared = SharedCorpus(settings)
        # Uploads and Cypher can take long, and would otherwise hold every thread.
        self.turns = anyio.Semaphore(_GUARDED_AT_ONCE)


@dataclass(frozen=True, slots=True)
class Reading:
    """The corpus as one request finds it."""

    corpus: Corpus
    stale: bool
    request: Request


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def _settings(request: Request) -> Settings:
    return service_of(request).settings


def _reading(request: Request, response: Response) -> Reading:
    corpus = service_of(request).shared.get()
    stale = not corpus.freshness().current
    response.headers[STALE_HEADER] = str(stale).lower()
    return Reading(corpus, stale, request)


Configured = Annotated[Settings, Depends(_settings)]
Read = Annotated[Reading, Depends(_reading)]
