package citeweight;

/** The properties of a Paper node that the options look at. */
record Paper(long node, String id, int year, boolean inCorpus) {}
