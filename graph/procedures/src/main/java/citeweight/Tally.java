package citeweight;

/** A running sum of citations. */
final class Tally {
    long citations;
    long important;

    private final Options options;
    private double weight;

    Tally(Options options) {
        this.options = options;
    }

    void add(Citation citation) {
        citations++;
        weight += options.weight(citation);
        if (citation.isImportant()) important++;
    }

    double cip() {
        return options.column(weight).doubleValue();
    }

    <R extends Rows.Counts> R into(R row) {
        row.citations = citations;
        row.cip = options.column(weight);
        row.important_citations = important;
        return row;
    }
}
