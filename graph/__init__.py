"""All that touches Neo4j: schema, loading, queries and the local server."""
