"""Queries to start from. Each runs as it is on any corpus."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Recipe:
    title: str
    description: str
    cypher: str


def _recipe(paragraph: str) -> Recipe:
    title, description, cypher = paragraph.strip().split("\n", 2)
    return Recipe(title.removeprefix("// "), description.removeprefix("// "), cypher.rstrip(";"))


_TEXT = Path(__file__).with_suffix(".cypher").read_text(encoding="utf-8")

RECIPES: tuple[Recipe, ...] = tuple(map(_recipe, _TEXT.split("\n\n")))
