import pytest

from dsdr_cli import compare, summarize

A, B, C = (
    "The van is booked for Monday",
    "we still need twenty crates",
    "I will ring the depot today",
)


def spoken(text, **options):
    sentences = summarize(text, words=1000, **options).sentences
    return [(s.fields.get("speaker"), s.fields.get("time"), s.text) for s in sentences]


@pytest.mark.parametrize(
    ("form", "timed"),
    [
        ("{0}: {2}\n", False), ("[{1}] {0}: {2}\n", True), ("{0} ({1}): {2}\n\n", True),
        ("{0}  {1}\n{2}\n\n", True), ("[{1}] <{0}> {2}\n", True),
        ("[25/03/2024, {1}] {0}: {2}\r\n", True), ("25.03.24, {1} - {0}: {2}\n", True),
    ],
)  # fmt: skip
def test_a_transcript_breaks_at_each_speaker(form, timed):
    turns = [("Ida", "10:01", A), ("Raj", "10:02", B), ("Mei", "10:05", C)]
    text = "".join(form.format(*turn) for turn in turns)
    assert spoken(text) == [(name, time if timed else None, said) for name, time, said in turns]


def test_a_chats_notices_are_not_prose_and_its_dates_are_settled_once():
    chat = (
        "03/04/24, 09:00 - Ida added Raj to the group for the move\n"
        f"03/04/24, 09:01 - Ida: {A}\n03/04/24, 09:02 - Raj: <Medien ausgeschlossen>\n"
        f"13/05/24, 09:03 - Raj: {B} <This message was edited>\n"
    )
    sentences = summarize(chat).sentences
    assert [(s.fields["date"], s.text) for s in sentences] == [("2024-04-03", A), ("2024-05-13", B)]


def test_a_label_is_no_speaker():
    text = "NOTE: The valve must stay shut.\nWARNING: The pipe is hot.\nNOTE: Gloves are here."
    assert [speaker for speaker, _, _ in spoken(text)] == [None] * 3


def test_speakers_lead_their_sentences_and_make_groups(dsdr):
    text = f"Ida: {A}.\nRaj: {C}.\nIda: The lift is out of order.\n"
    assert dsdr("summarize", stdin=text).lines == text.splitlines()
    groups = compare([text], group_by="speaker").groups
    assert {name: len(g.sentences) for name, g in groups.items()} == {"Ida": 2, "Raj": 1}
    assert {s.document for group in groups.values() for s in group.sentences} == {0}


def test_talk_gets_no_bonus_for_its_opening():
    chatter = ["The weather turned lovely this week.", "Lovely weather makes the garden grow."]
    point = [f"The roof repair {end}." for end in ("starts soon", "costs plenty", "needs permits")]
    lines = [*chatter, "Yes.", "The weather turned cold later."]
    lines += [line for said in point for line in (said, "Yes.", "Right.", "Good.")]
    text = "".join(f"{'AB'[k % 2]}nn: {line}\n" for k, line in enumerate(lines))
    assert "roof" in summarize(text, sentences=1).text
    assert "weather" in summarize(" ".join(lines), sentences=1).text
