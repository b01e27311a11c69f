package citeweight;

import java.util.Arrays;

/** The h-index and its relatives, over the scores of some papers. */
final class Hirsch {
    private Hirsch() {}

    static int h(double[] scores) {
        double[] rising = sorted(scores);
        int h = 0;
        while (h < rising.length && rising[rising.length - 1 - h] >= h + 1) h++;
        return h;
    }

    static int g(double[] scores) {
        double[] rising = sorted(scores);
        int g = 0;
        for (double sum = 0; g < rising.length; g++) {
            sum += rising[rising.length - 1 - g];
            if (Rounding.decimals(sum) < (g + 1.0) * (g + 1.0)) break;
        }
        return g;
    }

    /** Schreiber's index, where {@code sharers} holds each paper's number of authors. */
    static double hm(double[] scores, int[] sharers) {
        Integer[] bestFirst = new Integer[scores.length];
        Arrays.setAll(bestFirst, p -> p);
        Arrays.sort(bestFirst, (a, b) ->
                scores[a] == scores[b] ? sharers[a] - sharers[b] : Double.compare(scores[b], scores[a]));
        double rank = 0;
        for (int p : bestFirst) {
            double next = rank + 1.0 / sharers[p];
            if (Rounding.decimals(next) > scores[p]) break;
            rank = next;
        }
        return Rounding.decimals(rank);
    }

    private static double[] sorted(double[] scores) {
        double[] copy = scores.clone();
        Arrays.sort(copy);
        return copy;
    }
}
