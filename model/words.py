"""Words, their stems, and the similarity of bags of them."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from importlib import resources

import Stemmer

WORD = re.compile(r"\w+")

_STEMMER = Stemmer.Stemmer("porter", 0)


def word_list(name: str) -> frozenset[str]:
    """One of the lists in `wordlists/`."""
    text = (resources.files("citeweight.model") / "wordlists" / f"{name}.txt").read_text("utf-8")
    return frozenset(text.split())


FUNCTION_WORDS = word_list("function")


@lru_cache(maxsize=1 << 17)
def stem(word: str) -> str:
    return str(_STEMMER.stemWord(word.lower()))


def stem_bag(words: Iterable[str]) -> Counter[str]:
    return Counter(map(stem, words))


class Vector:
    """A text as the weights of its stems."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self.weights = weights
        self.length = math.hypot(*weights.values())

    @classmethod
    def of(cls, text: str | None) -> "Vector":
        return cls(stem_bag(WORD.findall(text or "")))

    def cosine(self, other: "Vector") -> float:
        """Not a number where either text is empty."""
        if not (self.length and other.length):
            return math.nan
        short, long = sorted((self.weights, other.weights), key=len)
        product = sum(weight * long[key] for key, weight in short.items() if key in long)
        return product / (self.length * other.length)
