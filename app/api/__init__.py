"""The HTTP API. `citeweight serve` runs it; docs/api.md describes it."""

from citeweight.app.api.application import create_app

__all__ = ["create_app"]
