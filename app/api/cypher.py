"""Users' own queries, through the guard."""

from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter
from pydantic import Field

from citeweight.app.api.counting import Parameters
from citeweight.app.api.failures import failing
from citeweight.app.api.guard import guarded_router
from citeweight.app.api.service import Read
from citeweight.graph.cookbook import RECIPES, Recipe
from citeweight.graph.guard import DEFAULT_ROWS, DEFAULT_SECONDS, run_guarded

router = APIRouter(tags=["Cypher"])
guarded = guarded_router("Cypher", megabytes=1)


class CypherQuery(Parameters):
    query: str
    parameters: dict[str, Any] = Field(default_factory=dict)
    seconds: float = Field(DEFAULT_SECONDS, gt=0, le=300)
    max_rows: int = Field(DEFAULT_ROWS, ge=1, le=100_000)


@dataclass(frozen=True)
class CypherResult:
    columns: list[str]
    rows: list[dict[str, Any]]
    truncated: bool
    nodes: list[dict[str, Any]]
    relationships: list[dict[str, Any]]
    stale: bool


@guarded.post("/cypher", responses=failing(503))
def cypher(read: Read, asked: CypherQuery) -> CypherResult:
    """Runs a query that only reads, within limits of time and rows."""
    found = run_guarded(
        read.corpus.graph,
        asked.query,
        asked.parameters,
        seconds=asked.seconds,
        max_rows=asked.max_rows,
    )
    return CypherResult(
        found.columns, found.rows, found.truncated, found.nodes, found.relationships, read.stale
    )


@router.get("/cypher/recipes")
async def recipes() -> tuple[Recipe, ...]:
    """The cookbook: queries to start from."""
    return RECIPES
