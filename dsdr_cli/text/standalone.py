"""Whether a sentence makes sense when it is quoted alone."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dsdr_cli.languages.profile import profile
from dsdr_cli.languages.scripts import is_unspaced
from dsdr_cli.text.blocks import ends_sentence
from dsdr_cli.text.furniture import is_names

_FIGURE = re.compile(
    r"""
    (?: (?<![A-Za-z]) | (?=[A-Z][a-z]) )  # a capital starts a word even where a scan lost the space
    (?i:
        (?: fig(?:ure|\.) | table | equation | eq\. ) [ ]
      | (?: fig(?:ures|s\.) | tables | equations | eqs\. ) [ ]
        (?= \(?\d[\d.]{0,3}\)? (?:,|[ ]and|[ ]to|[-–]) [ ]? \(?\d\d?\b )  # "4 and 5", "2–4"
    )
    \(?\d
    (?![^(]*\))  # one in brackets, as in "(see Fig. 2)", leaves the sentence whole
    """,
    re.VERBOSE,
)
# Flaws that only make a sentence less likely to be picked. Any other keeps it out.
ABOUT_ITSELF = "about the document"
DOUBTS = (
    "may point back",
    "points elsewhere",
    "quotation without its speaker",
    "no closing stop",
    ABOUT_ITSELF,
)
# A telephone number or a ZIP code. A pattern that opens on a fixed character is found faster.
_CONTACT = re.compile(r"[0-9](?:\d\d[)–.-] ?\d{3}[–.-]\d{4}|(?<=, [A-Z]{2} \d)\d{4}\b)")
_ADDRESS = re.compile(r"@(?<=\w@)\w+\.\w")
_ABOVE = re.compile(
    r"(?:described|discussed|presented|shown|listed|given) (?:above\b|below\b|in section \d)"
)
# An amendment's instruction to edit a text that the reader does not have.
_EDIT = re.compile(
    r"by (?:striking|inserting) (?:[`\"“‘]|after|before|the |\w*(?:section|paragraph))"
)
_BRACKETED = re.compile(r"\([^()]*\)\.?")
_LOOSE_END = re.compile(
    r"\b(?:th(?:at|is)|so|as well|as follows|the following(?: \w+){0,2})\W*$|: \d\.$"
)
# Unless a clause follows for it to stand for ("It is hard to ..."), "it" is something said before.
_BARE_IT = re.compile(
    r"It (?!(?:is|was|isn|seems|appears|takes|took|remains|turns|\w+ (?:not )?be(?:en)?)\b"
    r".*\b(?:to|that|when|if|whether)\b)"
)
_BROKEN_OFF = re.compile(r"(?:[,;:—-]|; \w{1,3}|\b(?:the|an?|of|to|and|or|at|in|by|for|with))$")
_UNNAMED_SPEAKER = re.compile(
    r"[,\"”’'] (?:he|she|they|it) (?:\w+ly )?"
    r"(?:said|says|added|told|asked|wrote|replied|explained)\b"
)
_SPEECH = re.compile(r"[\"“„«「『].*?(?:[\"”“»」』]|$)")
_PRONOUN_ONLY = re.compile(r"\W*(?:(?i:he|she|it|they|I)\b|$)")


def is_fragment(text: str, stopless: bool) -> bool:
    """For documents whose sentences start with capitals and, unless `stopless`, end in stops."""
    if (text[0].islower() and not text[1:2].isupper()) or text[0] in ",;:.)":
        return True
    return not ends_sentence(text) and (not stopless or bool(_BROKEN_OFF.search(text[-8:])))


class Style(NamedTuple):
    """How a document is written."""

    tidy: bool  # its sentences start with capitals and end with stops
    brief: bool  # as in a review, "it" is the subject of the whole


class Judge:
    """Gives the reason why a sentence of prose cannot stand alone, or ""."""

    def __init__(self, language: str) -> None:
        self._english = language == "en"
        own = profile(language)
        # "Further education" and "He Jiankui" only look like a connective and a pronoun.
        subjects = "|".join((*own.articles, *own.parties, *own.pronouns, "it", "there"))
        self._connective = _opener(own.connectives)
        self._set_off = _opener(own.set_off, rf"(?:,| (?:{subjects})\b)")
        self._pronoun = _opener(own.pronouns, r"(?!(?<=^He)(?-i: [A-Z][a-z]))")
        self._maybe_pronoun = _opener(own.doubtful_pronouns)
        self._leans = {flaw: re.compile(pattern, re.VERBOSE) for flaw, pattern in own.leans.items()}

    def __call__(self, text: str, style: Style, in_quotation: bool) -> str:
        if style.tidy and is_names(text):
            return "only names or figures"
        if _BRACKETED.fullmatch(text):
            return "an aside in brackets"
        if "____" in text:
            return "a blank to fill in"
        if self._connective.match(text) or self._set_off.match(text):
            return "opens on a connective"
        if self._pronoun.match(text):
            return "opens on a pronoun"
        leans = next((flaw for flaw, pattern in self._leans.items() if pattern.match(text)), "")
        if leans and leans != "may point back":
            return leans
        if text.rstrip("\"”'’").endswith(("?", "？", "؟")):
            return "question"
        if "://" in text or "www." in text or _ADDRESS.search(text) or _CONTACT.search(text):
            return "contact details"
        bare_it = self._english and _BARE_IT.match(text)
        if not style.brief and (leans or bare_it or self._maybe_pronoun.match(text)):
            return "may point back"
        if self._english and _points_elsewhere(text):
            return "points elsewhere"
        if in_quotation or _lacks_speaker(text):
            return "quotation without its speaker"
        return ""


def _opener(phrases: Sequence[str], followed: str = "") -> re.Pattern[str]:
    """An unspaced script has no end of a word to look for."""
    choices = (re.escape(p) + ("" if is_unspaced(p) else r"(?![\w-])") for p in phrases)
    return re.compile(rf"\W{{0,2}}(?:{'|'.join(choices) or '(?!)'}){followed}", re.IGNORECASE)


def _points_elsewhere(text: str) -> bool:
    lower = text.lower()
    return bool(
        lower.startswith("see ")
        or (("fig" in lower or "table" in lower or "eq" in lower) and _FIGURE.search(text))
        or ("ing " in lower and _EDIT.search(lower))
        or _LOOSE_END.search(lower[-48:])
        or (("above" in lower or "below" in lower or "section" in lower) and _ABOVE.search(lower))
    )


def _lacks_speaker(text: str) -> bool:
    if text[0] in '"“„«「『':
        rest = _SPEECH.sub("", text)
        return bool(_PRONOUN_ONLY.match(rest)) or text.count('"') % 2 == 1
    if text[0] in "'‘" and text[-1] in "'’":
        return True
    return ("he" in text or ", it " in text) and bool(_UNNAMED_SPEAKER.search(text))


def quotation_open(text: str, was_open: bool) -> bool:
    """Whether a quotation is still open after this sentence of a paragraph."""
    if "“" in text or "”" in text:
        return text.rfind("“") > text.rfind("”") and "„" not in text
    if '"' not in text:
        return was_open
    last = text.rfind('"')
    return text[last + 1 : last + 2].isalpha() and not text[last - 1 : last].strip(" (—:")
