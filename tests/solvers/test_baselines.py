from dataclasses import replace

import numpy as np
import pytest
from support import random_problem, texts

from dsdr_cli import LimitError, compare, summarize
from dsdr_cli.solvers import SUMMARY_METHODS, Tuning
from dsdr_cli.solvers.baselines import center, lexrank, lsa

THEMES = [
    "Bees pollinate apple blossom. Wild bees pollinate pear blossom. Bees visit blossom daily.",
    "Trains leave the station late. Freight trains pass the station. Trains fill the station.",
]


def test_lead_takes_first_sentences_before_second_ones():
    found = summarize(THEMES, method="lead", sentences=3, order="rank")
    assert [s.text.split()[0] for s in found.sentences] == ["Bees", "Trains", "Wild"]


def test_random_follows_its_seed(flood):
    draws = [texts(summarize(flood, method="random", seed=seed)) for seed in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2]


def test_lsa_takes_the_peak_of_each_singular_vector():
    problem = random_problem(3, picks=3)
    left = abs(np.linalg.svd(problem.vectors.toarray())[0])
    assert lsa.solve(problem, Tuning()).indices == left[:, :3].argmax(axis=0).tolist()


def test_lexrank_scores_are_the_stationary_distribution():
    problem = random_problem(0)
    v = problem.vectors.toarray()
    links = v @ v.T > 0.1
    expected = np.linalg.solve(
        np.eye(40) - 0.85 * links / links.sum(axis=0), np.full(40, 0.15 / 40)
    )
    found = lexrank.solve(problem, Tuning())
    assert found.scores == pytest.approx(np.sort(expected)[::-1][:6])


def test_center_takes_the_sentence_most_like_its_group():
    problem = random_problem(0, picks=1, groups=2)
    halves = np.split(problem.vectors.toarray(), 2)
    expected = [20 * k + (v @ v.T).sum(axis=0).argmax() for k, v in enumerate(halves)]
    assert sorted(center.solve(problem, Tuning()).indices) == expected


def test_snmf_takes_one_sentence_from_each_theme():
    assert [s.document for s in summarize(THEMES, method="snmf", sentences=2).sentences] == [0, 1]


def test_clusterhits_prefers_the_larger_theme():
    documents = [THEMES[0] + " Honey bees love blossom.", "Trains leave the station late."]
    assert summarize(documents, method="clusterhits", sentences=1).sentences[0].document == 0


@pytest.mark.parametrize("method", ["nmf1", "nmf2", "kmeans", "lsa"])
def test_topic_baselines_may_leave_a_group_out_and_say_so(method):
    groups = {"large": THEMES, "same": [t.replace(". ", " too. ") for t in THEMES], "odd": "Snow."}
    groups["large"] = [*THEMES, "Ships unload coal. Ships unload grain. Big ships unload ore."]
    groups["odd"] = "Snow fell on bees and trains and ships."
    result = compare(groups, method=method, sentences=1)
    missed = [name for name, group in result.groups.items() if not group.sentences]
    assert sum(len(group.sentences) for group in result.groups.values()) == 3
    assert missed
    assert list(result.warnings) == [f"no sentence was picked for group {name}" for name in missed]


def test_a_quadratic_baseline_refuses_past_its_limit(monkeypatch):
    monkeypatch.setitem(SUMMARY_METHODS, "lexrank", replace(SUMMARY_METHODS["lexrank"], most=5))
    with pytest.raises(LimitError, match="at most 5 sentences"):
        summarize(THEMES, method="lexrank")
