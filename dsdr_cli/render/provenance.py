"""How a report that may be forwarded names its subject and its sources."""

import re
from pathlib import PurePath

from dsdr_cli.fields.values import from_common_folder
from dsdr_cli.languages.scripts import direction
from dsdr_cli.model import Place, Result, Summary
from dsdr_cli.render.paths import Shortener, common_folder, is_impersonal
from dsdr_cli.render.titles import clipped, shared_title, title_of
from dsdr_cli.render.words import counted, group_label

_JOBS = {"summary": "Summary", "comparison": "Comparison", "themes": "Themes", "diff": "Changes"}
_UNNAMED = re.compile(r"<stdin>|DataFrame|(?:.* )?(?:document|old|new) \d+")
_VAGUE_FOLDERS = ("", "..", "documents", "docs", "files", "data", "texts")
_MOST_NAMED = 4
_MOST_SKIPPED = 50


class Provenance:
    """`heading` is the title in parts, of which every second one is in the user's words.

    `unit` is what the report counts: documents, or records if the inputs are all rows and the like.
    """

    def __init__(self, result: Result, title: str | None) -> None:
        self._result = result
        self._sources = sources = list(dict.fromkeys(d.source for d in result.documents))
        self._files = dict(zip(from_common_folder(sources), sources, strict=True))
        self.skipped = result.skipped[:_MOST_SKIPPED]
        unread = [s.source for s in self.skipped if not any(name in s.source for name in sources)]
        self.path = Shortener([*sources, *unread])
        self._versions = result.kind == "diff" and len(sources) == 2
        self._alone = len(sources) == 1 or self._versions
        self.unit = "document" if any(d.record is None for d in result.documents) else "record"
        self.heading = ["", title] if title else self._heading()
        self.title = "".join(self.heading)

    def group(self, name: str) -> str:
        """A group may be named after its file."""
        return group_label(self.path(self._files.get(name, name)), self._result)

    def origin(self) -> list[str]:
        """The one file or two versions that were read, in parts as `heading` is, if it has not."""
        if not self._alone or any(map(_UNNAMED.fullmatch, self._sources)):
            return []
        files = list(map(self.path, self._sources))
        if self._versions:
            return ["From ", files[0], " to ", files[1]]
        return [] if files[0] in self.title else ["From ", files[0]]

    def warnings(self) -> list[str]:
        """Less those on a figure in dispute, which a report shows under its sentence."""
        result = self._result
        disputed = [s for s in getattr(result, "sentences", ()) if s.differs]
        return [
            self.path(warning)
            for warning in result.warnings
            if not any(s.text in warning and s.differs[0].text in warning for s in disputed)
        ]

    def document(self, place: Place) -> str:
        """Its document's title, or a record's id."""
        title = title_of(place, self._result.documents[place.document])
        known_as = place.fields.get("id", "") if place.record is not None else ""
        return clipped(title or (known_as and f"id {known_as}"))

    def whence(self, place: Place, *, filed: bool = False, less: str = "") -> list[str]:
        """Title, date, section, file and spot, without what the report already says, or `less`.

        A report's only file is named once, at the top, unless `filed`.
        """
        fields, result = place.fields, self._result
        title = self.document(place)
        named = {"title": title} | {name: fields.get(name) for name in ("date", "time", "section")}
        said = ((result.group_by or "").lower(), result.order)
        known = ("", clipped(less), title if self._alone and place.record is None else "")
        parts = [clipped(value or "") for name, value in named.items() if name not in said]
        if not self._alone or (filed and not _UNNAMED.fullmatch(place.source)):
            parts.append(self.path(place.source))
        return [part for part in dict.fromkeys([*parts, spot(place)]) if part not in known]

    def _heading(self) -> list[str]:
        result, job = self._result, _JOBS[self._result.kind]
        groups = [self.group(name) for name in getattr(result, "groups", ())]
        if result.kind == "comparison" and len(groups) <= _MOST_NAMED:
            links = [f"{job} of ", *[", "] * (len(groups) - 2), " and "]
            return [part for pair in zip(links, groups, strict=False) for part in pair]
        title, name, rest = self._subject()
        link = " in " if result.kind in ("themes", "diff") else " of "
        by = f", by {result.group_by}" if result.group_by else ""
        if title and direction(title) == "ltr":  # another script is set apart without marks
            return [f"{job}{link}“", clipped(title), f"”{rest}{by}"]
        name = clipped(title) or name
        return [job + link, name, rest + by] if name else [job + by]

    def _subject(self) -> tuple[str, str, str]:
        """A title or else the name of a file or folder, and what that leaves unsaid."""
        result, sources = self._result, self._sources
        places: list[Place] = list(getattr(result, "sentences", ()))
        places += [p for c in getattr(result, "changes", ()) for p in (c.new, c.old) if p]
        found = {p.document: p for p in places}.values()
        titles = {p: title for p in found if (title := title_of(p, result.documents[p.document]))}
        several = isinstance(result, Summary) and result.size > 1 and not result.groups
        if several and (shared := shared_title(titles.values(), result.documents)):
            return shared, "", f" and {counted(result.size - 1, f'more {self.unit}')}"
        first = next((title for place, title in titles.items() if place.record is None), "")
        unnamed = all(map(_UNNAMED.fullmatch, sources))
        if len(sources) <= 1 or self._versions:
            return first, "" if unnamed else PurePath(sources[-1]).name, ""
        if unnamed:
            return first, "", f" and {counted(len(sources) - 1, 'more document')}"
        folder = common_folder(sources)
        if is_impersonal(folder) and PurePath(folder).name.lower() not in _VAGUE_FOLDERS:
            return "", PurePath(folder).name, ""
        return first, PurePath(sources[0]).name, f" and {counted(len(sources) - 1, 'more file')}"


def spot(place: Place) -> str:
    """Where in its file a place is, in words."""
    units = {
        "slide" if "slide" in place.fields else "page": place.page,
        "record": place.record,
        "line": place.line,
        "paragraph": place.paragraph,
    }
    return next((f"{unit} {number}" for unit, number in units.items() if number is not None), "")
