"""Ingesting a folder or file: at first, unchanged, and with a hundred more papers."""

import argparse
from pathlib import Path

from benchmarks.harness import run, scratch_corpus

_ADDED = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("papers", type=Path)
    parser.add_argument("--metadata", type=Path)
    parser.add_argument("--add", action="store_true", help="also take 100 files out and add them")
    arguments = parser.parse_args()
    options = ["--metadata", arguments.metadata] if arguments.metadata else []
    with scratch_corpus() as settings:
        first = run(settings, "ingest", arguments.papers, *options)
        print(first.output.splitlines()[-1], f"First ingest: {first}", sep="\n", flush=True)
        print(f"Then the leaderboard: {run(settings, 'authors').seconds:.1f} s")
        again = run(settings, "ingest", arguments.papers, *options)
        print(f"Unchanged: {again}; {again.seconds / first.seconds:.3f} of the first", flush=True)
        if arguments.add:
            files = sorted(arguments.papers.iterdir())
            some = files[:: len(files) // _ADDED][:_ADDED]
            run(settings, "remove", *some)
            added = run(settings, "ingest", *some, *options)
            print(f"{len(some)} more: {added}; {added.seconds / first.seconds:.3f} of the first")


if __name__ == "__main__":
    main()
