"""A meaning and an example for each field of the OpenAPI document.

Results are plain dataclasses that share their fields' names, so each name is explained once.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from fastapi import FastAPI


def describe_fields(app: FastAPI) -> None:
    generate = app.openapi

    @cache
    def described() -> dict[str, Any]:
        document = generate()
        glossary = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
        for name, schema in document["components"]["schemas"].items():
            entries = glossary["any"] | glossary.get(name, {})
            for field, about in schema.get("properties", {}).items():
                if field in entries:
                    about["description"], *examples = entries[field]
                    if examples:
                        about["examples"] = examples
        return document

    app.openapi = described  # type: ignore[method-assign]  # FastAPI's own way to extend it
