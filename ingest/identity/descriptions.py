"""What one source says of a work, and the keys by which its likes are found."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass

from citeweight import identifiers
from citeweight.document import Work
from citeweight.ingest.identity.overrides import Override
from citeweight.ingest.identity.titles import Title
from citeweight.names import family_key, fold

_PREPRINT_DOI = re.compile(
    r"10\.(?:1101/\d|(?:2139|20944|21203|26434|31219|31234|31235|36227|48550|64898)/)"
)


@dataclass(frozen=True, slots=True)
class Description:
    work: Work
    own: bool = False  # the work's own title page or record, and not a reference to it
    text: str = ""  # what tells it apart where the work does not: its entry, or a digest
    file: str = ""  # the name that an override may call it by


@dataclass(frozen=True, slots=True, order=True)
class Traits:
    """The parts of a description that matching looks at, folded. Many descriptions share them."""

    letters: str
    family: str
    year: int
    families: tuple[str, ...]
    handles: tuple[str, ...]
    declared_id: str
    published_doi: str
    locator: str
    own: bool
    text: str
    words: tuple[str, ...]

    @classmethod
    def of(cls, description: Description) -> "Traits":
        work = description.work
        title = Title.of(work.title)
        families = tuple(family_key(author.family) for author in work.authors[:8])
        declared = identifiers.handle(work.id) if work.id else ""
        needs_text = description.own or not title.letters or title.generic
        return cls(
            letters=title.letters,
            family=families[0] if families else "",
            year=work.year or 0,
            families=families,
            handles=handles(work),
            declared_id=declared if declared == work.id and ":" not in declared else "",
            published_doi="" if is_preprint(work) else work.doi or "",
            locator=f"{fold(work.volume)}:{fold(work.page)}" if work.volume and work.page else "",
            own=description.own,
            text=fold(description.text) if needs_text else "",
            words=title.words,
        )

    @property
    def title(self) -> Title:
        return Title(self.letters, self.words)

    @property
    def made_id(self) -> str:
        """The id of a work that has no identifier."""
        telling = self.letters and not self.title.generic
        basis = self.letters if telling else self.locator or self.text or "|".join(self.handles)
        return f"work:{digest(f'{basis}|{self.family}|{self.year}')[:12]}"

    def blocks(self) -> list[str]:
        keys = [*self.handles, self.made_id]
        if self.family and self.locator:
            keys.append(f"at:{self.family}:{self.locator}")
        if self.letters and not self.title.generic:
            keys.append(f"title:{self.letters[:36]}")
            if self.family:
                keys.append(f"start:{self.family}:{self.letters[:14]}")
                keys.append(f"end:{self.family}:{self.year}:{self.letters[-14:]}")
        return keys


def handles(work: Work) -> tuple[str, ...]:
    """A work's identifiers with their schemes, the one best fit to be its id first."""
    arxiv_doi = bool(work.doi and work.doi.startswith("10.48550/"))
    arxiv = work.arxiv or (identifiers.arxiv(work.doi) if arxiv_doi else None)
    found = [
        work.id and identifiers.handle(work.id),
        work.doi and not arxiv_doi and f"doi:{work.doi}",
        arxiv and f"arxiv:{arxiv}",
        work.pmid and f"pmid:{work.pmid}",
        *sorted(work.other_ids),
        arxiv_doi and f"doi:{work.doi}",
    ]
    return tuple(dict.fromkeys(handle for handle in found if isinstance(handle, str) and handle))


def is_preprint(work: Work) -> bool:
    return bool(_PREPRINT_DOI.match(work.doi) if work.doi else work.arxiv)


def answers_to(description: Description, traits: Traits, names: frozenset[str]) -> bool:
    """Whether an override means this description: by an id, its title or its file."""
    known = (*traits.handles, traits.made_id, traits.letters, description.file)
    return any(fold(name) in names for name in known if name)


def blocks_of(description: Description, overrides: Sequence[Override]) -> set[str]:
    traits = Traits.of(description)
    keys = set(traits.blocks())
    for override in overrides:
        for side, names in enumerate(override.sides if override.kind == "paper" else ()):
            if answers_to(description, traits, names):
                keys.update(override.blocks(side))
    return keys


def digest(content: str | bytes) -> str:
    data = content.encode() if isinstance(content, str) else content
    return hashlib.blake2b(data, digest_size=12).hexdigest()
