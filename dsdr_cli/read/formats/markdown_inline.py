"""The words of a Markdown paragraph as they are seen, line by line."""

import re
from html import escape

from lxml.html import defs
from markdown_it.token import Token

from dsdr_cli.read import markup

_MARK = re.compile(r"\[\^([\w-]+)\]:?")
_TAG = re.compile(r"<(/?)([\w-]+)")
_LINE = "\ufdd0"  # no character, so free to enclose a line's number
_NUMBER = re.compile(f"{_LINE}([0-9]+){_LINE}")
# Any other tag that is never closed is a word, as in "List<String>" or "the <title> element".
_NEED_NO_END = {*defs.empty_tags, *"wbr source p li dt dd tr td th a b i span font div".split()}


def seen_lines(token: Token, first: int, notes: set[str]) -> tuple[list[tuple[int, str]], bool]:
    """Each line's number and text, and whether all could be read. `notes` are notes' labels."""
    children = token.children or []
    tags = [_TAG.match(child.content.lower()) for child in children if child.type == "html_inline"]
    known = _NEED_NO_END | {tag[2] for tag in tags if tag and tag[1]}
    written = escape if tags else str
    pieces, line, struck = [], first, 0
    for child in children:
        content = child.content.replace(_LINE, "")
        struck += child.nesting if child.tag == "s" else 0
        if child.type in ("softbreak", "hardbreak"):
            line += 1
            pieces.append(f" {_LINE}{line}{_LINE}")
        elif child.type == "html_inline":
            line += content.count("\n")
            tag = _TAG.match(content.lower())
            word = tag and tag[2] not in known and not content.endswith("/>")
            pieces.append(escape(content) * (not struck) if word else content)
        elif child.tag == "a" and tags:
            pieces.append("<a>" if child.nesting > 0 else "</a>")
        elif child.type == "text" and not struck:
            pieces.append(written(_MARK.sub(lambda mark: _unless_note(mark, notes), content)))
        elif child.type == "code_inline" and not struck:
            pieces.append(written(content))
    text, whole = "".join(pieces), True
    if tags:
        page = markup.parse(f"<div>{text}")
        text = " ".join(block.text.replace("\n", " ") for block in markup.paragraphs(page))
        whole = not markup.unread(page, "")
    parts = [str(first), *_NUMBER.split(text)]
    lines = zip(parts[::2], parts[1::2], strict=True)
    return [(int(number), part.strip()) for number, part in lines if part.strip()], whole


def _unless_note(mark: re.Match[str], notes: set[str]) -> str:
    return "" if mark[1] in notes or mark[1].isdigit() else mark[0]
