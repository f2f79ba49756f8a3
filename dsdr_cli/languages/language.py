"""Which language a text is in, and that language's stop words and stemmer."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import stopwordsiso

from dsdr_cli.languages.profile import Profile, codes, profile
from dsdr_cli.languages.scripts import tokens

_ALIASES = {"nb": "no", "nn": "no"}
# The lists of stopwords-iso hold content words too, such as "good" and "money". Function words
# are short, so where we have no list of our own only their short words are taken.
_LONGEST_STOP_WORD = 4

# Words that are common in English and in no other language. They settle most inputs without
# the half second that the identifier takes to load; running prose has about 15% of them.
_ENGLISH_ONLY = frozenset(
    "the and that this with have were from you they which would been she his their very".split()
)
_ENGLISH_SHARE = 0.05
_SAMPLED_DOCUMENTS = 200
_SAMPLED_CHARACTERS = 1500
_SURE = 0.5
_VERY_SURE = 0.8
_SHORT = 60


@dataclass(frozen=True)
class Language:
    """The main language of an input, and any others that its documents are in."""

    code: str
    others: tuple[str, ...] = ()

    @classmethod
    def among(cls, sizes: Counter[str]) -> "Language":
        """From how much text there is in each language. A trace of one is not worth naming."""
        (main, most), *rest = sizes.most_common()
        return cls(main, tuple(code for code, size in rest if size >= 0.02 * most))

    @property
    def profile(self) -> Profile:
        return profile(self.code)

    @property
    def served(self) -> bool:
        return self.profile.stemmer or bool(stop_words(self.code))

    @property
    def warnings(self) -> list[str]:
        if self.others:
            codes = ", ".join((self.code, *self.others))
            return [
                f"the documents are in several languages ({codes}) and are stemmed as"
                f" {self.code}; add --group-by language, or set --language"
            ]
        if not self.served:
            return [
                f"no stop words or stemmer for language {self.code}, so words are used as is"
                + "; --language takes a two-letter code" * (len(self.code) > 2)
            ]
        return []

    @property
    def stop_words(self) -> frozenset[str]:
        return frozenset().union(*map(stop_words, (self.code, *self.others)))

    @property
    def stemmer(self) -> Callable[[str], str]:
        return stemmer(self.code) if self.profile.stemmer else str


def named(name: str) -> Language:
    """The language for a code such as `de` or `pt-BR`, or a name such as `German`."""
    code = name.strip().lower().replace("_", "-").split("-")[0]
    by_name = {profile(each).name: each for each in codes()} if len(code) > 3 else {}
    return Language((_ALIASES | by_name).get(code, code))


def detect(texts: Sequence[str]) -> Language:
    """Identify the language from an even sample of the documents."""
    step = -(-len(texts) // _SAMPLED_DOCUMENTS) or 1
    samples = [(_middle(text), len(text)) for text in texts[::step]]
    if not any(any(map(str.isalpha, sample)) for sample, _ in samples):
        return Language("en")
    sizes: Counter[str] = Counter()
    short = " ".join(sample for sample, size in samples if size < _SHORT)
    english = _looks_english(" ".join(sample for sample, _ in samples))
    for sample, size in [*samples, (short, len(short))]:
        if size >= _SHORT or (sample is short and size):
            sizes[_identify(sample, english)] += size
    return Language.among(sizes)


def identify(text: str, usual: str) -> str:
    """One document's language. `usual` is that of those around it, which a doubtful one shares."""
    sample = _middle(text)
    if _looks_english(sample) or (usual == "en" and _is_plainly_english(sample)):
        return "en"
    if sample.isascii() and len(sample) < _SHORT / 2:
        return usual
    code, confidence = _identifier().classify(sample)
    return str(_ALIASES.get(code, code)) if confidence >= _VERY_SURE else usual


def _middle(text: str) -> str:
    """Openings hold titles, licences and addresses; the middle is more typical."""
    start = max(0, (len(text) - _SAMPLED_CHARACTERS) // 2)
    return text[start : start + _SAMPLED_CHARACTERS].encode(errors="replace").decode()


def _looks_english(text: str) -> bool:
    words = tokens(text.lower())
    return sum(word in _ENGLISH_ONLY for word in words) > _ENGLISH_SHARE * len(words)


def _is_plainly_english(text: str) -> bool:
    words = tokens(text.lower())
    return text.isascii() and sum(word in stop_words("en") for word in words) > len(words) / 4


def _identify(sample: str, among_english: bool) -> str:
    if _looks_english(sample):
        return "en"
    if among_english and _is_plainly_english(sample):
        return "en"
    code, confidence = _identifier().classify(sample)
    if confidence < _SURE and sample.isascii():
        return "en"
    return str(_ALIASES.get(code, code))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


@cache
def stemmer(code: str) -> Callable[[str], str]:
    """It remembers common words, as a batch meets them again in every job."""
    from nltk.stem.snowball import SnowballStemmer

    return lru_cache(maxsize=2**16)(SnowballStemmer(profile(code).name).stem)


@cache
def stop_words(code: str) -> frozenset[str]:
    own = profile(code)
    if code == "en":
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        return frozenset({*ENGLISH_STOP_WORDS, *own.function} - set(own.content))
    if own.function:
        return frozenset((*own.function, *own.plain, *own.negations))
    return frozenset(w for w in stopwordsiso.stopwords(code) if len(w) <= _LONGEST_STOP_WORD)
