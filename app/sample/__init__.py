"""A made-up corpus to try citeweight on. No paper, person or institution in it is real."""

from pathlib import Path
from random import Random

from citeweight.app.sample.literature import invent_literature
from citeweight.app.sample.prose import write_up
from citeweight.app.sample.rendering import as_jats, as_tei

__all__ = ["write_sample"]

_SEED = 3


def write_sample(folder: Path) -> None:
    """Writes the same papers every time, half as TEI and half as JATS."""
    folder.mkdir(parents=True, exist_ok=True)
    random = Random(_SEED)
    for number, paper in enumerate(invent_literature(random), 1):
        suffix, render = ("tei", as_tei) if number % 2 else ("jats", as_jats)
        path = folder / f"made-up-{number:02}.{suffix}.xml"
        path.write_bytes(render(paper, write_up(paper, random)))
