package citeweight;

import java.util.Locale;
import org.neo4j.graphdb.Direction;

/** The things that papers are grouped under, and how a paper leads to them. */
enum Kind {
    AUTHOR("Author", "AUTHORED", Direction.INCOMING),
    VENUE("Venue", "PUBLISHED_IN", Direction.OUTGOING),
    INSTITUTION("Institution", "AFFILIATED_WITH", Direction.OUTGOING);

    final String label;
    final String relationship;
    final Direction fromPaper;

    Kind(String label, String relationship, Direction fromPaper) {
        this.label = label;
        this.relationship = relationship;
        this.fromPaper = fromPaper;
    }

    static Kind named(String name) {
        for (Kind kind : values()) {
            if (kind.label.toLowerCase(Locale.ROOT).equals(name)) return kind;
        }
        throw new IllegalArgumentException(
                "kind must be one of author, venue, institution, not " + Options.shown(name));
    }
}
