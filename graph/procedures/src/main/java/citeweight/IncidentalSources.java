package citeweight;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;
import org.neo4j.graphdb.Node;

/** Finds pairs whose citations are incidental more often than either side's other citations. */
final class IncidentalSources {
    private static final int MIN_CITATIONS = 5;

    /** Judged citations, and the incidental ones among them. */
    private static class Share {
        int judged;
        int incidental;

        void add(Citation citation) {
            if (citation.important() == null) return;
            judged++;
            if (!citation.important()) incidental++;
        }
    }

    private static final class Pair extends Share {
        final IntHashSet citers = new IntHashSet();
    }

    private record Finding(int source, int target, Pair pair, double expected, double p) {}

    private final Network network;
    private final Snapshot.Groups groups;
    private final Share[] given;
    private final double[] logFactorial;
    private final List<Finding> findings = new ArrayList<>();
    private int tested;

    IncidentalSources(Network network, Snapshot.Groups groups) {
        this.network = network;
        this.groups = groups;
        given = new Share[groups.nodes().length];
        logFactorial = new double[network.cites.target().length + 1];
        for (int n = 2; n < logFactorial.length; n++) logFactorial[n] = logFactorial[n - 1] + Math.log(n);
    }

    List<Rows.Incidental> rows(LongFunction<Node> node) {
        Flows flows = new Flows(network, groups);
        for (int target = 0; target < given.length; target++) test(flows, target);
        findings.sort(Comparator.comparingDouble(Finding::p)
                .thenComparingInt(Finding::target)
                .thenComparingInt(Finding::source));
        Rows.Incidental[] rows = new Rows.Incidental[findings.size()];
        double q = 1;
        for (int i = rows.length - 1; i >= 0; i--) {
            Finding found = findings.get(i);
            q = Math.min(q, found.p * tested / (i + 1));
            rows[i] = new Rows.Incidental(
                    node.apply(groups.nodes()[found.source]),
                    node.apply(groups.nodes()[found.target]),
                    found.pair.judged,
                    found.pair.incidental,
                    found.pair.citers.size(),
                    found.expected,
                    found.p,
                    Rounding.significant(q));
        }
        return List.of(rows);
    }

    private void test(Flows flows, int target) {
        Share received = new Share();
        for (int paper : network.papers(groups, target)) {
            network.eachCitation(paper, groups, target, (citer, citation) -> received.add(citation));
        }
        if (received.judged < MIN_CITATIONS) return;
        Map<Integer, Pair> pairs = new HashMap<>();
        flows.each(target, (source, citer, citation) -> {
            if (citation.important() == null) return;
            Pair pair = pairs.computeIfAbsent(source, s -> new Pair());
            pair.add(citation);
            pair.citers.add(citer);
        });
        pairs.forEach((source, pair) -> {
            if (pair.judged < MIN_CITATIONS) return;
            tested++;
            Share made = givenBy(source);
            double expected = Rounding.decimals(Math.max(expected(pair, received), expected(pair, made)));
            if (pair.incidental <= expected) return;
            double p = Math.min(1, Math.max(tail(pair, received), tail(pair, made)));
            findings.add(new Finding(source, target, pair, expected, Rounding.significant(p)));
        });
    }

    private Share givenBy(int source) {
        if (given[source] == null) {
            given[source] = new Share();
            Digraph papers = groups.papers();
            Digraph cites = network.cites;
            for (int p = papers.first(source); p < papers.end(source); p++) {
                for (int e = cites.first(papers.target()[p]); e < cites.end(papers.target()[p]); e++) {
                    if (network.inScope(cites.target()[e])) given[source].add(network.citation(e));
                }
            }
        }
        return given[source];
    }

    /** At the rate of the citations in {@code whole} that are not the pair's; none, and all are expected. */
    private static double expected(Share pair, Share whole) {
        int others = whole.judged - pair.judged;
        return others == 0 ? pair.judged : (double) pair.judged * (whole.incidental - pair.incidental) / others;
    }

    /** The chance of at least so many incidental ones if the pair's were drawn from the whole. */
    private double tail(Share pair, Share whole) {
        double sum = 0;
        for (int k = pair.incidental; k <= Math.min(pair.judged, whole.incidental); k++) {
            sum += Math.exp(logChoose(whole.incidental, k)
                    + logChoose(whole.judged - whole.incidental, pair.judged - k)
                    - logChoose(whole.judged, pair.judged));
        }
        return sum;
    }

    private double logChoose(int n, int k) {
        return logFactorial[n] - logFactorial[k] - logFactorial[n - k];
    }
}
