"""Citation markers in running text, and the references that they stand for."""

from citeweight.ingest.markers.finding import find_markers
from citeweight.ingest.markers.linking import MarkerLinker

__all__ = ["MarkerLinker", "find_markers"]
