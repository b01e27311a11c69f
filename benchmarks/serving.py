"""The real `citeweight serve` on a corpus, for as long as a benchmark needs it."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.harness import COMMAND


@contextmanager
def serving(home: Path, *options: str) -> Iterator[str]:
    """Gives the address of the first face that the options start."""
    with subprocess.Popen(
        [COMMAND, "serve", *options],
        env=os.environ | {"CITEWEIGHT_HOME": str(home), "CITEWEIGHT_NEO4J_URI": ""},
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            announced = process.stdout.readline() if process.stdout else ""
            if not announced:
                raise SystemExit("the server did not start")
            yield announced.split()[-1].removesuffix("/docs")
        finally:
            process.terminate()
