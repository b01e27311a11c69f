"""A seeded citation graph with realistic skew: `python -m benchmarks.synthetic edges.csv`."""

import argparse
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

_RECENT_SHARE = 0.6
_MUTUAL_SHARE = 0.0005
_WRITE_BATCH = 500_000


@dataclass(frozen=True, slots=True)
class Citations:
    """Papers are numbered from 0, oldest first. No pair repeats, and no paper cites itself."""

    citing: Integers
    cited: Integers
    mentions: Integers


def generate(papers: int, citations: int, seed: int = 0) -> Citations:
    """Exactly `citations` edges, among which every one of the `papers` appears."""
    if not 2 <= papers <= citations + 1 or citations > papers * (papers - 1) // 8:
        raise ValueError(f"{papers} papers cannot have {citations} citations")
    random = np.random.default_rng(seed)
    # Both the length of reference lists and the pull of a paper are log-normal.
    lengths = random.lognormal(sigma=0.7, size=papers - 1)
    pull = np.concatenate([[0], np.cumsum(random.lognormal(sigma=1.6, size=papers))])

    def references(citing: Integers) -> Integers:
        recent = random.random(len(citing)) < _RECENT_SHARE
        oldest = np.where(recent, np.maximum(citing - papers // 10 - 1, 0), 0)
        drawn = random.uniform(pull[oldest], pull[citing])
        cited = np.minimum(np.searchsorted(pull, drawn, side="right") - 1, citing - 1)
        return citing * papers + cited

    # An edge is one number, citing * papers + cited, so that repeats are quick to find.
    edges = references(np.arange(1, papers))
    count = min(int(citations * _MUTUAL_SHARE), citations - len(edges))
    near = edges[edges // papers - edges % papers <= papers // 50 + 1]
    mutual = random.permutation(near)[:count]
    edges = np.sort(np.concatenate([edges, mutual % papers * papers + mutual // papers]))
    while missing := citations - len(edges):
        citing = np.repeat(
            np.arange(1, papers), random.multinomial(missing, lengths / lengths.sum())
        )
        edges = np.sort(np.concatenate([edges, references(citing)]), kind="stable")
        edges = edges[np.diff(edges, prepend=-1) > 0]
    mentions = np.minimum(random.zipf(2.4, citations), 40)
    return Citations(edges // papers, edges % papers, mentions)


def write_edge_list(path: Path, papers: int, citations: int, seed: int = 0) -> None:
    """Write `citing,cited,mentions`, with ids such as S0000042."""
    made = generate(papers, citations, seed)
    ids = [f"S{number:07}" for number in range(papers)]
    with path.open("w", encoding="ascii", newline="") as file:
        file.write("citing,cited,mentions\n")
        for start in range(0, citations, _WRITE_BATCH):
            batch = slice(start, start + _WRITE_BATCH)
            columns = (
                column[batch].tolist() for column in (made.citing, made.cited, made.mentions)
            )
            file.writelines(f"{ids[a]},{ids[b]},{n}\n" for a, b, n in zip(*columns, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--papers", type=int, default=1_000_000)
    parser.add_argument("--citations", type=int, default=10_000_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    write_edge_list(arguments.output, arguments.papers, arguments.citations, arguments.seed)


if __name__ == "__main__":
    main()
