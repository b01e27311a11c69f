"""A weighted score against its plain form."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from citeweight.dashboard.charts.axes import Axes, Scale, legend, mark
from citeweight.dashboard.markup import Content, Element
from citeweight.dashboard.wording import TERMS, figure

_HEIGHT = 400
_LABELS = 6
_LONGEST_LABEL = 24
_SPREAD = 0.28  # of the distance between whole numbers


@dataclass(frozen=True, slots=True)
class Point:
    name: str
    href: str | None
    plain: float
    weighted: float
    rank_change: int | None  # None where the ranking is by a score without weights
    is_listed: bool  # in the table beside the plot


def scatter(points: Sequence[Point], plain: str, weighted: str) -> Content:
    """`plain` and `weighted` name the metrics. The first points get labels."""
    are_whole = all(float(point.plain).is_integer() for point in points)
    axes = Axes(
        Scale.linear(max(point.plain for point in points), whole=are_whole),
        Scale.linear(max(point.weighted for point in points), whole=are_whole),
    )
    titles = TERMS[plain].label, TERMS[weighted].label
    # Indices are small whole numbers, so without a nudge most dots would hide each other.
    nudges = Random(0)
    placed = [
        (point, max(point.plain + are_whole * nudges.uniform(-_SPREAD, _SPREAD), 0))
        for point in points
    ]
    dots = [
        mark(
            axes.dot(_style(point), x, point.weighted, 5 if point.is_listed else 3.5),
            point.href,
            point.name,
            f"{titles[1]} {figure(point.weighted)} · {titles[0]} {figure(point.plain)}",
        )
        for point, x in sorted(placed, key=lambda pair: pair[0].is_listed)
    ]
    key = [("up", "Rises with weights"), ("down", "Falls"), ("level", "Stays")]
    has_trends = points[0].rank_change is not None
    return axes.plot(titles, _HEIGHT, dots, _labels(axes, placed)), legend(key * has_trends)


def _style(point: Point) -> str:
    change = point.rank_change or 0
    trend = "up" if change > 0 else "down" if change < 0 else "level"
    return trend if point.is_listed else f"{trend}.faint"


def _labels(axes: Axes, placed: Sequence[tuple[Point, float]]) -> Iterator[Element]:
    """Names to the left of some dots, where they cover no other name and no listed dot."""
    listed = [(point, x) for point, x in placed if point.is_listed]
    taken: list[float] = []
    line = axes.y.most * 15 / _HEIGHT
    for point, x in listed:
        name = point.name
        if len(name) > _LONGEST_LABEL:
            name = f"{name[: _LONGEST_LABEL - 1]}…"
        left = x - axes.x.most * len(name) / 52
        covers = any(
            left < at < x and abs(other.weighted - point.weighted) < line / 2
            for other, at in listed
        )
        crowded = any(abs(point.weighted - y) < line for y in taken)
        if left > 0 and not (covers or crowded) and len(taken) < _LABELS:
            taken.append(point.weighted)
            yield axes.label("note.end", name, x, point.weighted, -9, 4)
