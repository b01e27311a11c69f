"""A predictor together with the way its features were scaled."""

from functools import cached_property

import msgspec
import numpy as np

from citeweight.model.arrays import Array
from citeweight.model.features.table import KNOWN, FeatureTable
from citeweight.model.predictors import Predictor


class Scaling(msgspec.Struct, frozen=True, dict=True):
    """How one feature reaches the predictor."""

    name: str
    mean: float  # which also stands in for a missing value
    low: float  # the range seen in training: beyond it a model can only guess
    high: float
    origin: float
    unit: float


class Scorer(msgspec.Struct, frozen=True, dict=True):
    features: list[Scaling]
    predictor: Predictor

    def __post_init__(self) -> None:
        if unknown := set(self.names) - KNOWN:
            raise ValueError(f"there is no feature called {min(unknown)!r}")
        if not (self.features and self.predictor.accepts(len(self.features))):
            raise ValueError("the weights do not fit the features")
        if any(feature.unit <= 0 for feature in self.features):
            raise ValueError("a feature's unit is not positive")

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(feature.name for feature in self.features)

    def __call__(self, table: FeatureTable) -> Array:
        return self.predictor(self.inputs(table))

    def inputs(self, table: FeatureTable) -> Array:
        return scaled(table.columns(self.names), self._scaling)

    def effects(self, table: FeatureTable, groups: list[list[int]]) -> Array:
        """For each group of features, how much lower each score would be if they were average."""
        inputs, average = self.inputs(table), scaled(self._scaling[:1], self._scaling)
        scores = self.predictor(inputs)
        effects = np.empty((len(inputs), len(groups)))
        for place, group in enumerate(groups):
            altered = inputs.copy()
            altered[:, group] = average[:, group]
            effects[:, place] = scores - self.predictor(altered)
        return effects

    @cached_property
    def _scaling(self) -> Array:
        return as_array(self.features)


def as_array(features: list[Scaling]) -> Array:
    return np.array([(f.mean, f.low, f.high, f.origin, f.unit) for f in features]).T


def scaled(values: Array, scaling: Array) -> Array:
    mean, low, high, origin, unit = scaling
    return np.asarray((np.where(np.isnan(values), mean, values).clip(low, high) - origin) / unit)
