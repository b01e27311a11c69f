package citeweight;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;

/** A chain of citations, held by its last paper. The first has no {@code link} and no {@code before}. */
final class Chain {
    static final Comparator<Chain> STRONGEST_FIRST = Comparator.<Chain>comparingDouble(chain -> -chain.strength)
            .thenComparingInt(chain -> chain.depth)
            .thenComparing(chain -> chain.paper.id());

    final Paper paper;
    final Neighbours.Link link;
    final Chain before;
    final int depth;
    final double strength;

    Chain(Paper start) {
        this(start, null, null, 0, 1);
    }

    private Chain(Paper paper, Neighbours.Link link, Chain before, int depth, double strength) {
        this.paper = paper;
        this.link = link;
        this.before = before;
        this.depth = depth;
        this.strength = strength;
    }

    /** One level of a breadth-first walk: the strongest chain to each paper that is not yet {@code seen}. */
    static List<Chain> extend(List<Chain> level, Neighbours neighbours, Options.Direction direction, Set<Long> seen) {
        Map<Long, Chain> next = new HashMap<>();
        for (Chain chain : level) {
            for (Neighbours.Link link : neighbours.links(chain.paper, direction)) {
                if (seen.contains(link.paper().node())) continue;
                next.merge(link.paper().node(), chain.then(link), (a, b) -> b.strength > a.strength ? b : a);
            }
        }
        seen.addAll(next.keySet());
        return next.values().stream().sorted(STRONGEST_FIRST).toList();
    }

    /** Dijkstra's search along references, of which a paper has few. Null if it never arrives. */
    static Chain strongest(Paper citing, Paper cited, Neighbours neighbours) {
        PriorityQueue<Chain> queue = new PriorityQueue<>(STRONGEST_FIRST);
        Map<Long, Chain> best = new HashMap<>();
        Set<Long> settled = new HashSet<>();
        queue.add(new Chain(citing));
        while (!queue.isEmpty()) {
            Chain chain = queue.poll();
            if (chain.paper.node() == cited.node()) return chain;
            if (!settled.add(chain.paper.node())) continue;
            for (Neighbours.Link link : neighbours.links(chain.paper, Options.Direction.REFERENCES)) {
                Chain longer = chain.then(link);
                Chain known = best.get(link.paper().node());
                if (known == null || STRONGEST_FIRST.compare(longer, known) < 0) {
                    best.put(link.paper().node(), longer);
                    queue.add(longer);
                }
            }
        }
        return null;
    }

    /** From the last paper back to the first. */
    List<Chain> backwards() {
        List<Chain> chains = new ArrayList<>();
        for (Chain chain = this; chain != null; chain = chain.before) chains.add(chain);
        return chains;
    }

    private Chain then(Neighbours.Link next) {
        return new Chain(next.paper(), next, this, depth + 1, strength * next.citation().strength());
    }
}
