from pathlib import Path

from playwright.sync_api import expect

from support.pdfs import pdf_of

from .literature import GAUGE, NEWCOMER, USE


def test_a_pdf_is_ranked_corrected_and_added(visitor, changed_corpus):
    pdf = pdf_of(NEWCOMER)
    visitor.open("analyse")
    visitor.upload("slack water.pdf", pdf)
    visitor.reads("h2.title", NEWCOMER.title)
    visitor.reads(".headline h2", "1 key reference among 5 references")
    first = visitor.page.locator(".card").first
    expect(first.locator("h3")).to_have_text(GAUGE.title)
    expect(first).to_contain_text(USE)
    assert changed_corpus.summary().papers == 5

    visitor.press("No, it is incidental")
    visitor.reads("[aria-pressed=true]", "No, it is incidental")
    [label] = visitor.download("Download 1 label")
    assert (label["cited_title"], label["important"]) == (GAUGE.title, "0")
    assert Path(label["file"]).read_bytes() == pdf
    visitor.press("No, it is incidental")
    expect(visitor.page.get_by_role("button", name="No labels yet")).to_be_disabled()

    visitor.press("Add to the corpus")
    visitor.follow("Open its page")
    visitor.reads("h1", NEWCOMER.title)
    visitor.follow(GAUGE.title)
    visitor.reads(".headline h2", "3 important follow-ups among 5 citations")


def test_a_broken_file_is_named_with_the_cause(visitor):
    visitor.open("analyse")
    visitor.upload("**torn** $1$.pdf", b"%PDF-1.4\nand no more")
    visitor.sees("This file could not be analysed", "[role=alert]")
    visitor.sees("**torn** $1$.pdf: the PDF is truncated", "[role=alert]")
