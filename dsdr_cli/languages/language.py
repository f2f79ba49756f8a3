"""Which language a text is in, and that language's stop words and stemmer."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import stopwordsiso
from nltk.stem.snowball import SnowballStemmer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from dsdr_cli.languages.scripts import tokens

SNOWBALL = {
    "ar": "arabic", "da": "danish", "de": "german", "en": "english", "es": "spanish",
    "fi": "finnish", "fr": "french", "hu": "hungarian", "it": "italian", "nl": "dutch",
    "no": "norwegian", "pt": "portuguese", "ro": "romanian", "ru": "russian", "sv": "swedish",
}  # fmt: skip
_ALIASES = {name: code for code, name in SNOWBALL.items()} | {
    "chinese": "zh", "japanese": "ja", "korean": "ko", "thai": "th", "hindi": "hi",
    "polish": "pl", "turkish": "tr", "nb": "no", "nn": "no",
}  # fmt: skip

# scikit-learn's list holds these content words, and lacks the contractions.
_CONTENT = """amount bill bottom call cry describe detail empty fill fire front full interest mill
    name part serious side system thick thin top hundred third"""
_FUNCTION = """s t d m ll ve n did does doing just said says say shall aren't can't couldn't didn't
    doesn't don't hadn't hasn't haven't isn't shouldn't wasn't weren't won't wouldn't i'm i've i'd
    i'll it's he's he'd he'll she's she'd she'll that's there's they're they've they'd they'll
    we're we've we'd we'll you're you've you'd you'll what's let's mr mrs ms et al
    um uh oh mm hmm yeah okay gonna"""
_ENGLISH = (ENGLISH_STOP_WORDS - set(_CONTENT.split())) | set(_FUNCTION.split())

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
    def served(self) -> bool:
        return self.code in SNOWBALL or bool(stopwordsiso.has_lang(self.code))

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
        return frozenset().union(*map(_stop_words, (self.code, *self.others)))

    @property
    def stemmer(self) -> Callable[[str], str]:
        return stemmer(self.code) if self.code in SNOWBALL else str


def named(name: str) -> Language:
    """The language for a code such as `de` or `pt-BR`, or a name such as `German`."""
    code = name.strip().lower().replace("_", "-").split("-")[0]
    return Language(_ALIASES.get(code, code))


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
    return text.isascii() and sum(word in _ENGLISH for word in words) > len(words) / 4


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
    return lru_cache(maxsize=2**16)(SnowballStemmer(SNOWBALL[code]).stem)


@cache
def _stop_words(code: str) -> frozenset[str]:
    return frozenset(_ENGLISH if code == "en" else stopwordsiso.stopwords(code))
