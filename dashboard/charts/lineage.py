"""A paper's roots and follow-ups, in a column for each year."""

from collections.abc import Sequence
from itertools import pairwise

from citeweight.app.browsing import results
from citeweight.dashboard import address
from citeweight.dashboard.charts.axes import legend
from citeweight.dashboard.charts.layers import heights
from citeweight.dashboard.markup import Content, Element, el
from citeweight.dashboard.wording import byline, counted, title_of

# In pixels at the narrowest. The drawing stretches across, and scrolls where it does not fit.
_COLUMN, _CARD, _ROW, _CARD_HEIGHT, _LANE, _TOP = 148, 112, 84, 74, 9, 34

_Place = tuple[float, float]
_Stop = tuple[int, str]  # a column, and the paper whose card or whose lines are in it


def lineage_graph(lineage: results.Lineage) -> Content:
    years = sorted({node.year for node in lineage.nodes}, key=lambda year: (year is None, year))
    cards = {node.id: (years.index(node.year), node.id) for node in lineage.nodes}
    routes = [_route(cards[link.cited], cards[link.citing]) for link in lineage.links]
    sizes = {stop: _LANE for route in routes for stop in route}
    sizes |= dict.fromkeys(cards.values(), _ROW)
    columns = [{s: size for s, size in sizes.items() if s[0] == at} for at in range(len(years))]
    middles = heights(columns, dict.fromkeys(pair for route in routes for pair in pairwise(route)))
    places = {stop: ((stop[0] + 0.5) * _COLUMN, _TOP + y) for stop, y in middles.items()}
    width = _COLUMN * len(years)
    height = round(max(y + sizes[stop] / 2 for stop, (_, y) in places.items())) + _LANE
    numbers = {node.id: number for number, node in enumerate(lineage.nodes)}
    edges = [
        el(
            "path.edge",
            d=_curve([places[stop] for stop in route]),
            stroke_width=f"{0.6 + 2 * (link.importance or 0):.1f}",
            data_ends=f"{numbers[link.cited]} {numbers[link.citing]}",
        )
        for link, route in zip(lineage.links, routes, strict=True)
    ]
    drawing = el(
        "div.lineage",
        el("div.years", (el("div", str(year or "No year")) for year in years)),
        el("svg", edges, viewBox=f"0 0 {width} {height}", preserveAspectRatio="none"),
        (_card(node, numbers[node.id], places[cards[node.id]], width) for node in lineage.nodes),
        style=f"min-width:{width}px;max-width:{2 * width}px;height:{height}px",
    )
    key = [("root", "What it builds on"), ("weighted", "This paper"), ("heir", "What builds on it")]
    return legend(key), el("div.scrolls", drawing)


def _route(*ends: _Stop) -> list[_Stop]:
    """A line gets a lane in each year that it crosses, or it would seem to join the cards there."""
    first, last = sorted(ends)
    return [first, *((column, first[1]) for column in range(first[0] + 1, last[0])), last]


def _curve(places: Sequence[_Place]) -> str:
    """From the side of one card to the side of another, level within each column between."""
    pieces = []
    for (x1, y1), (x2, y2) in pairwise(places):
        start = x1 + _CARD / 2
        if x1 == x2:  # the same year: out to the right, and back
            end, bend = start, x1 + _COLUMN / 2
        else:
            end, bend = x2 - _CARD / 2, (x1 + x2) / 2
        pieces.append(f"{start} {y1:.0f}C{bend} {y1:.0f} {bend} {y2:.0f} {end} {y2:.0f}")
    return "M" + "L".join(pieces)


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
        f"top:{top:.0f}px;height:{_CARD_HEIGHT}px",
    )
