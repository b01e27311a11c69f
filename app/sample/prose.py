"""The text of a made-up paper."""

from dataclasses import dataclass
from random import Random

from citeweight.app.sample.literature import Paper, Use

CITATION = "@"
"""Stands in a sentence where its citations go."""

_INTRODUCTION, _RELATED, _METHODS = "Introduction", "Related work", "Methods"
_RESULTS, _DISCUSSION, _CONCLUSION = "Results", "Discussion", "Conclusion"

# A cited work gets one sentence from each row: {it} is its tool, and {we} the citing paper's.
_SENTENCES: dict[Use, tuple[tuple[str, tuple[str, ...]], ...]] = {
    Use.EXTENDS: (
        (
            _INTRODUCTION,
            (
                "Our work builds directly on {it} @, which brought {its_idea} to {task}.",
                "We extend {it} @ so that it copes with recordings from {habitat}.",
                "{we} is inspired by {it} @, and replaces its weakest stage with {idea}.",
            ),
        ),
        (
            _METHODS,
            (
                "We start from the {it} model @ and modify it to take advantage of {idea}.",
                "Our model generalises {it} @, which it contains as a special case.",
                "We adapt the objective of {it} @, adding a term that rewards stable predictions.",
            ),
        ),
        (
            _METHODS,
            (
                "Following {it} @, we split each recording into overlapping windows.",
                "We keep the training schedule of {it} @ and change only its final stage.",
                "As in {it} @, we normalise each frequency band by its recent history.",
            ),
        ),
        (
            _RESULTS,
            (
                "{we} improves on the original {it} @ by {gain}% in {measure}.",
                "Without {idea}, our {measure} falls back to that of {it} @.",
            ),
        ),
        (
            _CONCLUSION,
            (
                "We have shown that {it} @ can be extended well beyond its first setting.",
                "The design of {it} @ has proved a sound base on which to build.",
            ),
        ),
    ),
    Use.USES: (
        (
            _METHODS,
            (
                "We use {it} @ for {its_task}, with the settings that its authors recommend.",
                "For {its_task} we rely on the released implementation of {it} @.",
                "All {hours} hours of audio were first processed with {it} @.",
            ),
        ),
        (
            _METHODS,
            (
                "We retrained {it} @ on a week of our own recordings from {habitat}.",
                "The output of {it} @ is used as the input to every later stage.",
                "We apply {it} @ separately to each recorder and pool the results.",
            ),
        ),
        (
            _RESULTS,
            (
                "Using {it} @ raised {measure} by {gain}% at the noisiest sites.",
                "When we left out {it} @, {measure} dropped by {gain}%.",
            ),
        ),
    ),
    Use.COMPARES: (
        (
            _RESULTS,
            (
                "We compare against {it} @, a strong baseline for {task}.",
                "{we} outperforms {it} @ by {gain}% in {measure}.",
                "Compared with {it} @, our {measure} is higher in summer and similar in winter.",
                "{it} @ is the better baseline on quiet nights, but falls behind in rain.",
            ),
        ),
        (
            _DISCUSSION,
            (
                "Unlike {it} @, our approach needs no tuning for each site.",
                "In contrast to {it} @, we saw no loss of {measure} over the season.",
            ),
        ),
    ),
}
_IN_PASSING = {
    "essay": (
        "Interest in {its_task} has grown quickly in recent years @.",
        "Several authors have reviewed the difficulties of {its_task} @.",
        "For a broader view of {its_task}, see @.",
        "It is often noted that {its_problem} @.",
        "The promise and the limits of {its_task} have been widely discussed @.",
    ),
    "research": (
        "Many other approaches to {its_task} have been proposed @.",
        "Earlier studies have examined {its_task} in other habitats @.",
        "There is also a line of work on {its_task} @.",
    ),
    "older": (
        "Naturalists have long studied animals by ear @.",
        "Sound carries a great deal of information about an ecosystem @.",
        "Acoustic monitoring has roots in several disciplines @.",
    ),
}
_OPENINGS = {
    _INTRODUCTION: "Recorders can listen where no observer can stay, but {problem}.",
    _RELATED: "The literature on listening to wildlife is large, and we can only sample it.",
    _METHODS: "We placed {sites} recorders in {habitat} and gathered {hours} hours of audio.",
    _RESULTS: "We report {measure} on sites that were held out from all tuning.",
    _DISCUSSION: "Our account is limited to {habitat}, and other habitats may differ.",
    _CONCLUSION: "Reliable {task} is within reach of small teams with modest budgets.",
}


@dataclass(frozen=True, slots=True)
class Claim:
    text: str
    cited: tuple[Paper, ...] = ()


@dataclass(frozen=True, slots=True)
class Text:
    abstract: str
    sections: dict[str, list[Claim]]


def write_up(paper: Paper, random: Random) -> Text:
    facts = {
        "we": paper.name or "Our pipeline",
        "idea": paper.idea,
        "task": paper.topic.task,
        "measure": paper.topic.measure,
        "problem": paper.topic.problem,
        "habitat": paper.habitat,
        "sites": str(random.randint(12, 90)),
        "hours": f"{random.randint(8, 95) * 100:,}",
    }
    sections = {
        heading: [Claim(opening.format(**facts))]
        for heading, opening in _OPENINGS.items()
        if not (paper.is_essay and heading in (_METHODS, _RESULTS))
    }

    used: set[str] = set()

    def say(heading: str, patterns: tuple[str, ...], cited: list[Paper]) -> None:
        first = cited[0]
        about = {"it": first.name, "its_idea": first.idea, "its_task": first.topic.task}
        about |= {"its_problem": first.topic.problem, "gain": str(random.randint(3, 19))}
        pattern = random.choice([each for each in patterns if each not in used] or patterns)
        used.add(pattern)
        sections[heading].append(Claim(pattern.format(**facts, **about), tuple(cited)))

    in_passing: dict[tuple[str, str], list[Paper]] = {}
    for cited, use in paper.cites.items():
        if use is Use.BACKGROUND:
            kind = "essay" if cited.is_essay else "research" if cited.habitat else "older"
            in_passing.setdefault((kind, cited.topic.task), []).append(cited)
    for (kind, task), group in sorted(in_passing.items(), key=lambda item: item[0][0] != "older"):
        is_opening = kind == "older" or (kind == "essay" and task == paper.topic.task)
        for start in range(0, len(group), 3):
            say(_INTRODUCTION if is_opening else _RELATED, _IN_PASSING[kind], group[start:][:3])
    for cited, use in paper.cites.items():
        rows = _SENTENCES.get(use, ())
        for heading, patterns in rows[: len(rows) - (random.random() < 0.5)]:
            say(heading, patterns, [cited])
    return Text(_abstract(paper).format(**facts), sections)


def _abstract(paper: Paper) -> str:
    opening = "Monitoring wildlife by sound is hard because {problem}. "
    if paper.is_essay:
        middle = "We take stock of {task} and suggest where the field should go next."
    elif paper.name:
        middle = "We present {we}, which approaches {task} with {idea}, and test it in {habitat}."
    else:
        middle = "We put {task} to the test on {hours} hours of audio from {habitat}."
    return f"{opening}{middle} This paper is made up, as are its authors and its results."
