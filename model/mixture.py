"""The default model's form.

An expert gives each mention a weight from its traits, adds the weights up, and takes the logarithm
of the sum: a count of mentions in which `inspired by [3]` may be worth ten of `see [1-9]`. To this
it adds the features of the work as a whole. The model's score is the soft maximum of its experts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import msgspec
import numpy as np

from citeweight.model.arrays import Array
from citeweight.model.features.mentions import COLUMN, TRAITS
from citeweight.model.features.table import FeatureTable
from citeweight.model.scorer import Scaled

COUNT = "cited"
"""The trait whose effect is that of the number of mentions."""

_LARGEST_EXPONENT = 50


class Expert(msgspec.Struct, frozen=True):
    traits: dict[str, float]
    slope: float  # on the logarithm of the weighted count
    features: dict[str, float]
    bias: float


@dataclass(frozen=True, slots=True)
class Weights:
    """Experts as arrays, with a column each."""

    traits: Array
    slopes: Array
    features: Array
    biases: Array

    def scores(self, counts: Array, inputs: Array) -> Array:
        """Each expert's score of each reference, from its weighted counts of mentions."""
        return np.asarray(self.slopes * np.log(counts) + inputs @ self.features + self.biases)


def mention_weights(exponents: Array) -> Array:
    return np.exp(exponents.clip(-_LARGEST_EXPONENT, _LARGEST_EXPONENT))


def soft_maximum(scores: Array) -> Array:
    return np.asarray(np.logaddexp.reduce(scores, axis=-1))


class Mixture(Scaled, frozen=True, dict=True, tag="mixture"):
    experts: list[Expert]
    usual_traits: dict[str, float]  # the means over the citations in training
    usual_mentions: float

    def __post_init__(self) -> None:
        super().__post_init__()
        fits = (
            self.experts
            and self.usual_mentions > 0
            and self.usual_traits.keys() <= COLUMN.keys()
            and all(e.traits.keys() <= COLUMN.keys() for e in self.experts)
            and all(e.features.keys() == set(self.names) for e in self.experts)
        )
        if not fits:
            raise ValueError("the weights do not fit the features")

    @cached_property
    def weights(self) -> Weights:
        return Weights(
            np.array([[e.traits.get(trait, 0.0) for e in self.experts] for trait in TRAITS]),
            np.array([e.slope for e in self.experts]),
            np.array([[e.features[name] for e in self.experts] for name in self.names]),
            np.array([e.bias for e in self.experts]),
        )

    @property
    def explained(self) -> tuple[str, ...]:
        return TRAITS + self.names

    def __call__(self, table: FeatureTable) -> Array:
        return soft_maximum(self._by_expert(table))

    def deviations(self, table: FeatureTable) -> Array:
        """How far each reference is above the usual, in each of `explained`."""
        totals = np.add.reduceat(self._unusual_traits(table), table.mentions.starts)
        return np.hstack([totals, super().deviations(table)])

    def effects(self, table: FeatureTable, groups: Sequence[Sequence[int]]) -> Array:
        """How much lower each score would be if a group of `explained` were as usual."""
        weights, starts = self.weights, table.mentions.starts
        member = np.zeros((len(self.explained), len(groups), 1))
        for place, group in enumerate(groups):
            member[group, place] = 1
        of_traits, of_features = np.split(member, [len(TRAITS)])
        exponents = (table.mentions.traits @ weights.traits)[:, None]
        # A usual number of citations scales the weight of each; no indirect mention is usual.
        direct = weights.traits.copy()
        direct[COLUMN[COUNT]] = 1
        direct[[COLUMN["nickname"], COLUMN["author"]]] = _LARGEST_EXPONENT
        shifts = np.tensordot(self._unusual_traits(table), of_traits * direct[:, None], 1)
        counts = np.add.reduceat(mention_weights(exponents - shifts), starts)
        scores = weights.scores(counts, self.inputs(table)[:, None])
        scores -= np.tensordot(
            super().deviations(table), of_features * weights.features[:, None], 1
        )
        return np.asarray(self(table)[:, None] - soft_maximum(scores))

    def mention_shares(self, table: FeatureTable) -> Array:
        """How much of its reference's score each row of `table.mentions` carries."""
        mentions, scores = table.mentions, self._by_expert(table)
        each = mention_weights(mentions.traits @ self.weights.traits)
        say = np.exp(scores - soft_maximum(scores)[:, None]) / np.add.reduceat(
            each, mentions.starts
        )
        return np.asarray((each * say.repeat(mentions.sizes, axis=0)).sum(axis=1))

    def _by_expert(self, table: FeatureTable) -> Array:
        each = mention_weights(table.mentions.traits @ self.weights.traits)
        return self.weights.scores(np.add.reduceat(each, table.mentions.starts), self.inputs(table))

    def _unusual_traits(self, table: FeatureTable) -> Array:
        traits, mentions = table.mentions.traits, table.mentions
        cited = traits[:, COLUMN[COUNT]]
        unusual = traits - np.outer(cited, self._usual)
        counts = np.add.reduceat(cited, mentions.starts).clip(1).repeat(mentions.sizes)
        unusual[:, COLUMN[COUNT]] = cited * np.log(counts / self.usual_mentions)
        return unusual

    @cached_property
    def _usual(self) -> Array:
        return np.array([self.usual_traits.get(trait, 0.0) for trait in TRAITS])
