import pytest

from dsdr_cli import compare, read_documents, summarize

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


@pytest.mark.parametrize(
    "text",
    [
        "Risk: The pump may fail.\nMitigation: We keep a spare one.\nRisk: The river may flood.\n"
        "Mitigation: We raise the bank.\n\nOverall the project is sound.",
        "2.1\n\nAdded: Export to tables.\nFixed: A crash on start.\n\n2.0\n\n"
        "Added: Dark colours.\nFixed: Slow search.",
        "Background: Little is known of sleep in owls.\nMethods: We ran a phase I trial on forty."
        "\nResults: Most of them slept through the day.",
        "Myth: I cannot catch it twice.\nFact: You can.\nMyth: My dog has it.\nFact: Dogs do not.",
        "Keel: The spine along the bottom of a hull.\nBoom: The spar at the foot of a sail.",
        "ERROR: The disk is full.\nINFO: A retry began.\nERROR: The disk is still full.",
        "2024-01-05 10:00:01 ERROR: The disk is full.\n2024-01-05 10:00:02 INFO db: A retry began.",
        "Goal: Can the goal be met by May?\nStatus: The status is green for now.\n"
        "Goal: Ship the van.\nStatus: Late again.",
    ],
)
def test_labels_that_are_not_talk_give_no_speakers(text):
    sentences = summarize(text, words=1000).sentences
    assert {s.fields.get("speaker") for s in sentences} == {None}
    assert any(": " in s.text for s in sentences)


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_a_heading_ends_a_turn(write, name):
    text = f"Ida: {C}.\n\nRaj: {A}.\n\n## Costs\n\nFuel rose by a tenth.\n\nIda: I paid the toll.\n"
    sentences = summarize(read_documents(write(name, text)), words=1000).sentences
    assert [s.fields.get("speaker") for s in sentences] == ["Ida", "Raj", None, "Ida"]


def test_a_depositions_answers_are_the_witnesss():
    text = (
        "Q. Where did you park the van?\nMR. OKAFOR: I object to the form.\n"
        "THE COURT: The witness may answer.\nA. I parked behind the depot.\n"
    )
    found = {said: speaker for speaker, _, said in spoken(text)}
    assert found["I parked behind the depot."] == "A"


def test_any_label_ends_a_turn():
    odd = "Omar from the night shift: I refuse to drive."
    text = f"Ida: {C}.\nRaj: {A}.\n{odd}\nIda: I paid the toll.\nMei:I can cover the late run.\n"
    found = {said: speaker for speaker, _, said in spoken(text)}
    assert (found[odd], found["I can cover the late run."]) == (None, "Mei")


@pytest.mark.parametrize(
    "stamp", ["13/3/24, 9:18\u202fp.\u00a0m. - ", "[2024/3/13 下午3:15:02] ", "13/3/24, 9:18 pm - "]
)
def test_chats_in_other_locales(stamp):
    lines = [f"Ida: {A}", "Ida changed the group description to: Moving day plans", f"小李: {C}"]
    found = summarize("".join(f"{stamp}{line}\n" for line in lines), where="time>15:00").sentences
    assert [(s.fields["speaker"], s.fields["date"], s.text) for s in found] == [
        ("Ida", "2024-03-13", A), ("小李", "2024-03-13", C),
    ]  # fmt: skip
