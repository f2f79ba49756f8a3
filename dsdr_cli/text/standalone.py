"""Whether a sentence makes sense when it is quoted alone."""

import re
from typing import NamedTuple

from dsdr_cli.text.blocks import ends_sentence
from dsdr_cli.text.furniture import is_names

_CONNECTIVES = {
    "en": """and|but|or|nor|so|yet|also|however|moreover|furthermore|therefore|thus|hence|instead
        |nevertheless|nonetheless|meanwhile|besides|otherwise|consequently|accordingly|additionally
        |similarly|likewise|conversely|finally|lastly|then|still|plus|anyway|indeed|again|further
        |firstly|secondly|thirdly|alternatively|specifically|afterwards?|subsequently|rather|though,
        |second,|third,|next,|later,|in addition|in contrast|by contrast|in other words|in fact
        |in particular|in turn|as a result|as such|for example|for instance|on the other hand
        |on the contrary|even so|that is|that said|after all|after that|other than that""",
    "de": "aber|und|doch|jedoch|außerdem|zudem|deshalb|daher|dennoch|trotzdem|denn|auch|dann",
    "es": "pero|y|sin embargo|además|por tanto|no obstante|también|entonces",
    "fr": "mais|et|cependant|pourtant|donc|toutefois|ensuite|en outre|de plus|ainsi|puis",
    "it": "ma|e|però|tuttavia|inoltre|quindi|infatti|poi",
    "nl": "maar|en|echter|bovendien|daarom|toch|ook|dus",
    "pt": "mas|e|porém|contudo|além disso|portanto|no entanto|também",
    "ru": "но|и|а|однако|поэтому|также|кроме того|зато|затем",
}
_PRONOUNS = {
    "en": r"""he|she|they|his|her|their|him|them|the (?:former|latter)
        |its(?! (?:an?|the|not|very|so)\b)""",
    "de": "er|sie|seine?|ihre?",
    "es": "él|ella|ellos|ellas",
    "fr": "elle|ils|elles|il(?! (?:y|faut|est|s|n))",
    "it": "lui|lei|egli|essi|loro",
    "nl": "hij|zij|ze",
    "pt": "ele|ela|eles|elas",
    "ru": "он|она|они|его|её|их",
}
_UNSPACED_OPENERS = re.compile(
    "但是|然而|因此|此外|而且|所以|他们?|她们?|しかし|そして|また、|だが|彼女?[はがら]"
)
# "This is why" and "It said" point back; "This vacuum is light" and "It is hard to" need not.
_POINTER = re.compile(
    r"(?:Th(?:is|at|ese|ose)(?:['’]s\b| (?:is|was|are|were|has|have|had|will|would|can|could|may"
    r"|might|should|does|did|means?|makes?|made|includes?|allows?|gives?|leads?|results?|suggests?"
    r"|shows?)\b)(?! (?:an?|my|one|the (?:best|worst)|(?:really|very|great|by far))\b)"
    r"|This [a-z]+s (?:the|an?|us|that|to|in)\b"
    r"|(?:Such|On which|That|Those(?! who)|Another)\b|It (?:also|then|said|says|added|had)\b"
    r"|(?:[A-Z][a-z]+ly|When|As|If|After|Before|Once|Now|While|For|In|At|With|On|Here|There|Never"
    r"|Perhaps|Maybe|All|What|Because|Since|Although),? (?:[a-z]+,? ){0,3}(?:he|she|his|her|him)\b)"
)
# Sought in lower case. One in brackets, as in "(see Fig. 2)", leaves the sentence whole.
_FIGURE = re.compile(r"(?:fig(?:ure|\.)|table|equation|eq\.) \(?\d(?![^(]*\))|https?://")
_ABOVE = re.compile(r"(?:described|shown|listed|given) (?:above|below)\b")
_LOOSE_END = re.compile(r"\b(?:th(?:at|is)|so|as follows|the following(?: \w+)?)\W*$")
# Unless a clause follows for it to stand for ("It is hard to ..."), "it" is something said before.
_BARE_IT = re.compile(r"It (?!.*\b(?:to|that|when|if|whether)\b)")
_COURTESIES = ("Thank you", "Thanks for", "God bless", "May God", "Please let me know")
_BROKEN_OFF = re.compile(r"(?:[,;:—-]|; \w{1,3}|\b(?:the|an?|of|to|and|or|at|in|by|for|with))$")
_UNNAMED_SPEAKER = re.compile(
    r"[,\"”’'] (?:he|she|they) (?:\w+ly )?(?:said|says|added|told|asked|wrote|replied|explained)\b"
)
_SPEECH = re.compile(r"[\"“„«「『].*?(?:[\"”“»」』]|$)")
_PRONOUN_ONLY = re.compile(r"\W*(?:(?i:he|she|they|I)\b|$)")
_DASH = r"(?: ?(?:--|[—–])| [-_])"
_CITY = r"(?!DO |NOT? )[A-ZÀ-Þ][A-ZÀ-Þ.'’-]+(?: [A-ZÀ-Þ][A-ZÀ-Þ.'’-]+){0,3}"
_WHEN = r"(?:, ?[A-Z][\w.]*(?: [\w.]+){0,2}){0,2}"
_AGENCY = r"\((?:AP|AFP|UPI|PA|AAP|PTI|CNN|BBC|Reuters|Bloomberg|Xinhua|dpa)\)"
_DATELINE = re.compile(
    r"(?:(?:SUMMARY|ABSTRACT|Abstract)[:—]"
    rf"|{_CITY}{_WHEN} ?\([\w .&/-]{{2,30}}\){_DASH}"
    rf"|{_CITY}{_WHEN}{_DASH}(?![^.]*{_DASH} )"  # a second dash would make it an aside
    rf"|(?:[A-Z][\w.]*,? (?:\d+,? )?){{0,5}}{_AGENCY}{_DASH}?"
    r")\s*(?=[\"“A-ZÀ-Þ\d])"
)
_LABEL = re.compile(rf"^{_CITY}{_WHEN}: (?=[A-Z])", re.MULTILINE)


def dateline_length(text: str, start: int, end: int) -> int:
    """The length of a dateline, such as "LEEDS, May 4 (AP) - ", that opens a block of the text."""
    found = _DATELINE.match(text, start, end)
    # "NEW DELHI: " near the top is a dateline too, unless more such labels show it to be a speaker.
    if not found and start < 300 and (found := _LABEL.match(text, start, end)):
        found = None if _LABEL.search(text, found.end(), 5000) or end - start < 80 else found
    return found.end() - start if found and end - found.end() > 15 else 0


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
        self._connective = _opener(_CONNECTIVES.get(language))
        self._pronoun = _opener(_PRONOUNS.get(language))

    def __call__(self, text: str, style: Style, in_quotation: bool) -> str:
        if style.tidy and is_names(text):
            return "only names or figures"
        if self._connective.match(text):
            return "opens on a connective"
        if self._pronoun.match(text) or (not text.isascii() and _UNSPACED_OPENERS.match(text)):
            return "opens on a pronoun"
        if self._english and (_POINTER.match(text) or (not style.brief and _BARE_IT.match(text))):
            return "points back"
        if self._english and _points_elsewhere(text):
            return "points elsewhere"
        if text.startswith(_COURTESIES):
            return "courtesy"
        if in_quotation or _lacks_speaker(text):
            return "quotation without its speaker"
        if text.rstrip("\"”'’").endswith(("?", "？", "؟")):
            return "question"
        return ""


def _opener(words: str | None) -> re.Pattern[str]:
    choices = re.sub(r"\n\s*", "", words) if words else "(?!)"
    return re.compile(rf"\W{{0,2}}(?:{choices})(?![\w-])", re.IGNORECASE)


def _points_elsewhere(text: str) -> bool:
    lower = text.lower()
    return bool(
        lower.startswith("see ")
        or _FIGURE.search(lower)
        or _LOOSE_END.search(lower[-32:])
        or (("above" in lower or "below" in lower) and _ABOVE.search(lower))
    )


def _lacks_speaker(text: str) -> bool:
    if text[0] in '"“„«「『':
        rest = _SPEECH.sub("", text)
        return bool(_PRONOUN_ONLY.match(rest)) or text.count('"') % 2 == 1
    if text[0] in "'‘" and text[-1] in "'’":
        return True
    return "he" in text and bool(_UNNAMED_SPEAKER.search(text))


def quotation_open(text: str, was_open: bool) -> bool:
    """Whether a quotation is still open after this sentence of a paragraph."""
    if "“" in text or "”" in text:
        return text.rfind("“") > text.rfind("”") and "„" not in text
    if '"' not in text:
        return was_open
    last = text.rfind('"')
    return text[last + 1 : last + 2].isalpha()
