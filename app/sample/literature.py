"""Who wrote what in the made-up field, and how each paper leans on those before it."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random

from citeweight.app.sample.field import (
    ESSAY_VENUE,
    GROUPS,
    HABITATS,
    OLDER_WORKS,
    TOPICS,
    VENUES,
    Group,
    Topic,
)
from citeweight.document import Institution, Person, Work
from citeweight.names import parse_name

_FIRST_YEAR, _YEARS = 2009, 16
_STUDIES_PER_TOPIC = 3
_TOOL_TITLES = (
    "{name}: {task} with {idea}",
    "{name}: better {task} with {idea}",
    "{name}: using {idea} for {task}",
)
_STUDY_TITLES = (
    "{task} in {habitat}: a three-year field trial",
    "How well does {task} work in {habitat}?",
    "{task} through storms and droughts in {habitat}",
)


class Use(Enum):
    BACKGROUND = auto()
    COMPARES = auto()
    USES = auto()
    EXTENDS = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Paper:
    work: Work
    topic: Topic
    habitat: str = ""
    name: str = ""  # of the tool that it presents, if any
    idea: str = ""
    is_essay: bool = False
    cites: dict[Paper, Use] = field(default_factory=dict)


def invent_literature(random: Random) -> list[Paper]:
    """Oldest first. Essays are cited often and in passing, tools seldom and at length."""
    plans = sorted(
        (plan for topic in TOPICS for plan in _plans(topic, random)), key=lambda plan: plan[0]
    )
    older = [
        Paper(Work(title, (parse_name(author),), year, "Made-up Monographs"), TOPICS[0])
        for author, year, title in OLDER_WORKS
    ]
    papers: list[Paper] = []
    for number, (when, topic, title, habitat, name, idea) in enumerate(plans, 1):
        is_essay = title in topic.essays
        work = Work(
            title=title[0].upper() + title[1:],
            authors=_authors(is_essay, random),
            year=_FIRST_YEAR + int(when * _YEARS),
            venue=ESSAY_VENUE if is_essay else random.choice(VENUES),
            doi=f"10.5555/made-up.{number}",  # the prefix that is set aside for examples
        )
        paper = Paper(work, topic, habitat, name, idea, is_essay)
        _choose_references(paper, papers, random)
        paper.cites.update(dict.fromkeys(random.sample(older, 3), Use.BACKGROUND))
        papers.append(paper)
    return papers


def _plans(topic: Topic, random: Random) -> list[tuple[float, Topic, str, str, str, str]]:
    """When each paper appears, from 0 to 1, and what it is about."""
    plans = []
    for index, (name, idea) in enumerate(topic.tools):
        title = random.choice(_TOOL_TITLES).format(name=name, task=topic.task, idea=idea)
        when = 0.9 * (index + random.random()) / len(topic.tools)
        plans.append((when, topic, title, random.choice(HABITATS), name, idea))
    for index, title in enumerate(topic.essays):
        when = 0.8 * (index + random.random()) / len(topic.essays)
        plans.append((when, topic, title, random.choice(HABITATS), "", ""))
    for pattern, habitat in zip(
        _STUDY_TITLES, random.sample(HABITATS, _STUDIES_PER_TOPIC), strict=True
    ):
        title = pattern.format(task=topic.task, habitat=habitat)
        plans.append((random.uniform(0.5, 1), topic, title, habitat, "", ""))
    return plans


def _authors(is_essay: bool, random: Random) -> tuple[Person, ...]:
    weights = [group.essays if is_essay else group.tools for group in GROUPS]
    home, partner = random.choices(GROUPS, weights, k=2)
    members = random.sample(home.members[1:], random.randint(1, 2))
    authors = [_person(name, home) for name in members]
    if partner is not home and random.random() < 0.4:
        authors.append(_person(random.choice(partner.members), partner))
    if random.random() < 0.85:
        authors.append(_person(home.members[0], home))
    return tuple(authors)


def _person(name: str, group: Group) -> Person:
    given, family = name.split()
    return Person(family, given, affiliations=(Institution(group.institution),))


def _choose_references(paper: Paper, earlier: list[Paper], random: Random) -> None:
    tools = [other for other in earlier if other.name]
    rivals = [tool for tool in tools if tool.topic is paper.topic]
    cites = paper.cites
    if not paper.is_essay:
        if rivals:
            cites[random.choice(rivals[-2:])] = Use.EXTENDS if paper.name else Use.USES
        for rival in random.sample(rivals, min(len(rivals), 2)):
            cites.setdefault(rival, Use.COMPARES)
        others = [tool for tool in tools if tool.topic is not paper.topic]
        for tool in random.sample(others[-10:], min(len(others), 2)):
            cites[tool] = Use.USES
    for other in earlier:
        is_near = other.topic is paper.topic
        if other.is_essay:
            chance = 0.8 if is_near else 0.2
        else:
            chance = (0.5 if paper.is_essay else 0.15) if is_near else 0.01
        if random.random() < chance:
            cites.setdefault(other, Use.BACKGROUND)
