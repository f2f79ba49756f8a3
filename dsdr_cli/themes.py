"""What documents say, and how many of them say it."""

from collections.abc import Iterator
from typing import Any, Unpack

from dsdr_cli.features.encoder import MOST_ENCODED, Encoder, encoder
from dsdr_cli.fields.scope import ScopeOptions, make_scope
from dsdr_cli.model import Budget, Themes
from dsdr_cli.options import check_model, check_names, whole_number
from dsdr_cli.pick.gathering import gather
from dsdr_cli.pick.shares import by_group
from dsdr_cli.text.corpus import Corpus
from dsdr_cli.text.entries import FEWEST_DOCUMENTS, respondents
from dsdr_cli.text.intake import Documents, as_documents, skipped_in

MOST_THEMES = 500


def find_themes(
    documents: Documents,
    *,
    themes: int | None = None,
    model: Any = None,
    **options: Unpack[ScopeOptions],
) -> Themes:
    """Find the themes that the documents raise, with counts and quotations.

    A string is a document's text, never a path. `themes` asks for that many, `model` adds a
    sentence encoder, and `options` are named as on the command line: where, group_by and so on.
    """
    check_names(options, ScopeOptions.__optional_keys__)
    wanted = None if themes is None else whole_number("themes", themes, 1, MOST_THEMES)
    scope, meaning = make_scope(options), None if check_model(model) is None else encoder(model)
    inputs, corpus, warnings = respondents(as_documents(documents), scope)
    found, assignments = gather(corpus, wanted, meaning, len(inputs))
    warnings += _shortfalls(corpus, len(found), wanted, meaning)
    result = Themes(
        method="themes",
        parameters={"themes": wanted} if wanted else {},
        language=corpus.language.code,
        budget=Budget(),
        warnings=(*warnings, *corpus.language.warnings),
        skipped=skipped_in(documents),
        documents=inputs,
        size=corpus.size,
        where=tuple(map(str, scope.where)),
        group_by=scope.group_by,
        model=meaning.name if meaning else None,
        themes=found,
        assignments=assignments,
        unassigned=corpus.size - sum(map(bool, assignments)),
    )
    return by_group(result, corpus, scope) if scope.group_by else result


def _shortfalls(
    corpus: Corpus, found: int, wanted: int | None, model: Encoder | None
) -> Iterator[str]:
    if corpus.size < FEWEST_DOCUMENTS:
        yield f"themes need {FEWEST_DOCUMENTS} documents or more, and there are {corpus.size}"
    elif not found:
        yield "no theme was found: too few of the documents are alike"
    elif wanted and found < wanted:
        yield f"the documents hold {found} themes at the finest, not {wanted}"
    if model and len(set(corpus.texts)) > MOST_ENCODED:
        yield f"the model read {MOST_ENCODED:,} sentences, its limit; the rest go by words"
