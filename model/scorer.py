"""A predictor together with the way its features were scaled."""

from collections.abc import Sequence
from functools import cached_property

import msgspec
import numpy as np

from citeweight.model.arrays import Array
from citeweight.model.features.table import KNOWN, FeatureTable
from citeweight.model.predictors import Predictor


class Scaling(msgspec.Struct, frozen=True):
    """How one feature reaches the predictor."""

    name: str
    mean: float  # which also stands in for a missing value
    low: float  # the range seen in training: beyond it a model can only guess
    high: float
    origin: float
    unit: float


class Scaled(msgspec.Struct, frozen=True, dict=True):
    features: list[Scaling]

    def __post_init__(self) -> None:
        if unknown := set(self.names) - KNOWN:
            raise ValueError(f"there is no feature called {min(unknown)!r}")
        if not self.features or any(feature.unit <= 0 for feature in self.features):
            raise ValueError("the features have no scale")

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(feature.name for feature in self.features)

    def inputs(self, table: FeatureTable) -> Array:
        mean, low, high, origin, unit = self._scaling
        values = table.columns(self.names)
        return np.asarray(
            (np.where(np.isnan(values), mean, values).clip(low, high) - origin) / unit
        )

    def deviations(self, table: FeatureTable) -> Array:
        """How far each input is above its mean in training."""
        mean, _, _, origin, unit = self._scaling
        return np.asarray(self.inputs(table) - (mean - origin) / unit)

    @cached_property
    def _scaling(self) -> Array:
        return np.array([(f.mean, f.low, f.high, f.origin, f.unit) for f in self.features]).T


class Classifier(Scaled, frozen=True, dict=True, tag="classifier"):
    predictor: Predictor

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.predictor.accepts(len(self.features)):
            raise ValueError("the weights do not fit the features")

    @property
    def explained(self) -> tuple[str, ...]:
        return self.names

    def __call__(self, table: FeatureTable) -> Array:
        return self.predictor(self.inputs(table))

    def effects(self, table: FeatureTable, groups: Sequence[Sequence[int]]) -> Array:
        """How much lower each score would be if a group of `explained` were as usual."""
        inputs, deviations = self.inputs(table), self.deviations(table)
        scores = self.predictor(inputs)
        effects = np.empty((len(inputs), len(groups)))
        for place, group in enumerate(groups):
            altered = inputs.copy()
            altered[:, group] -= deviations[:, group]
            effects[:, place] = scores - self.predictor(altered)
        return effects
