"""Where sentences end within a paragraph, judged by evidence that holds in any language.

A stop ends a sentence unless it stands inside a short quotation, what follows goes on in lower
case, or its word is an abbreviation: by its shape, by the language's list, or by the way in which
the document uses it elsewhere. Even then a word that plainly opens a sentence makes it an end.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

from dsdr_cli.languages.language import stop_words
from dsdr_cli.languages.profile import profile
from dsdr_cli.text.blocks import BULLET, CLOSERS, EMOJI, ENDS, NOTE_MARK, PICTOGRAPHS

_SAMPLE = 200_000  # characters of a document from which its usage is learnt
_LONGEST_ABBREVIATION = 5  # letters, unless the language lists it
_QUOTED = 300  # characters; a longer quotation is split like any other text

_CLOSE = f"(?:[{re.escape(CLOSERS)}]|(?<![。！？])“(?!\\w)| »)"
_STOP = re.compile(
    rf"(?P<stop>[{ENDS}{PICTOGRAPHS}](?:(?<=[{ENDS}])[{ENDS}]*|[\ufe0f\u200d]*))(?:(?<=\.)--|{_CLOSE}*"
    rf"(?:{NOTE_MARK}|(?<=[a-z]{{3}}\.)\d\d?(?= [A-Z]))?(?: ?{EMOJI})*)"
    r"(?=(?P<gap>\s*)[^\w\s.,;:]{0,3} ?(?P<next>\w*)(?P<dot>\.?))"
)
_PAIRS = re.compile(
    "|".join(
        rf"{a}{before}[^{a}{b}]{{1,{_QUOTED}}}{b}{after}"
        for before, a, b, after in [
            ("", "„", "“", ""), ("", "“", "”", ""), ("", "«", "»", ""), ("", "「", "」", ""),
            ("", r"\(", r"\)", ""), ("", "（", "）", ""), ("", r"\[", r"\]", ""),
            (r"(?<![^\s(\[:—].)(?=\S)", '"', '"', r"(?!\d)"),  # an inch mark opens nothing
        ]
    )
)  # fmt: skip
_OPENS_PAIR = re.compile(r'[„“«「(（\["]')
_VOWEL = re.compile(r"(?i)[aeiouyà-åè-ïò-öø-ýąęěůűőıаеёиоуыэюяіїє]|[^a-zà-žа-я]")
_CODE = re.compile(r"[A-Z]+[-–/]\d")  # as in "Case No. TR-204"
_ROMAN = re.compile(r"[IVX]+")
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]{1,2}")
_RUN_ON = re.compile(r"(?<!www)(?<=[a-z)\d][a-z)\d])[.!?]+(?:[A-Z][a-z]|[AI] )")
_AFTER_LONG_WORD = re.compile(r"[.!?](?<=[^\W\dA-Z]{5}.)\s+(\w)")
_MID_SENTENCE_DOT = re.compile(r"\.(?:[,;]|\s+[a-zß-ÿа-я])")
_SHORT_WORD = re.compile(r"\b[^\W\d]{2,5}$")
_UNDOTTED = re.compile(r"\b[^\W\d]+\b(?!\.)")
_HIRAGANA = re.compile("[\u3040-\u309f]")
_NAME = re.compile(r"\s+\w+ [A-Z]")


class Usage:
    """How one document writes. Each part is worked out only if a doubtful stop asks for it."""

    def __init__(self, text: str) -> None:
        self._text = text[:_SAMPLE]

    @cached_property
    def words(self) -> set[str]:
        """Those that it writes with no dot after them."""
        return set(_UNDOTTED.findall(self._text))

    @cached_property
    def _dotted(self) -> set[str]:
        dots = () if self.careless else map(re.Match.start, _MID_SENTENCE_DOT.finditer(self._text))
        words = (_SHORT_WORD.search(self._text, max(dot - 5, 0), dot) for dot in dots)
        return {word.group() for word in words if word}

    def abbreviates(self, word: str) -> bool:
        """Whether the word has its dot in mid-sentence, and is never without it."""
        return word in self._dotted and word not in self.words

    @cached_property
    def careless(self) -> bool:
        """Whether its sentences often start in lower case."""
        starts = [*_AFTER_LONG_WORD.findall(self._text), self._text.lstrip()[:1]]
        return 4 * sum(map(str.islower, starts)) > len(starts)


class Boundaries:
    def __init__(self, language: str) -> None:
        self._profile = own = profile(language)
        self._function = stop_words(language)
        self._never_last = frozenset(own.abbreviations)
        self._before_numbers = frozenset(own.before_numbers)
        self._maybe_last = frozenset(own.ending_abbreviations)

    def __call__(self, text: str, start: int, end: int, usage: Usage) -> Iterator[tuple[int, int]]:
        """The sentences between two offsets, less white space and list markers."""
        pairs = _pairs(text, start, end)
        begin = _past_marker(text, start, end)
        for stop in _STOP.finditer(text, begin, end):
            after, following = stop.span("gap")
            if stop.start() <= begin or following == end:
                continue
            if pairs and bisect_right(pairs, after) % 2:
                continue
            if self._ends(text, begin, stop, usage):
                yield begin, after
                ordinal = self._profile.ordinal_dot and text[following].isdigit()
                begin = following if ordinal else _past_marker(text, following, end)
        if begin < end:
            yield begin, end

    def _ends(self, text: str, begin: int, stop: re.Match[str], usage: Usage) -> bool:
        mark, gap, following = stop.group("stop", "gap", "next")
        at = stop.start()
        if stop.group().endswith("--"):
            return True
        if mark[-1] in "。！？":  # these need no space, but a particle carries a quotation on
            return stop.end() == stop.end("stop") or not _HIRAGANA.match(following)
        if not gap:
            return stop.group() == mark and bool(_RUN_ON.match(text, at))
        if text[stop.end("gap")] in ".,;:":
            return False
        if mark[-1] not in ENDS:  # an emoji in place of a stop
            return following[:1].isupper() and text.count(" ", max(begin, at - 80), at) > 2
        words = text[max(begin, at - 40) : at].split() or [""]
        word = "" if text[at - 1].isspace() else words[-1].lstrip("([{\"“‘'`«„")
        goes_on = following[:1].islower() and following.islower()
        if mark.startswith(".....") and not word and following[:1].isdigit():
            return False  # dots that lead to a table's figure
        if mark != "." or not word:
            bare = stop.group() == mark and len(mark) == 1
            return not goes_on or (bare and (mark == "." or usage.careless))
        if not self._profile.full_stop:
            return False
        if word.lower() in self._never_last:  # unless it is a plain word after all, as "pub" is
            plain = word.isalpha() and len(word) > 1 and not word.istitle()
            return plain and following[:1].isupper() and following.lower() in self._function
        if goes_on and not (usage.careless and stop.group() == mark):
            return stop.group() == mark and self._is_whole_word(word, usage)
        if word.isalpha() and len(word) > _LONGEST_ABBREVIATION:
            return True
        if word.lower() in self._before_numbers and _CODE.match(text, stop.end("gap")):
            return False
        if not self._is_abbreviation(word, following, bool(stop["dot"]), usage):
            return True
        if (
            len(word) == 1
            and word.isupper()
            and len(words) > 1
            and self._is_lettered(words[-2], stop)
        ):
            return True
        return self._opens(following, bool(stop["dot"]), word, usage)

    def _is_whole_word(self, word: str, usage: Usage) -> bool:
        """Whether a dot after it is a full stop, whatever follows."""
        if not word.isalpha() or len(word) < 2 or word.lower() in self._maybe_last:
            return False
        known = word in self._function or (len(word) > 2 and word in usage.words)
        return (known or len(word) > _LONGEST_ABBREVIATION) and word not in self._before_numbers

    def _is_abbreviation(self, word: str, following: str, dotted: bool, usage: Usage) -> bool:
        """`dotted` says that the following word has a dot too."""
        number_follows = following[:1].isdigit()
        if word[-1].isdigit():
            short = len(word) <= 2 and word.isdigit()
            return (
                (short or number_follows)
                if self._profile.ordinal_dot
                else (short and number_follows) or following[:1] == "0"
            )
        if (len(word) == 1 and word.isalpha()) or _DOTTED.fullmatch(word):
            return not (word == "I" and not dotted)
        if not word.isalpha():
            return False
        if word.isupper():
            ordinal = self._profile.ordinal_dot and bool(_ROMAN.fullmatch(word))
            return ordinal or (number_follows and word.lower() in self._before_numbers)
        if word.lower() in self._maybe_last or usage.abbreviates(word):
            return True
        if number_follows:
            brief = word.istitle() and len(word) <= 4
            return brief or word.lower() in self._before_numbers or not _VOWEL.search(word)
        initial_follows = dotted and len(following) == 1
        return word.istitle() and (initial_follows or not _VOWEL.search(word))

    def _is_lettered(self, before: str, stop: re.Match[str]) -> bool:
        """A letter after a common noun, as in "room C", is no initial unless a name follows."""
        common = before.isalpha() and before.islower() and before not in self._function
        named = stop["dot"] or _NAME.match(stop.string, stop.end())
        return common and stop["next"][:1].isupper() and not named

    def _opens(self, word: str, dotted: bool, abbreviation: str, usage: Usage) -> bool:
        """Whether only the start of a sentence explains a word's capital."""
        if not word[:1].isupper() or (dotted and len(word) == 1):
            return False
        lower = word.lower()
        if lower in self._function and (word.istitle() or len(word) == 1):
            return True
        if abbreviation in ("a.m", "p.m"):
            return word.istitle() and not dotted and lower not in self._profile.after_times
        # "U.S. Government" keeps its capital, where "et al. Results" does not.
        return abbreviation.islower() and lower in usage.words


def _pairs(text: str, start: int, end: int) -> list[int]:
    """Where short quotations and brackets open and close, in turn. An unbalanced one is none."""
    if not _OPENS_PAIR.search(text, start, end):
        return []
    return [
        edge
        for pair in _PAIRS.finditer(text, start, end)
        for edge in (pair.start() + 1, pair.end())
    ]


def _past_marker(text: str, start: int, end: int) -> int:
    marker = BULLET.match(text, start, end)
    return marker.end() if marker else start
