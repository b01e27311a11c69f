"""A connection to Neo4j whose failures are one line each."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Self

import neo4j
from neo4j.exceptions import (
    AuthError,
    ConfigurationError,
    DriverError,
    Neo4jError,
    ServiceUnavailable,
    SessionExpired,
)

from citeweight.errors import CiteweightError, DatabaseError, UsageError

Row = dict[str, Any]

BAD_ARGUMENT = "java.lang.IllegalArgumentException: "
_RATE_LIMIT = "Neo.ClientError.Security.AuthenticationRateLimit"


class PasswordError(DatabaseError):
    """The server did not accept the user and password."""


class Graph:
    """One Neo4j database. Safe to share between threads. Nothing is retried."""

    def __init__(self, uri: str, user: str, password: str | None) -> None:
        self.uri = uri
        self.user = user
        self.password = password
        self.driver_options: Mapping[str, Any] = {
            "auth": None if password is None else (user, password),
            "connection_timeout": 5,
            # A pooled connection may have outlived a restart of the server.
            "liveness_check_timeout": 1,
            "notifications_min_severity": "OFF",
            "telemetry_disabled": True,
        }
        try:
            if not uri.startswith(("bolt", "neo4j")):
                raise ValueError("not a Bolt address")
            self.driver = neo4j.GraphDatabase.driver(uri, **self.driver_options)
        except (ConfigurationError, ValueError) as error:
            # The address is not repeated, as it may hold a password.
            raise DatabaseError(
                "CITEWEIGHT_NEO4J_URI must look like bolt://host:7687 or neo4j+s://host, "
                "with no user or password in it"
            ) from error
        try:
            with self.plain_errors():
                self.driver.verify_connectivity()
        except BaseException:
            self.close()
            raise

    def read(self, cypher: str, /, **parameters: Any) -> list[Row]:
        with self.plain_errors(), self.driver.session(default_access_mode="READ") as session:
            return session.run(cypher, parameters).data()

    def write(self, cypher: str, /, **parameters: Any) -> list[Row]:
        with self._transaction() as transaction:
            return transaction.run(cypher, parameters).data()

    def write_together(self, statements: Sequence[tuple[str, Mapping[str, Any]]]) -> None:
        """Commit all the statements, or none."""
        with self._transaction() as transaction:
            for cypher, parameters in statements:
                transaction.run(cypher, dict(parameters)).consume()

    def run(self, cypher: str, /, **parameters: Any) -> list[Row]:
        """Run a statement that commits for itself, such as CALL ... IN TRANSACTIONS."""
        with self.plain_errors(), self.driver.session() as session:
            return session.run(cypher, parameters).data()

    def close(self) -> None:
        self.driver.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        """Turn the driver's errors into citeweight's, for code that uses `driver` directly."""
        try:
            yield
        except Neo4jError as error:
            raise self._refusal(error) from error
        except (ServiceUnavailable, SessionExpired) as error:
            raise DatabaseError(
                f"Neo4j does not answer at {self.uri}; `citeweight db status` tells more"
            ) from error
        except DriverError as error:
            raise DatabaseError(f"Neo4j at {self.uri}: {first_line(str(error))}") from error

    @contextmanager
    def _transaction(self) -> Iterator[neo4j.Transaction]:
        with (
            self.plain_errors(),
            self.driver.session() as session,
            session.begin_transaction() as transaction,
        ):
            yield transaction

    def _refusal(self, error: Neo4jError) -> CiteweightError:
        message = first_line(error.message or str(error))
        if error.code == _RATE_LIMIT:
            return DatabaseError(
                f"Neo4j at {self.uri} has seen too many wrong passwords; "
                "check CITEWEIGHT_NEO4J_PASSWORD and try again in a few seconds"
            )
        if isinstance(error, AuthError):
            return PasswordError(
                f"Neo4j at {self.uri} refused the password of user {self.user}; "
                "check CITEWEIGHT_NEO4J_USER and CITEWEIGHT_NEO4J_PASSWORD"
            )
        if BAD_ARGUMENT in message:
            return UsageError(message.partition(BAD_ARGUMENT)[2])
        return DatabaseError(f"Neo4j: {message}")


def first_line(message: str) -> str:
    return message.strip().partition("\n")[0]
