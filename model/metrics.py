"""Measures of a ranking, and of how far to trust a difference between two."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from scipy import stats

from citeweight.model.arrays import Array, Flags, Indices

TOP = 3
HIGH_RECALL = 0.9


def rows_by(keys: Indices) -> list[Indices]:
    """The rows of each distinct key, in the order of the keys."""
    order = np.argsort(keys, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1)


def _ties(labels: Flags, scores: Array) -> tuple[Array, Array, Array]:
    """Each distinct score, best first, with how many rows have it and how many are important."""
    values, at, sizes = np.unique(-scores, return_inverse=True, return_counts=True)
    return -values, sizes.astype(float), np.bincount(at, labels).astype(float)


def curve(labels: Flags, scores: Array) -> tuple[Array, Array, Array]:
    """The thresholds from high to low, and the precision and recall at each."""
    thresholds, sizes, hits = _ties(labels, scores)
    return thresholds, hits.cumsum() / sizes.cumsum(), hits.cumsum() / max(hits.sum(), 1)


def average_precision(labels: Flags, scores: Array) -> float:
    _, precision, recall = curve(labels, scores)
    return float(precision @ np.diff(recall, prepend=0)) if labels.any() else math.nan


def precision_at_high_recall(labels: Flags, scores: Array) -> float:
    _, precision, recall = curve(labels, scores)
    return float(precision[recall >= HIGH_RECALL].max()) if labels.any() else math.nan


def roc_auc(labels: Flags, scores: Array) -> float:
    _, sizes, hits = _ties(labels, scores)
    pairs = hits.sum() * (sizes - hits).sum()
    return float((sizes - hits) @ (hits.cumsum() - hits / 2) / pairs) if pairs else math.nan


def macro_f1(labels: Flags, chosen: Flags) -> float:
    """The mean of the two classes' F-measures."""
    sides = ((labels, chosen), (~labels, ~chosen))
    return float(np.mean([2 * (a & b).sum() / max(a.sum() + b.sum(), 1) for a, b in sides]))


def within_paper(labels: Flags, scores: Array) -> tuple[float, float, float, float]:
    """One paper's average precision, and the F-measure, precision and recall of its top three.

    Each is the exact mean over all the ways to break ties.
    """
    if labels.all() or not labels.any():
        return (math.nan,) * 4
    _, sizes, hits = _ties(labels, scores)
    tie = np.repeat(np.arange(len(sizes)), sizes.astype(int))
    rank = np.arange(1, len(labels) + 1)
    chance = (hits / sizes)[tie]
    tied_above = rank - 1 - (sizes.cumsum() - sizes)[tie]
    hits_above = (hits.cumsum() - hits)[tie] + tied_above * ((hits - 1) / (sizes - 1).clip(1))[tie]
    wanted, taken, found = hits.sum(), min(TOP, len(labels)), chance[:TOP].sum()
    precision = chance @ ((hits_above + 1) / rank) / wanted
    return precision, 2 * found / (taken + wanted), found / taken, found / wanted


def per_paper(labels: Flags, scores: Array, papers: Indices) -> Array:
    """`within_paper` for each paper that has both kinds of reference: a row each."""
    rows = np.array([within_paper(labels[own], scores[own]) for own in rows_by(papers)])
    return np.asarray(rows[~np.isnan(rows[:, 0])])


def paired_t_test(better: Array, worse: Array) -> float:
    """The one-tailed p-value that Zhu et al. use."""
    differences = better - worse
    if len(differences) < 2 or np.ptp(differences) == 0:
        return math.nan
    return float(stats.ttest_1samp(differences, 0, alternative="greater").pvalue)


def bootstrap(
    groups: Sequence[Indices], measure: Callable[[Indices], float], rounds: int = 1000
) -> Array:
    """A measure on resamples of whole groups. They are the same on every call, so they pair up."""
    draws = np.random.default_rng(0).integers(len(groups), size=(rounds, len(groups)))
    return np.array([measure(np.concatenate([groups[i] for i in draw])) for draw in draws])


def interval(samples: Array) -> tuple[float, float]:
    """The middle 95%."""
    known = samples[~np.isnan(samples)]
    low, high = np.percentile(known, [2.5, 97.5]) if len(known) else (math.nan, math.nan)
    return float(low), float(high)
