"""Why a reference got its score."""


class Explainer:
    def __init__(self, scorer):
        self._scorer = scorer

    def explain(self, reading, table, important):
        return [
            (
                (
                    f"mentioned {len(own)} times",
                    f"in {len({reading.sentences[m.sentence].part for m in own})} sections",
                ),
                tuple(dict.fromkeys(m.sentence for m in own)),
            )
            for own in reading.mentions
        ]
