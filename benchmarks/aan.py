"""Checks a corpus made from the ACL Anthology Network against the release's own figures.

    citeweight ingest AAN_FOLDER
    python -m benchmarks.aan AAN_FOLDER

The release is read here without the product's reader, so that the two are independent.
"""

import html
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from citeweight.app.database import open_graph
from citeweight.graph.connection import Graph

_CITATIONS = """
MATCH (citing:Paper)-[citation:CITES]->(:Paper)
RETURN citing.id AS citing, citation.mentions AS mentions
"""

_AUTHORS = """
MATCH (author:Author)-[wrote:AUTHORED]->(paper:Paper)
RETURN author.id AS id, author.h_index AS h, collect([paper.id, wrote.position]) AS places
"""


def main(folder: Path) -> None:
    with open_graph() as graph:
        _report_mentions(graph, folder / "papers_text")
        _report_indices(graph, folder / "release" / "2011")


def _report_mentions(graph: Graph, texts: Path) -> None:
    citations = graph.read(_CITATIONS)
    written = {path.stem for path in texts.iterdir() if path.read_bytes().strip()}
    with_text = [row["mentions"] for row in citations if row["citing"] in written]
    found = sum(map(bool, with_text))
    print(f"citations: {len(citations):,}; from a paper with a text: {len(with_text):,}")
    print(f"  with a mention found: {found:,} ({found / len(with_text):.1%})")
    print(f"  with none: {with_text.count(0):,}; text too poor to count: {with_text.count(None):,}")
    print(f"  found where the text could be counted: {found / (found + with_text.count(0)):.1%}")


def _report_indices(graph: Graph, release: Path) -> None:
    lines = _text(release / "authors_hindex.txt").splitlines()
    theirs = {
        _name(name): int(h) for h, _, name in (line.partition("\t") for line in lines) if name
    }
    bylines = _bylines(release)
    papers: defaultdict[str, set[str]] = defaultdict(set)
    for paper, names in bylines.items():
        for name in names:
            papers[name].add(paper)
    listed = re.findall(r"(\S+) ==> (\S+)", _text(release / "acl.txt"))
    usable = {(a, b) for a, b in listed if a != b and a in bylines and b in bylines}
    as_listed, cleaned = _indices(papers, listed), _indices(papers, usable)
    print(f"acl.txt: {len(listed):,} lines, {len(usable):,} usable citations")

    ours: dict[str, int] = {}
    regrouped: dict[str, str] = {}
    for author in graph.read(_AUTHORS):
        spellings = {bylines[paper][position - 1] for paper, position in author["places"]}
        for name in spellings:
            if name in ours or len(spellings) > 1:
                regrouped[name] = "name split" if name in ours else "spellings merged"
            ours[name] = max(author["h"], ours.get(name, 0))

    def cause(name: str) -> str:
        if ours[name] == theirs[name]:
            return "the same h"
        if ours[name] != cleaned[name]:
            return regrouped.get(name, "unexplained")
        if as_listed[name] == theirs[name]:
            return "repeated, self-citing or unknown ids in acl.txt"
        return "the release's h does not follow from its own files"

    shared = sorted(theirs.keys() & ours.keys(), key=lambda name: (-theirs[name], name))
    print(f"names in authors_hindex.txt: {len(theirs):,}; on a paper of ours: {len(shared):,}")
    for reason, count in Counter(map(cause, shared)).most_common():
        examples = [f"{n} {theirs[n]} -> {ours[n]}" for n in shared if cause(n) == reason][:4]
        print(f"  {count:6,} ({count / len(shared):.1%})  {reason}: {'; '.join(examples)}")


def _text(path: Path) -> str:
    return path.read_text(encoding="latin-1")


def _name(printed: str) -> str:
    return " ".join(html.unescape(printed).split())


def _bylines(release: Path) -> dict[str, list[str]]:
    found = re.findall(
        r"^id *= *\{(.*)\}\s*author *= *\{([^}]*)", _text(release / "acl-metadata.txt"), re.M
    )
    bylines: dict[str, list[str]] = {}
    for paper, names in found:
        byline = bylines[paper] = []
        for name in filter(None, map(_name, html.unescape(names).split(";"))):
            # The release puts a stray semicolon after an accent that ends a word within a name.
            if byline and not byline[-1][-1].isascii() and not ("," in byline[-1] and "," in name):
                byline[-1] += f" {name}"
            elif any(map(str.isalnum, name)):
                byline.append(name)
    return bylines


def _indices(
    papers: Mapping[str, set[str]], citations: Iterable[tuple[str, str]]
) -> dict[str, int]:
    received = Counter(cited for _, cited in citations)
    ranked = {
        name: sorted((received[p] for p in own), reverse=True) for name, own in papers.items()
    }
    return {name: sum(n > at for at, n in enumerate(counts)) for name, counts in ranked.items()}


if __name__ == "__main__":
    main(Path(sys.argv[1]))
