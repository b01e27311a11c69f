"""See which citations matter."""

from __future__ import annotations

from typing import TYPE_CHECKING

# Every command and worker process imports this package, so the heavy imports wait for a call.
if TYPE_CHECKING:
    from os import PathLike

    from pandas import DataFrame

    from citeweight.app.notebook import Connection

__all__ = ["analyze", "connect"]


def analyze(
    path: str | PathLike[str],
    *more: str | PathLike[str],
    model: str = "default",
    grobid: str | None = None,
) -> DataFrame:
    """A row for each reference of each paper, the most important first. Needs no database.

    Paths are files, folders or archives. One that cannot be read is a warning, unless none can.
    """
    from citeweight.app import notebook

    return notebook.analyze([path, *more], model, grobid)


def connect(home: str | PathLike[str] | None = None) -> Connection:
    """The corpus in `home`, or the one that the commands use. Starts its server if need be."""
    from citeweight.app.notebook import Connection

    return Connection(home)
