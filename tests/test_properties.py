"""What holds for every method, budget and input."""

import pytest
from support import random_documents, texts

from dsdr_cli import compare, summarize
from dsdr_cli.solvers import COMPARISON_METHODS, SUMMARY_METHODS, reduction

BUDGETS = [{"words": 25}, {"words": 90}, {"sentences": 3}, {"ratio": 0.3}, {"ratio": 1}]


def size(sentences, budget):
    return len(sentences) if "sentences" in budget else sum(len(s.text.split()) for s in sentences)


def ceiling(documents, budget):
    words = len(" ".join(documents).split())
    return budget["ratio"] * words if "ratio" in budget else next(iter(budget.values()))


def check_quotations(sentences, documents):
    for sentence in sentences:
        span = documents[sentence.document][sentence.start : sentence.end]
        assert sentence.text == " ".join(span.split())
    assert len({sentence.text for sentence in sentences}) == len(sentences)


@pytest.mark.parametrize("paper", [False, True])
@pytest.mark.parametrize("method", SUMMARY_METHODS)
def test_summaries_fit_quote_and_repeat(method, paper):
    for seed, budget in enumerate(BUDGETS):
        documents = random_documents(seed)
        result = summarize(documents, method=method, paper=paper, **budget)
        assert 0 < size(result.sentences, budget) <= ceiling(documents, budget)
        check_quotations(result.sentences, documents)
        assert sorted(s.rank for s in result.sentences) == list(range(1, len(result.sentences) + 1))
        assert result == summarize(documents, method=method, paper=paper, **budget)


@pytest.mark.parametrize("method", COMPARISON_METHODS)
def test_comparisons_fit_quote_and_repeat(method):
    for seed, budget in enumerate(BUDGETS):
        documents = random_documents(seed, count=9, sentences=20)
        groups = {"a": documents[:5], "b": documents[5:8], "c": documents[8:]}
        result = compare(groups, method=method, **budget)
        picks = [s for group in result.groups.values() for s in group.sentences]
        assert 0 < size(picks, budget) <= sum(ceiling(g, budget) for g in groups.values())
        check_quotations(picks, documents)
        assert result == compare(groups, method=method, **budget)
        if method in ("dss", "leadbase", "center"):
            for name, group in result.groups.items():
                assert 0 < size(group.sentences, budget) <= ceiling(groups[name], budget)
                assert all(documents[s.document] in groups[name] for s in group.sentences)


@pytest.mark.parametrize("method", ["cover", "lin", "non"])
def test_a_long_summary_is_made_in_parts_and_still_fits(method):
    documents = random_documents(0, count=60, sentences=40)
    result = summarize(documents, method=method, words=3000, evidence=False)
    assert result.parameters["parts"] > 1
    assert 2700 < result.words <= 3000
    check_quotations(result.sentences, documents)


@pytest.mark.parametrize("method", ["lin", "non"])
def test_pooling_and_shortlisting_keep_the_main_subject(method, flood, monkeypatch):
    monkeypatch.setattr(reduction, "MOST_TARGETS", 20)
    monkeypatch.setattr(reduction, "MOST_CANDIDATES", 40)
    assert "levee" in " ".join(texts(summarize(flood, method=method, words=100)))
