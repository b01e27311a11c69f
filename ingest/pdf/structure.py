"""From lines to the parts of a paper."""

from dataclasses import dataclass

from citeweight.document import Reference, Work
from citeweight.ingest.blocks import Block
from citeweight.ingest.entries import parse_entries
from citeweight.ingest.pdf.bibliography import find_bibliography
from citeweight.ingest.pdf.body import blocks_of
from citeweight.ingest.pdf.front import read_front, title_lines
from citeweight.ingest.pdf.layout import Layout
from citeweight.ingest.pdf.lines import Line
from citeweight.ingest.pdf.links import Destinations
from citeweight.ingest.pdf.paragraphs import body_style, paragraphs
from citeweight.ingest.pdf.spelling import Joiner
from citeweight.ingest.pdf.splitting import Entry


@dataclass(frozen=True, slots=True)
class Parts:
    work: Work
    abstract: str
    entries: list[tuple[str | None, str]]
    references: list[Reference]
    blocks: list[Block]


def parts_of(layout: Layout) -> Parts:
    joiner = Joiner(layout.lines)
    bibliography = find_bibliography(layout.lines)
    entries, taken = (bibliography.entries, bibliography.taken) if bibliography else ([], set())
    printed = [(entry.label, joiner.join(entry.lines).text[entry.skip :]) for entry in entries]
    references = parse_entries(printed)
    lines = [line for index, line in enumerate(layout.lines) if index not in taken] or layout.lines
    style = body_style(lines)
    title = title_lines(lines, layout, style)
    front = read_front(title, paragraphs(lines, style), layout, joiner, style)
    destinations = Destinations(_first_lines(entries, references))
    blocks = list(blocks_of(front.abstract, front.body, joiner, destinations))
    abstract = " ".join(block.text for block in blocks[: len(front.abstract)])
    return Parts(front.work, abstract, printed, references, blocks)


def _first_lines(
    entries: list[Entry], references: list[Reference]
) -> list[tuple[Line, tuple[int, ...]]]:
    """Each entry's first line with its references: a label may stand for several works."""
    if len(entries) == len(references):
        return [(entry.lines[0], (index,)) for index, entry in enumerate(entries)]
    labelled: dict[str | None, tuple[int, ...]] = {}
    for index, reference in enumerate(references):
        labelled[reference.label] = (*labelled.get(reference.label, ()), index)
    return [(entry.lines[0], labelled.get(entry.label, ())) for entry in entries if entry.label]
