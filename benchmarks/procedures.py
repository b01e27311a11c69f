"""PageRank and closure against their peers: `python -m benchmarks.procedures HEP_TH_FOLDER`.

The folder holds citations.csv, with the columns citing and cited. Graph Data Science is fetched
into the cache, and runs in a temporary server beside the plugin.
"""

import argparse
import csv
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import igraph
import networkx

from citeweight.graph.connection import Graph
from citeweight.graph.local.server import LocalServer
from citeweight.graph.local.toolchain import Toolchain
from citeweight.graph.schema import ensure_schema
from citeweight.settings import Settings

_GDS_VERSION = "2.13.9"
_GDS_PARTS = (
    "proc",
    "proc-sysinfo",
    "opengds-extension",
    "open-model-catalog",
    "open-write-services",
)
_COPY_DEPENDENCIES = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies"
_SAMPLE = 150
_BATCH = 50_000

_PAGE_RANK = "CALL citeweight.pageRank() YIELD paper, score RETURN collect(score) AS result"
_SIZES = "CALL citeweight.closureSizes() YIELD descendants RETURN collect(descendants) AS result"
_CLOSURE = "CALL citeweight.closure($id) YIELD paper RETURN count(paper) AS result"
# Any commit makes the plugin read the graph again.
_TOUCH = "MATCH (state:Citeweight) SET state.revision = randomUUID()"

_GDS_PROJECT = "CALL gds.graph.project('g', 'Paper', {CITES: {properties: 'weight'}})"
_GDS_PAGE_RANK = """
CALL gds.pageRank.stream('g', {relationshipWeightProperty: 'weight', maxIterations: 100})
YIELD score RETURN collect(score) AS result
"""
_GDS_DROP = "CALL gds.graph.drop('g', false) YIELD graphName RETURN graphName"

_CYPHER_SIZES = """
UNWIND $ids AS id MATCH (paper:Paper {id: id})
CALL (paper) {
    MATCH (paper)<-[:CITES*]-(citer) WITH DISTINCT citer
    RETURN count(CASE WHEN citer <> paper THEN 1 END) AS size
}
RETURN sum(size) AS result
"""
# One step of power iteration, without storing its result.
_CYPHER_STEP = """
MATCH (citing:Paper)-[c:CITES]->(cited)
WITH citing, sum(c.weight) AS total, collect([cited, c.weight]) AS references
UNWIND references AS reference
WITH reference[0] AS cited, sum(0.85 * reference[1] / total) AS score
RETURN collect(score) AS result
"""

_say = partial(print, file=sys.stderr)


def _gds_jars(cache: Path) -> Path:
    project = cache / f"gds-{_GDS_VERSION}"
    if not (project / "jars").exists():
        dependencies = "".join(
            f"<dependency><groupId>org.neo4j.gds</groupId><artifactId>{part}</artifactId>"
            f"<version>{_GDS_VERSION}</version></dependency>"
            for part in _GDS_PARTS
        )
        project.mkdir(parents=True, exist_ok=True)
        (project / "pom.xml").write_text(
            "<project><modelVersion>4.0.0</modelVersion><groupId>citeweight</groupId>"
            "<artifactId>peer</artifactId><version>1</version>"
            f"<dependencies>{dependencies}</dependencies></project>"
        )
        arguments = ["-DincludeScope=runtime", "-DoutputDirectory=draft", _COPY_DEPENDENCIES]
        Toolchain(cache, _say).maven(project, arguments, "download Graph Data Science")
        (project / "draft").rename(project / "jars")
    return project / "jars"


@contextmanager
def _server_with_gds() -> Iterator[Graph]:
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(home=Path(home), neo4j_uri=None)
        server = LocalServer(settings, _say)
        shutil.copytree(_gds_jars(settings.cache), server.folder / "plugins")
        (server.folder / "extra.conf").write_text(
            "dbms.security.procedures.allowlist=citeweight.*,gds.*\n"
            "dbms.security.procedures.unrestricted=gds.*\n"
        )
        try:
            with server.connect(server.start()) as graph:
                yield graph
        finally:
            server.stop()


def _read(folder: Path) -> igraph.Graph:
    with (folder / "citations.csv").open(encoding="utf-8") as file:
        pairs = [(row["citing"], row["cited"]) for row in csv.DictReader(file)]
    network = igraph.Graph.TupleList(pairs, directed=True).simplify()
    mentions = random.Random(0).choices([1, 2, 3, 5], [65, 20, 10, 5], k=network.ecount())
    network.es["mentions"] = mentions
    network.es["weight"] = [count**2 for count in mentions]
    return network


def _load(graph: Graph, network: igraph.Graph) -> None:
    ensure_schema(graph)
    ids = network.vs["name"]
    graph.write("UNWIND $ids AS id CREATE (:Paper {id: id, in_corpus: true})", ids=ids)
    edges = [(ids[edge.source], ids[edge.target], edge["mentions"]) for edge in network.es]
    for start in range(0, len(edges), _BATCH):
        graph.write(
            "UNWIND $edges AS edge MATCH (a:Paper {id: edge[0]}), (b:Paper {id: edge[1]}) "
            "CREATE (a)-[:CITES {mentions: edge[2], weight: edge[2] * edge[2]}]->(b)",
            edges=edges[start : start + _BATCH],
        )


def _best(
    work: Callable[[], Any], runs: int, before: Callable[[], object] = lambda: None
) -> tuple[float, Any]:
    """The shortest of several runs, so that the first ones warm the server up; and the result."""
    seconds = []
    for _ in range(runs):
        before()
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def _report(title: str, kept: float, fresh: float, peers: Sequence[tuple[str, float]]) -> None:
    print(f"\n{title}: {fresh:.3f} s after a write, {kept:.3f} s from the kept snapshot")
    print(f"  {'peer':<52}{'seconds':>9}{'/ after a write':>17}{'/ kept':>9}")
    for name, seconds in peers:
        print(f"  {name:<52}{seconds:>9.3f}{seconds / fresh:>17.2f}{seconds / kept:>9.2f}")


def _compare(graph: Graph, network: igraph.Graph) -> None:
    def ask(cypher: str, **parameters: Any) -> Any:
        return graph.read(cypher, **parameters)[0]["result"]

    def ours(cypher: str) -> tuple[float, float, Any]:
        fresh, result = _best(lambda: ask(cypher), 10, lambda: graph.write(_TOUCH))
        return _best(lambda: ask(cypher), 5)[0], fresh, result

    def gds() -> Any:
        graph.read(_GDS_PROJECT)
        return ask(_GDS_PAGE_RANK)

    ids = network.vs["name"]
    peer = networkx.DiGraph()
    peer.add_weighted_edges_from((*edge.tuple, edge["weight"]) for edge in network.es)

    kept, fresh, scores = ours(_PAGE_RANK)
    igraph_seconds, expected = _best(lambda: network.pagerank(weights="weight"), 3)
    by_id = [score for _, score in sorted(zip(ids, expected, strict=True))]
    error = sum(abs(a - b) for a, b in zip(scores, by_id, strict=True))
    peers = [
        ("Graph Data Science, projection and run", _best(gds, 6, lambda: graph.read(_GDS_DROP))[0]),
        ("Graph Data Science, run alone", _best(lambda: ask(_GDS_PAGE_RANK), 2)[0]),
        ("igraph, in memory", igraph_seconds),
        ("NetworkX, in memory", _best(lambda: networkx.pagerank(peer, tol=1e-10), 2)[0]),
        ("Cypher, a single iteration", _best(lambda: ask(_CYPHER_STEP), 3)[0]),
    ]
    _report("Weighted PageRank", kept, fresh, peers)
    print(f"  differences from igraph's scores sum to {error:.1e}")

    kept, fresh, sizes = ours(_SIZES)
    igraph_seconds, expected = _best(
        lambda: network.neighborhood_size(order=len(ids), mode="in", mindist=1), 1
    )
    sample = random.Random(0).sample(range(len(ids)), min(_SAMPLE, len(ids)))
    networkx_seconds, _ = _best(lambda: [len(networkx.ancestors(peer, p)) for p in sample], 1)
    cypher_seconds, _ = _best(lambda: ask(_CYPHER_SIZES, ids=[ids[p] for p in sample]), 1)
    scale = len(ids) / len(sample)
    peers = [
        ("igraph neighborhood_size, in memory", igraph_seconds),
        (f"NetworkX, in memory, scaled from {len(sample)} papers", networkx_seconds * scale),
        (f"Cypher, scaled from {len(sample)} papers", cypher_seconds * scale),
    ]
    _report("All closure sizes", kept, fresh, peers)
    print(f"  the sizes sum to {sum(sizes):,}, and igraph's to {sum(expected):,}")

    largest = ids[expected.index(max(expected))]
    seconds, size = _best(lambda: ask(_CLOSURE, id=largest), 4)
    cypher_seconds, _ = _best(lambda: ask(_CYPHER_SIZES, ids=[largest]), 4)
    print(
        f"\nThe largest closure ({size:,} papers) with depths and chains: {seconds:.3f} s,"
        f" {seconds / cypher_seconds:.1f} times as long as Cypher takes to count it"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    network = _read(parser.parse_args().folder)
    print(f"{network.vcount():,} papers, {network.ecount():,} citations, seeded mention counts")
    with _server_with_gds() as graph:
        _load(graph, network)
        _compare(graph, network)


if __name__ == "__main__":
    main()
