"""The `citeweight` command."""

import importlib
import io
import sys

import typer

from citeweight.app.cli.output import note
from citeweight.errors import CiteweightError

COMMAND_MODULES = (
    "analyze", "ingest", "rankings", "lineage", "influence", "query", "export",
    "learning", "fetch", "serve", "db",
)  # fmt: skip


def build() -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, add_completion=False)
    app.callback(help="See which citations matter.")(lambda: None)
    for name in COMMAND_MODULES:
        importlib.import_module(f"citeweight.app.cli.{name}").register(app)
    return app


def run() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # names fit no narrower encoding
    try:
        build()()
    except CiteweightError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _fail(message: str) -> None:
    note(f"citeweight: {message}")
    sys.exit(1)
