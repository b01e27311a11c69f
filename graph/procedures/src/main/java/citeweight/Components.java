package citeweight;

import java.util.Arrays;
import org.neo4j.procedure.TerminationGuard;

/** Strongly connected components, numbered so that every edge between two leads to the higher one. */
record Components(int[] of, Digraph members) {

    /** Tarjan's algorithm, with a stack of its own: chains of citations outgrow the thread's. */
    static Components of(Digraph graph, TerminationGuard guard) {
        int size = graph.size();
        int[] component = new int[size];
        Arrays.fill(component, -1);
        int[] found = new int[size];
        int[] low = new int[size];
        int[] nextEdge = graph.offsets().clone();
        int[] path = new int[size];
        int[] open = new int[size];
        int clock = 0;
        int opened = 0;
        int count = 0;
        for (int root = 0; root < size; root++) {
            if (found[root] > 0) continue;
            path[0] = root;
            for (int depth = 0; depth >= 0; ) {
                int v = path[depth];
                if (found[v] == 0) {
                    found[v] = low[v] = ++clock;
                    open[opened++] = v;
                    if (clock % 4096 == 0) guard.check();
                }
                if (nextEdge[v] < graph.end(v)) {
                    int w = graph.target()[nextEdge[v]++];
                    if (found[w] == 0) path[++depth] = w;
                    else if (component[w] < 0) low[v] = Math.min(low[v], found[w]);
                    continue;
                }
                if (low[v] == found[v]) {
                    while (component[v] < 0) component[open[--opened]] = count;
                    count++;
                }
                if (--depth >= 0) low[path[depth]] = Math.min(low[path[depth]], low[v]);
            }
        }
        Digraph.Builder members = new Digraph.Builder();
        for (int v = 0; v < size; v++) {
            component[v] = count - 1 - component[v];
            members.add(component[v], v);
        }
        return new Components(component, members.build(count, size));
    }

    int count() {
        return members.size();
    }

    /** The acyclic graph that is left when each component is one vertex. */
    Digraph condense(Digraph graph) {
        Digraph.Builder edges = new Digraph.Builder();
        for (int v : members.target()) {
            for (int e = graph.first(v); e < graph.end(v); e++) {
                int cited = of[graph.target()[e]];
                if (cited != of[v]) edges.add(of[v], cited);
            }
        }
        return edges.build(count(), count()).withoutRepeats();
    }
}
