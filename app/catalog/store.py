"""The catalog's file: opening it, its format version, and its settings."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from importlib import resources
from pathlib import Path
from typing import Any, Literal

import msgspec

from citeweight.errors import FileError
from citeweight.graph.schema import FORMAT_VERSION, require_known_format
from citeweight.ingest.identity.overrides import Override

Setting = Literal["graph", "imported_graph", "model", "overrides", "rejudge"]

_CACHE_KIBIBYTES = 200_000


class Catalog:
    """A connection whose changes last only once they are committed."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.execute = connection.execute
        self.executemany = connection.executemany
        self.commit = connection.commit
        self.description_blocks = Blocks(self, "description_blocks")
        self.credit_blocks = Blocks(self, "credit_blocks")

    def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.execute(sql, parameters)]

    def value(self, sql: str, *parameters: object) -> Any:
        row = self.execute(sql, parameters).fetchone()
        return row[0] if row else None

    def setting(self, name: Setting) -> str | None:
        value: str | None = self.value("SELECT value FROM settings WHERE name = ?", name)
        return value

    def set(self, name: Setting, value: str) -> None:
        self.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

    def overrides(self) -> list[Override]:
        return msgspec.json.decode(self.setting("overrides") or "[]", type=list[Override])

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Undoes the block's changes if it fails, and leaves earlier ones uncommitted."""
        if not self._connection.in_transaction:
            self.execute("BEGIN")
        self.execute("SAVEPOINT step")
        try:
            yield
        except BaseException:
            if self._connection.in_transaction:  # a full disk has already undone everything
                self.execute("ROLLBACK TO step")
            raise
        finally:
            if self._connection.in_transaction:
                self.execute("RELEASE step")


class Blocks:
    """An index of things by the keys under which they may match."""

    def __init__(self, catalog: Catalog, table: str) -> None:
        self._catalog = catalog
        self._table = table
        self._connected = f"""
            WITH RECURSIVE reached (member, block) AS (
                SELECT ?, NULL
                UNION SELECT NULL, b.block FROM reached r JOIN {table} b ON b.member = r.member
                UNION SELECT b.member, NULL FROM reached r JOIN {table} b ON b.block = r.block
            )
            SELECT member FROM reached WHERE member IS NOT NULL
        """

    def add(self, member: int, keys: Iterable[str]) -> None:
        rows = [(member, _number(key)) for key in keys]
        self._catalog.executemany(f"INSERT OR IGNORE INTO {self._table} VALUES (?, ?)", rows)

    def remove(self, member: int) -> None:
        self._catalog.execute(f"DELETE FROM {self._table} WHERE member = ?", (member,))

    def members(self, key: str) -> list[int]:
        sql = f"SELECT member FROM {self._table} WHERE block = ?"
        return self._catalog.column(sql, _number(key))

    def components(self, members: Iterable[int]) -> Iterator[list[int]]:
        """Each given member with all that a chain of shared keys leads to, once."""
        seen: set[int] = set()
        for member in members:
            if member not in seen:
                component = self._catalog.column(self._connected, member)
                seen.update(component)
                yield component


@contextmanager
def open_catalog(path: Path) -> Iterator[Catalog]:
    """Opens a catalog, making it if need be. What is not committed by the end is dropped."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=30)) as connection:
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            require_known_format(version, f"the catalog {path}")
            connection.execute(f"PRAGMA cache_size = -{_CACHE_KIBIBYTES}")
            if version == 0:
                schema = resources.files(__package__).joinpath("schema.sql").read_text("utf-8")
                connection.execute("PRAGMA page_size = 16384")
                connection.execute("PRAGMA journal_mode = WAL")
                connection.executescript(
                    f"BEGIN IMMEDIATE; {schema}; PRAGMA user_version = {FORMAT_VERSION}; COMMIT;"
                )
            yield Catalog(connection)
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError):
            raise
        raise FileError(str(path), f"{error}; mend that and run the command again") from error


def as_json(values: object) -> str:
    """A list as one parameter, for `json_each`."""
    return msgspec.json.encode(values).decode()


def _number(key: str) -> int:
    return int.from_bytes(hashlib.blake2b(key.encode(), digest_size=8).digest(), signed=True)
