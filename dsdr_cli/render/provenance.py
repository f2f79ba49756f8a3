"""How a report that may be forwarded names its subject and its sources."""

import re
from pathlib import PurePath

from dsdr_cli.fields.values import from_common_folder
from dsdr_cli.model import Place, Result
from dsdr_cli.render.paths import Shortener, common_folder, is_impersonal
from dsdr_cli.render.words import counted

_JOBS = {"summary": "Summary", "comparison": "Comparison", "themes": "Themes", "diff": "Changes"}
_UNNAMED = re.compile(r"<stdin>|DataFrame|(?:.* )?(?:document|old|new) \d+")
_VAGUE_FOLDERS = ("", "..", "documents", "docs", "files", "data", "texts")
_MOST_NAMED = 4
_MOST_SKIPPED = 50
_LONGEST_TITLE = 120


class Provenance:
    """`heading` is the title in parts, of which every second one is in the user's words."""

    def __init__(self, result: Result, title: str | None) -> None:
        self._result = result
        self._sources = sources = list(dict.fromkeys(d.source for d in result.documents))
        self._files = dict(zip(from_common_folder(sources), sources, strict=True))
        self.skipped = result.skipped[:_MOST_SKIPPED]
        unread = [s.source for s in self.skipped if not any(name in s.source for name in sources)]
        self.path = Shortener([*sources, *unread])
        self._versions = result.kind == "diff" and len(sources) == 2
        self.heading = ["", title] if title else self._heading()
        self.title = "".join(self.heading)

    def group(self, name: str) -> str:
        """A group may be named after its file."""
        return self.path(self._files.get(name, name))

    def versions(self) -> list[str]:
        named = self._versions and not any(map(_UNNAMED.fullmatch, self._sources))
        return ["From {} to {}".format(*map(self.path, self._sources))] if named else []

    def context(self, place: Place) -> list[str]:
        """Its document's title, its date, time and section, less what the report already says."""
        fields, result = place.fields, self._result
        title = fields.get("title", "")
        names = ("title", *("date",) * (result.order != "date"), "time", "section")
        shown = (fields.get(name, "") for name in names if name != (result.group_by or "").lower())
        alone = (len(self._sources) == 1 or self._versions) and place.record is None
        return list(dict.fromkeys(clipped(v) for v in shown if v and not (alone and v == title)))

    def _heading(self) -> list[str]:
        result, job = self._result, _JOBS[self._result.kind]
        groups = [self.group(name) for name in getattr(result, "groups", ())]
        if result.kind == "comparison" and not result.group_by and len(groups) <= _MOST_NAMED:
            links = [f"{job} of ", *[", "] * (len(groups) - 2), " and "]
            return [part for pair in zip(links, groups, strict=False) for part in pair]
        subject, rest = self._subject()
        link = " in " if result.kind in ("themes", "diff") else " of "
        by = f", by {result.group_by}" if result.group_by else ""
        return [job + link, subject, rest + by] if subject else [job + by]

    def _subject(self) -> tuple[str, str]:
        """One document's title, else the name of the file or folder, else the first title."""
        result, sources = self._result, self._sources
        places: list[Place] = list(getattr(result, "sentences", ()))
        places += [p for c in getattr(result, "changes", ()) for p in (c.new, c.old) if p]
        titles = (p.fields["title"] for p in places if p.record is None and "title" in p.fields)
        titled = next((f"“{clipped(title)}”" for title in titles), "")
        unnamed = all(map(_UNNAMED.fullmatch, sources))
        if len(sources) <= 1 or self._versions:
            return titled or ("" if unnamed else PurePath(sources[-1]).name), ""
        if unnamed:
            return titled, f" and {counted(len(sources) - 1, 'more document')}"
        folder = common_folder(sources)
        if is_impersonal(folder) and PurePath(folder).name.lower() not in _VAGUE_FOLDERS:
            return PurePath(folder).name, ""
        return titled or PurePath(sources[0]).name, f" and {counted(len(sources) - 1, 'more file')}"


def clipped(title: str) -> str:
    return title if len(title) <= _LONGEST_TITLE else title[:_LONGEST_TITLE].rsplit(" ", 1)[0] + "…"
