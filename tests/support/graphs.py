"""Comparing whole graphs."""

from collections import Counter

_NODES = "MATCH (n) RETURN labels(n) AS labels, properties(n) AS properties"
_EDGES = """
MATCH (a)-[r]->(b)
RETURN labels(a) + [a.id] AS source, type(r) AS type, labels(b) + [b.id] AS target,
       properties(r) AS properties
"""


def snapshot(graph):
    """Every node and edge, counted, without the marks that differ between equal graphs."""
    items = Counter()
    for row in graph.read(_NODES):
        ignored = ("revision", "catalog") if "Citeweight" in row["labels"] else ()
        items[tuple(sorted(row["labels"])), _frozen(row["properties"], ignored)] += 1
    for row in graph.read(_EDGES):
        ends = tuple(row["source"]), row["type"], tuple(row["target"])
        items[*ends, _frozen(row["properties"])] += 1
    return items


def _frozen(properties, ignored=()):
    return tuple(
        (key, _comparable(value)) for key, value in sorted(properties.items()) if key not in ignored
    )


def _comparable(value):
    if isinstance(value, list):
        return tuple(map(_comparable, value))
    # A sum of floats depends on its order in the last digits.
    return float(f"{value:.9g}") if isinstance(value, float) else value


def elements(graph):
    """The properties of every node and edge, by a name that can be kept in a file."""
    return {
        " ".join(part if isinstance(part, str) else " ".join(part) for part in name): {
            key: list(value) if isinstance(value, tuple) else value for key, value in properties
        }
        for *name, properties in map(_with_id, snapshot(graph))
    }


def _with_id(item):
    return (item[0], dict(item[1])["id"], item[1]) if len(item) == 2 else item
