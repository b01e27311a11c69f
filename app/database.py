"""Opening the corpus's graph, on the local server or on the user's own."""

import sys

from citeweight.errors import DatabaseError
from citeweight.graph.connection import Graph
from citeweight.graph.local.server import LocalServer
from citeweight.graph.local.toolchain import Progress
from citeweight.graph.schema import ensure_schema, graph_state, require_known_format
from citeweight.settings import Settings


def to_stderr(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def open_graph(
    settings: Settings | None = None, *, start: bool = True, progress: Progress = to_stderr
) -> Graph:
    """Connect, first starting the local server if that is needed and `start` allows."""
    settings = settings or Settings()
    graph = _connect(settings, start, progress)
    try:
        state = graph_state(graph)
        if state:
            require_known_format(state.format_version, f"the graph at {graph.uri}")
        else:
            ensure_schema(graph)
    except BaseException:
        graph.close()
        raise
    return graph


def _connect(settings: Settings, start: bool, progress: Progress) -> Graph:
    if settings.neo4j_uri:
        password = settings.neo4j_password.get_secret_value() if settings.neo4j_password else None
        return Graph(settings.neo4j_uri, settings.neo4j_user, password)
    server = LocalServer(settings, progress)
    running = server.start() if start else server.running()
    if running is None:
        raise DatabaseError("the local Neo4j is stopped; `citeweight db start` starts it")
    return server.connect(running)
