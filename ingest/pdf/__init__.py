"""Reads PDFs directly: lays out the pages, then finds the reference list and the mentions."""

from collections.abc import Iterator

from citeweight.document import Document
from citeweight.ingest.assembly import assemble
from citeweight.ingest.files import InputFile
from citeweight.ingest.markers import find_markers
from citeweight.ingest.pdf.layout import lay_out
from citeweight.ingest.pdf.structure import parts_of

__all__ = ["read"]


def read(file: InputFile) -> Iterator[Document]:
    parts = parts_of(lay_out(file.name, file.read()))
    blocks = find_markers(parts.blocks, parts.references)
    yield assemble(file.name, "pdf", parts.work, parts.abstract, parts.references, blocks)
