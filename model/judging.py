"""A trained model, as it is stored, and how it judges a paper's references."""

import hashlib
from functools import cached_property

import msgspec
import numpy as np

from citeweight.document import Document
from citeweight.judgement import Grade, Judgement
from citeweight.model.arrays import Array, Flags, sigmoid
from citeweight.model.corpus import CorpusContext
from citeweight.model.features.table import FROM_THE_CORPUS, FeatureTable, measure
from citeweight.model.reading import Reading
from citeweight.model.reasons import Explainer
from citeweight.model.scorer import Scorer

FORMAT_VERSION = 1


class Calibration(msgspec.Struct, frozen=True):
    """From scores to probabilities, and from those to verdicts."""

    slope: float
    offset: float
    balanced: float  # the importance from which a reference is important
    high_recall: float  # and from which it is possibly important

    def __post_init__(self) -> None:
        if not (self.slope > 0 and 0 <= self.high_recall <= self.balanced <= 1):
            raise ValueError("the calibration is out of range")

    def __call__(self, scores: Array) -> Array:
        return sigmoid(self.slope * scores + self.offset)


class Grader(msgspec.Struct, frozen=True):
    """Splits each verdict in two, so that a grade can never contradict `important`."""

    compares: Scorer  # above 0: comparison rather than related work
    extends: Scorer  # above 0: extends rather than uses

    @property
    def features(self) -> tuple[str, ...]:
        return self.compares.names + self.extends.names

    def __call__(self, table: FeatureTable, important: Flags) -> list[int]:
        grades = np.where(important, 2 + (self.extends(table) > 0), self.compares(table) > 0)
        return list(grades.tolist())


class TrainingSet(msgspec.Struct, frozen=True):
    name: str
    labels: int
    important: int
    papers: list[str]  # the start of each file's SHA-256, so that a test on them can be noticed


class Model(msgspec.Struct, frozen=True, dict=True, kw_only=True):
    format_version: int = FORMAT_VERSION
    name: str
    recipe: str
    top: int | None = None  # if set, so many references of each paper are important
    calibration: Calibration
    scorer: Scorer
    grader: Grader
    trained_on: list[TrainingSet]

    @cached_property
    def version(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self)).hexdigest()[:12]

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.scorer.names + self.grader.features))

    @property
    def needs_corpus(self) -> bool:
        return not FROM_THE_CORPUS.isdisjoint(self.features)

    def judge(
        self, document: Document, context: CorpusContext | None = None
    ) -> tuple[Judgement, ...]:
        """A judgement for each reference, in the order of the paper's list."""
        if not document.references:
            return ()
        reading = Reading(document, context)
        table = measure(reading, self.features)
        importance = self.calibration(self.scorer(table))
        important = self.verdicts(importance)
        possibly = important | (importance >= self.calibration.high_recall)
        grades, classes = self.grader(table, important), list(Grade)
        explanations = self._explainer.explain(reading, table, important.tolist())
        missing = np.isnan(table.columns(self.scorer.names))
        return tuple(
            Judgement(
                float(importance[i]),
                bool(important[i]),
                bool(possibly[i]),
                classes[grades[i]],
                len(reading.indirect[i].sentences),
                *explanations[i],
                tuple(self.scorer.names[j] for j in missing[i].nonzero()[0]),
            )
            for i in range(len(importance))
        )

    def verdicts(self, importance: Array) -> Flags:
        """Which of one paper's references are important."""
        if self.top is None:
            return importance >= self.calibration.balanced
        return np.argsort(np.argsort(-importance, kind="stable")) < self.top

    @cached_property
    def _explainer(self) -> Explainer:
        return Explainer(self.scorer)
