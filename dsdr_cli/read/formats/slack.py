"""A channel's messages as Slack exports them, read as Slack shows them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from dsdr_cli.model import Document, Fields, Turn
from dsdr_cli.read.builder import Builder
from dsdr_cli.read.source import Source

# Every other subtype is written by Slack itself.
_SPOKEN = (None, *"bot_message me_message file_share file_comment thread_broadcast".split())
_STAMP = re.compile(r"\d{1,10}\.\d+")
_CODE_BLOCK = re.compile(r"```(.*?)```", re.DOTALL)
_LITERAL = re.compile(r"`([^`\n]+)`|<([^<>|\n]+)(?:\|([^<>\n]*))?>")
_EMOJI = re.compile(r" ?(?<![\d:]):(?:[a-z][a-z\d_+'-]*|[+-]1|100)(?:::[a-z\d_+-]+)*:(?![\w:])")
_STRUCK = re.compile(r" ?(?<!\w)~(?=\S)[^~\n]+(?<=\S)~(?!\w)")
_STYLED = [re.compile(rf"(?<![^\W_]){m}(?=\S)([^{m}\n]+)(?<=\S){m}(?!\w)") for m in (r"\*", "_")]
_QUOTE = re.compile(r"^(?:&gt;)+ ?", re.MULTILINE)
_HELD = "\x00"  # stands in for a link or code while the marks around it are taken out


def is_export(value: Any) -> bool:
    return (
        isinstance(value, list)
        and bool(value)
        and all(
            isinstance(item, dict)
            and item.get("type") == "message"
            and _STAMP.fullmatch(str(item.get("ts")))
            for item in value
        )
        and any("text" in item for item in value)
    )


def documents(source: Source, messages: list[dict[str, Any]], encoding: str) -> list[Document]:
    names = {str(item.get("user")): name for item in messages if (name := _real_name(item))}
    found = []
    for number, message in enumerate(messages, 1):
        builder = Builder()
        spoken = message.get("subtype") in _SPOKEN
        text = _whole(message.get("text")).replace(_HELD, "")
        for k, part in enumerate(_CODE_BLOCK.split(text) if spoken else [text]):
            if k % 2:
                builder.paragraph(_unescaped(part).strip(), "code")
            else:
                builder.paragraph(_shown(part, names), "" if spoken else "notice")
        document = builder.build(source.name, _fields(source, message, names))
        turns = (Turn(0, builder.size, {}),)
        found.append(replace(document, record=number, turns=turns, encoding=encoding))
    return found


def _fields(source: Source, message: dict[str, Any], names: Mapping[str, str]) -> dict[str, str]:
    user = _whole(message.get("user") or message.get("username") or message.get("bot_id"))
    sent = datetime.fromtimestamp(int(message["ts"].split(".")[0]), UTC)
    fields = Fields(speaker=names.get(user, user), date=f"{sent:%Y-%m-%d}", time=f"{sent:%H:%M}")
    if source.group_by and source.group_by not in fields:  # any key can group, as in other JSON
        fields[source.group_by] = _whole(Fields(message).get(source.group_by))
    return fields


def _real_name(message: dict[str, Any]) -> str:
    profile = message.get("user_profile")
    if not isinstance(profile, dict):
        return ""
    return _whole(profile.get("real_name") or profile.get("display_name") or profile.get("name"))


def _whole(value: Any) -> str:
    """Text with no half surrogate pairs."""
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""


def _shown(text: str, names: Mapping[str, str]) -> str:
    literals = iter([_literal(found, names) for found in _LITERAL.finditer(text)])
    text = _STRUCK.sub("", _EMOJI.sub("", _QUOTE.sub("", _LITERAL.sub(_HELD, text))))
    for style in _STYLED:
        text = style.sub(r"\1", text)
    return _unescaped(re.sub(_HELD, lambda _: next(literals), text)).strip()


def _literal(found: re.Match[str], names: Mapping[str, str]) -> str:
    code, target, label = found.groups()
    if code:
        return code
    if target[0] == "@":
        return f"@{names.get(target[1:]) or label or target[1:]}"
    if target[0] == "#":
        return f"#{label or target[1:]}"
    return label or re.sub("^!", "@", target).removeprefix("mailto:")


def _unescaped(text: str) -> str:
    """Slack escapes these three only, so "&copy" in an address stays."""
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
