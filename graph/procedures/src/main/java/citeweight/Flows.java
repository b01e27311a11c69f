package citeweight;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Citations between papers, summed into citations between their authors, venues or institutions. */
final class Flows {
    record Flow(int source, int target, Tally tally) {}

    interface FlowAction {
        void accept(int source, int citer, Citation citation);
    }

    private final Network network;
    private final Snapshot.Groups groups;
    private final Flow[] bySource;

    Flows(Network network, Snapshot.Groups groups) {
        this.network = network;
        this.groups = groups;
        bySource = new Flow[groups.nodes().length];
    }

    /** What the other groups give this one, in the order of their ids. */
    List<Flow> into(int target) {
        List<Flow> flows = new ArrayList<>();
        each(target, (source, citer, citation) -> {
            if (source == target) return;
            if (bySource[source] == null) {
                bySource[source] = new Flow(source, target, new Tally(network.options));
                flows.add(bySource[source]);
            }
            bySource[source].tally.add(citation);
        });
        for (Flow flow : flows) bySource[flow.source] = null;
        flows.sort(Comparator.comparingInt(Flow::source));
        return flows;
    }

    Stream<Flow> all() {
        return IntStream.range(0, bySource.length).boxed().flatMap(target -> into(target).stream());
    }

    Stream<Flow> involving(int group) {
        BitSet targets = new BitSet();
        targets.set(group);
        Digraph papers = groups.papers();
        Digraph cites = network.cites;
        Digraph ofPaper = groups.ofPaper();
        for (int p = papers.first(group); p < papers.end(group); p++) {
            for (int e = cites.first(papers.target()[p]); e < cites.end(papers.target()[p]); e++) {
                int cited = cites.target()[e];
                for (int g = ofPaper.first(cited); g < ofPaper.end(cited); g++) targets.set(ofPaper.target()[g]);
            }
        }
        return targets.stream()
                .boxed()
                .flatMap(target -> into(target).stream())
                .filter(flow -> flow.source == group || flow.target == group);
    }

    /** Each citation that the target receives, once for every group of the citing paper. */
    void each(int target, FlowAction action) {
        Digraph ofPaper = groups.ofPaper();
        for (int paper : network.papers(groups, target)) {
            network.eachCitation(paper, groups, target, (citer, citation) -> {
                for (int e = ofPaper.first(citer); e < ofPaper.end(citer); e++) {
                    action.accept(ofPaper.target()[e], citer, citation);
                }
            });
        }
    }
}
