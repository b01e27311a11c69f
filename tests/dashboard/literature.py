"""A small made-up corpus, in which one paper is full of every syntax that a page might obey."""

from support.papers import Author, Entry, Paper

ODD_TITLE = (
    "<img src=//127.0.0.1:9/x onerror=alert(1)> **Brine** costs $5 and $x^2$ :red[hot]"
    ' [link](//127.0.0.1:9) title:(a AND "b~) }) DETACH DELETE n //'
)
ODD_NAME = "<b>Bobby</b> *$Tables$* O'Hara"
ODD_PLACE = "=University of <u>Tarn</u> & `Fell`"
ODD_SENTENCE = "We use the <script>alert(2)</script> _gauge_ at $3 or $4 ![x](//127.0.0.1:9/y) of"
USE = "We use the tide gauge and the calibration of"

_OTHERS = [Entry(f"An early note on {thing}", year=1999) for thing in ("kelp", "reefs", "dunes")]


def _follow_up(title, authors, year, used, named, sentence=USE):
    """It leans on its first reference, and names the others in passing."""
    references = [paper.cited() for paper in (used, *named)] + _OTHERS
    passing = ",".join(str(number) for number in range(2, len(references) + 1))
    sections = {
        "Introduction": f"Many have studied tides {{{passing}}}. Our work extends {{1}}.",
        "Methods": f"{sentence} {{1}}. Following {{1}}, we sample the water at dawn.",
        "Results": "Our readings improve on those of {1}. We adopt the error model of {1}.",
    }
    return Paper(title, authors, year, references, sections)


GAUGE = Paper("A tide gauge for the inner moon", ["Ruiz, María"], 2010, _OTHERS, doi="10.5555/tide")
RIDGES = _follow_up("Ice ridges under a tide gauge", ["Ruiz, María", "Ito, Ken"], 2012, GAUGE, [])
FJORDS = _follow_up("Fjords that freeze from below", ["Novak, Petr"], 2014, RIDGES, [GAUGE])
SURVEY = _follow_up("A survey of frozen shores", ["Lind, Sara"], 2016, FJORDS, [GAUGE])
ODD = _follow_up(
    ODD_TITLE,
    [Author("O'Hara, Bobby", institution=ODD_PLACE)],
    2018,
    GAUGE,
    [],
    ODD_SENTENCE,
)
PAPERS = [GAUGE, RIDGES, FJORDS, SURVEY, ODD]
NEWCOMER = _follow_up("Slack water in polar straits", ["Berg, Tove"], 2021, GAUGE, [FJORDS])
