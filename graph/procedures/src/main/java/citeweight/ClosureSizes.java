package citeweight;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Counts the papers that reach each paper. A block of papers at a time gets one bit each, and the
 * bits flow down the condensed graph.
 *
 * <p>To estimate, papers are taken in the order of a hash of their ids, and a component retires once
 * {@link #SAMPLE} of them have reached it: a bottom-k sketch, of which only the count is kept.
 * All that it cites has retired with it, so the dense part of the graph soon costs nothing.
 */
record ClosureSizes(int[] sizes, BitSet estimated) {
    private static final int EXACT_UP_TO = 200_000;
    /** The standard error is under 1 / sqrt(SAMPLE). */
    private static final int SAMPLE = 20_000;
    private static final int MAX_WORDS_IN_ALL = 1 << 24;
    private static final int MAX_WORDS_IN_ROW = 32;

    static ClosureSizes of(Network network) {
        int papers = network.cites.size();
        boolean exact = network.options.exact == null ? papers <= EXACT_UP_TO : network.options.exact;
        Components components = network.components();
        Digraph graph = components.condense(network.cites);
        int[] order = exact ? components.members().target() : byHash(network.all.idHash);
        int words = Math.max(1, Math.min(MAX_WORDS_IN_ROW, MAX_WORDS_IN_ALL / (graph.size() + 1)));

        long[] rows = new long[graph.size() * words];
        long[] row = new long[words];
        int[] reached = new int[graph.size()];
        BitSet pending = new BitSet();
        BitSet retired = new BitSet();
        int retiredSinceFilter = 0;
        for (int from = 0; from < papers; from += 64 * words) {
            int seen = Math.min(from + 64 * words, papers);
            for (int bit = 0; bit < seen - from; bit++) {
                int c = components.of()[order[from + bit]];
                if (retired.get(c)) continue;
                rows[c * words + bit / 64] |= 1L << bit;
                pending.set(c);
            }
            network.guard.check();
            int[] target = graph.target();
            for (int c = pending.nextSetBit(0); c >= 0; c = pending.nextSetBit(c + 1)) {
                System.arraycopy(rows, c * words, row, 0, words);
                Arrays.fill(rows, c * words, (c + 1) * words, 0);
                for (long word : row) reached[c] += Long.bitCount(word);
                for (int e = graph.first(c), end = graph.end(c); e < end; e++) {
                    if (retired.get(target[e])) continue;
                    pending.set(target[e]);
                    for (int w = 0, at = target[e] * words; w < words; w++) rows[at + w] |= row[w];
                }
                if (!exact && reached[c] >= SAMPLE && seen < papers) {
                    reached[c] = (int) Math.round((double) reached[c] * papers / seen);
                    retired.set(c);
                    retiredSinceFilter++;
                }
            }
            pending.clear();
            if (retiredSinceFilter > graph.size() / 100) {
                graph = graph.filtered((c, e) -> !retired.get(target[e]));
                retiredSinceFilter = 0;
            }
        }

        ClosureSizes result = new ClosureSizes(new int[papers], new BitSet());
        for (int p = 0; p < papers; p++) {
            result.sizes[p] = reached[components.of()[p]] - 1;
            result.estimated.set(p, retired.get(components.of()[p]));
        }
        return result;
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
