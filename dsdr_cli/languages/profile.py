"""What differs by language. It is all data, one file a language under `data/`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

_DATA = files(__package__) / "data"


@dataclass(frozen=True)
class Profile:
    """A language with no file has the defaults. Words are in lower case.

    In a file, words are separated by spaces and phrases by commas.
    """

    name: str = ""
    stemmer: bool = False  # Snowball has one under `name`
    full_stop: bool = True  # a dot can end a sentence
    ordinal_dot: bool = False  # "3." is "third"
    elides: bool = False  # as in "l'argent"
    answered: float = 0.34  # of a query's rarity, held by a passage that answers it

    # Words
    abbreviations: tuple[str, ...] = ()  # that never end a sentence
    before_numbers: tuple[str, ...] = ()  # abbreviations if a number or lower case follows
    ending_abbreviations: tuple[str, ...] = ()  # that can also end one
    after_times: tuple[str, ...] = ()  # capitalized words that go on after "9 a.m."
    unfinished: tuple[str, ...] = ()  # that cannot end a line's thought
    plain: tuple[str, ...] = ()  # articles, auxiliaries and such, which never change a claim
    negations: tuple[str, ...] = ()
    function: tuple[str, ...] = ()  # the other stop words
    content: tuple[str, ...] = ()  # what a borrowed list wrongly takes for stop words
    numbers: tuple[str, ...] = ()  # from two upwards
    tens: tuple[str, ...] = ()  # from twenty upwards
    one: tuple[str, ...] = ()
    minor: tuple[str, ...] = ()  # harmless to add or drop, though not to exchange
    roughly: tuple[str, ...] = ()  # harmless before a number
    roles: tuple[str, ...] = ()  # plain prepositions that say who does what to whom
    prepositions: tuple[str, ...] = ()  # all the plain ones
    joints: tuple[str, ...] = ()  # that join clauses
    subordinators: tuple[str, ...] = ()  # as "that"
    infinitive: tuple[str, ...] = ()  # as "to"
    passive: tuple[str, ...] = ()  # auxiliaries
    future: tuple[str, ...] = ()
    past: tuple[str, ...] = ()  # auxiliaries and endings
    requests: tuple[str, ...] = ()  # that frame a query and say nothing of its subject
    vague: tuple[str, ...] = ()  # content words that name no subject
    excess: tuple[str, ...] = ()  # that make a complaint of the next word
    particles: tuple[str, ...] = ()  # that complete a verb, as in "top up"
    praise: tuple[str, ...] = ()
    complaint: tuple[str, ...] = ()
    modals: tuple[str, ...] = ()
    hedges: tuple[str, ...] = ()  # of doubt, demand, condition and degree
    reports: tuple[str, ...] = ()  # verbs whose frame leaves a claim standing
    achieves: tuple[str, ...] = ()  # verbs whose infinitive did happen, as in "managed to"
    articles: tuple[str, ...] = ()
    prefixes: tuple[str, ...] = ()  # articles that are written onto a word
    parties: tuple[str, ...] = ()  # pronouns of the writer and the reader
    joiners: tuple[str, ...] = ()  # connectives that may stand anywhere in a sentence
    demonstratives: tuple[str, ...] = ()  # that point at a noun said before
    noises: tuple[str, ...] = ()  # that a transcript notes in brackets
    at_hand: tuple[str, ...] = ()  # nouns that need no introduction, as in "this year"

    # Phrases
    references: tuple[str, ...] = ()  # headings of a list of them
    summaries: tuple[str, ...] = ()  # headings of a section that sums a document up
    captions: tuple[str, ...] = ()
    sign_offs: tuple[str, ...] = ()
    asks_figure: tuple[str, ...] = ()  # questions that a number or a date answers
    contrasts: tuple[str, ...] = ()  # that start another point within a sentence
    non_answers: tuple[str, ...] = ()
    connectives: tuple[str, ...] = ()
    set_off: tuple[str, ...] = ()  # connectives only before a comma or a function word
    openings: tuple[str, ...] = ()  # headings of a section that sets the subject out
    procedure: tuple[str, ...] = ()  # words in the heading of one that does not bear on it
    pronouns: tuple[str, ...] = ()
    doubtful_pronouns: tuple[str, ...] = ()  # that often stand for nothing, as in "il faut"

    leans: Mapping[str, str] = field(default_factory=dict)  # patterns, by the reason that they give
    patterns: Mapping[str, str] = field(default_factory=dict)  # other openings, by their use
    spelled: Mapping[str, str] = field(default_factory=dict)  # short forms and symbols in full

    @property
    def digits(self) -> dict[str, str]:
        """Number words, from two upwards, as figures."""
        small = {word: str(value) for value, word in enumerate(self.numbers, 2)}
        return small | {word: str(10 * value) for value, word in enumerate(self.tens, 2)}


_PHRASES = """references summaries captions sign_offs connectives set_off pronouns
    doubtful_pronouns asks_figure contrasts non_answers openings procedure""".split()


@cache
def codes() -> tuple[str, ...]:
    return tuple(sorted(path.name.removesuffix(".toml") for path in _DATA.iterdir()))


@cache
def profile(code: str) -> Profile:
    if code not in codes():
        return Profile()
    data = tomllib.loads((_DATA / f"{code}.toml").read_text(encoding="utf-8"))
    return Profile(**{key: _parsed(key, value) for key, value in data.items()})


def _parsed(key: str, value: Any) -> Any:
    if key == "name" or not isinstance(value, str):
        return value
    return tuple(" ".join(p.split()) for p in value.split("," if key in _PHRASES else None))


def in_any_language(key: str) -> list[str]:
    """One list of every language, for what is recognized whatever the text around it is in."""
    return [entry for code in codes() for entry in getattr(profile(code), key)]
