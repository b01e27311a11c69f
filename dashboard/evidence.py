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
    balanced = el("span", "Balanced", data_tip="Only the citations that are likely important")
    high = el("span", "High recall", data_tip="Also the doubtful ones, so that few are missed")
    links = {
        "balanced": (balanced, address.changed(page, recall=None)),
        "high": (high, address.changed(page, recall="high")),
    }
    return tabs(links, "high" if is_high_recall() else "balanced", "switch")


def verdict_bar(important: int, other: int, unknown: int = 0) -> Element:
    parts = (("weighted", important), ("plain.faint", other), ("unknown", unknown))
    return el("div.shares", (el(f"i.{style}", style=f"flex:{n}") for style, n in parts if n))


def recall_remark() -> str | None:
    remark = " High recall adds the doubtful cases, so expect more false alarms."
    return remark if is_high_recall() else None


def card(
    id: str, title: Content, about: str, evidence: results.Evidence, footer: Content = None
) -> Element:
    """The most telling sentence is shown, and the others unfold."""
    shown, folded = evidence.contexts[:1], evidence.contexts[1:]
    label = counted(len(folded), "more sentence")
    reasons = (el("li", reason[:1].upper() + reason[1:]) for reason in evidence.reasons)
    return el(
        "article.card.important" if is_important(evidence) else "article.card",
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
