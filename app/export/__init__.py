"""The graph as files for other tools."""

from enum import StrEnum


class FileFormat(StrEnum):
    CSV = "csv"
    GRAPHML = "graphml"
    VOSVIEWER = "vosviewer"
