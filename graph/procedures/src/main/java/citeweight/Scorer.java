package citeweight;

import static citeweight.Citation.UNKNOWN;

/** Fills the rows of papers, and of authors, venues and institutions, one at a time. */
final class Scorer {
    private final Network network;
    private final Options options;
    private final int[] year;
    private final int lastYear;
    private final Digraph authors;
    /** For each author, the last row that counted them as a citer. */
    private final int[] countedIn;
    private int rowNumber;

    Scorer(Network network) {
        this.network = network;
        options = network.options;
        year = network.all.year;
        lastYear = Math.min(network.all.lastYear, options.toYear);
        authors = network.all.groups.get(Kind.AUTHOR).ofPaper();
        countedIn = new int[authors.targetCount()];
    }

    <R extends Rows.Reach> R paper(int paper, R row) {
        rowNumber++;
        Tally tally = new Tally(options);
        network.eachCitation(paper, (citer, citation) -> {
            tally.add(citation);
            row.citing_authors += newAuthors(citer);
        });
        row.important_per_year = perYear(tally.important, year[paper]);
        return tally.into(row);
    }

    <R extends Rows.Indices> R group(Snapshot.Groups groups, int group, R row) {
        rowNumber++;
        int[] papers = network.papers(groups, group);
        double[] plain = new double[papers.length];
        double[] weighted = new double[papers.length];
        int[] sharers = new int[papers.length];
        int firstYear = UNKNOWN;
        Tally total = new Tally(options);
        for (int i = 0; i < papers.length; i++) {
            Tally tally = new Tally(options);
            network.eachCitation(papers[i], groups, group, (citer, citation) -> {
                tally.add(citation);
                total.add(citation);
                row.citing_authors += newAuthors(citer);
            });
            plain[i] = tally.citations;
            weighted[i] = tally.cip();
            sharers[i] = groups.ofPaper().degree(papers[i]);
            int published = year[papers[i]];
            if (published != UNKNOWN && (firstYear == UNKNOWN || published < firstYear)) firstYear = published;
        }
        row.papers = papers.length;
        row.important_per_year = perYear(total.important, firstYear);
        row.h_index = Hirsch.h(plain);
        row.hip_index = Hirsch.h(weighted);
        row.g_index = Hirsch.g(plain);
        row.weighted_g_index = Hirsch.g(weighted);
        row.hm_index = Hirsch.hm(plain, sharers);
        row.weighted_hm_index = Hirsch.hm(weighted, sharers);
        return total.into(row);
    }

    <R extends Rows.Standing> R standing(Snapshot.Groups groups, int group, Eigenfactor eigenfactor, R row) {
        Tally early = new Tally(options);
        int paperYears = 0;
        for (int paper : network.papers(groups, group)) {
            if (year[paper] == UNKNOWN) continue;
            int from = Math.max(year[paper] + 1, options.fromYear);
            int to = Math.min(year[paper] + 2, lastYear);
            if (from > to) continue;
            paperYears += to - from + 1;
            network.eachCitation(paper, groups, group, (citer, citation) -> {
                if (from <= year[citer] && year[citer] <= to) early.add(citation);
            });
        }
        if (paperYears > 0) {
            row.impact_factor = Rounding.decimals((double) early.citations / paperYears);
            row.weighted_impact_factor = Rounding.decimals(early.cip() / paperYears);
        }
        row.eigenfactor = eigenfactor.plain()[group];
        row.weighted_eigenfactor = eigenfactor.weighted()[group];
        return group(groups, group, row);
    }

    private int newAuthors(int citer) {
        int count = 0;
        for (int e = authors.first(citer); e < authors.end(citer); e++) {
            int author = authors.target()[e];
            if (countedIn[author] != rowNumber) count++;
            countedIn[author] = rowNumber;
        }
        return count;
    }

    private Double perYear(long count, int since) {
        if (since == UNKNOWN) return null;
        double years = (double) lastYear - Math.max(since, options.fromYear) + 1;
        return Rounding.decimals(count / Math.max(years, 1));
    }
}
