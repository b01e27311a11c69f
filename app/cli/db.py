"""`citeweight db`: the local Neo4j server."""

import typer


def register(app: typer.Typer) -> None:
    db = typer.Typer(no_args_is_help=True, help="Manage the local Neo4j server.")
    for command in (start, stop, status):
        db.command()(command)
    app.add_typer(db, name="db")


def start() -> None:
    """Start the server, and leave it running."""
    from citeweight.app.database import open_graph

    open_graph().close()
    status()


def stop() -> None:
    """Stop the server."""
    from citeweight.app.database import to_stderr
    from citeweight.graph.local.server import LocalServer
    from citeweight.settings import Settings

    LocalServer(Settings(), to_stderr).stop()


def status() -> None:
    """Tell whether the server runs, and how to connect to it."""
    from citeweight.app.database import to_stderr
    from citeweight.graph.local.server import LocalServer
    from citeweight.settings import Settings

    server = LocalServer(Settings(), to_stderr)
    running = server.running()
    print(f"{running.uri} (password in {server.password_file})" if running else "stopped")
