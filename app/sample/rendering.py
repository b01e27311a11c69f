"""A made-up paper as TEI that cites by name, or as JATS that cites by number."""

from collections.abc import Callable, Sequence
from xml.sax.saxutils import escape

from citeweight.app.sample.literature import Paper
from citeweight.app.sample.prose import CITATION, Claim, Text
from citeweight.document import Person, Work

_PROLOGUE = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    "<!-- Made up by citeweight as a sample. No paper, person or institution here is real. -->\n"
)


def as_tei(paper: Paper, text: Text) -> bytes:
    listed = sorted(paper.cites, key=lambda cited: (_cited_as(cited.work), cited.work.title))
    names = [_cited_as(cited.work) for cited in listed]

    def cite(papers: Sequence[Paper]) -> str:
        markers = []
        for index in sorted(map(listed.index, papers)):
            name = names[index]
            letter = chr(ord("a") + names[:index].count(name)) if names.count(name) > 1 else ""
            markers.append(f'<ref type="bibr" target="#b{index}">{escape(name)}{letter}</ref>')
        return f"({'; '.join(markers)})"

    body = "\n".join(
        f'<div><head n="{number}">{heading}</head>{_paragraph(claims, cite)}</div>'
        for number, (heading, claims) in enumerate(text.sections.items(), 1)
    )
    entries = "\n".join(
        f'<biblStruct xml:id="b{index}">{_tei_work(cited.work, in_full=False)}</biblStruct>'
        for index, cited in enumerate(listed)
    )
    return f"""{_PROLOGUE}<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><fileDesc><titleStmt>{_tag("title", paper.work.title)}</titleStmt>
<sourceDesc><biblStruct>{_tei_work(paper.work, in_full=True)}</biblStruct></sourceDesc></fileDesc>
<profileDesc><abstract>{_tag("p", text.abstract)}</abstract></profileDesc></teiHeader>
<text><body>
{body}
</body><back><div type="references"><listBibl>
{entries}
</listBibl></div></back></text></TEI>
""".encode()


def as_jats(paper: Paper, text: Text) -> bytes:
    claims = [claim for section in text.sections.values() for claim in section]
    listed = list(dict.fromkeys(cited for claim in claims for cited in claim.cited))

    def cite(papers: Sequence[Paper]) -> str:
        numbers = sorted(listed.index(cited) + 1 for cited in papers)
        markers = (f'<xref ref-type="bibr" rid="r{number}">{number}</xref>' for number in numbers)
        return f"[{', '.join(markers)}]"

    work = paper.work
    people = "\n".join(
        f'<contrib contrib-type="author">{_jats_name(person)}'
        f"{_tag('aff', person.affiliations[0].name)}</contrib>"
        for person in work.authors
    )
    body = "\n".join(
        f"<sec><title>{heading}</title>{_paragraph(claims, cite)}</sec>"
        for heading, claims in text.sections.items()
    )
    entries = "\n".join(
        f'<ref id="r{number}"><label>{number}</label>{_jats_citation(cited.work)}</ref>'
        for number, cited in enumerate(listed, 1)
    )
    return f"""{_PROLOGUE}<article>
<front><journal-meta>{_tag("journal-title", work.venue)}</journal-meta>
<article-meta>{_tag("article-id", work.doi, ' pub-id-type="doi"')}
<title-group>{_tag("article-title", work.title)}</title-group>
<contrib-group>
{people}
</contrib-group>
<pub-date>{_tag("year", work.year)}</pub-date>
<abstract>{_tag("p", text.abstract)}</abstract></article-meta></front>
<body>
{body}
</body><back><ref-list>
{entries}
</ref-list></back></article>
""".encode()


def _paragraph(claims: Sequence[Claim], cite: Callable[[Sequence[Paper]], str]) -> str:
    sentences = (escape(claim.text).replace(CITATION, cite(claim.cited)) for claim in claims)
    return f"<p>{' '.join(sentences)}</p>"


def _cited_as(work: Work) -> str:
    families = [person.family for person in work.authors]
    names = f"{families[0]} et al." if len(families) > 2 else " and ".join(families)
    return f"{names}, {work.year}"


def _tei_work(work: Work, *, in_full: bool) -> str:
    """A reference has no affiliations, and no DOI either, so that it is matched by its title."""
    people = ""
    for person in work.authors:
        name = _tag("forename", person.given) + _tag("surname", person.family)
        people += f"<author><persName>{name}</persName>"
        if in_full:
            body = _tag("orgName", person.affiliations[0].name, ' type="institution"')
            people += f"<affiliation>{body}</affiliation>"
        people += "</author>"
    title = _tag("title", work.title, ' level="a"')
    doi = _tag("idno", work.doi if in_full else None, ' type="DOI"')
    venue = _tag("title", work.venue, ' level="j"')
    return (
        f"<analytic>{title}{people}{doi}</analytic>"
        f'<monogr>{venue}<imprint><date type="published" when="{work.year}"/></imprint></monogr>'
    )


def _jats_name(person: Person) -> str:
    return f"<name>{_tag('surname', person.family)}{_tag('given-names', person.given)}</name>"


def _jats_citation(work: Work) -> str:
    return (
        '<element-citation publication-type="journal">'
        f"<person-group>{''.join(map(_jats_name, work.authors))}</person-group>"
        + _tag("article-title", work.title)
        + _tag("source", work.venue)
        + _tag("year", work.year)
        + _tag("pub-id", work.doi, ' pub-id-type="doi"')
        + "</element-citation>"
    )


def _tag(name: str, value: str | int | None, attributes: str = "") -> str:
    return f"<{name}{attributes}>{escape(str(value))}</{name}>" if value else ""
