"""A paper's roots and follow-ups, in a column for each year."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

from citeweight.app.browsing import results
from citeweight.dashboard import address
from citeweight.dashboard.charts.axes import legend
from citeweight.dashboard.markup import Content, Element, el
from citeweight.dashboard.wording import byline, counted, title_of

# In pixels at the narrowest. The drawing stretches across, and scrolls where it does not fit.
_COLUMN, _CARD, _ROW, _CARD_HEIGHT, _TOP = 140, 116, 88, 74, 34
_SWEEPS = 4

_Place = tuple[float, float]


def lineage_graph(lineage: results.Lineage) -> Content:
    by_year: dict[int | None, list[results.LineageNode]] = defaultdict(list)
    for node in lineage.nodes:
        by_year[node.year].append(node)
    years = sorted(by_year, key=lambda year: (year is None, year))
    columns = [by_year[year] for year in years]
    rows = _rows(columns, lineage.links)
    tallest = max(map(len, columns))
    width, height = _COLUMN * len(columns), _TOP + _ROW * tallest
    places = {
        node.id: ((at + 0.5) * _COLUMN, _TOP + (rows[node.id] + tallest / 2) * _ROW)
        for at, column in enumerate(columns)
        for node in column
    }
    numbers = {node.id: number for number, node in enumerate(lineage.nodes)}
    edges = [
        el(
            "path.edge",
            d=_curve(places[link.cited], places[link.citing]),
            stroke_width=f"{0.6 + 2 * (link.importance or 0):.1f}",
            data_ends=f"{numbers[link.cited]} {numbers[link.citing]}",
        )
        for link in lineage.links
    ]
    drawing = el(
        "div.lineage",
        el("div.years", (el("div", str(year or "No year")) for year in years)),
        el("svg", edges, viewBox=f"0 0 {width} {height}", preserveAspectRatio="none"),
        (_card(node, numbers[node.id], places[node.id], width) for node in lineage.nodes),
        style=f"min-width:{width}px;max-width:{2 * width}px;height:{height}px",
    )
    key = [("root", "What it builds on"), ("weighted", "This paper"), ("heir", "What builds on it")]
    return el("div.scrolls", drawing), legend(key)


def _rows(
    columns: Sequence[list[results.LineageNode]], links: Sequence[results.Link]
) -> Mapping[str, float]:
    """Each paper's row, from the middle. Sorting by the neighbours' rows untangles the lines."""
    neighbours: dict[str, list[str]] = defaultdict(list)
    for link in links:
        neighbours[link.cited].append(link.citing)
        neighbours[link.citing].append(link.cited)
    rows = {node.id: 0.0 for column in columns for node in column}
    for _ in range(_SWEEPS):
        for column in columns:
            column.sort(key=lambda node: fmean(rows[id] for id in neighbours[node.id] or [node.id]))
            rows |= {node.id: at - (len(column) - 1) / 2 for at, node in enumerate(column)}
    return rows


def _curve(start: _Place, end: _Place) -> str:
    (x1, y1), (x2, y2) = sorted((start, end))
    x1 += _CARD / 2
    if x2 < x1:  # the same year: out to the right, and back
        return f"M{x1} {y1}C{x1 + 15} {y1} {x1 + 15} {y2} {x1} {y2}"
    x2 -= _CARD / 2
    middle = (x1 + x2) / 2
    # A straight line across several years would seem to join the cards that it passes behind.
    bow = _ROW * 0.75 if y1 == y2 and x2 - x1 > _COLUMN else 0
    return f"M{x1} {y1}C{middle} {y1 - bow} {middle} {y2 - bow} {x2} {y2}"


def _card(node: results.LineageNode, number: int, place: _Place, width: int) -> Element:
    role = "root" if node.depth < 0 else "heir" if node.depth > 0 else "subject"
    left, top = 100 * (place[0] - _CARD / 2) / width, place[1] - _CARD_HEIGHT / 2
    who = node.authors[0].rpartition(" ")[2] if node.authors else ""
    counts = f"{counted(node.citations, 'citation')}, {node.important_citations:,} important"
    return el(
        f"a.node.{role}",
        el("b", who + " et al." * (len(node.authors) > 1)),
        el("span", title_of(node)),
        href=address.to("paper", id=node.id, tab="lineage"),
        data_tip=f"{title_of(node)}\n{byline(node.authors, node.year)}\n{counts}",
        data_node=number,
        data_middle=node.depth == 0,
        style=f"left:{left:.2f}%;width:{100 * _CARD / width:.2f}%;"
        f"top:{top}px;height:{_CARD_HEIGHT}px",
    )
