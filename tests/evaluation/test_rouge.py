"""Values worked out by hand."""

import random

import pytest

from dsdr_cli.evaluation.rouge import _lcs_positions, rouge
from dsdr_cli.evaluation.statistics import interval, paired_p
from dsdr_cli.evaluation.summaries import Scoring


def test_ngrams_are_clipped():
    scores = rouge("the cat sat on the mat", ["the cat lay on the red mat"])
    assert scores["rouge-1"] == pytest.approx((5 / 6, 5 / 7, 10 / 13))
    assert scores["rouge-2"] == pytest.approx((2 / 5, 2 / 6, 4 / 11))
    assert scores["rouge-3"] == (0, 0, 0)


def test_references_are_pooled():
    assert rouge("a b", ["a b", "a c d e"])["rouge-1"] == pytest.approx((3 / 4, 3 / 6, 0.6))


def test_lcs_is_the_union_over_sentences():
    scores = rouge("a b f g h\na c h i e", ["a b c d e"])
    assert scores["rouge-l"][:2] == pytest.approx((4 / 10, 4 / 5))


def test_skip_bigrams_reach_over_four_words():
    # The reference has 20 pairs and 6 single words; "a" and "a f" match, and "a g" is too far.
    assert rouge("a f", ["a b c d e f g"])["rouge-su4"][:2] == pytest.approx((1, 2 / 26))
    assert rouge("a g", ["a b c d e f g"])["rouge-su4"].precision == 0.5


def test_stemming_is_optional_and_spares_short_words():
    assert rouge("children running has", ["child runs ha"])["rouge-1"].f == pytest.approx(2 / 3)
    assert rouge("children running", ["child runs"], stem=False)["rouge-1"].f == 0


@pytest.mark.parametrize(("ours", "theirs"), [("Мост закрыт", "мост открыт"), ("大桥", "大门")])
def test_other_scripts_are_scored(ours, theirs):
    assert rouge(ours, [theirs])["rouge-1"].f == 0.5


def test_an_empty_summary_scores_zero():
    assert set(rouge("", ["a b"]).values()) == {(0, 0, 0)}


def test_bit_parallel_lcs_has_the_length_of_the_plain_one():
    draw = random.Random(0)
    for _ in range(200):
        a, b = (draw.choices("abcd", k=draw.randrange(12)) for _ in range(2))
        row = [0] * (len(b) + 1)
        for x in a:
            above, row = row, [0]
            for j, y in enumerate(b):
                row.append(above[j] + 1 if x == y else max(above[j + 1], row[j]))
        assert len(_lcs_positions(a, b)) == row[-1]


def test_given_texts_are_split_into_sentences_for_rouge_l():
    texts = "Cats purr. Dogs bark.", ["Dogs bark. Cats purr."]
    assert Scoring().score(*texts)["rouge-l"].f == 1
    assert Scoring(split=False).score(*texts)["rouge-l"].f == 0.5


def test_interval_and_paired_test():
    # The mean is 0.5 and its standard error 0.1/√3; t is 4.303 at two degrees of freedom.
    assert interval([0.4, 0.5, 0.6]) == pytest.approx((0.2516, 0.7484), abs=1e-4)
    # Differences of 1, 2 and 3 give t = √12, and p = 1 − t/√(2 + t²).
    assert paired_p([2, 4, 6], [1, 2, 3]) == pytest.approx(1 - (12 / 14) ** 0.5)
    assert paired_p([1, 2], [1, 2]) == 1
    assert interval([0.5]) is paired_p([1], [2]) is None
