"""What comes out: quoted places, and the result of each of the four jobs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from dsdr_cli.model.documents import Document, Fields, Skipped


@dataclass(frozen=True, slots=True, kw_only=True)
class Place:
    """A quoted span. `text` is `documents[document].text[start:end]`, white space collapsed.

    `paragraph` is set only for formats that have neither lines nor pages.
    """

    text: str
    source: str
    start: int
    end: int
    line: int | None
    page: int | None
    record: int | None
    paragraph: int | None
    document: int
    fields: Fields = field(default_factory=Fields, hash=False)

    @property
    def citation(self) -> str:
        """The place in the form that editors, terminals and PDF viewers open."""
        if self.page is not None and "slide" in self.fields:
            return f"{self.source} (slide {self.page})"
        if self.page is not None:
            return f"{self.source}#page={self.page}"
        where = self.source if self.line is None else f"{self.source}:{self.line}"
        if self.record is not None:
            return f"{where} (record {self.record})"
        return where if self.paragraph is None else f"{where} (paragraph {self.paragraph})"


@dataclass(frozen=True, slots=True, kw_only=True)
class Sentence(Place):
    """A picked sentence.

    `rank` 1 was picked first, and `score` is in the method's own units. `backing` counts the
    documents that agree with it, its own included; `also_in` lists the closest of them. `differs`
    lists those that state it with another figure, and `related` some that are only on its subject.
    """

    rank: int
    score: float
    backing: int | None = None
    also_in: tuple[Place, ...] = ()
    differs: tuple[Place, ...] = ()
    related: tuple[Place, ...] = ()
    matches: tuple[tuple[int, int], ...] = ()  # the spans of `text` that match the query


@dataclass(frozen=True, slots=True)
class Budget:
    """A ceiling on a summary's length. Exactly one field is set."""

    words: int | None = None
    sentences: int | None = None
    ratio: float | None = None


@dataclass(frozen=True, slots=True)
class LeftOut:
    """What a summary does not speak for: themes, and documents (the first few of `count`).

    `passages` has one to read for each theme, and `best` each document's best sentence.
    """

    themes: tuple[str, ...]
    documents: tuple[str, ...]
    count: int
    passages: tuple[Place, ...] = ()
    best: tuple[Place, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """What every run reports about itself. `warnings` are for the user to read.

    `documents` are all the inputs, and `size` counts those that had text and met `where`. `kind`
    names the function that shows the result in each output format.
    """

    kind: ClassVar[str]

    method: str
    parameters: Mapping[str, float | str | bool]
    language: str
    budget: Budget
    query: str | None = None
    warnings: tuple[str, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    documents: tuple[Document, ...] = field(default=(), repr=False)
    size: int = 0
    where: tuple[str, ...] = ()
    group_by: str | None = None
    order: str = "source"
    model: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary(Result):
    """The result of `summarize`. `curve` pairs words with coverage, for other budgets too.

    With `group_by`, `sentences` holds those of all the `groups`, one group after another.
    """

    kind: ClassVar[str] = "summary"
    sentences: tuple[Sentence, ...]
    words: int
    input_words: int
    coverage: float | None = None
    left_out: LeftOut | None = None
    curve: tuple[tuple[int, float], ...] = ()
    answered: bool | None = None  # whether the documents seem to answer the query, if any
    groups: Mapping[str, "Group"] = field(default_factory=dict)

    @property
    def text(self) -> str:
        """The sentences, one a line."""
        return "\n".join(sentence.text for sentence in self.sentences)


@dataclass(frozen=True, slots=True)
class Keyword:
    """A phrase that marks a group: its z-score, and the share of sentences that hold it."""

    text: str
    score: float
    inside: float
    outside: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Group:
    """One group's summary, or its side of a comparison. `size` counts its documents.

    `note` says why it has no sentence.
    """

    name: str
    size: int
    words: int
    sentences: tuple[Sentence, ...]
    phrases: tuple[Keyword, ...] = ()
    coverage: float | None = None
    input_words: int = 0
    note: str | None = None

    @property
    def keywords(self) -> tuple[str, ...]:
        """The words and phrases that set the group apart, strongest first."""
        return tuple(phrase.text for phrase in self.phrases)


@dataclass(frozen=True, slots=True, kw_only=True)
class Comparison(Result):
    """The result of `compare`. `common` is None unless it was asked for."""

    kind: ClassVar[str] = "comparison"
    groups: Mapping[str, Group]
    common: tuple[Sentence, ...] | None = None
    answered: bool | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    """One difference between two versions. `kind` is added, removed, changed or moved.

    `affects` names what makes it important: any of clause, figure, party, obligation, denial,
    condition, column, row, checkbox and code. The marks are the changed words, as spans of each
    side's `text`. A sentence that was split or joined is one change, over all its parts.
    """

    kind: str
    old: Place | None
    new: Place | None
    cosmetic: bool = False
    affects: tuple[str, ...] = ()
    old_marks: tuple[tuple[int, int], ...] = ()
    new_marks: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Diff(Result):
    """The result of `diff`, the most important change first.

    `counts` has all the changes by kind, with the cosmetic ones apart. `remaining` of them did not
    fit the budget.
    """

    kind: ClassVar[str] = "diff"
    changes: tuple[Change, ...]
    counts: Mapping[str, int]
    unchanged: int
    remaining: int = 0


class Mention(NamedTuple):
    """The sentence for which a document counts in a theme."""

    document: int
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Share:
    """How many of a group's documents raise a theme.

    `mark` is "more" or "less" where that differs from the other groups beyond chance.
    """

    count: int
    share: float
    mark: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Theme:
    """Something that several documents say. `members` are their indices, ascending.

    `mentions` has one for each member. `tone` is "praise" or "complaint" where the theme is
    plainly one, and `trend` is "rising" or "falling" where periods show that beyond chance.
    """

    label: str
    count: int
    share: float
    sentences: tuple[Sentence, ...]
    members: tuple[int, ...] = field(repr=False)
    mentions: tuple[Mention, ...] = field(repr=False)
    tone: str | None = None
    groups: Mapping[str, Share] = field(default_factory=dict)
    trend: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Themes(Result):
    """The result of `find_themes`, the largest theme first.

    `assignments[k]` holds document k's themes, the main one first. `unassigned` counts those of
    the `size` documents that have none, and `groups` gives each group's size.
    """

    kind: ClassVar[str] = "themes"
    themes: tuple[Theme, ...]
    assignments: tuple[tuple[int, ...], ...] = field(repr=False)
    unassigned: int
    groups: Mapping[str, int] = field(default_factory=dict)
