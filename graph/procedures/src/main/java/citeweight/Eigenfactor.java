package citeweight;

import java.util.function.IntToDoubleFunction;
import org.eclipse.collections.impl.list.mutable.primitive.DoubleArrayList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.neo4j.procedure.TerminationGuard;

/** West and Bergstrom's score, by venue or institution, without its five-year window. */
record Eigenfactor(double[] plain, double[] weighted) {

    static Eigenfactor of(Network network, Snapshot.Groups groups) {
        int size = groups.nodes().length;
        Flows flows = new Flows(network, groups);
        Digraph.Builder edges = new Digraph.Builder();
        IntArrayList counts = new IntArrayList();
        DoubleArrayList weights = new DoubleArrayList();
        double[] papers = new double[size];
        for (int target = 0; target < size; target++) {
            papers[target] = network.papers(groups, target).length;
            for (Flows.Flow flow : flows.into(target)) {
                edges.add(flow.source(), target);
                counts.add((int) flow.tally().citations);
                weights.add(flow.tally().cip());
            }
        }
        Digraph graph = edges.build(size, size);
        Components components = Components.of(graph, network.guard);
        return new Eigenfactor(
                scores(graph, components, e -> counts.get(graph.origin()[e]), papers, network.guard),
                scores(graph, components, e -> weights.get(graph.origin()[e]), papers, network.guard));
    }

    /** One step more along citations alone, so that publishing much earns nothing by itself. */
    private static double[] scores(
            Digraph graph, Components components, IntToDoubleFunction weight, double[] papers, TerminationGuard guard) {
        double[] shares = PageRank.shares(graph, weight);
        double[] standing = PageRank.of(graph, components, shares, papers, guard);
        double[] received = new double[graph.size()];
        for (int v = 0; v < graph.size(); v++) {
            for (int e = graph.first(v); e < graph.end(v); e++) received[graph.target()[e]] += standing[v] * shares[e];
        }
        return PageRank.scaled(received, 100);
    }
}
