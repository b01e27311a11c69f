package citeweight;

import java.util.Arrays;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Adjacency lists in flat arrays. The edges of vertex v are numbered first(v) up to end(v), in the
 * order of their targets. {@code origin} gives each edge's number in whatever this was made from.
 */
record Digraph(int[] offsets, int[] target, int[] origin, int targetCount) {

    interface EdgeTest {
        boolean keeps(int source, int edge);
    }

    /** Collects edges in any order. */
    static final class Builder {
        private final IntArrayList sources = new IntArrayList();
        private final IntArrayList targets = new IntArrayList();

        void add(int source, int target) {
            sources.add(source);
            targets.add(target);
        }

        Digraph build(int sourceCount, int targetCount) {
            int[] offsets = offsets(sources.toArray(), sourceCount);
            int[] next = offsets.clone();
            long[] packed = new long[sources.size()];
            for (int e = 0; e < packed.length; e++) {
                packed[next[sources.get(e)]++] = (long) targets.get(e) << 32 | e;
            }
            for (int v = 0; v < sourceCount; v++) Arrays.sort(packed, offsets[v], offsets[v + 1]);
            int[] target = new int[packed.length];
            int[] origin = new int[packed.length];
            for (int e = 0; e < packed.length; e++) {
                target[e] = (int) (packed[e] >>> 32);
                origin[e] = (int) packed[e];
            }
            return new Digraph(offsets, target, origin, targetCount);
        }
    }

    int size() {
        return offsets.length - 1;
    }

    int first(int vertex) {
        return offsets[vertex];
    }

    int end(int vertex) {
        return offsets[vertex + 1];
    }

    int degree(int vertex) {
        return end(vertex) - first(vertex);
    }

    boolean joins(int source, int to) {
        return Arrays.binarySearch(target, first(source), end(source), to) >= 0;
    }

    Digraph reversed() {
        int[] starts = offsets(target, targetCount);
        int[] next = starts.clone();
        int[] sources = new int[target.length];
        int[] origins = new int[target.length];
        for (int v = 0; v < size(); v++) {
            for (int e = first(v); e < end(v); e++) {
                int slot = next[target[e]]++;
                sources[slot] = v;
                origins[slot] = e;
            }
        }
        return new Digraph(starts, sources, origins, size());
    }

    Digraph filtered(EdgeTest test) {
        int[] starts = new int[offsets.length];
        int[] origins = new int[target.length];
        int kept = 0;
        for (int v = 0; v < size(); v++) {
            for (int e = first(v); e < end(v); e++) {
                if (test.keeps(v, e)) origins[kept++] = e;
            }
            starts[v + 1] = kept;
        }
        if (kept == target.length) return new Digraph(offsets, target, origins, targetCount);
        int[] targets = new int[kept];
        for (int e = 0; e < kept; e++) targets[e] = target[origins[e]];
        return new Digraph(starts, targets, Arrays.copyOf(origins, kept), targetCount);
    }

    Digraph withoutRepeats() {
        return filtered((v, e) -> e == first(v) || target[e] != target[e - 1]);
    }

    private static int[] offsets(int[] vertices, int count) {
        int[] offsets = new int[count + 1];
        for (int vertex : vertices) offsets[vertex + 1]++;
        for (int v = 0; v < count; v++) offsets[v + 1] += offsets[v];
        return offsets;
    }
}
