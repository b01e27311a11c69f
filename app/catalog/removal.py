"""Taking papers and files out of the catalog."""

import os
from pathlib import Path

from citeweight import identifiers
from citeweight.app.catalog.links import unlink
from citeweight.app.catalog.sources import Sources
from citeweight.app.catalog.store import Catalog, as_json
from citeweight.errors import NotFoundError
from citeweight.names import fold

_RECORDS = """
SELECT r.id, r.source FROM descriptions d JOIN records r ON r.description = d.id WHERE d.paper = ?
"""
_UNDER = "SELECT id FROM sources WHERE key IN (?1, ?1 || '#records') OR substr(key, 1, ?2) = ?3"
_TITLES = "SELECT id, json_extract(CAST(node AS TEXT), '$.title') FROM papers WHERE in_corpus"


def remove(catalog: Catalog, target: str) -> None:
    """Forgets a paper by its id or whole title, or a file, folder or archive by its path."""
    handle = identifiers.handle(target)
    paper = catalog.value("SELECT paper FROM handles WHERE handle IN (?, ?)", target, handle)
    if _remove_paper(catalog, paper or handle) or (target and remove_files(catalog, target)):
        return
    titled = [id for id, title in catalog.execute(_TITLES) if title and fold(title) == fold(target)]
    if len(titled) > 1:
        raise NotFoundError(f"several papers have that title; name one of {', '.join(titled[:10])}")
    if not (titled and _remove_paper(catalog, titled[0])):
        raise NotFoundError(
            f"{target} is not the id, DOI, whole title or file of a paper in the corpus;"
            " nothing was removed"
        )


def remove_files(catalog: Catalog, path: str | Path) -> bool:
    """Whether anything had been ingested from the path. It need not exist any more."""
    found = _sources_under(catalog, path)
    sources = Sources(catalog)
    for source in found:
        sources.forget(source)
    return bool(found)


def has_papers_outside(catalog: Catalog, folder: Path) -> bool:
    sql = """SELECT 1 FROM (SELECT source FROM records UNION ALL SELECT source FROM link_sources)
             WHERE source NOT IN (SELECT value FROM json_each(?))"""
    return bool(catalog.value(sql, as_json(_sources_under(catalog, folder))))


def _sources_under(catalog: Catalog, path: str | Path) -> list[int]:
    key = os.path.realpath(path)
    return catalog.column(_UNDER, key, len(key) + 1, key + os.sep)


def _remove_paper(catalog: Catalog, paper: str) -> bool:
    """Every version of it goes. Ingesting its files again brings it back."""
    sources = Sources(catalog)
    records = catalog.execute(_RECORDS, (paper,)).fetchall()
    handles = catalog.column("SELECT handle FROM handles WHERE paper = ?", paper)
    lists = unlink(catalog, handles or [paper])
    for record, _ in records:
        sources.forget_record(record)
    for source in {*lists, *(source for _, source in records)}:
        if source in lists or catalog.value("SELECT 1 FROM records WHERE source = ?", source):
            sources.read_again(source)
        else:
            sources.forget(source)
    return bool(records or lists)
