"""The Neo4j server that citeweight installs and runs for a user who has none."""
