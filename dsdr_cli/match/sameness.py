"""When two sentences state the same fact: nearly the same words, and the same particulars."""

from dsdr_cli.features.terms import STOP, Analyzer
from dsdr_cli.languages.lexicon import AMOUNT_MARK, NEGATION, NEGATIVE, POLES, QUANTITIES, UNITS
from dsdr_cli.languages.scripts import tokens

_PARALLEL = 0.6  # of their content words shared, two sentences are versions of one wording


class Facts:
    """A sentence's content words, and its particulars: numbers, names, denial and direction."""

    def __init__(self, text: str, analyzer: Analyzer) -> None:
        self._tokens = found = tokens(text)
        lower = [token.lower() for token in found]
        stems = [analyzer[token] for token in found]
        self.words = {stem for stem in stems if stem[0] != STOP}
        self.numbers = _numbers(lower, stems) | set(AMOUNT_MARK.findall(text))
        for number in NEGATIVE.findall(text):
            self.numbers = (self.numbers - {number}) | {f"-{number}"}
        self._measures = {
            (stems[k - 1], UNITS[word])
            for k, word in enumerate(lower)
            if k and word in UNITS and (stems[k - 1][-1].isdigit() or lower[k - 1] in QUANTITIES)
        }
        capitals = [k for k, token in enumerate(found) if token != lower[k]]
        self.names = self.words.intersection(stems[k] for k in capitals if k)
        # A capital at the start may be a name, or just the start.
        self.opening = self.words.intersection(stems[k] for k in capitals if not k)
        self._negated = bool(NEGATION.search(text))
        self._poles = {POLES[word] for word in lower if word in POLES}

    def within(self, other: "Facts") -> bool:
        """Whether `other` has every particular of this sentence."""
        return (
            self.numbers <= other.numbers
            and self.names <= other.words
            and not (self.opening - other.words and other.opening - self.words)
            and not self.contradicts(other)
        )

    def contradicts(self, other: "Facts") -> bool:
        """Whether one denies or reverses the other, or they differ in a number or a name."""
        # Two free paraphrases that agree on a number or a name may each add others of their own.
        shared = len(self.words & other.words)
        parallel = shared >= _PARALLEL * max(len(self.words), len(other.words))
        opposed = {(axis, 1 - side) for axis, side in self._poles - other._poles}
        return bool(
            self._negated != other._negated
            or opposed & (other._poles - self._poles)
            or (
                self.numbers - other.numbers
                and other.numbers - self.numbers
                and (parallel or not self.numbers & other.numbers)
            )
            or (
                self.names - other.words
                and other.names - self.words
                and (parallel or not self.names & other.names)
            )
            or dict(self._measures - other._measures).keys()  # the same number of another unit
            & dict(other._measures - self._measures).keys()
            or self._swaps(other)
        )

    def _swaps(self, other: "Facts") -> bool:
        """Whether the wording is the same, but names or numbers have changed places."""
        if self._tokens == other._tokens or sorted(self._tokens) != sorted(other._tokens):
            return False
        pairs = zip(self._tokens, other._tokens, strict=True)
        return not any(ours[0].islower() for ours, theirs in pairs if ours != theirs)


def _numbers(words: list[str], stems: list[str]) -> set[str]:
    found: list[str] = []
    for k, (word, stem) in enumerate(zip(words, stems, strict=True)):
        value = QUANTITIES.get(word) or (stem if any(map(str.isdigit, stem)) else "")
        tens = k and words[k - 1].endswith("ty") and stems[k - 1].isdigit()
        if tens and len(value) == 1:  # twenty-five
            found[-1] = found[-1][0] + value
        elif value:
            found.append(value)
    return set(found)
