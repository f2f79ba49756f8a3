"""Markdown, as it reads once rendered, with the file's line numbers."""

import re
import tomllib
from contextlib import suppress
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from dsdr_cli.fields.annotated import Annotated
from dsdr_cli.model import Document, Reading, Skipped, Turn
from dsdr_cli.read import markup
from dsdr_cli.read.builder import Builder, cell_role
from dsdr_cli.read.formats.markdown_inline import seen_lines
from dsdr_cli.read.source import Source

_FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+)[ \t]*\n(?=\w+ ?[:=]).*?\n(?:\1|\.\.\.)[ \t]*$", re.S | re.M
)
_ENTRY = re.compile(r"^(\w[\w .-]*):((?:[ \t].*)?(?:\n+[ \t].*)*)$", re.M)
_QUOTED = re.compile(r""" "((?:[^"\\]|\\.)*)" | '((?:[^']|'')*)' """, re.X)
_NOTE = re.compile(r"^ {0,3}\[\^([\w-]+)\]:", re.M)
_DEEPEST = 100  # a list takes two levels; the parser recurses for each
_TASK = re.compile(r"^\[[ xX]\] ")
_ROLES = {"heading_open": "heading", "th_open": "table", "td_open": "cell"}


def read(source: Source) -> list[Document]:
    text, encoding = source.decode()
    text = re.sub(r"\r\n?", "\n", text)
    front = _FRONT_MATTER.match(text)
    fields = _front_fields(front.group()) if front else {}
    text = _FRONT_MATTER.sub(lambda found: "\n" * found.group().count("\n"), text)
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable(["table", "strikethrough"])
    parser.block.ruler.before("table", "too_deep", _too_deep)
    # Within a paragraph the limit drops nothing, and each "[" costs time in proportion to it.
    parser.core.ruler.after("block", "shallow", lambda _: parser.options.update(maxNesting=10))
    notes = set(_NOTE.findall(text))
    # Unescaped, a note of one word would be taken for a link's address.
    tokens = parser.parse(_NOTE.sub(r"\\[^\1]:", text))
    skipped: list[Skipped] = []
    builder, depth, line = Builder(), 0, 1
    header: list[str] = []
    row: list[str] = []
    stretches: list[Turn] = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        line = token.map[0] + 1 if token.map else line
        if token.type.startswith("list_item"):
            depth += token.nesting
        elif token.type == "tr_open":
            row = []
        elif token.type == "thead_close":
            header = row
        elif token.type in ("fence", "code_block"):
            builder.paragraph(token.content.strip(), "code", line)
        elif token.type == "html_block":
            page = markup.parse(f"<div>{token.content}")
            if markup.unread(page, source.name):
                skipped.append(_nested(source, line))
            for block in markup.paragraphs(page):
                builder.paragraph(block.text, block.role, line + block.line - 1, level=block.level)
        elif token.type == "too_deep":
            skipped.append(_nested(source, line))
        elif token.type == "inline" and before:
            parts, whole = seen_lines(token, line, notes)
            if not whole:
                skipped.append(_nested(source, line))
            role = _ROLES.get(before.type) or _inline_role(token) or ("item" if depth else "")
            if role == "cell":
                role = cell_role(token.content)
            level = int(before.tag[1]) if role == "heading" else 0
            start, shown = builder.size, " ".join(part for _, part in parts).strip()
            for number, part in parts[:1]:
                builder.paragraph(_TASK.sub("", part), role, number, level=level)
            for number, part in parts[1:]:
                builder.extend(part, "\n", number)
            layout = _checkbox(shown)
            if before.type == "th_open":
                layout["column"] = shown
                row.append(shown)
            elif before.type == "td_open":
                layout |= {"column": header[len(row)], "row": row[0] if row else ""}
                row.append(shown)
            if layout:
                stretches.append(Turn(start, builder.size, layout))
    document = replace(builder.build(source.name, fields), encoding=encoding)
    found = Reading([Annotated.of(document, stretches)])
    found.skipped = tuple(skipped)
    return found


def _checkbox(text: str) -> dict[str, str]:
    return {"checkbox": "empty" if text[1] == " " else "ticked"} if _TASK.match(text) else {}


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Pass over one line. At its own limit, the parser drops the rest of the file."""
    if state.level < _DEEPEST - 2:
        return False
    state.line = start + 1
    state.push("too_deep", "", 0).map = [start, state.line]
    return True


def _nested(source: Source, line: int) -> Skipped:
    return Skipped(f"{source.name} (line {line})", "is nested too deeply; flatten it")


def _front_fields(front: str) -> dict[str, str]:
    """The keys that have one plain value. Lists and tables are left out."""
    body = front.partition("\n")[2].rpartition("\n")[0]
    with suppress(tomllib.TOMLDecodeError):
        return {
            key: str(value).lower() if isinstance(value, bool) else str(value).strip()
            for key, value in tomllib.loads(body).items()
            if not isinstance(value, list | dict)
        }
    return {key.strip(): _scalar(value) for key, value in _ENTRY.findall(body)}


def _scalar(written: str) -> str:
    """A YAML value as text, or nothing if it is a list, a mapping or null."""
    first, _, rest = written.strip(" \t").partition("\n")
    if first.startswith(("|", ">")):
        return " ".join(rest.split())
    value = " ".join(written.split())
    if first and (quoted := _QUOTED.match(value)):
        return re.sub(r'\\(["\\])', r"\1", quoted[1] or "") or (quoted[2] or "").replace("''", "'")
    plain = first and not first.startswith(("[", "{", "#", "&", "*")) and value not in ("~", "null")
    return value.partition(" #")[0] if plain else ""


def _inline_role(token: Token) -> str:
    """A paragraph that is only a link within the page is a contents line."""
    if _NOTE.match(token.content.removeprefix("\\")):
        return "footnote"
    children = token.children or []
    links = [child for child in children if child.type == "link_open"]
    whole = len(links) == 1 and children[0] is links[0] and children[-1].type == "link_close"
    return "contents" if whole and str(links[0].attrs.get("href")).startswith("#") else ""
