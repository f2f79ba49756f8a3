"""How a report that may be forwarded names its subject and its sources."""

import os
import re
from pathlib import PurePath

from dsdr_cli.fields.values import from_common_folder
from dsdr_cli.model import Place, Result

_JOBS = {"summary": "Summary", "comparison": "Comparison", "themes": "Themes", "diff": "Changes"}
_UNNAMED = re.compile(r"<stdin>|DataFrame|(?:.* )?(?:document|old|new) \d+")
_MOST_NAMED = 4
_LONGEST_TITLE = 120


class Provenance:
    """Paths start from the inputs' common folder, so that they tell nothing of whoever ran it."""

    def __init__(self, result: Result, title: str | None) -> None:
        self._result = result
        self._sources = list(dict.fromkeys(document.source for document in result.documents))
        first = self._sources[0] if self._sources else ""
        self._folder = first.removesuffix(from_common_folder(self._sources)[0]) if first else ""
        self.title = title or self._title()

    def path(self, name: str) -> str:
        home = os.path.expanduser(f"~{os.sep}")
        return name.removeprefix(self._folder).removeprefix(home if len(home) > 1 else "")

    def message(self, text: str) -> str:
        """A warning, with the places that it cites in brackets shortened."""
        return text.replace(f"({self._folder}", "(")

    def context(self, place: Place) -> list[str]:
        """Its document's title, its date, time and section, less what the report already says."""
        fields, result = place.fields, self._result
        title = fields.get("title", "")
        names = ("title", *("date",) * (result.order != "date"), "time", "section")
        shown = (fields.get(name, "") for name in names if name != (result.group_by or "").lower())
        alone = len(self._sources) == 1 and place.record is None
        return list(
            dict.fromkeys(v[:_LONGEST_TITLE] for v in shown if v and not (alone and v == title))
        )

    def _title(self) -> str:
        result, job = self._result, _JOBS[self._result.kind]
        groups = list(getattr(result, "groups", ()))
        subject = self._subject()
        if result.kind == "comparison" and not result.group_by and len(groups) <= _MOST_NAMED:
            return f"{job} of {', '.join(groups[:-1])} and {groups[-1]}"
        link = "in" if result.kind in ("themes", "diff") else "of"
        by = f", by {result.group_by}" if result.group_by else ""
        return f"{job} {link} {subject}{by}" if subject else job + by

    def _subject(self) -> str:
        """One document's title, else the name of the file or folder, else the first title."""
        result, sources = self._result, self._sources
        places: list[Place] = list(getattr(result, "sentences", ()))
        places += [p for c in getattr(result, "changes", ()) for p in (c.new, c.old) if p]
        titled = next(
            (p.fields["title"] for p in places if p.record is None and "title" in p.fields), ""
        )
        titled = f"“{titled[:_LONGEST_TITLE]}”" if titled else ""
        versions = result.kind == "diff" and len(sources) == 2
        if titled and (len(sources) == 1 or versions):
            return titled
        if all(map(_UNNAMED.fullmatch, sources)):
            return titled + " and others" * bool(titled)
        if len(sources) == 1 or versions:
            return PurePath(sources[-1]).name
        folder = PurePath(self._folder)
        if folder.name.lower() in ("documents", "docs", "files", "data", "texts") and titled:
            return f"{titled} and {len(sources) - 1:,} more"
        is_home = self._folder == os.path.expanduser(f"~{os.sep}")
        return folder.name if folder.name and not is_home else f"{len(sources):,} files"
