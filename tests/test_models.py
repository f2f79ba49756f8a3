"""Real encoders. `make test-models` runs these, and downloads the two models once."""

import os
import subprocess

import pytest
from support import DSDR, texts

from dsdr_cli import find_themes, summarize

pytestmark = pytest.mark.skipif(
    not os.environ.get("DSDR_TEST_MODELS"), reason="real encoders are tested by make test-models"
)
ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def test_meaning_finds_what_words_miss():
    text = "The train was late again. A physician examined the injured child. Apples were cheap."
    result = summarize(text, query="Did a doctor see the hurt kid?", model=ENGLISH, sentences=1)
    assert (texts(result), result.model) == (["A physician examined the injured child."], ENGLISH)


def test_an_english_question_finds_a_german_answer():
    text = "Der Zug kam zu spät. Die Miete steigt im Januar um fünf Prozent. Es regnete stark."
    result = summarize(text, query="When will the rent go up?", model=MULTILINGUAL, sentences=1)
    assert texts(result) == ["Die Miete steigt im Januar um fünf Prozent."]
    assert result.answered


def test_opposites_are_related_and_never_agree():
    pair = ["The plan covers dental care for children.", "Kids' teeth are excluded from the plan."]
    first = summarize(pair, model=ENGLISH).sentences[0]
    assert (first.also_in, len(first.related)) == ((), 1)


def test_a_download_is_announced_and_no_network_is_one_line():
    done = subprocess.run(
        [*DSDR, "summarize", "-q", "bees", "--model", "nobody/nothing"],
        input="Bees hum in the lime trees.",
        env=os.environ | {"HF_HUB_OFFLINE": "1"},
        text=True,
        capture_output=True,
    )
    note, error = done.stderr.splitlines()
    assert (done.returncode, "downloading" in note, "cannot be reached" in error) == (1, True, True)


def test_a_folder_that_holds_no_model_is_named(dsdr, tmp_path):
    result = dsdr("summarize", "--model", tmp_path, stdin="Bees hum in the lime trees.")
    assert (result.code, "is not the folder of a sentence encoder" in result.err) == (1, True)


def test_meaning_joins_a_theme_that_shares_no_word():
    pricey = ["It costs too much.", "Far too expensive.", "The price is high.", "Overpriced."]
    slow = ["Shipping took ages.", "Delivery was slow.", "The parcel came late.", "Slow shipping."]
    result = find_themes([*pricey, *slow] * 3, model=ENGLISH, themes=2)
    assert sorted({k % 8 < 4 for k in theme.members} == {True} for theme in result.themes) == [
        False,
        True,
    ]
