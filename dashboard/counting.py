"""The controls for which citations count, and how much."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from citeweight.app.browsing import Options, Scope, SelfCitation, Weighting, results
from citeweight.dashboard import address

_NAMES = ("from", "to", "self", "weighting", "scope")
_WEIGHTINGS = {
    "squared": "Mentions, squared",
    "mentions": "Mentions",
    "importance": "Importance",
    "none": "All equal",
}
_SELF_CITATIONS = {"counted": "Counted", "author": "Without their own", "any": "Without any"}
_SCOPES = {"corpus": "In the corpus", "all": "All that are cited"}

WEIGHTS = {
    Weighting.SQUARED: "by how often the citing paper mentions the work (3 mentions weigh 9)",
    Weighting.MENTIONS: "by how often the citing paper mentions the work (3 mentions weigh 3)",
    Weighting.IMPORTANCE: "by the chance that the citing paper uses or extends the work",
    Weighting.NONE: "equally, which makes the two the same",
}


def options(*, of_authors: bool = True) -> Options:
    """As the address gives them. Only an author has citations that are their own."""
    years = [year if year and year <= 9999 else None for year in map(address.number, _NAMES[:2])]
    first, last = years
    if first and last and first > last:
        first, last = last, first
    excluded = address.choice("self", _self_citations(of_authors))
    return Options(
        weighting=Weighting(address.choice("weighting", _WEIGHTINGS)),
        exclude_self=None if excluded == "counted" else SelfCitation(excluded),
        from_year=first,
        to_year=last,
        scope=Scope.ALL if address.text("scope") == "all" else None,
    )


def carried() -> dict[str, str]:
    """The part of the address that a link keeps, for the same figures on its page."""
    return {name: address.text(name) for name in _NAMES}


def author_address(id: str) -> str:
    return address.to("author", id=id, **carried())


def show_controls(
    places: Sequence[DeltaGenerator], summary: results.Summary, *, of_authors: bool = True
) -> None:
    """Puts the four controls in four places."""
    weighting, self_citations, scope, years = places
    with weighting:
        about = (
            "What one citation is worth. A work that a paper keeps coming back to has usually"
            " shaped it, so the default squares the number of mentions. Importance is the"
            " model's estimate, from 0 to 1, that the work is used or extended."
        )
        address.menu("Weighting", "weighting", _WEIGHTINGS, about)
    with self_citations:
        about = '"Without any" leaves out citations between papers that share an author.'
        if of_authors:
            about += ' "Without their own" still counts those made by a co-author.'
        address.menu("Self-citations", "self", _self_citations(of_authors), about)
    with scope:
        about = "Works that are known only from reference lists can be given credit too."
        address.menu("Works credited", "scope", _SCOPES, about)
    with years:
        _show_years(summary.first_year, summary.last_year)


def _show_years(first: int | None, last: int | None) -> None:
    given = options()
    if not (first and last):
        return
    # A shared address may name years outside the corpus, and the slider must still show them.
    named = [year for year in (given.from_year, given.to_year) if year]
    least, most = min(first, last, *named), max(first, last, *named)

    def spell(years: tuple[int, int]) -> dict[str, int | None]:
        start, end = years
        return {"from": start if start != first else None, "to": end if end != last else None}

    if least < most:
        chosen = (given.from_year or least, given.to_year or most)
        st.slider("Cited in", least, most, **address.bound("years", chosen, spell))


def _self_citations(of_authors: bool) -> dict[str, str]:
    return {key: label for key, label in _SELF_CITATIONS.items() if of_authors or key != "author"}
