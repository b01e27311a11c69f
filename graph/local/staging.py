"""Replacing several files of a home so that a kill at any moment leaves all old or all new.

The new files are prepared in a draft folder laid out like the home. One rename commits them. They
are then moved into place, and whoever next starts the server finishes a move that was cut short.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

STORE = ("neo4j/data/databases/neo4j", "neo4j/data/transactions/neo4j")


class Staging:
    """To be used under the server's lock."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._draft = home / "incoming.draft"
        self._committed = home / "incoming"

    def is_pending(self) -> bool:
        return self._committed.exists()

    @contextmanager
    def draft(self) -> Iterator[Path]:
        self.finish()
        shutil.rmtree(self._draft, ignore_errors=True)
        self._draft.mkdir(mode=0o700)
        try:
            yield self._draft
        finally:
            shutil.rmtree(self._draft, ignore_errors=True)

    def commit(self) -> None:
        """Put the draft in place. The server must be stopped."""
        for path in self._draft.rglob("*"):
            if path.is_file():
                with path.open("rb+") as file:
                    os.fsync(file.fileno())
        self._draft.rename(self._committed)
        self.finish()

    def finish(self) -> None:
        if not self.is_pending():
            return
        for database in self._committed.glob("*.sqlite"):
            self._move_database(database)
        for name in STORE:
            if (self._committed / name).exists():
                target = self._home / name
                if target.exists():
                    shutil.rmtree(target)
                target.parent.mkdir(parents=True, exist_ok=True)
                (self._committed / name).rename(target)
        shutil.rmtree(self._committed)

    def _move_database(self, database: Path) -> None:
        """An empty file stands for "no such database"."""
        # The old file's write-ahead log would corrupt the new file.
        for suffix in ("", "-wal", "-shm"):
            (self._home / f"{database.name}{suffix}").unlink(missing_ok=True)
        if database.stat().st_size:
            database.rename(self._home / database.name)
