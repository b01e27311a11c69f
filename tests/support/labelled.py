"""Made-up papers whose important references follow a rule, and labels files for them."""

import csv
from random import Random

from support.papers import Entry, Paper

_SUBJECTS = ("tides", "moss", "glaciers", "dunes", "reefs", "geysers", "lichens", "comets")
_SENTENCES = {
    0: ("Related work", "Many have studied such things {{{0}}}."),
    1: ("Results", "The error is lower compared with the baseline {{{0}}}."),
    2: ("Methods", "We use the survey of {{{0}}}."),
    3: ("Methods", "We extend the model of {{{0}}}."),
}
GRADES = (0, 0, 0, 0, 1, 1, 2, 3)


def graded_paper(number):
    """A paper, and each reference's grade. Wording tells the grade; counts cannot."""
    random = Random(number)
    grades = random.sample(GRADES, len(GRADES))
    entries = [
        Entry(f"The {subject} of region {number}{subject[::-1]}", [f"{subject.title()}on, Ada"])
        for subject in _SUBJECTS
    ]
    sections = {"Related work": "", "Methods": "", "Results": ""}
    for place, grade in enumerate(grades, 1):
        heading, sentence = _SENTENCES[grade]
        sections[heading] += f"{sentence.format(place)} " * random.randint(1, 2)
    return Paper(f"Made-up study {number}", references=entries, sections=sections), grades


def write_labels(folder, papers=12, important=lambda grade: grade >= 2, graded=False):
    """Writes the papers and their labels.csv, and returns the latter's path."""
    rows = []
    for number in range(papers):
        paper, grades = graded_paper(number)
        paper.write(folder / "papers" / f"{number}.xml")
        rows += [
            [f"papers/{number}.xml", entry.title, int(important(grade)), grade if graded else ""]
            for entry, grade in zip(paper.references, grades, strict=True)
        ]
    path = folder / "labels.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["file", "cited_title", "important", "grade"], *rows])
    return path
