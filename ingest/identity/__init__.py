"""Which descriptions are one work, and which names are one person, venue or institution.

Each decision is a pure function of the things that share a block, taken in a fixed order. So it
does not depend on the order of ingest, and new input reopens only the blocks that it touches.
"""
