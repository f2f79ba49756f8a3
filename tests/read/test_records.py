"""Formats that hold one document a record."""

import json

import pytest

from dsdr_cli import ReadError, read_documents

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
