"""Short word lists for the particulars of a fact: numbers, units, denials and opposites."""

import re

TENS = {
    word: str(10 * value)
    for value, word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2)
}
# Counted as numbers in a fact, though they are too common, or too vague, to be terms as digits.
QUANTITIES = {"one": "1"} | {
    word: word
    for word in """hundred thousand million billion trillion half dozen twice double triple first
        second third fourth fifth sixth seventh eighth ninth tenth""".split()
}
_UNITS = """second|minute|hour|day|week|month|year|decade|mm millimetre millimeter
    |cm centimetre centimeter|metre meter|km kilometre kilometer|inch inches|foot feet|yard|mile
    |mg milligram|gram|kg kilogram kilo|ton tonne|ounce oz|pound lb|ml millilitre milliliter
    |litre liter|gallon|acre|hectare|dollar|euro|cent|yen|kb|mb|gb|tb|kw|mw|gw"""
UNITS = {
    word + plural: unit
    for unit, words in enumerate(_UNITS.split("|"))
    for word in words.split()
    for plural in ("", "s")
}
NEGATIVE = re.compile(r"(?<![\w-])[-−](\d+(?:[.,]\d+)*)")
# A currency changes an amount, and Chinese and Japanese spell numbers in characters.
AMOUNT_MARK = re.compile(r"[$€£¥₹]|[二三四五六七八九十百千万亿两]+")
NEGATION = re.compile(
    r"(?i)\b(?:not|no|never|cannot|nicht|kein\w*|pas|jamais|non|não|nunca|niet|не|нет)\b"
    r"|n['’]t\b|[不没]"
)

# Swapping a word for one across the bar changes a fact. Any other swap may be a synonym.
_OPPOSITES = """
up rise rises rose risen raise raises raised increase increases increased grow grew gain gained
  higher more above | down fall falls fell fallen cut cuts lowered decrease decreases decreased
  drop dropped decline declined reduce reduced lower less fewer below;
open opens opened reopen reopens reopened | close closes closed shut;
win wins won | lose loses lost;  profit profits | loss losses;  buy buys bought | sell sells sold;
approve approves approved accept accepted allow allowed passed support supports supported
  | reject rejects rejected ban banned refused denied failed oppose opposes opposed;
guilty convicted | innocent acquitted;  alive survived | dead died;  killed | injured wounded;
good great excellent best better easy love like | bad terrible awful poor worst worse hard hate;
safe | unsafe dangerous;  legal | illegal;  positive | negative;  true | false;
before early earlier | after late later;  start starts started began | end ends ended stopped;
north northern | south southern;  east eastern | west western;  with | without;
must shall | may;  fast faster | slow slower;  cheap | expensive;  quiet | loud noisy
"""
POLES = {
    word: (axis, side)
    for axis, entry in enumerate(_OPPOSITES.split(";"))
    for side, words in enumerate(entry.split("|"))
    for word in words.split()
}
