"""Why a reference got its score.

A topic's effect is how much the model's score would change if the topic's features had their
usual values. The reasons are the number of mentions and the topics with the largest effects.
"""

from collections.abc import Iterator

import numpy as np

from citeweight.model import topics
from citeweight.model.arrays import Array, Flags
from citeweight.model.features.mentions import COLUMN
from citeweight.model.features.table import FeatureTable
from citeweight.model.mixture import Mixture
from citeweight.model.reading import Reading
from citeweight.model.scorer import Classifier
from citeweight.model.topics import Subject, Topic

Explanation = tuple[tuple[str, ...], tuple[int, ...]]
"""The reasons, and the sentences behind them."""

_SLIGHT = 0.2  # of the second reason's effect: anything less is not worth a third
_AGAINST = 0.25  # how much an effect counts if it goes against the verdict
_INDIRECT_SENTENCES = 2


class Explainer:
    def __init__(self, scorer: Classifier | Mixture) -> None:
        self._scorer = scorer
        names = scorer.explained
        groups = {topic: [names.index(n) for n in topic.members(names)] for topic in topics.TOPICS}
        self._topics = [t for t, group in groups.items() if group and t is not topics.MENTIONS]
        self._groups = [list(dict.fromkeys(groups[topic])) for topic in self._topics]

    def explain(
        self, reading: Reading, table: FeatureTable, important: Flags
    ) -> Iterator[Explanation]:
        support = self._scorer.effects(table, self._groups) * np.where(important, 1, -1)[:, None]
        support[self._missing(table)] = 0
        orders = np.argsort(-np.maximum(support, -_AGAINST * support), kind="stable").tolist()
        above = (self._scorer.deviations(table)[:, [g[0] for g in self._groups]] > 0).tolist()
        weights, starts = self._mention_weights(table).tolist(), table.mentions.starts.tolist()
        for i, (verdict, own) in enumerate(zip(important.tolist(), support.tolist(), strict=True)):
            mentions = reading.mentions[i]
            if len(mentions) > 1:
                weighed = zip(weights[starts[i] + 1 :], mentions, strict=False)
                mentions = [mention for _, mention in sorted(weighed, key=lambda pair: -pair[0])]
            effects = ((self._topics[place], own[place], above[i][place]) for place in orders[i])
            yield _explanation(Subject(reading, i, mentions), verdict, effects)

    def _missing(self, table: FeatureTable) -> Flags:
        """Whether each topic's leading feature is unknown, so that nothing may be said of it."""
        leading = [self._scorer.explained[group[0]] for group in self._groups]
        measured = [place for place, name in enumerate(leading) if name in table.names]
        missing = np.zeros((len(table.values), len(leading)), dtype=bool)
        missing[:, measured] = np.isnan(table.columns([leading[place] for place in measured]))
        return missing

    def _mention_weights(self, table: FeatureTable) -> Array:
        if isinstance(self._scorer, Mixture):
            return self._scorer.mention_shares(table)
        # The papers' models do not weigh single mentions: first person and few fellows lead.
        traits = table.mentions.traits
        return traits[:, COLUMN["says_we"]] - traits[:, COLUMN["fellows"]]


def _explanation(
    subject: Subject, important: bool, effects: Iterator[tuple[Topic, float, bool]]
) -> Explanation:
    """`effects` gives each topic's support for the verdict, the strongest first."""
    count = topics.how_often(subject)
    # One reason at most goes against the verdict, and it comes last.
    against = count if important and len(subject.mentions) == 1 else None
    reasons = [] if against else [count]
    evidence = [mention.sentence for mention in subject.mentions]
    least = 0.0
    for topic, support, high in effects:
        if len(reasons) + bool(against) == 3:
            break
        if abs(support) <= least or (support < 0 and against):
            continue
        wording = topic.raising if (support > 0) == important else topic.lowering
        if text := wording(subject, high):
            evidence += _indirect_evidence(topic, subject)
            if support > 0:
                reasons.append(text)
                least = _SLIGHT * support
            else:
                against = text
    if against:
        reasons.append(f"though {against}" if reasons else against)
    if len(reasons) == 1:
        reasons.append("nothing else stands out")
    return tuple(reasons), tuple(dict.fromkeys(evidence))


def _indirect_evidence(topic: Topic, subject: Subject) -> list[int]:
    sentences = {
        topics.NICKNAME.name: subject.indirect.by_nickname,
        topics.AUTHOR.name: subject.indirect.by_author,
        topics.INDIRECT.name: subject.indirect.sentences,
    }
    return list(sentences.get(topic.name, ())[:_INDIRECT_SENTENCES])
