import random

import pytest

from dsdr_cli import Document
from dsdr_cli.text.segment import Segmenter

PROSE = "The glasshouse grew melons all winter. Frost cracked nine of its panes in January."
LONG = " ".join([PROSE] * 10)


def segments(text, language="en", lines=False):
    return Segmenter(language, lines)(Document(text))


def split(text, **options):
    return [segment.text for segment in segments(text, **options)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Berth no. 2 shut at 5 p.m. on Monday.", "Some ropes, e.g. hemp, rot (see Fig. 4)."],
        ["Fees are approx. 40 euros, by Eq. 3.", "We moved to site C.", "Work resumed."],
        ["The pilot said, “Stay seated.”", "No one moved.", "“Are we late?” a boy asked.", "Yes."],
        ["Dr. Okoro uses ASP.NET and Node.js daily.", "Version 2.5 is out."],
        ["The board wrote to Profs. Okoro and Lund.", "Neither replied."],
        ["The mayor spoke to the Associated Press.", "Lund denied it all."],
        ["Quote Case No. TR–204 in any letter.", "The answer was no.", "NATO met anyway."],
        ["It works for me.", "Delivery was OK.", "Prices rise in May.", "Buy one now."],
        ["“Wait for me. Boats are slow,” the pilot said.", "Nobody waited."],
    ],
)
def test_breaks_fall_between_sentences(sentences):
    assert split(" ".join(sentences)) == sentences


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", " \n   "])
def test_hard_wrapping_is_no_break(end):
    lines = [
        "The vineyard lost half of its crop to a",
        "hailstorm in the last days of",
        "August. Wine",
    ]
    assert split(end.join(lines) + " will cost more.") == [
        "The vineyard lost half of its crop to a hailstorm in the last days of August.",
        "Wine will cost more.",
    ]


def test_chinese_splits_without_spaces_and_keeps_an_unfinished_end():
    sentences = ["隧道因大火关闭。", "3天后重新开放。", "局长说：“没有人受伤。”", "公交车照常运行"]
    found = segments("".join(sentences), "zh")
    assert [s.text for s in found] == sentences
    assert not any(s.role or s.flaw for s in found)


def test_a_transcribers_note_is_no_part_of_the_next_sentence():
    assert split(f"{PROSE} [Applause] We will mend them all.")[-1] == "We will mend them all."


def test_every_piece_of_a_long_list_of_clauses_is_a_fragment():
    clause = "a grower shall heat each " + "glasshouse and " * 12 + "shed"
    found = segments(f"For purposes of this section-- {'; '.join([clause] * 10)}.")
    assert len(found) == 11
    assert {segment.flaw for segment in found} == {"fragment"}


def test_a_stray_quote_does_not_swallow_the_text():
    text = 'The 5" screen is dim. ' + "The battery lasts two days. " * 40 + 'The 7" one is fine.'
    assert len(split(text)) == 42


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n \n"])
@pytest.mark.parametrize("heading", ["Results", "2. Winter Growing Trial", "A YEAR UNDER GLASS"])
def test_a_heading_is_never_glued_to_a_sentence(heading, gap):
    first, second, _ = segments(heading + gap + PROSE)
    assert (first.role, second.role) == ("heading", "")
    assert second.text.startswith("The glasshouse")


@pytest.mark.parametrize(
    ("block", "role"),
    [
        ("Melons in winter ........ 12", "contents"),
        ("Panes replaced ...... 40 hours at 20 euros.", "table"),
        ("Figure 2: Melons under glass in March.", "caption"),
        ("for (pane of panes) { replace(pane); }", "code"),
        ("2021   14.5   16.0\n2022   15.1   17.2", "table"),
        ("References\n\nMelons and frost. Garden Press, 2004.", "reference"),
        ("Copyright 2020 by the growers.", "front matter"),
        ("> Did the melons survive the frost?", "quoted reply"),
        ("Kind regards,\nA. Grower\nWe grow the best melons in town.", "signature"),
    ],
)
def test_furniture_is_not_prose(block, role):
    found = segments(f"{PROSE}\n\n{block}\n")
    assert " ".join(s.text for s in found if not s.role) == PROSE
    assert found[-1].role == role


def test_list_items_that_are_statements_count():
    found = segments(f"{PROSE}\n\n- Melons need twelve hours of light\n- Tools\n")
    assert [(s.text, s.role) for s in found[2:]] == [
        ("Melons need twelve hours of light", ""),
        ("Tools", "heading"),
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ["battery lasts two days", "screen is far too dim outside", "shipping was quick"],
        ["Battery lasts. Love it", "Screen is far too dim outside", "Shipping was quick!"],
        ["ana: is the build green", "bo: no it fails on the lint step", "ana: i will look"],
    ],
)
def test_unpunctuated_lines_stay_apart(lines):
    found = segments("\n".join(lines))
    assert found[-2].text == lines[1]
    assert not any(s.role for s in found)


def test_endless_text_is_cut_into_pieces_that_a_budget_holds():
    pieces = split("so we went down to the river " * 5000)
    assert max(len(piece.split()) for piece in pieces) <= 40
    assert len(" ".join(pieces).split()) == 35_000


def test_lines_keeps_the_users_boundaries():
    assert split("One. Two.\nand three\n", lines=True) == ["One. Two.", "and three"]


@pytest.mark.parametrize(
    "dateline",
    ["OSLO (AP) — ", "PORT ELM, May 4 (Wire) - ", "LA ROCHE, Vt. _ ", "OSLO, May 4. /Wire/. "],
)
def test_a_span_starts_after_its_dateline(dateline):
    assert split(dateline + PROSE)[0] == "The glasshouse grew melons all winter."


@pytest.mark.parametrize("space", ["\u00a0", "\u2009", "\u202f"])
def test_no_break_and_thin_spaces_count_as_spaces(space):
    text = f"PORT ELM, May 4 (Wire) - {PROSE}\n\nFigure 2: The panes.\n\nSent from my phone"
    assert segments(text.replace(" ", space)) == segments(text)


@pytest.mark.parametrize(
    ("sentence", "flaw"),
    [
        ("But the owner denied it all.", "opens on a connective"),
        ("They replaced the panes in May.", "opens on a pronoun"),
        ("This means that heating costs more.", "points back"),
        ("“We lost everything that night,” she said.", "quotation without its speaker"),
        ("“We lost everything that night.”", "quotation without its speaker"),
        ("Table 3 lists the yield of each bed.", "points elsewhere"),
        ("The yields are plotted in Figures 4 and 5.", "points elsewhere"),
        ("Tables 2–4 list the yield of each bed.", "points elsewhere"),
        ("The yields are plotted inFigure 4.", "points elsewhere"),
        ("The yields rose in every bed (see Figs. 4 and 5).", ""),
        ("The board found the sales figures 20 percent too high.", ""),
        ("The heater runs for a comfortable 8 hours.", ""),
        ("“We lost everything,” said the head gardener.", ""),
        ("The other is a mill in the next valley.", "points back"),
        ("According to the report, the panes were old.", "points back"),
        ("Further, the boiler had failed twice.", "opens on a connective"),
        ("Further education colleges grow melons too.", ""),
        ("He Ming opened the glasshouse in May.", ""),
        ("This kettle is light and quiet.", ""),
        ("Butter prices rose in March.", ""),
        ("The former mayor opened the glasshouse.", ""),
        ("The former is cheaper to heat.", "points back"),
        ("In his first season, Tom Reed grew forty melons.", ""),
        ("In the first season, he grew forty melons.", "points back"),
        ("As I said, the boiler is too small.", "points back"),
        ("The boiler will be replaced, it said.", "quotation without its speaker"),
        ("The boiler failed in March as well.", "points elsewhere"),
        ("The board read the following repair bills.", "points elsewhere"),
        ("The yields are presented in section 5.", "points elsewhere"),
        ("This forced the gardener to close the house.", "points back"),
        ("This heated house grows melons.", ""),
        ("(Growers Weekly, printed edition, page 24)", "an aside in brackets"),
        ("Prior to that, the boiler burned coal.", "points back"),
        ("Because of this, the melons ripened late.", "points back"),
        ("Prior to that winter, the boiler burned coal.", ""),
        ("The Heating Act is amended by striking “coal” from its title.", "points elsewhere"),
        ("The gardener broke a pane by striking it with a rake.", ""),
        ("The next section describes the boiler.", "about the document"),
        ("In this Act, the term “pane” means a sheet of glass.", "about the document"),
        ("Ann Lee and Bo Park contributed to this report.", "about the document"),
        ("Mr. Speaker and Mr. President, the harvest is in.", "courtesy"),
    ],
)
def test_sentences_that_cannot_stand_alone_are_flagged(sentence, flaw):
    assert segments(f"{PROSE} {sentence}")[-1].flaw == flaw


@pytest.mark.parametrize("seed", range(10))
def test_offsets_match_on_any_text(seed):
    draw = random.Random(seed)
    parts = [
        *".!?\"'“”()[]-#>|;:。é\t\n\r\f\x00\x1c\x85\u2028\ud800\ufeff😀", " ", " ", " ", "\n\n",
        ". ", "Word", "word", "1.", "(a) ", "- ", "Fig.", "大桥", "ภาษา", "हिन्दी", ".--", "```",
    ]  # fmt: skip
    for _ in range(150):
        text = "".join(draw.choices(parts, k=draw.choice([3, 30, 400])))
        done = 0
        for segment in segments(text, draw.choice(["en", "zh", "xx"]), lines=draw.random() < 0.1):
            assert done <= segment.start < segment.end
            assert segment.text == " ".join(text[segment.start : segment.end].split()) != ""
            done = segment.end


@pytest.mark.parametrize(
    "sentence",
    [
        "The World Health Organization (WHO) Director said that the outbreak was over.",
        "DO NOT - I repeat - open the valve while the tank is under pressure.",
        "MYTH — Carrots let people see in the dark.",
        "FALSE: The river has never frozen over in March.",
        "NASA - The agency that landed men on the Moon - plans a new rocket.",
    ],
)
def test_what_only_looks_like_a_dateline_stays(sentence):
    assert split(sentence) == [sentence]


def test_wrapped_lines_that_happen_to_start_with_capitals_are_one_sentence():
    lines = [
        "The treaty on river tolls was signed on Monday by President Ilse",
        "Varga and, after a long night of talks in the capital, Chancellor",
        "Oren Tamm.",
    ]
    assert split("\n".join(lines)) == [" ".join(lines)]


def test_among_one_line_reviews_a_missing_stop_or_a_label_is_no_furniture():
    lines = [
        "The screen is bright and the speakers are better than I expected from the price.",
        "Battery died after two weeks",
        "Picture: blurry in low light",
        "It arrived a day early, well packed, with a spare cable and a decent case too.",
    ]
    assert [(s.text, s.role) for s in segments("\n".join(lines))] == [(line, "") for line in lines]


def test_dated_chat_lines_stay_apart():
    lines = [
        f"12/03/2024, 09:0{k} - Ana: the ferry leaves from the north pier today" for k in range(3)
    ]
    assert split("\n".join(lines)) == lines


def test_an_opening_thanks_is_no_signature():
    assert not segments(f"Hi Ann,\n\nThanks\n\n{PROSE}")[-1].role


def test_a_german_ordinal_is_no_break():
    assert len(split("Im 19. Jahrhundert gab es viele Fluten.", language="de")) == 1


def test_a_bare_dateline_goes_only_if_the_story_names_the_place():
    story = "ELMSTEAD — Frost cracked nine panes of the glasshouse in Elmstead last night."
    assert split(story) == [story.removeprefix("ELMSTEAD — ")]


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        (
            "de",
            [
                "Die Messe öffnet am Dienstag, 4. März, um zehn.",
                "Sie endet am 9.",
                "Dann ist Ruhe.",
            ],
        ),
        ("cs", ["Most otevřeli 28. Října u sv. Jana.", "Stál dva roky práce."]),
        ("tr", ["III. Selim sarayı 18. Yüzyılda yaptırdı.", "Saray yandı."]),
        (
            "ko",
            ["회의는 2023. 11. 2. 열렸다.", '그는 "좋다."고 답했다.', "모두 집으로 빨리 돌아갔다."],
        ),
        ("ja", ["彼は「もう帰る。」と言った。", "雨が降った。"]),
        (
            "en",
            ["Lund et al. [7] tried it in Tab. [3] too.", "Ito v. Baker, 9 F. Supp. 3d 1, agrees."],
        ),
        ("en", ['The 13" lid is thin.', "The hinge creaks.", 'Get the 15" one.']),
        ("en", ["The mill shut in 1920.[a]", "It burned down.[12]: 4–6", "Nothing stands.[who?]"]),
        ("en", ["Smells lovely! 🌸🌸", "The cap broke at once 😠", "I ❤️ Lisbon anyway."]),
        ("en", ["Contact Eva M. Holt or J. R. Diaz in room B.", "Coffee is free."]),
        ("en", ["The U.S. Senate met at 9 a.m. Monday.", "It sat in the U.S.", "The vote failed."]),
        (
            "en",
            ["The Cllr. agreed to it.", "Later Cllr. Webb left for the pub.", "The rest stayed."],
        ),
        ("en", ["The gate shut at 6 p.m.", "Latecomers waited outside."]),
        ("en", ["The strap feels flimsy.", "barely holds a book."]),
        ("en", ["Take some zinc\u3000.", "Rest for a day."]),
    ],
)
def test_boundaries_follow_the_evidence(language, sentences):
    found = segments(" ".join(sentences), language)
    assert [s.text for s in found] == [" ".join(s.split()) for s in sentences]


def test_lines_in_a_script_with_no_capitals_are_no_title():
    lines = ["הספינה הגדולה הגיעה לנמל הצפוני בשעות הבוקר המוקדמות אחרי מסע", "ארוך מאוד."]
    assert split("\n".join(lines), language="he") == [" ".join(lines)]


def test_a_list_that_ends_in_etc_does_not_end_the_sentence():
    sentence = "The shed holds rakes, pots, twine, etc. and is locked at night."
    assert segments(f"{PROSE} {sentence}")[-1].text == sentence


def test_a_list_item_with_no_verb_but_a_gerund_is_doubted():
    item = "Replacing the boiler under Order 12, Revision 1."
    sentence = "Replacing the boiler in May, Tom Reed burned a hand."
    assert [s.flaw for s in segments(f"{LONG} {item} {sentence}")[-2:]] == ["may point back", ""]


def test_a_line_with_no_stop_among_sentences_is_doubted():
    line = (
        "The head gardener stands by the old boiler in the glasshouse on Monday, where frost"
        " has cracked nine panes and killed most of the melons"
    )
    text = f"{LONG}\n\n{line}{{}}\n\n{PROSE}"
    for stop, flaw in (("", "no closing stop"), (".", "")):
        assert [s.flaw for s in segments(text.format(stop)) if line in s.text] == [flaw]


@pytest.mark.parametrize(
    ("block", "role"),
    [
        ("melon house upkeep\n==================", "heading"),
        ("/var/melons/boiler.conf", ""),
        ("Growers may join the mailing list. See", ""),
        (
            "THE MELONS ARE SOLD BY THE GROWER AND ALL OF ITS AGENTS AS THEY ARE AND\n"
            "NO PROMISE IS MADE OF THEIR RIPENESS, THEIR WEIGHT OR THEIR FITNESS FOR\n"
            "ANY PURPOSE.",
            "",
        ),
    ],
)
def test_what_is_a_heading_in_plain_text(block, role):
    found = segments(f"{LONG}\n\n{block}\n\n{LONG}")
    assert [s.role for s in found if s.start == len(LONG) + 2] == [role]


@pytest.mark.parametrize(
    ("line", "flaw"),
    [
        ("The grower of these melons is ________.", "a blank to fill in"),
        ("Growers Weekly, Spring Issue, page28.", "only names or figures"),
    ],
)
def test_a_form_and_a_credit_are_passed_over(line, flaw):
    assert segments(f"{PROSE} {line} {PROSE}")[2].flaw == flaw
