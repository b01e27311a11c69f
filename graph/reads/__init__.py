"""The Cypher of every read. Counts, indices and filters belong to the procedures."""
