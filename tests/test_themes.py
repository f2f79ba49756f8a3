import csv
import io
import random

import numpy as np
import pytest
from support import SAMPLES

from dsdr_cli import Document, find_themes, read_documents
from dsdr_cli.pick import shares, theming

SURVEY = SAMPLES / "survey.csv"
WAYS = {
    "battery": [
        "The battery drains overnight",
        "Battery life is terrible",
        "My battery died by noon",
    ],
    "courier": [
        "The courier came late",
        "A late courier spoiled the gift",
        "The courier lost my parcel",
    ],
    "screen": [
        "The screen cracked at once",
        "Screen arrived cracked",
        "There is a crack in the screen",
    ],
}
ENDS = ["", " again", " last week", " as usual", " for no reason"]


def remarks(count, points=1, seed=0):
    draw = random.Random(seed)
    subjects = [draw.sample(sorted(WAYS), points) for _ in range(count)]
    texts = [
        " ".join(f"{draw.choice(WAYS[s])}{draw.choice(ENDS)}." for s in some) for some in subjects
    ]
    return subjects, texts


def raising(result, word):
    return sorted(
        {k for t in result.themes if word in t.mentions[0].text.lower() for k in t.members}
    )


def test_the_survey_gives_its_themes_largest_first():
    result = find_themes(read_documents(SURVEY))
    assert "parking" in result.themes[0].label
    assert [t.count for t in result.themes] == sorted(
        (t.count for t in result.themes), reverse=True
    )
    for number, theme in enumerate(result.themes):
        members = [k for k, themes in enumerate(result.assignments) if number in themes]
        assert list(theme.members) == members == [mention.document for mention in theme.mentions]
        assert theme.share == pytest.approx(len(members) / result.size, abs=1e-6)
        assert 1 <= len({s.text for s in theme.sentences}) == len(theme.sentences) <= 3
        assert all(s.document in members for s in theme.sentences)
    assert result.unassigned == result.assignments.count(())


@pytest.mark.parametrize(("count", "points"), [(20, 1), (150, 1), (150, 2)])
def test_a_document_counts_once_in_each_theme_that_it_raises(count, points):
    subjects, texts = remarks(count, points)
    result = find_themes(texts, themes=3)
    assert len(result.themes) == 3
    for word in WAYS:
        assert raising(result, word) == [k for k, some in enumerate(subjects) if word in some]


def test_points_outside_the_sample_are_assigned(monkeypatch):
    monkeypatch.setattr(theming, "MOST_SAMPLED", 25)
    monkeypatch.setattr(theming, "_BLOCK", 50)
    subjects, texts = remarks(300)
    found = raising(find_themes(texts, themes=3), "battery")
    assert set(found) <= {k for k, some in enumerate(subjects) if "battery" in some}
    assert len(found) > 80


def test_identical_answers_each_count_and_non_answers_form_no_theme():
    result = find_themes(
        ["Too expensive"] * 7 + ["More vegan options please"] * 4 + ["n/a", "No comment."] * 6
    )
    assert ([theme.count for theme in result.themes], result.unassigned) == ([7, 4], 12)


def test_praise_and_complaint_are_different_themes():
    good = [
        "The remote works well.",
        "Remote works great.",
        "The remote is excellent.",
        "A good remote.",
    ]
    bad = [
        "The remote stopped working.",
        "The remote doesn't work.",
        "A useless remote.",
        "Remote broke.",
    ]
    result = find_themes([*good * 2, *bad * 2, *remarks(30)[1]])
    sides = [{k < 8 for k in theme.members if k < 16} for theme in result.themes]
    assert {True} in sides
    assert {False} in sides
    assert {True, False} not in sides


def test_a_sentence_that_turns_makes_two_points():
    texts = [*remarks(60)[1], "The courier came late but the battery drains overnight."]
    assert len(find_themes(texts, themes=3).assignments[-1]) == 2


def test_a_language_with_no_spaces_has_themes():
    texts = [
        "电池很快就没电了。",
        "电池续航太差。",
        "电池一天就没电。",
        "快递送得太慢了。",
        "快递晚了三天。",
        "快递太慢。",
    ] * 4
    result = find_themes(texts)
    assert {tuple(sorted({k % 6 < 3 for k in theme.members})) for theme in result.themes} == {
        (True,),
        (False,),
    }


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (["Bees hum.", "Bees sting."], "need 5 documents"),
        (
            [
                "Owls hunt mice.",
                "Rain fell hard.",
                "Bread rose slowly.",
                "Trains ran late.",
                "Paint dried fast.",
                "Bells rang twice.",
            ],
            "alike",
        ),
    ],
)
def test_too_few_or_none_alike_gives_a_message_and_no_themes(texts, cause):
    result = find_themes(texts)
    assert (result.themes, result.unassigned) == ((), len(texts))
    assert cause in result.warnings[0]


def test_one_file_of_answers_is_counted_by_line(dsdr):
    result = dsdr("themes", "--lines", "--cite", stdin="\n".join(remarks(30)[1]))
    assert "in 30 documents" in result.lines[-1]
    assert "counted as a document" in result.err


def test_only_differences_beyond_chance_are_marked():
    subjects, texts = remarks(240)
    order = sorted(range(240), key=lambda k: (subjects[k] == ["battery"] and k % 4 > 0, k))
    documents = [
        Document(texts[k], fields={"date": f"2025-0{1 + n // 60}-10", "shop": "ab"[n % 2]})
        for n, k in enumerate(order)
    ]
    by_month = find_themes(documents, themes=3, group_by="month")
    (battery,) = (t for t in by_month.themes if "battery" in t.label.lower())
    assert (battery.trend, battery.groups["2025-04"].mark) == ("rising", "more")
    by_shop = find_themes(documents, themes=3, group_by="shop")
    assert by_shop.groups == {"a": 120, "b": 120}
    assert not any(share.mark for theme in by_shop.themes for share in theme.groups.values())


def test_many_tests_rarely_mark_chance():
    draw, sizes = np.random.default_rng(0), np.full(6, 200)
    tables = (draw.binomial(sizes, 0.1, size=(30, 6)) for _ in range(60))
    assert sum(shares.differences(table, sizes).any() for table in tables) <= 6


def test_csv_gives_every_row_back_and_no_formula(dsdr, write):
    rows = [["id", "text"], *([f"-{k}", t] for k, t in enumerate(remarks(20)[1]))]
    rows += [["=1+1", ""], ["7", "@SUM(A1) café"]]
    source = io.StringIO()
    csv.writer(source).writerows(rows)
    assert dsdr("themes", write("in.csv", source.getvalue()), "-o", "rows.csv").code == 0
    with open("rows.csv", encoding="utf-8", newline="") as file:
        header, *found = csv.reader(file)
    assert header == ["\ufeffid", "text", "main theme", "themes"]
    assert [row[:2] for row in found] == [*rows[1:-2], ["'=1+1", ""], ["7", "'@SUM(A1) café"]]
    assert all(row[2] for row in found[:20])


def test_members_are_listed_and_labels_are_scored(dsdr):
    listed = dsdr("themes", SURVEY, "--members").lines
    assert listed[1].startswith(f"{SURVEY} (record ")
    fields = dsdr("themes", SURVEY, "--where", "rating<=2", "-f", "json").json
    assert fields["themes"][0]["count"] == len(fields["themes"][0]["members"])
    assert fields["size"] < 59
    assert dsdr("evaluate", SURVEY, "--labels", "topic", "-f", "json").json["adjusted_rand"] > 0.7


def test_a_coarse_theme_is_named_for_each_subject_and_too_many_cannot_be_had():
    documents = read_documents(SURVEY)
    (coarse,) = find_themes(documents, themes=1).themes
    assert "parking" in coarse.label
    assert coarse.label.count(";") >= 2
    fine = find_themes(documents, themes=50)
    assert len(fine.themes) >= len(find_themes(documents).themes)
    assert "at the finest, not 50" in fine.warnings[0]


@pytest.mark.parametrize("copies", [1, 4])
def test_what_everybody_says_is_one_theme(copies):
    ends = ["again", "by a week", "for the wedding", "and nobody rang", "despite the fee"]
    result = find_themes([f"The parcel was late {end}." for end in ends] * copies)
    assert [theme.count for theme in result.themes] == [5 * copies]


def test_a_short_line_in_a_list_of_answers_is_an_answer():
    result = find_themes("\n".join(["Nothing", *remarks(7)[1], "No comment"]))
    assert result.size == 9
