"""Writes papers as the CSV files that Neo4j's bulk importer reads."""

import csv
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Any

from citeweight.graph.rows import IDENTIFIER_PROPERTIES, Citation, PaperRow
from citeweight.graph.schema import FORMAT_VERSION

_ARRAY_DELIMITER = "\x1f"
_PAPER_COLUMNS = {
    "id": "ID(Paper)",
    "in_corpus": "boolean",
    "has_full_text": "boolean",
    "title": "string",
    "year": "long",
    "doi": "string",
    "arxiv": "string",
    "pmid": "string",
    "abstract": "string",
}
_PLAIN_CITATION_COLUMNS = {"weight": "long", "match": "string", "mentions": "long", "rank": "long"}
_CITATION_COLUMNS = _PLAIN_CITATION_COLUMNS | {
    "self_citation": "boolean",
    "indirect_mentions": "long",
    "sections": "long",
    "importance": "double",
    "important": "boolean",
    "possibly_important": "boolean",
    "grade": "string",
    "model": "string",
    "reasons": "string[]",
    "contexts": "string[]",
    "context_sections": "string[]",
    "context_spans": "long[]",
}
_CREDIT_TYPES = {"Author": "AUTHORED", "Venue": "PUBLISHED_IN", "Institution": "AFFILIATED_WITH"}


@dataclass(frozen=True, slots=True)
class BulkFiles:
    nodes: dict[str, Path]
    relationships: dict[str, Path]


def write_bulk_files(
    folder: Path, rows: Iterable[PaperRow], *, catalog: str, plain: bool
) -> BulkFiles:
    """`plain` says that all edges come from edge lists, which spares a dozen empty columns."""
    citation_columns = _PLAIN_CITATION_COLUMNS if plain else _CITATION_COLUMNS
    headers = {
        "Citeweight": ["id:ID(Citeweight)", "format_version:long", "current:boolean", "catalog"],
        "Paper": _typed(_PAPER_COLUMNS),
        "CITES": [":START_ID(Paper)", ":END_ID(Paper)", *_typed(citation_columns)],
        "AUTHORED": [":END_ID(Paper)", ":START_ID(Author)", "position:long", "printed_name"],
        "PUBLISHED_IN": [":START_ID(Paper)", ":END_ID(Venue)"],
        "AFFILIATED_WITH": [":START_ID(Paper)", ":END_ID(Institution)"],
    } | {label: [f"id:ID({label})", "name", key] for label, key in IDENTIFIER_PROPERTIES.items()}
    paths = {name: folder / f"{name}.csv" for name in headers}
    paper_cells = attrgetter(*_PAPER_COLUMNS)
    citation_cells = attrgetter("cited", *citation_columns) if plain else _all_cells
    with ExitStack() as stack:
        out = {
            name: csv.writer(stack.enter_context(path.open("w", encoding="utf-8", newline="")))
            for name, path in paths.items()
        }
        for name, header in headers.items():
            out[name].writerow(header)
        out["Citeweight"].writerow(("graph", FORMAT_VERSION, "false", catalog))
        written: set[tuple[str, str]] = set()
        for row in rows:
            paper = (row.node.id,)
            out["Paper"].writerow(_cells(paper_cells(row.node)))
            out["CITES"].writerows([paper + citation_cells(edge) for edge in row.citations])
            for named in row.named:
                detail = (named.position, named.printed_name) if named.label == "Author" else ()
                out[_CREDIT_TYPES[named.label]].writerow((*paper, named.id, *detail))
                if (named.label, named.id) not in written:
                    written.add((named.label, named.id))
                    out[named.label].writerow((named.id, named.name, named.identifier))
    return BulkFiles(
        {label: paths[label] for label in ("Citeweight", "Paper", *_CREDIT_TYPES)},
        {kind: paths[kind] for kind in ("CITES", *_CREDIT_TYPES.values())},
    )


def _typed(columns: dict[str, str]) -> list[str]:
    return [f"{name}:{kind}" for name, kind in columns.items()]


def _all_cells(citation: Citation) -> tuple[Any, ...]:
    return _cells([getattr(citation, name) for name in ("cited", *_CITATION_COLUMNS)])


def _cells(values: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(
        _ARRAY_DELIMITER.join(map(str, value))
        if isinstance(value, list)
        else str(value).lower()
        if isinstance(value, bool)
        else value
        for value in values
    )
