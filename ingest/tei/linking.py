"""Checking GROBID's markers against their own text."""

from collections.abc import Sequence

from citeweight.document import Reference
from citeweight.ingest.blocks import Block
from citeweight.ingest.tagged import Numbering


def relinked(source: str, blocks: list[Block], references: Sequence[Reference]) -> list[Block]:
    numbering = Numbering(source, references)
    return [numbering.expanded(block) for block in blocks]
