"""JSON. Fields are only ever added."""

import json
import re
from dataclasses import asdict, replace
from typing import Any

from dsdr_cli.model import Comparison, Diff, Group, Result, Summary, Themes
from dsdr_cli.render.words import View
from dsdr_cli.version import SCHEMA, __version__

# json escapes the C0 controls itself. These would reach a terminal, or split a line of a batch.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def dumps(fields: dict[str, Any], indent: int | None = 2) -> str:
    """A JSON object, led by the schema and the version, and a line end."""
    stamped = {"schema": SCHEMA, "version": __version__, **fields}
    text = json.dumps(stamped, ensure_ascii=False, indent=indent, allow_nan=False)
    return _UNSAFE.sub(lambda found: f"\\u{ord(found.group()):04x}", text) + "\n"


def summary(result: Summary, view: View) -> str:
    return dumps(summary_fields(result))


def summary_fields(result: Summary) -> dict[str, Any]:
    return _fields(
        result,
        words=result.words,
        input_words=result.input_words,
        coverage=result.coverage,
        answered=result.answered,
        sentences=list(map(asdict, result.sentences)),
        left_out=asdict(result.left_out) if result.left_out else None,
        **({"groups": list(map(_group, result.groups.values()))} if result.groups else {}),
    )


def comparison(result: Comparison, view: View) -> str:
    groups = list(map(_group, result.groups.values()))
    common = {} if result.common is None else {"common": list(map(asdict, result.common))}
    return dumps(
        _fields(
            result,
            words=sum(g["words"] for g in groups),
            groups=groups,
            answered=result.answered,
            **common,
        )
    )


def diff(result: Diff, view: View) -> str:
    changes = list(map(asdict, result.changes))
    own = {name: getattr(result, name) for name in ("counts", "unchanged", "remaining")}
    return dumps(_fields(result, **own, changes=changes))


def themes(result: Themes, view: View) -> str:
    found = [
        {
            **asdict(replace(theme, members=(), mentions=())),
            "members": theme.members,
            "mentions": [
                {
                    **m._asdict(),
                    "source": (d := result.documents[m.document]).source,
                    "record": d.record,
                }
                for m in theme.mentions
            ],
        }
        for theme in result.themes
    ]
    groups = [{"name": name, "size": size} for name, size in result.groups.items()]
    return dumps(_fields(result, themes=found, unassigned=result.unassigned, groups=groups))


def _group(group: Group) -> dict[str, Any]:
    return {**asdict(group), "keywords": group.keywords}


def _fields(result: Result, **own: Any) -> dict[str, Any]:
    return {
        "method": result.method,
        "parameters": dict(result.parameters),
        "language": result.language,
        "budget": {unit: size for unit, size in asdict(result.budget).items() if size},
        "query": result.query,
        "where": result.where,
        "group_by": result.group_by,
        "size": result.size,
        "model": result.model,
        **own,
        "warnings": result.warnings,
        "skipped": list(map(asdict, result.skipped)),
    }
