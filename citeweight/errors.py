"""Errors that users see. Each is one line that names the cause and, where it can, the cure."""


class CiteweightError(Exception):
    """The base of every expected failure."""


class FileError(CiteweightError):
    """A file cannot be used."""

    def __init__(self, source: str, cause: str) -> None:
        # Both go to the base class so that the error survives the trip from a worker process.
        super().__init__(source, cause)
        self.source = source
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}"


class UnsupportedFileError(FileError):
    """A file is sound, but of no kind that citeweight reads."""


class NoTextError(FileError):
    """A file is a paper, but has no text to read, as a scan has none."""


class LimitError(FileError):
    """A file is past one of the stated limits."""


class UsageError(CiteweightError):
    """An argument or option has a value that cannot be used."""


class NotFoundError(CiteweightError):
    """No paper, author or other thing goes by the name given."""


class DatabaseError(CiteweightError):
    """Neo4j cannot be reached, started or used."""


class BusyError(CiteweightError):
    """Another command is changing the corpus."""
