"""What every service's results look like to the code that saves them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from citeweight.document import Work


@dataclass(frozen=True, slots=True)
class Download:
    stem: str  # the file's name without a suffix, which depends on what arrives
    suffixes: tuple[str, ...]  # those that it may get
    get: Callable[[], tuple[str, bytes]]  # the suffix and the content
    work: Work | None = None  # the service's record, where it is better than the file's own


@dataclass(frozen=True, slots=True)
class Hit:
    """One paper found. It has no downloads if the service lists it but does not hold it."""

    id: str
    downloads: tuple[Download, ...]


@dataclass(frozen=True, slots=True)
class Page:
    total: int  # on all pages
    hits: Sequence[Hit]
    next: str | None  # the cursor of the following page


class Source(Protocol):
    @property
    def request(self) -> str:
        """What was asked for, starting with the service: the same text resumes the same fetch."""

    def page(self, cursor: str | None, wanted: int) -> Page:
        """The page at a cursor, or the first. It may hold more or fewer hits than are wanted."""
