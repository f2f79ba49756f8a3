"""The sentences that meet the conditions of --where."""

from collections.abc import Sequence

import numpy as np

from dsdr_cli.arrays import Indices, Mask
from dsdr_cli.errors import InputError
from dsdr_cli.fields.clock import clock
from dsdr_cli.fields.conditions import Condition
from dsdr_cli.fields.dates import PERIODS, check_order, is_iso, time_of_day
from dsdr_cli.fields.derive import DERIVED, OF_SENTENCES, date_choices, own_names, with_fields
from dsdr_cli.fields.scope import Scope, check_known, unknown_field
from dsdr_cli.fields.values import in_natural_order
from dsdr_cli.model import Document, plain_name
from dsdr_cli.text.build import build_corpus
from dsdr_cli.text.corpus import Corpus

_EXAMPLES = 8


def scoped_corpus(documents: Sequence[Document], scope: Scope) -> tuple[Corpus, list[str]]:
    """The corpus and any warnings. What a whole document fails is never split."""
    if scope.dating.field:
        check_known(scope.dating.field, "--date-field", documents, derived=False)
    if scope.group_by:
        check_known(scope.group_by, "--group-by", documents)
    if not (scope.where or scope.needs_dates):
        return build_corpus(documents, scope), []
    documents = with_fields(documents, scope.dating)
    warnings = date_choices(documents) if scope.needs_dates else []
    numbers, later = np.arange(len(documents)), []
    for condition in scope.where:
        check_known(condition.field, "--where", documents)
        if plain_name(condition.field) in (*DERIVED, *OF_SENTENCES) and condition.field != "file":
            later.append(condition)
            continue
        values: dict[str, int] = {}
        found = (document.fields.get(condition.field, "").strip() for document in documents)
        codes = np.array([values.setdefault(value, len(values)) for value in found])[numbers]
        numbers = numbers[_meeting(condition, list(values), codes, scope, warnings, "document")]
    corpus = build_corpus([documents[k] for k in numbers], scope, numbers.tolist())
    for condition in later if len(corpus) else ():
        if plain_name(condition.field) == "section" and "section" not in own_names(documents):
            kept = _in_sections(corpus, condition, scope)
        else:
            column = checked_column(corpus, condition.field, "--where")
            key = plain_name(condition.field)
            if key == "date" and time_of_day(condition.value):
                column = _with_times(corpus, *column)
            turns = (document.turns[0] for document in corpus.documents if document.turns)
            recorded = key == "time" and any("date" not in turn.fields for turn in turns)
            kept = _meeting(condition, *column, scope, warnings, "sentence", recorded)
        corpus = corpus.select(np.flatnonzero(kept))
    return corpus, warnings


def checked_column(corpus: Corpus, name: str, option: str) -> tuple[list[str], Indices]:
    """A field that some sentence has. Dates whose order is not settled are refused."""
    values, codes = corpus.column(name)
    key, own = plain_name(name), list(map(plain_name, own_names(corpus.documents)))
    if key == "date" or (key in PERIODS and key not in own):
        dates, each = corpus.column("date")
        for code, date in enumerate(dates):
            if date and not is_iso(date):
                check_order([date], corpus.documents[corpus.owners[each == code][0]].source)
    if not any(values):
        if key in ("date", *PERIODS):
            raise InputError(
                f"no document has a {key}, which {option} needs; name the field that holds dates"
                " with --date-field, or put dates such as 2024-03-31 in the files' names"
            )
        present = [
            n for n in ("file", "language", *OF_SENTENCES, "date") if any(corpus.column(n)[0])
        ]
        dated = PERIODS if "date" in present else ()
        raise unknown_field(name, option, [*own_names(corpus.documents), *present, *dated])
    return values, codes


def _with_times(corpus: Corpus, days: list[str], codes: Indices) -> tuple[list[str], Indices]:
    times, each = corpus.column("time")
    clocks = [":".join(f"{part:02}" for part in clock(t)) for t in times]
    pairs, codes = np.unique(codes * len(times) + each, return_inverse=True)
    parts = (divmod(pair, len(times)) for pair in pairs.tolist())
    return [days[day] and f"{days[day]} {clocks[time]}".strip() for day, time in parts], codes


def _meeting(
    condition: Condition,
    values: list[str],
    codes: Indices,
    scope: Scope,
    warnings: list[str],
    unit: str,
    recorded: bool = False,
) -> Mask:
    verdicts = condition.judge(values, scope.dating, recorded)
    kept: Mask = np.array([bool(met) for met in verdicts.met])[codes]
    if not kept.any():
        raise _nothing_left(condition, [values[k] for k in np.unique(codes)], scope)
    warnings += verdicts.warnings
    if lacking := int(np.array([met is None for met in verdicts.met])[codes].sum()):
        warnings.append(
            f"--where {condition} left out {lacking:,} {unit}{'s' * (lacking > 1)}"
            f" with no {condition.field} to compare"
        )
    return kept


def _in_sections(corpus: Corpus, condition: Condition, scope: Scope) -> Mask:
    """A section includes those under it."""
    checked_column(corpus, "section", "--where")
    titles = list(dict.fromkeys(title for section in corpus.outline for title in section.path))
    met = dict(zip(titles, condition.judge(titles, scope.dating).met, strict=True))
    holds = all if condition.operator == "!=" else any
    kept: Mask = np.array([holds(met[t] for t in s.path) for s in corpus.outline])[corpus.sections]
    if not kept.any():
        raise _nothing_left(condition, titles, scope)
    return kept


def _nothing_left(condition: Condition, values: list[str], scope: Scope) -> InputError:
    ordered = in_natural_order([value for value in values if value], scope.dating, condition.field)
    shown = [repr(value[:40]) for value in ordered]
    if len(shown) > _EXAMPLES:
        shown[_EXAMPLES - 2 : -1] = ["..."]
    among = " among what the other conditions leave" * (len(scope.where) > 1)
    return InputError(
        f"--where {condition} leaves nothing; {condition.field} is"
        f" {', '.join(shown) or 'empty'}{among}"
    )
