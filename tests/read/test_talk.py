"""Who said what, and when: captions and Slack."""

import json

import pytest

from dsdr_cli.languages.speakers import LABEL, speakers
from dsdr_cli.read.registry import parse
from dsdr_cli.read.source import Source


@pytest.mark.parametrize(
    "name",
    [
        "Dr. Ana de la Cruz", "SPEAKER 1", "Q", "Project Manager", "PhD A", "+44 7700 900123",
        "Ana Reyes (she/her)", "O'Neil, Pat", "Иван Петров", "王小明", "محمد علي", "अनीता",
    ],
)  # fmt: skip
def test_names_in_any_script(name):
    assert LABEL.match(f"> {name}: Good morning", 2)[1] == name
    assert speakers([name, "Ben", "NOTE"]) == {name, "Ben"}


@pytest.mark.parametrize("line", ["10:30 is late", "https://a.example", "Really? Yes: it is"])
def test_not_every_colon_ends_a_label(line):
    assert not LABEL.match(line)


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("Ana|Ben|Cleo", "Ana|Ben|Cleo"),
        ("Q|A|Q|A", "Q|A"),
        ("Ana|Ana|Ana", "Ana"),
        ("ana|ben|cleo", "ana|ben|cleo"),
        ("Ana|Ben|Here is the thing|basically|2024", "Ana|Ben"),
        ("Remember", ""),
        ("NOTE|NOTE|NOTE|Step 1|Step 2", ""),
        ("Subject|Date|Venue|Price", ""),
        ("", ""),
    ],
)
def test_speakers_need_evidence(labels, expected):
    assert speakers(labels.split("|")) == set(expected.split("|")) - {""}


def captions(*cues):
    text = "".join(f"01:{k:02}.500 --> 01:{k + 1:02}.000\n{cue}\n\n" for k, cue in enumerate(cues))
    return parse(Source("a.vtt", f"WEBVTT\n\n{text}".encode()))[0]


def said(*cues):
    document = captions(*cues)
    turns = [(t.fields.get("speaker"), document.text[t.start : t.end]) for t in document.turns]
    assert [text for _, text in turns] == document.text.split("\n\n")
    return turns


@pytest.mark.parametrize(
    "cues",
    [
        ["<v Ann>We grew</v>", "<v.loud Ann>melons</v> <v Ben>Did you?</v>", "<v Ann>Yes."],
        ["<v Ann>We grew", "melons", "<v Ben>- Did\nyou?", "<v Ann>Ann: Yes."],
        ["Ann: We grew", "Ann: melons\nBen: Did you?", "Ann:\nYes."],
        [">> Ann: We grew", "melons >> Ben: Did you?", "- Ann: Yes."],
        [
            "Ann: We grew",
            "Ann: We grew\nmelons",
            "melons\nBen: Did you?",
            "Ben: Did you?\nAnn: Yes.",
        ],
    ],
)
def test_one_speakers_cues_join_and_names_leave_the_text(cues):
    assert said(*cues) == [("Ann", "We grew melons"), ("Ben", "Did you?"), ("Ann", "Yes.")]


def test_two_speakers_may_say_the_same():
    words = "I vote for melons."
    assert said(f"<v Ann>{words}", f"<v Ben>{words}") == [("Ann", words), ("Ben", words)]


def test_unnamed_turns_are_nobodys():
    assert said("<v Ann>We", "<v Ann>grew", "Good.", "- Why?\n- For fun.") == [
        ("Ann", "We grew"), (None, "Good."), (None, "Why?"), (None, "For fun."),
    ]  # fmt: skip


def test_a_label_stays_in_the_text_and_each_cue_has_its_time():
    document = captions("NOTE: melons", "need heat.")
    assert document.text == "NOTE: melons need heat."
    assert document.turns == ((0, 23, {}, ((0, "00:01:00"), (13, "00:01:01"))),)
    (srt,) = parse(Source("a.srt", b"1\n1:02:03,900 --> 1:02:05,000\n- Why?\n- For fun.\n"))
    assert [turn.times for turn in srt.turns] == [((0, "01:02:03"),), ((6, "01:02:03"),)]


@pytest.mark.parametrize(
    "line", ["Keep it <5 or >9 degrees.", "If a<b and c>d, stop.", "Write to <ann@farm.example>."]
)
def test_a_less_than_sign_opens_no_tag(line):
    assert captions(f'<font color="red"><i>{line}</i></font>').text == line
    story = f"<DOC><TEXT><F P=1>{line}</F></DOC>"
    assert parse(Source("a.sgml", story.encode()))[0].text == line


def test_the_tags_of_captions_go():
    cue = "<c.loud>We</c><00:01:00.700> grew<br><lang ja><ruby>瓜<rt>うり</rt></ruby></lang>"
    assert captions(cue).text == "We grew 瓜"


def test_what_is_said_twice_stays_unless_the_cue_is_only_held():
    assert captions("Stop.", "Stop.", "I mean it.", "I mean it.").text.split(". ") == [
        "Stop", "Stop", "I mean it", "I mean it.",
    ]  # fmt: skip
    assert captions("We grew the", "We grew the", "melons.").text == "We grew the melons."


def slack(*messages, **options):
    export = [{"type": "message", "user": "U1", "ts": "1710027000.000200"} | m for m in messages]
    return parse(Source("a.json", json.dumps(export).encode(), **options))


def test_slack_messages_have_speakers_times_and_notices():
    joined, first, second = slack(
        {"subtype": "channel_join", "text": "<@U1> has joined the channel"},
        {"text": "Ask <@U2>.", "user_profile": {"real_name": "Ann Lee"}},
        {"text": "Run this:\n```rm *.tmp```", "user": "U2"},
    )
    assert joined.text == "@Ann Lee has joined the channel"
    assert joined.marks == ((0, len(joined.text), "notice"),)
    assert first.fields == {"speaker": "Ann Lee", "date": "2024-03-09", "time": "23:30"}
    assert (first.text, first.record, first.marks) == ("Ask @U2.", 2, ())
    assert first.turns == ((0, 8, {}, ()),)
    assert second.fields["speaker"] == "U2"
    assert [(second.text[a:b], role) for a, b, role in second.marks] == [("rm *.tmp", "code")]
    assert slack({"text": "Yes."}, group_by="user")[0].fields["user"] == "U1"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("*Heat* &amp; _light_ are &lt; *_half_* :+1::skin-tone-2:", "Heat & light are < half"),
        ("*See <https://a.example|plans>* in <#C1|crops>, <!here>", "See plans in #crops, @here"),
        ("<https://a.example/_a_/?b&amp;copy=1>", "https://a.example/_a_/?b&copy=1"),
        ("At 10:30:45, 2 * 3 * 4 in my_bed_list", "At 10:30:45, 2 * 3 * 4 in my_bed_list"),
        ("Call `__init__` on ~Monday~ Friday :tada:", "Call __init__ on Friday"),
    ],
)  # fmt: skip
def test_slack_text_is_as_shown(written, shown):
    assert slack({"text": written})[0].text == shown


def test_other_records_with_a_type_and_a_stamp_are_not_slack():
    (document,) = slack({"type": "review", "text": "The *melons* were ripe."})
    assert (document.text, document.fields["type"]) == ("The *melons* were ripe.", "review")
