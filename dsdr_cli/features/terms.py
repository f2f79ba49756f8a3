"""A sentence's words as stems."""

import re

from dsdr_cli.languages.language import Language
from dsdr_cli.languages.scripts import UNSPACED, tokens

STOP = "_"  # no token holds an underscore, so this prefix safely marks a stop word
_LONGEST_STEMMED = 40
_SHORTEST_ROOT = 3
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_ELISION = re.compile(r"(?:[cdjlmnst]|\w*qu|un|\w*ll)'(?=\w)")
_HIRAGANA = re.compile("[\u3040-\u309f]+")


class Analyzer(dict[str, str]):
    """Maps a token to its stem, stemming each distinct word once."""

    def __init__(self, language: Language) -> None:
        self._stop_words = language.stop_words
        self._stem = language.stemmer
        self._numbers = language.profile.digits
        self._elides = language.profile.elides
        self._prefixes = language.profile.prefixes
        self.vague = frozenset(map(self._stem, language.profile.vague))

    def __missing__(self, token: str) -> str:
        word = token.lower().replace("’", "'")
        if word in self._numbers:
            stem = self._numbers[word]
        elif self._elides and (elision := _ELISION.match(word)):
            stem = self[word[elision.end() :]]
        elif self._is_stop_word(word) and not _is_acronym(token):
            stem = STOP + word
        elif word.startswith(self._prefixes) and (bare := self._unprefixed(word)):
            stem = self[bare]
        elif word[0].isdigit():
            stem = _THOUSANDS.sub("", word)
        elif word != token and not _is_acronym(token) and not token.isupper():
            stem = self[word]
        else:
            stem = (self._stem(word) if len(word) <= _LONGEST_STEMMED else word) or word
        self[token] = stem
        return stem

    def _unprefixed(self, word: str) -> str:
        bare = next(word.removeprefix(p) for p in self._prefixes if word.startswith(p))
        return bare if len(bare) >= _SHORTEST_ROOT else ""

    def _is_stop_word(self, word: str) -> bool:
        if word in self._stop_words:
            return not word.isdigit()
        if not UNSPACED.match(word):
            return False
        return bool(_HIRAGANA.fullmatch(word)) or all(c in self._stop_words for c in word)

    def stems(self, text: str) -> list[str]:
        """One stem a token, stop words marked."""
        return list(map(self.__getitem__, tokens(text)))

    def words(self, text: str) -> list[str]:
        """The stems of the content words."""
        return [stem for stem in self.stems(text) if stem[0] != STOP]


def _is_acronym(token: str) -> bool:
    """Names that would pass for stop words in lower case."""
    return token in ("US", "UN", "WHO", "IT", "May")
