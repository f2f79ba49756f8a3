"""Formats that hold one document a record."""

import json
import random

import pytest

from dsdr_cli import ReadError, read_documents
from dsdr_cli.read.registry import parse
from dsdr_cli.read.source import Source

A, B = "The lid leaks, and the handle gets hot.", "Boils a litre in two minutes."


def bodies(path, **options):
    return [document.text for document in read_documents(path, **options)]


@pytest.mark.parametrize(
    "table",
    [
        f'id,review\n1,"{A}"\n2,{B}\n',
        f"id;review\r\n1;{A}\r\n2;{B}\r\n",
        f"ID\tREVIEW \n1\t{A}\n2\t{B}",
        f"id|notes\n1|{A}\n2|{B}\n",
        f'\ufeffKettle survey,\nExported today,\n,\nid,review\n\n1,"{A}"\n,\n2,{B}\n',
        f"Feedback\n\nid;what people wrote\n1;{A}\n2;{B}\n",
        f"sep=;\nid;review\n1;{A}\n2;{B}\n",
        f'id, review\n1, "{A}"\nid, review\n2, {B}\n',
        f"review\n{A}\n{B}\n",
        f"Kettle survey\n\nreview\n{A}\n{B}\n",
        f'1,"{A}"\n2,{B}\n',
        f'id,Please tell us what you think.\n1,"{A}"\n2,{B}\n',
    ],
)
def test_a_table_as_people_save_it(write, table):
    assert bodies(write("a.csv", table)) == [A, B]


def test_a_record_keeps_its_number_and_line(write):
    documents = read_documents(write("a.csv", f'id,text\n1,"One\nmore line"\n2,\n3,{B}\n'))
    assert [(d.record, d.lines) for d in documents] == [(1, ((0, 2),)), (3, ((0, 5),))]


def test_quotes_in_tsv_are_text(write):
    assert bodies(write("a.tsv", f'id\ttext\n1\t"Quiet it is not\n2\t{B}\n'))[1] == B


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (f"id,text\n1,{B}\n2,{A}\n3,{B}\n", "line 3 has 3 fields"),
        (f'id,text\n1,"{B}\n2,{B}\n', "line 2 has a quote that is not closed"),
        (f'pros,cons\n{B},"{A}"\n', "--text-field to one of 'cons', 'pros'"),
        (f'Kommentar,response\n"{A}",{B}\n', "no obvious text field"),
        ("a,b\n1,2\n", "no field of text"),
    ],
)
def test_an_ambiguous_table_names_its_cause(write, table, cause):
    with pytest.raises(ReadError, match=cause):
        read_documents(write("a.csv", table))


def test_text_field_is_found_in_any_case_or_listed(write):
    path = write("a.csv", f'The Pros,cons\n{B},"{A}"\n')
    assert bodies(path, text_field="the_pros") == [B]
    with pytest.raises(ReadError, match="'The Pros', 'cons'"):
        read_documents(path, text_field="body")


@pytest.mark.parametrize(
    "value",
    [
        [A, B],
        [{"id": 1, "text": A}, {"id": 2, "Text": B}, {"id": 3, "text": None}],
        {"count": 2, "data": {"items": [{"review": {"body": A}}, {"review": {"body": B}}]}},
        {"r1": {"text": A}, "r2": {"text": B}},
        {"message": "Success", "data": [{"text": A}, {"text": B}]},
        {"negative": [A], "positive": [B], "tags": ["x"]},
        {"id": {"0": 7, "1": 8}, "text": {"0": A, "1": B}},
        [{"text": f"<p>{A}</p>"}, {"text": f"{B}<br />"}],
    ],
)
def test_json_in_its_usual_shapes(write, value):
    assert bodies(write("a.json", json.dumps(value, indent=1))) == [A, B]


def test_json_lines_keep_lines_and_name_a_bad_one(write):
    text = f'{{"text": "{A}"}}\r\n\r\n{{"text": "{B}"}}\r\n'
    assert [d.lines[0][1] for d in read_documents(write("a.jsonl", text))] == [1, 3]
    with pytest.raises(ReadError, match="line 4 is not valid JSON"):
        read_documents(write("a.jsonl", text + "{oops}"))


def test_one_object_with_a_list_of_tags_is_one_record(write):
    assert bodies(write("a.json", json.dumps({"tags": ["a", "b"], "summary": A}))) == [A]


def test_columns_of_one_name_are_one_field(write):
    table = f"id;Comment;comment\n1;{A};{B}\n2;;{B}\n3;{A};{A}\n"
    assert bodies(write("a.csv", table)) == [f"{A}\n\n{B}", B, A]


def test_a_qualtrics_export_has_three_header_rows(write):
    header = 'id;Q1\nResponse ID;Tell us what you think.\n{"ImportId":"_id"};{"ImportId":"Q1"}\n'
    assert bodies(write("a.csv", f"{header}1;{A}\n2;{B}\n")) == [A, B]


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("No.;Score;;Your view?\n;Lid;Spout;Open-Ended Response", ["No.", "Lid", "Spout"]),
        ("No.;Lid;Spout;Your view?\n;Response;Response;Response", ["No.", "Lid", "Spout"]),
        ("No.;Score;;Notes\n;Lid;Spout;", ["No.", "Lid", "Spout"]),
        ("Kettles\nNo.;Score;;\n;Lid;Spout;comment", ["No.", "Lid", "Spout"]),
        ("V1;Q1;Q2;Q3\nID;The lid;The spout;Tell us what you think.", ["V1", "Q1", "Q2"]),
    ],
)
def test_a_header_of_two_rows(header, names):
    found = parse(Source("a.csv", f"{header}\n7;3;4;{A}\n8;5;1;{B}\n".encode()))
    assert [d.text for d in found] == [A, B]
    assert found[0].fields == dict(zip(names, "734", strict=True))


@pytest.mark.parametrize("first", [";;Fine", "n/a;n/a;Fine", ";4;Quick Response", f";n/a;{B}"])
def test_a_first_record_with_gaps_is_no_header(write, first):
    assert len(bodies(write("a.csv", f"id;stars;review\n{first}\n2;5;{A}\n3;1;{B}\n"))) == 3


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("Use it when a<b &amp; not after.", "Use it when a<b & not after."),
        ("Set low<high and top>0.<br>It works.", "Set low<high and top>0.\nIt works."),
        ("<p>The <title> tag is <b>empty</b>.</p>", "The <title> tag is empty."),
        ('<p>Ask <jo@a.example> <a href="x">now</p>', "Ask <jo@a.example> now"),
        ("Tea &amp; cake at a.example?x=1&copy=2", "Tea & cake at a.example?x=1&copy=2"),
    ],
)
def test_only_real_markup_leaves_a_field(write, cell, shown):
    assert bodies(write("a.json", json.dumps([{"text": cell}]))) == [shown]


def test_a_field_named_text_is_the_obvious_one(write):
    record = {"bio": f"{A} {B} {A}", "quoted": {"text": A}, "body": A, "Text": "It leaks."}
    assert bodies(write("a.jsonl", json.dumps(record))) == ["It leaks."]


@pytest.mark.parametrize("name", ["a.csv", "a.json"])
def test_records_know_their_encoding(name):
    text = f"text\n{B}" if name == "a.csv" else json.dumps([B])
    assert parse(Source(name, text.encode("utf-16")))[0].encoding in ("utf-16le", "utf-16be")


@pytest.mark.parametrize("start", ["BMX", "MZ", "ID3", "OTTO"])
def test_text_may_start_like_a_binary_file(start):
    assert Source("a", f"{start} is on the label.".encode()).text() == f"{start} is on the label."


def test_a_page_may_declare_its_charset():
    page = '<meta charset="iso-8859-5"><p>Да'
    assert Source("a", page.encode("iso-8859-5")).decode(html=True) == (page, "iso-8859-5")


def test_binary_data_is_refused():
    draw = random.Random(2)
    for data in (bytes(300), *(draw.randbytes(1000) for _ in range(10))):
        with pytest.raises(ReadError, match="does not look like text"):
            Source("a", data).text()


def test_any_table_gives_documents_or_names_a_cause():
    draw = random.Random(3)
    pieces = [*',,;\t"\n\n\r <', "text", "Response", "7", A, "<br>", "&amp;", "sep="]
    read, causes = 0, []
    for _ in range(1500):
        try:
            read += len(parse(Source("a.csv", "".join(draw.choices(pieces, k=20)).encode())))
        except ReadError as error:
            causes.append(error.reason)
    assert read
    assert not [cause for cause in causes if "damaged" in cause]  # which would hide a crash


def test_curly_quotes_from_windows_stay_quotes():
    text = "I don’t want the lid. She said “never again” – and left the café."
    assert Source("a", text.encode("cp1252")).text() == text
