import sys

import numpy as np
import pytest
from support import texts

from dsdr_cli import InputError, UsageError, compare, summarize
from dsdr_cli.features import encoder
from dsdr_cli.match import relevance
from dsdr_cli.render import render

CENTRAL = "The harbour board runs the harbour, its quays, its cranes and the harbour's two tugs."
NOTICE = f"""{CENTRAL} The harbour board meets monthly. Cranes on the quays are inspected in spring.
Fishing boats pay a reduced harbour fee. The order affects 41 barges. Tugs assist large ships."""
MINUTES = """# Weekly meeting

The action taken on the leak was praised by everyone present.

## Budget

Spending on paint has doubled since the autumn.

## Action items

- Order new hinges for the yard gate
- Ring the insurer about the broken skylight
"""


class Synonyms:
    """An encoder that knows only that a physician is a doctor."""

    def encode(self, given):
        medical = np.array([any(w in t for w in ("physician", "doctor")) for t in given])
        return np.column_stack([medical, ~medical, np.arange(len(given)) % 2 * 1e-3])


@pytest.mark.parametrize("method", ["cover", "lin", "non"])
@pytest.mark.parametrize("budget", [{"sentences": 1}, {"words": 6}, {"words": 30}, {"ratio": 1}])
def test_the_best_match_is_rank_one_at_any_budget(method, budget):
    result = summarize(NOTICE, query="How many barges are affected?", method=method, **budget)
    first = min(result.sentences, key=lambda s: s.rank)
    assert (first.text, result.answered) == ("The order affects 41 barges.", True)
    assert [first.text[a:b] for a, b in first.matches] == ["affects", "barges"]


def test_a_heading_is_context():
    found = texts(summarize(MINUTES, query="action items", sentences=2))
    assert [sentence.split()[0] for sentence in found] == ["Order", "Ring"]


def test_an_answer_brings_the_sentence_that_it_leans_on():
    pair = ["Ines Brandt joined the crew last year.", "She repaired the winch single-handed."]
    text = f"{NOTICE} {' '.join(pair)}"
    assert texts(summarize(text, query="winch", sentences=1)) == pair[1:]
    assert texts(summarize(text, query="winch", sentences=2)) == pair


def test_no_answer_is_said_with_the_words_that_occur_nowhere(dsdr):
    result = dsdr("summarize", "-q", "harbour volcano eruptions", "-f", "json", stdin=NOTICE)
    assert (result.code, result.json["answered"]) == (0, False)
    assert result.json["sentences"]
    assert result.err.endswith("not found in them: volcano, eruptions\n")
    assert summarize(NOTICE).answered is None


@pytest.mark.parametrize(
    ("language", "query", "sentences"),
    [
        (
            "ko",
            "날씨",
            ["기차가 오늘 아침에 늦게 도착했습니다.", "날씨가 주말 내내 무척 추웠습니다."],
        ),
        (
            "tr",
            "kitap",
            ["Otobüs sabah erken saatte geldi.", "Kitaplarımızı dün akşam rafa dizdik."],
        ),
        (
            "pl",
            "szkoła",
            ["Pociąg przyjechał dziś bardzo późno.", "W szkole otwarto nową stołówkę."],
        ),
        (
            "de",
            "Kraftwerk",
            ["Der Zug kam heute sehr spät an.", "Das Kohlekraftwerk schließt im Mai."],
        ),
    ],
)
def test_a_word_matches_its_other_forms(language, query, sentences):
    result = summarize(" ".join(sentences), query=query, language=language, sentences=1)
    assert (texts(result), result.answered) == (sentences[1:], True)


def test_matches_are_marked_in_a_report():
    assert "41 <mark>barges</mark>" in render(summarize(NOTICE, query="barge"), "html")


def test_any_encoder_adds_meaning_and_never_agreement():
    visits = ["A doctor visits the crews weekly.", "No physician has called since June."]
    result = summarize([NOTICE, *visits], query="physician", model=Synonyms(), sentences=2)
    assert (sorted(texts(result)), result.model) == (visits, "Synonyms")
    assert [(len(s.also_in), len(s.related)) for s in result.sentences] == [(0, 1), (0, 1)]
    plain = summarize([NOTICE, *visits], sentences=2)
    assert texts(summarize([NOTICE, *visits], sentences=2, model=Synonyms())) == texts(plain)


def test_a_models_work_is_bounded(monkeypatch):
    monkeypatch.setattr(relevance, "MOST_ENCODED", 4)
    result = summarize(NOTICE, query="barges", model=Synonyms())
    assert "of 6 sentences, its limit" in result.warnings[0]


def test_a_bad_model_gets_one_clear_line(monkeypatch):
    class Broken:
        def encode(self, given):
            return [[float("nan")]] * len(given)

    with pytest.raises(InputError, match="finite"):
        summarize(NOTICE, query="barges", model=Broken())
    with pytest.raises(UsageError, match="encode"):
        summarize(NOTICE, model=3)
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(UsageError, match="pip install"):
        encoder.encoder("any/name")


def test_a_budget_too_small_for_the_answer_is_said():
    result = summarize(NOTICE, query="Who runs the quays and cranes and two tugs?", words=8)
    assert "it needs --words 15" in result.warnings[0]


def test_a_query_leads_each_side_of_a_comparison(responses):
    result = compare(responses, query="parking", sentences=1)
    assert result.answered
    assert all("park" in texts(result.groups[name])[0] for name in ("residents", "shopkeepers"))
