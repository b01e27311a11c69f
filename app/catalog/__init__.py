"""What each ingested file said, kept in SQLite. The graph is derived from it.

Reading stores records and marks their descriptions as pending. Settling resolves those and queues
the papers that changed. Publishing writes the queued papers to Neo4j. Each step commits its work
together with the next step's queue, so an interrupted ingest goes on from where it stopped.
"""
