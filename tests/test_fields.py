import re

import pandas as pd
import polars as pl
import pytest
from support import texts

from dsdr_cli import Document, InputError, UsageError, compare, read_documents, summarize

SAID = [
    "The kettle leaks from the seam under its handle.",
    "The lid snapped off during the second week.",
    "Water boils in under two minutes every morning.",
    "The cord is long enough for any kitchen.",
]
REPORT = """# Harbour plan

## Quays

The north quay needs new piles before the winter storms.

### Cranes

Two cranes will be replaced with electric ones.

## Dredging

Silt has halved the depth of the inner basin.
"""


def table(write, name, values):
    rows = "".join(f'"{value}",{text}\n' for value, text in zip(values, SAID, strict=False))
    return read_documents(write("rows.csv", f"{name},text\n{rows}"))


def test_a_sentence_has_its_records_columns_and_the_periods_of_its_date(write):
    documents = table(write, "Review Date", ["3-Jun-18"])
    fields = summarize(documents).sentences[0].fields
    assert fields == dict(documents[0].fields)
    assert fields["review_date"] == "3-Jun-18"
    expected = ["2018-06-03", "2018-06-03", "2018-W22", "2018-06", "2018-Q2", "2018", "en"]
    assert [
        fields[name] for name in "date day week month quarter year language".split()
    ] == expected


@pytest.mark.parametrize(
    "written",
    [
        "2024-03-25", "2024-03-25T23:10:00Z", "25/03/2024", "3/25/24 6:01 PM", "25.03.24", "45376",
        "March 25, 2024", "25 mars 2024", "25. März 2024", "2024年3月25日", "20240325",
        "1711368000", "Mon, 25 Mar 2024 10:00:00 +0100", "25-Mar-24",
    ],
)  # fmt: skip
def test_dates_as_people_write_them(write, written):
    assert table(write, "date", [written])[0].fields["date"] == "2024-03-25"


def test_one_clear_date_settles_the_column(write):
    assert table(write, "date", ["03/04/2024", "25/04/2024"])[0].fields["month"] == "2024-04"


def test_an_unsettled_column_names_the_options_only_if_dates_are_needed(write):
    documents = table(write, "date", ["03/04/2024", "05/06/2024"])
    assert summarize(documents).sentences[0].fields["date"] == "03/04/2024"
    for options in ({"group_by": "month"}, {"order": "date"}, {"where": ["date>2024-01-01"]}):
        with pytest.raises(InputError, match="--day-first or --month-first"):
            summarize(documents, **options)
    assert "2024-04" in summarize(documents, group_by="month", day_first=True).groups
    assert "2024-03" in summarize(documents, group_by="month", month_first=True).groups


def test_a_date_in_a_files_name_counts_and_orders_the_summary(write, dsdr):
    write("d/a 2024-05-02.txt", SAID[0])
    write("d/b_20240301.txt", SAID[1])
    write("d/c.txt", SAID[2])
    assert dsdr("summarize", "d", "--order", "date").lines == [
        f"[2024-03-01] {SAID[1]}", f"[2024-05-02] {SAID[0]}", f"[no date] {SAID[2]}",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("values", "condition", "kept"),
    [
        (["1", "2", "10", "3"], "X <= 2", [0, 1]),
        (["1,5", "2,25", "1.200,5", "3"], "x>2,1", [1, 2, 3]),
        (["$1,200.50", "$950", "$40"], "x>=950", [0, 1]),
        (["5.0", "5", "4"], "x=5", [0, 1]),
        (["Red ", "red", "blue", ""], "x!=RED", [2, 3]),
        (["Dark red", "blue"], "x~red", [0]),
        (["a", "", "b"], "x=", [1]),
        (["1-Jul-18", "30-Jun-18", "2-May-18"], "x<=2018-06", [1, 2]),
        (["13/01/2024", "02/03/2024"], "x>01/02/2024", [1]),
    ],
)
def test_conditions_compare_as_the_column_is_written(write, values, condition, kept):
    result = summarize(table(write, "x", values), where=[condition])
    assert sorted(s.document for s in result.sentences) == kept
    assert result.size == len(kept)


def test_what_a_condition_cannot_judge_is_not_dropped_in_silence(write):
    result = summarize(table(write, "stars", ["1", "", "n/a", "2"]), where="stars<3")
    assert "left out 2 documents with no stars" in result.warnings[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"where": ["star=1"]}, "no field 'star'; set --where to one of 'stars', 'file'"),
        ({"group_by": "speaker"}, "no field 'speaker'; set --group-by to one of 'stars'"),
        ({"where": ["stars>7"]}, "leaves nothing; stars is '1', '5'"),
        ({"where": ["stars>many"]}, "holds numbers"),
        ({"group_by": "month"}, "--date-field"),
        ({"date_field": "when"}, "no field 'when'"),
    ],
)
def test_bad_fields_name_the_cause(write, options, cause):
    with pytest.raises(InputError, match=cause):
        summarize(table(write, "stars", ["5", "1"]), **options)


@pytest.mark.parametrize(
    ("values", "names"),
    [
        (["10", "9,5", "", "-1"], ["-1", "9,5", "10", "(no x)"]),
        (["1-Jul-18", "1-Jun-18", "2-May-18"], ["2-May-18", "1-Jun-18", "1-Jul-18"]),
        (["June", "April", "May"], ["April", "May", "June"]),
        (["Q2 2024", "Q4 2023"], ["Q4 2023", "Q2 2024"]),
        (["Feb-24", "Jan-24", "Dec-23"], ["Dec-23", "Jan-24", "Feb-24"]),
        (["1.3.9", "1.2.12", "1.3.10"], ["1.2.12", "1.3.9", "1.3.10"]),
        (["5", "5.0", "b", "B "], ["5", "b"]),
    ],
)
def test_groups_come_in_their_natural_order(write, values, names):
    documents = table(write, "x", values)
    for job in (summarize, compare):
        groups = job(documents, group_by="x").groups
        assert list(groups) == names
        assert sum(group.size for group in groups.values()) == len(values)


def test_an_outline_has_a_part_for_each_section(write, dsdr):
    write("plan.md", REPORT)
    lines = dsdr("summarize", "plan.md", "--group-by", "section").lines
    assert [line for line in lines if line[0] == "#"] == ["# Quays", "# Cranes", "# Dredging"]
    result = summarize(REPORT, where=["section=quays"])
    assert [s.fields["section"] for s in result.sentences] == ["Quays", "Cranes"]
    assert result.sentences[0].fields["title"] == "Harbour plan"


def test_a_long_outline_stays_at_the_level_of_its_chapters():
    parts = [f"{k}. Main Part {k}\n\n{k}.1 Fine Detail\n\n{text}" for k, text in enumerate(SAID, 1)]
    groups = summarize("\n\n".join(parts), group_by="section").groups
    assert list(groups) == [f"{k}. Main Part {k}" for k in range(1, 5)]


def test_a_later_period_does_not_repeat_an_earlier_one():
    months = {"01": SAID[0], "02": f"{SAID[0]} {SAID[1]}"}
    documents = [Document(text, fields={"date": f"2024-{m}-05"}) for m, text in months.items()]
    documents.append(Document("During the second week the lid snapped off.", "2024-03-01.txt"))
    result = summarize(documents[::-1], group_by="month")
    assert [texts(group) for group in result.groups.values()] == [[SAID[0]], [SAID[1]], []]
    assert "said before" in result.groups["2024-03"].note


def test_each_language_is_stemmed_as_its_own():
    german = "Die alten Häuser wurden im Winter abgerissen. Der Bürgermeister lobte die Feuerwehr."
    result = summarize([" ".join(SAID), german], group_by="language", query="Haus", sentences=1)
    assert list(result.groups) == ["de", "en"]
    assert "Häuser" in texts(result.groups["de"])[0]
    assert not any("several languages" in warning for warning in result.warnings)


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_a_group_that_cannot_be_summarized_says_why_and_sizes_are_shown(write, dsdr, format):
    write("d/long.txt", f"{SAID[0][:-1]} and {SAID[1].lower()}")
    write("d/sub/short.txt", SAID[1])
    result = dsdr("summarize", "d", "--group-by", "file", "-w", 10, "-f", format)
    assert "long.txt: no sentence fits" in result.err
    assert "sub/short.txt" in result.out
    assert "1 document, 8 words" in result.out


@pytest.mark.parametrize("library", [pd, pl])
def test_a_column_is_texts_and_a_frame_is_records(library):
    frame = library.DataFrame({"stars": [1, None, 5], "review": [SAID[0], None, SAID[2]]})
    result = summarize(frame["review"])
    assert ([s.document for s in result.sentences], result.size) == ([0, 2], 2)
    with pytest.raises(UsageError, match=r"read_documents\(frame\)"):
        summarize(frame)
    (sentence,) = summarize(read_documents(frame), where=["stars=5"]).sentences
    assert (sentence.document, sentence.fields["stars"]) == (2, "5")


@pytest.mark.parametrize(
    ("values", "condition", "kept"),
    [
        (["USD 5", "USD 40"], "x>10", [1]),
        (["R$ 5,00", "R$ 1.040,00"], "x>10", [1]),
        (["★★", "★★★★☆"], "x>=4", [1]),
        (["1 star", "4 stars"], "x>=4", [1]),
        (["1 - Poor", "3", "5 - Great"], "x>=3", [1, 2]),
        (["500 MB", "20 MB"], "x>100 MB", [0]),
        (["5 GB", "5 MB"], "x=5 GB", [0]),
        (["(1,200.00)", "$-50.00", "1.5E+06", "7"], "x<0", [0, 1]),
        (["1.5E+06", "7"], "x>1000000", [0]),
        (["1.200", "950", "80"], "x<100", [2]),
        (["1.200", "950", "80"], "x<100.0", [0, 2]),
        (["Dec-23", "Feb-24", "Jan-24"], "x>=2024-02", [1]),
        (["Q4 2023", "Q2 2024"], "x>=2024-Q1", [1]),
        (["2024-W02", "2024-W11"], "x>2024-W05", [1]),
        (["45300", "45400"], "Order Date>2024-02-01", [1]),
        (["1:15 PM", "9:30 AM", "12:05 a. m.", "下午3:15"], "time>12:00", [0, 3]),
        (["59:30", "1:02:00", "4:10"], "x>10:00", [0, 1]),
        (["2024-01-05 09:30", "2024-01-05 16:30", "2024-01-06"], "date>=2024-01-05 16:00", [1, 2]),
        (["1/25/24 9:30 AM", "1/25/24 4:30 PM"], "seen<2024-01-25 16:00", [0]),
        (["45296.25", "45296.75"], "date>2024-01-05 16:00", [1]),
        (["1.2.10", "1.3.12", "1.2.9"], "x>1.2.9", [0, 1]),
        (["1.1", "1.10", "1.9"], "version=1.1", [0]),
        (["1.2.24", "1.3.23"], "Lieferdatum>2024-01", [0]),
    ],
)
def test_amounts_times_and_versions_compare_as_what_they_are(write, values, condition, kept):
    documents = table(write, re.split("[<>=]", condition)[0], values)
    assert sorted(s.document for s in summarize(documents, where=condition).sentences) == kept


@pytest.mark.parametrize(
    ("values", "condition", "cause"),
    [
        (["1.2 million", "50"], "x<100", "different units"),
        (["500 MB", "20 MB"], "x>1 GB", "different units"),
        (["$5", "€9"], "x>1", "different units"),
        (["about five", "ten"], "x>3", "cannot be compared"),
        (["spring", "autumn"], "x>=2024-02", "cannot be compared"),
    ],
)
def test_what_cannot_be_put_in_order_is_refused(write, values, condition, cause):
    with pytest.raises(InputError, match=cause):
        summarize(table(write, "x", values), where=condition)


@pytest.mark.parametrize(
    ("values", "condition", "warning"),
    [
        (["1.200", "950", "80"], "x<100", r"'1\.200' as 1200; .* 100\.0"),
        (["low", "high"], "x>=high", "alphabetical"),
    ],
)
def test_a_comparison_says_what_it_assumed(write, values, condition, warning):
    assert re.search(warning, summarize(table(write, "x", values), where=condition).warnings[0])


@pytest.mark.parametrize("name", ["candidate_id", "response_time_ms", "updates", "sent", "time"])
def test_a_number_is_no_date_for_a_part_of_its_name(write, name):
    assert "date" not in table(write, name, ["23001", "45000"])[0].fields


def test_a_choice_between_date_columns_is_told_if_dates_are_needed():
    fields = {"posted": "45000", "account_created": "2019-02-01", "review_date": "2024-03-05"}
    documents = [Document(SAID[0], fields=fields)]
    for options in ({"group_by": "month"}, {"order": "date"}, {"where": "year>2000"}):
        (warning,) = summarize(documents, **options).warnings
        assert re.search("from 'account_created', not 'review_date'.*--date-field", warning)
        assert not summarize(documents, date_field="review_date", **options).warnings
    assert not summarize(documents).warnings


def test_one_days_rows_are_in_order_of_time(write):
    documents = table(write, "date", ["2024-01-05 4:00 PM", "2024-01-05T09:30:00+01:00"])
    found = summarize(documents, order="date").sentences
    assert [(s.document, s.fields["date"]) for s in found] == [(1, "2024-01-05"), (0, "2024-01-05")]


def test_a_recordings_times_are_minutes_and_seconds(write):
    cues = zip(["00:00:05", "00:09:00", "00:12:00", "01:02:00"], SAID, strict=True)
    text = "WEBVTT\n\n" + "".join(f"{t}.000 --> {t}.900\n{said}\n\n" for t, said in cues)
    assert texts(summarize(read_documents(write("a.vtt", text)), where="time>10:00")) == SAID[2:]


def test_a_cover_names_a_document_whose_first_heading_is_a_chapters(write):
    body = "Tides turn twice a day. Fog comes in autumn. Pilots board at the buoy. Tugs wait."
    text = f"Handbook for\n\nHarbour Pilots\n\n# Chapter 1\n\n## Tides\n\n{body}"
    (sentence,) = summarize(read_documents(write("handbook.md", text)), sentences=1).sentences
    assert sentence.fields["title"] == "Handbook for Harbour Pilots"
