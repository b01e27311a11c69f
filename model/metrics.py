"""Measures of a ranking, and of how far to trust a difference between two."""

import math
from collections.abc import Callable

import numpy as np
from scipy import stats

from citeweight.model.arrays import Array, Flags, Indices

TOP = 3
HIGH_RECALL = 0.9
_ROUNDS = 1000


def rows_by(keys: Indices) -> list[Indices]:
    """The rows of each distinct key, in the order of the keys."""
    order = np.argsort(keys, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1)


class Ranking:
    """Rows in the order of their scores. Its measures take a weight for each row, if resampled."""

    def __init__(self, labels: Flags, scores: Array) -> None:
        self._labels = labels
        values, self._tie = np.unique(-scores, return_inverse=True)
        self.thresholds = -values

    def ties(self, weights: Array | None = None) -> tuple[Array, Array]:
        """For each threshold, how many rows have that score, and how many of them are important."""
        weights = np.ones(len(self._labels)) if weights is None else weights
        hits = np.bincount(self._tie, weights * self._labels)
        return np.bincount(self._tie, weights).astype(float), hits.astype(float)

    def curve(self, weights: Array | None = None) -> tuple[Array, Array]:
        """The precision and recall at each threshold."""
        sizes, hits = self.ties(weights)
        return hits.cumsum() / sizes.cumsum().clip(1), hits.cumsum() / (hits.sum() or math.nan)

    def average_precision(self, weights: Array | None = None) -> float:
        precision, recall = self.curve(weights)
        return float(precision @ np.diff(recall, prepend=0))

    def precision_at_high_recall(self, weights: Array | None = None) -> float:
        precision, recall = self.curve(weights)
        return math.nan if np.isnan(recall[0]) else float(precision[recall >= HIGH_RECALL].max())

    def roc_auc(self, weights: Array | None = None) -> float:
        sizes, hits = self.ties(weights)
        pairs = hits.sum() * (sizes - hits).sum()
        return float((sizes - hits) @ (hits.cumsum() - hits / 2) / (pairs or math.nan))

    def balanced_threshold(self) -> float:
        """The score that picks about as many rows as are important: precision then equals recall."""
        sizes, hits = self.ties()
        return float(self.thresholds[abs(sizes.cumsum() - hits.sum()).argmin()])

    def high_recall_threshold(self) -> float:
        return float(self.thresholds[(self.curve()[1] >= HIGH_RECALL).argmax()])


def macro_f1(labels: Flags, chosen: Flags, weights: Array | None = None) -> float:
    """The mean of the two classes' F-measures."""
    cells = np.bincount(2 * labels + chosen, weights, minlength=4)
    return float(np.mean(2 * cells[[0, 3]] / (2 * cells[[0, 3]] + cells[1] + cells[2]).clip(1)))


def within_paper(labels: Flags, scores: Array) -> tuple[float, float, float, float]:
    """One paper's average precision, and the F-measure, precision and recall of its top three.

    Each is the exact mean over all the ways to break ties.
    """
    if labels.all() or not labels.any():
        return (math.nan,) * 4
    sizes, hits = Ranking(labels, scores).ties()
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


def bootstrap(groups: Indices, measure: Callable[[Array], float]) -> Array:
    """A measure on resamples of whole groups. They are the same on every call, so they pair up."""
    distinct, group = np.unique(groups, return_inverse=True)
    random, count = np.random.default_rng(0), len(distinct)
    draws = (
        np.bincount(random.integers(count, size=count), minlength=count) for _ in range(_ROUNDS)
    )
    return np.array([measure(draw.astype(float)[group]) for draw in draws])


def interval(samples: Array) -> tuple[float, float]:
    """The middle 95%."""
    known = samples[~np.isnan(samples)]
    low, high = np.percentile(known, [2.5, 97.5]) if len(known) else (math.nan, math.nan)
    return float(low), float(high)
