package citeweight;

import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.Transaction;
import org.neo4j.kernel.impl.coreapi.InternalTransaction;

/** Between the ids that callers give, the numbers used here, and the entities that rows hold. */
record Entities(Transaction transaction) {

    long paper(String id) {
        return find(Store.PAPER, "paper", id);
    }

    long author(String id) {
        return find(Kind.AUTHOR.label, "author", id);
    }

    Node node(long number) {
        return ((InternalTransaction) transaction).newNodeEntity(number);
    }

    Relationship relationship(long number) {
        return ((InternalTransaction) transaction).newRelationshipEntity(number);
    }

    private long find(String label, String noun, String id) {
        Node node = id == null ? null : transaction.findNode(Label.label(label), "id", id);
        if (node == null) throw new IllegalArgumentException("no " + noun + " has the id " + Options.shown(id));
        return ((InternalTransaction) transaction).elementIdMapper().nodeId(node.getElementId());
    }
}
