"""Wording and escaping that the formats share."""

import re

from dsdr_cli.model import Comparison, Summary

# Controls can drive a terminal, direction overrides can disguise text, and no encoding can
# hold a lone surrogate.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line of text, with each unsafe character shown as an escape such as \\x1b."""
    return _UNSAFE.sub(lambda found: ascii(found.group())[1:-1], text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def describe(result: Summary | Comparison) -> str:
    """A line on what was read and what was picked."""
    documents = counted(len(result.documents), "document")
    if isinstance(result, Summary):
        size = f"{result.words:,} of {counted(result.input_words, 'word')}"
        return (
            f"{counted(len(result.sentences), 'sentence')} · {size} · {documents} · {result.method}"
        )
    return f"{counted(len(result.groups), 'group')} · {documents} · {result.method}"
