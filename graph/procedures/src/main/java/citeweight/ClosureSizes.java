package citeweight;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Counts the papers that reach each paper. A block of papers at a time gets one bit each, and the
 * bits flow down the condensed graph.
 *
 * <p>To estimate, papers are taken in rounds, in the order of a hash of their ids, and a component
 * retires once {@link #SAMPLE} of them have reached it: a bottom-k sketch, of which only the count
 * is kept. All that it cites has retired with it, so the dense part of the graph soon costs nothing.
 */
final class ClosureSizes {
    private static final int EXACT_UP_TO = 200_000;
    /** The standard error is under 1 / sqrt(SAMPLE). */
    private static final int SAMPLE = 20_000;
    private static final int MAX_WORDS_IN_ALL = 1 << 24;
    private static final int MAX_WORDS_IN_ROW = 32;

    private final Network network;
    private final int[] component;
    private final int[] reached;
    private final BitSet retired = new BitSet();

    ClosureSizes(Network network) {
        this.network = network;
        component = network.components().of();
        Digraph graph = network.components().condense(network.cites);
        reached = new int[graph.size()];
        int words = Math.max(1, Math.min(MAX_WORDS_IN_ROW, MAX_WORDS_IN_ALL / (graph.size() + 1)));
        long[] rows = new long[graph.size() * words];
        int papers = component.length;
        if (network.options.exact == null ? papers <= EXACT_UP_TO : network.options.exact) {
            count(graph, Arrays.stream(component), rows, words);
            return;
        }
        int[] order = byHash(network.all.idHash);
        for (int seen = 0; seen < papers; ) {
            int next = Math.min(papers, Math.max(SAMPLE, seen + seen / 4));
            count(graph, Arrays.stream(order, seen, next).map(paper -> component[paper]), rows, words);
            seen = next;
            if (seen < papers) graph = retire(graph, (double) papers / seen);
        }
    }

    int size(int paper) {
        return reached[component[paper]] - 1;
    }

    boolean isEstimated(int paper) {
        return retired.get(component[paper]);
    }

    boolean anyEstimated() {
        return !retired.isEmpty();
    }

    /** Adds one to every component that a source reaches. Neighbours in the order share most of those. */
    private void count(Digraph graph, IntStream sources, long[] rows, int words) {
        BitSet pending = new BitSet();
        int bit = 0;
        for (int c : sources.filter(c -> !retired.get(c)).sorted().toArray()) {
            if (graph.degree(c) == 0) {
                reached[c]++;
                continue;
            }
            rows[c * words + bit / 64] |= 1L << bit;
            pending.set(c);
            if (++bit == 64 * words) {
                flow(graph, pending, rows, words);
                bit = 0;
            }
        }
        flow(graph, pending, rows, words);
    }

    /** Leaves {@code pending} and {@code rows} empty. */
    private void flow(Digraph graph, BitSet pending, long[] rows, int words) {
        network.guard.check();
        long[] row = new long[words];
        int[] target = graph.target();
        for (int c = pending.nextSetBit(0); c >= 0; c = pending.nextSetBit(c + 1)) {
            System.arraycopy(rows, c * words, row, 0, words);
            Arrays.fill(rows, c * words, (c + 1) * words, 0);
            for (long word : row) reached[c] += Long.bitCount(word);
            for (int e = graph.first(c), end = graph.end(c); e < end; e++) {
                pending.set(target[e]);
                for (int w = 0, at = target[e] * words; w < words; w++) rows[at + w] |= row[w];
            }
        }
        pending.clear();
    }

    private Digraph retire(Digraph graph, double papersPerSample) {
        for (int c = retired.nextClearBit(0); c < reached.length; c = retired.nextClearBit(c + 1)) {
            if (reached[c] < SAMPLE) continue;
            reached[c] = (int) Math.round(reached[c] * papersPerSample);
            retired.set(c);
        }
        return graph.filtered((c, e) -> !retired.get(graph.target()[e]));
    }

    private static int[] byHash(int[] idHash) {
        // Neighbouring ids have neighbouring hash codes; the generator's first output scatters them.
        return IntStream.range(0, idHash.length)
                .mapToLong(p -> new SplittableRandom(idHash[p]).nextLong() << 32 | p)
                .sorted()
                .mapToInt(packed -> (int) packed)
                .toArray();
    }
}
