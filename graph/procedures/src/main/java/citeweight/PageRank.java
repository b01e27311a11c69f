package citeweight;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.neo4j.procedure.TerminationGuard;

/**
 * Every vertex starts with its share of the jumps, and passes on the damped part of what it holds.
 * Citations are nearly acyclic, so in topological order most vertices need one visit, and only
 * cycles are iterated. Dead ends jump as everyone does, which only scales the result.
 */
final class PageRank {
    private static final double DAMPING = 0.85;
    private static final double NEGLIGIBLE = 1e-13;

    private PageRank() {}

    static double[] of(Network network, IntToDoubleFunction weight) {
        double[] jumps = new double[network.cites.size()];
        Arrays.fill(jumps, 1);
        return of(network.cites, network.components(), shares(network.cites, weight), jumps, network.guard);
    }

    static double[] of(
            Digraph graph, Components components, double[] shares, double[] jumps, TerminationGuard guard) {
        double[] score = new double[graph.size()];
        double[] held = jumps.clone();
        int[] target = graph.target();
        Digraph members = components.members();
        long visits = 0;
        for (int c = 0; c < components.count(); c++) {
            for (boolean moved = true; moved; ) {
                moved = false;
                for (int m = members.first(c); m < members.end(c); m++) {
                    if (visits++ % 4096 == 0) guard.check();
                    int v = members.target()[m];
                    if (held[v] <= NEGLIGIBLE * score[v]) continue;
                    double passed = DAMPING * held[v];
                    score[v] += held[v];
                    held[v] = 0;
                    for (int e = graph.first(v), end = graph.end(v); e < end; e++) {
                        held[target[e]] += passed * shares[e];
                    }
                    moved = true;
                }
            }
        }
        return scaled(score, 1);
    }

    /** Each edge's part of the weight that leaves its source. */
    static double[] shares(Digraph graph, IntToDoubleFunction weight) {
        double[] shares = new double[graph.target().length];
        for (int v = 0; v < graph.size(); v++) {
            double total = 0;
            for (int e = graph.first(v); e < graph.end(v); e++) {
                shares[e] = Math.max(weight.applyAsDouble(e), 0);
                total += shares[e];
            }
            if (total == 0) continue;
            for (int e = graph.first(v); e < graph.end(v); e++) shares[e] /= total;
        }
        return shares;
    }

    static double[] scaled(double[] scores, double total) {
        double sum = Arrays.stream(scores).sum();
        return Arrays.stream(scores).map(s -> s == 0 ? 0 : Rounding.significant(total * s / sum)).toArray();
    }
}
