"""One citation as a card: its verdict, its reasons, and its sentences with the marker lit."""

from citeweight.app.browsing import results
from citeweight.dashboard import address
from citeweight.dashboard.markup import Content, Element, el, joined
from citeweight.dashboard.parts import tabs
from citeweight.dashboard.wording import counted

_GRADES = {
    "extends": "Builds on the work and changes it",
    "uses": "Uses the work's method, data or result",
    "comparison": "Compares itself with the work",
    "related work": "Names the work as background",
}


def is_high_recall() -> bool:
    return address.text("recall") == "high"


def is_important(evidence: results.Evidence) -> bool:
    """At the operating point that the address chooses."""
    return bool(evidence.important or (is_high_recall() and evidence.possibly_important))


def recall_switch(page: str) -> Element:
    balanced = el("span", "Balanced", data_tip="Weighs missed citations against false alarms")
    high = el("span", "High recall", data_tip="Misses few, at the price of more false alarms")
    links = {
        "balanced": (balanced, address.changed(page, recall=None)),
        "high": (high, address.changed(page, recall="high")),
    }
    return tabs(links, "high" if is_high_recall() else "balanced", "switch")


def card(
    id: str, title: Content, about: str, evidence: results.Evidence, footer: Content = None
) -> Element:
    """Only an important citation shows a sentence unasked, which keeps a long list calm."""
    important = is_important(evidence)
    shown, folded = evidence.contexts[: int(important)], evidence.contexts[int(important) :]
    label = counted(len(folded), "more sentence" if shown else "sentence")
    reasons = (el("li", reason[:1].upper() + reason[1:]) for reason in evidence.reasons)
    return el(
        "article.card.important" if important else "article.card",
        el("div.verdict", _verdict(evidence)),
        el(
            "div.case",
            el("h3", title),
            el("div.quiet", joined(" · ", [about, "self-citation" * bool(evidence.self_citation)])),
            el("ul.reasons", reasons) if evidence.reasons else None,
            map(_quotation, shown),
            el("details", el("summary", label), map(_quotation, folded), id=id) if folded else None,
            footer,
        ),
    )


def _verdict(evidence: results.Evidence) -> Content:
    mentions = None if evidence.mentions is None else counted(evidence.mentions, "mention")
    if evidence.importance is None:
        tip = "The citing paper's text was not available, or could not be read well"
        return el("span.grade", "not judged", data_tip=tip), el("span.quiet", mentions)
    tip = "The estimated chance that the cited work is used or extended"
    return (
        el("span.grade", evidence.grade, data_tip=_GRADES.get(evidence.grade or "")),
        el("span.quiet", el("b", f"{evidence.importance:.0%}"), " importance", data_tip=tip),
        el("span.quiet", mentions),
    )


def _quotation(context: results.Context) -> Element:
    text, start, end = context.text, context.start, context.end
    marked = (text[:start], el("mark", text[start:end]), text[end:]) if start < end else text
    place = (context.section or "").replace("_", " ").replace("main", "body")
    return el("blockquote", el("span", marked), el("cite", place) if place else None)
