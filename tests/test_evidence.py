import pytest

from dsdr_cli import Document, summarize
from dsdr_cli.solvers import SUMMARY_METHODS

DOCUMENTS = [
    "The storm sank 4 trawlers in the outer harbour.",
    "In the outer harbour, 4 trawlers were sunk by the night's storm.",
    "The storm sank 9 trawlers in the outer harbour.",
    "Insurance claims rose sharply inland. Insurance claims take months.",
]


def test_coverage_is_the_share_of_content_words_held():
    # red fox hunt | red fox sleep | owl hunt: the first holds 6 of the 8.
    result = summarize("Red foxes hunt. Red foxes sleep. Owls hunt.", method="lead", sentences=1)
    assert result.coverage == 0.75


@pytest.mark.parametrize("method", SUMMARY_METHODS)
def test_the_whole_input_has_full_coverage(method):
    assert summarize(DOCUMENTS[1:], method=method).coverage == 1


def test_a_restatement_backs_a_sentence_and_another_number_does_not():
    (sentence,) = summarize(DOCUMENTS, method="lead", sentences=1).sentences
    assert [place.source for place in sentence.also_in] == ["document 2"]
    assert sentence.backing == 2


def test_left_out_names_themes_and_unheard_documents():
    left_out = summarize(DOCUMENTS, method="lead", sentences=1).left_out
    assert left_out.themes[0].lower() == "insurance claims"
    assert left_out.documents == ("document 4", "document 3")


def test_the_curve_passes_through_the_summary_and_goes_on(flood):
    result = summarize(flood, words=100, curve=True)
    assert (result.words, result.coverage) in result.curve
    assert result.curve[-1][0] > 300
    assert result.curve[-1][1] > result.coverage


def test_evidence_can_be_left_out(flood):
    assert summarize(flood, evidence=False).coverage is None


def test_left_out_subjects_are_nouns_and_whole_names():
    text = (
        "A storm closed the harbour. Grain came from the World Food Programme on Monday. Mayors"
        " thanked the World Food Programme warmly on Monday. Owners should come forward soon."
        " Few owners have come forward yet. Silt blocks the shipping lane. Divers will survey the"
        " shipping lane. Tents stand on the northern hill. Rain soaked the northern camp."
    )
    themes = summarize(text, method="lead", sentences=1).left_out.themes
    assert set(themes) == {"World Food Programme", "shipping lane"}


def test_a_left_out_document_is_not_shown_by_a_passage_that_is_already_there():
    claims = "Insurance claims rose sharply inland. Insurance claims take months to settle."
    left_out = summarize([*DOCUMENTS[:3], claims], method="lead", sentences=1).left_out
    assert left_out.best[0].source == left_out.passages[0].source
    assert left_out.best[0].text != left_out.passages[0].text


def test_a_left_out_document_is_shown_by_its_own_subject(flood):
    lead = "A ginger cat has been given two titanium legs."
    text = (
        "Residents said that the river flood closed the town bridge and the water works."
        f" {lead} Vets fitted the legs in June. Titanium was chosen as the cat is heavy."
    )
    odd = Document(text, "cat.txt", fields={"title": "Cat walks on titanium legs"})
    best = summarize([*flood, odd], words=60).left_out.best
    assert [place.text for place in best if place.source == "cat.txt"] == [lead]
