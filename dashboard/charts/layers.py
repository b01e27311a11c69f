"""Heights for things in columns, such that the lines between them are short and seldom cross."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from statistics import fmean
from typing import TypeVar

_Item = TypeVar("_Item", bound=Hashable)

_SWEEPS = 6


def heights(
    columns: Sequence[Mapping[_Item, float]], links: Iterable[tuple[_Item, _Item]]
) -> dict[_Item, float]:
    """The middle of each item, given its size. The highest one's top is at 0."""
    neighbours: dict[_Item, list[_Item]] = defaultdict(list)
    for one, other in links:
        neighbours[one].append(other)
        neighbours[other].append(one)
    middles = {item: 0.0 for column in columns for item in column}
    for column in [*columns, *reversed(columns)] * _SWEEPS:
        wanted = {item: fmean(middles[n] for n in neighbours[item] or [item]) for item in column}
        middles |= _stacked(wanted, column)
    top = min(middles[item] - size / 2 for column in columns for item, size in column.items())
    return {item: middle - top for item, middle in middles.items()}


def _stacked(wanted: Mapping[_Item, float], sizes: Mapping[_Item, float]) -> dict[_Item, float]:
    """As near to where each wants to be as they can get without overlap."""
    offsets: dict[_Item, float] = {}
    piles: list[list[_Item]] = []  # of items that touch, and so move together

    def shift(pile: list[_Item]) -> float:
        return fmean(wanted[item] - offsets[item] for item in pile)

    filled = 0.0
    for item in sorted(wanted, key=wanted.__getitem__):
        offsets[item] = filled + sizes[item] / 2
        filled += sizes[item]
        piles.append([item])
        while len(piles) > 1 and shift(piles[-2]) > shift(piles[-1]):
            piles[-2:] = [piles[-2] + piles[-1]]
    return {item: offsets[item] + shift(pile) for pile in piles for item in pile}
