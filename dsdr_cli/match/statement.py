"""A sentence as the words that carry its claim, each with the small words that lead up to it."""

import re
import unicodedata
from collections import Counter
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import regex

from dsdr_cli.languages.irregular import ACTIONS, BASE_FORMS
from dsdr_cli.languages.language import Language, stop_words
from dsdr_cli.languages.scripts import UNSPACED, is_unspaced

# A figure with its sign, a word, a sign that changes an amount, or a mark that ends a clause.
_TOKEN = regex.compile(
    r"(?:(?<![\w)%-])[-−])?\d+(?:[.,:/]\d+)*|[\p{L}\p{M}]+|[\p{Sc}\p{Sm}\p{No}%]|[,;:，；、]"
)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_INITIALS = re.compile(r"\b(?:[A-Z]\.){2,6}")
_NUMERAL = re.compile("[0-9０-９〇一二三四五六七八九十百千万亿两]")
_CLAUSE_MARKS = ",;:，；、"
_LONGEST_STEMMED = 40
_REACH = 4  # words from a verb to its infinitive


class Word(NamedTuple):
    stem: str
    form: str
    link: tuple[str, ...]  # the plain words and commas between it and the word before
    name: bool  # it has a capital that the start of the sentence does not explain

    @property
    def figure(self) -> bool:
        return bool(_NUMERAL.search(self.stem)) or not self.stem[0].isalpha()


class Statement:
    def __init__(self, words: list[Word], question: bool, grammar: "Grammar") -> None:
        self.words, self.question, self.grammar = words, question, grammar
        self.stems = [word.stem for word in words]

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.stems)

    @cached_property
    def guards(self) -> Counter[str]:
        """Its denials, modals and hedges. All denials count as one word."""
        grammar = self.grammar
        return Counter(
            "not" if stem in grammar.negations else stem
            for stem in self.stems
            if stem in grammar.guards or stem.endswith("+")
        )

    @property
    def denies(self) -> bool:
        return "not" in self.guards

    @cached_property
    def clauses(self) -> list[set[str]]:
        found: list[set[str]] = [set()]
        for word in self.words:
            if not self.grammar.joints.isdisjoint((*word.link, word.form)):
                found.append(set())
            found[-1].add(word.stem)
        return found

    def without(self, places: set[int]) -> "Statement":
        kept = [word for k, word in enumerate(self.words) if k not in places]
        return Statement(kept, self.question, self.grammar) if places else self


class Grammar:
    """The little that the matcher knows of a language. Call it to read a sentence."""

    def __init__(self, language: Language) -> None:
        own, self._stemmer = language.profile, language.stemmer
        self._irregular = BASE_FORMS if language.code == "en" else {}
        self._bases = self._irregular | ACTIONS if self._irregular else {}
        self._digits = own.digits | dict.fromkeys(own.one, "1")
        self._tens, self._roughly, self._spelled = set(own.tens), set(own.roughly), own.spelled
        short = sorted(own.spelled, key=len, reverse=True)
        self._short = re.compile(f"(?i)(?:{'|'.join(map(re.escape, short)) or '(?!)'})(?![a-z])")
        self._plain = frozenset((*own.plain, *_CLAUSE_MARKS))
        self.stem = lru_cache(maxsize=2**16)(self._stem)
        self.roles, self.parties, self.one, self.future, self.infinitive, self.subordinators = map(
            frozenset,
            (own.roles, own.parties, own.one, own.future, own.infinitive, own.subordinators),
        )
        self.joints = frozenset((*own.joints, *_CLAUSE_MARKS))
        self.prepositions = frozenset(own.prepositions or own.roles)
        self._past, self._passive = own.past, frozenset(own.passive)
        self.minor, self.negations, self.modals, self.reports, self.achieves = (
            frozenset(map(self.stem, words))
            for words in (own.minor, own.negations, own.modals, own.reports, own.achieves)
        )
        # With no list of hedges, any function word may be one.
        hedges = own.hedges or stop_words(language.code) - self._plain
        self.guards = self.negations | self.modals | frozenset(map(self.stem, hedges))
        # Where denials and function words are not all known, no extra word is harmless.
        self.lenient = bool(own.plain and own.negations)

    def _stem(self, word: str) -> str:
        if word in self._digits or not word[0].isalpha() or len(word) > _LONGEST_STEMMED:
            return self._digits.get(word) or _THOUSANDS.sub("", word).replace("−", "-")
        return self._stemmer(self._bases.get(word, word)) or word

    def is_past(self, word: Word) -> bool:
        return self._is_inflected(word) or any(small in self._past for small in word.link)

    def inflection(self, word: Word) -> object:
        """The tense of its "be", if it has one. Where tenses are not known, its whole form."""
        if not self._past:
            return word.form if not word.figure else None, word.link
        be = self._passive.intersection(word.link[:1])
        return any(small in self._past for small in be) if be else None

    def is_passive(self, word: Word) -> bool:
        return self._is_inflected(word) and not self._passive.isdisjoint(word.link)

    def _is_inflected(self, word: Word) -> bool:
        return word.form.endswith(self._past) or word.form in self._irregular

    def __call__(self, text: str) -> Statement:
        text = unicodedata.normalize("NFC", text).replace("’", "'")
        text = _INITIALS.sub(lambda found: found.group().replace(".", ""), text)
        tokens = _TOKEN.findall(
            self._short.sub(lambda m: self._spelled.get(m[0].lower(), ""), text)
        )
        if is_unspaced(text):
            tokens = [part for t in tokens for part in (t if UNSPACED.match(t) else [t])]
        words: list[Word] = []
        link: list[str] = []
        for k, token in enumerate(tokens):
            form = token.lower()
            after = self.stem(tokens[k + 1].lower()) if k + 1 < len(tokens) else " "
            measures = bool(words) and not link and words[-1].stem[-1].isdigit()
            lettered = k > 0 and token.isupper() and len(token) <= 2  # as in "plan A"
            if (form in self._plain and not lettered) or (
                form in self._roughly and not after[0].isalpha() and after != " "
            ):
                link.append(form)
            elif measures and words[-1].form in self._tens and len(self.stem(form)) == 1:
                words[-1] = words[-1]._replace(stem=words[-1].stem[0] + self.stem(form), form=form)
            else:
                # A unit's case matters, as in mW and MW. So does "over" in "over 40".
                cased = measures and len(token) <= 3 and token[1:] != form[1:]
                stem = token if cased else self.stem(form)
                stem += "+" * (stem in self.minor and after[0].isdigit())
                if any(word.stem in self.achieves for word in words[-_REACH:]):
                    link = [small for small in link if small not in self.infinitive]
                if k and token.istitle() and stem in self.modals:  # the month of May
                    stem = token
                words.append(Word(stem, form, tuple(link), k > 0 and token != form))
                link = []
        return Statement(words, text.rstrip("\"”')").endswith(("?", "？", "؟")), self)


@cache
def grammar(code: str) -> Grammar:
    return Grammar(Language(code))
