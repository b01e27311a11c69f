"""Works out what follows from the pending changes, and queues the papers that it alters."""

from citeweight.app.catalog.crediting import settle_credits
from citeweight.app.catalog.edges import settle_edges
from citeweight.app.catalog.papers import settle_papers
from citeweight.app.catalog.store import Catalog, as_json


def settle(catalog: Catalog, *, rejudged: bool = False) -> None:
    """One transaction: the catalog is never seen half settled."""
    papers = settle_papers(catalog)
    edges = settle_edges(catalog, papers.relink, papers.changed)
    renamed = settle_credits(catalog, papers.changed | edges.recredit)
    altered = papers.changed | edges.changed | renamed
    sql = "INSERT OR IGNORE INTO unpublished SELECT value FROM json_each(?)"
    catalog.execute(sql, (as_json(sorted(altered)),))
    # Any change can move the scores that depend on the whole corpus, except their own rewriting.
    if rejudged or catalog.value("SELECT 1 FROM unpublished"):
        catalog.set("rejudge", "" if rejudged else "due")
    catalog.commit()
