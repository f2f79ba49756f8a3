import json
import shlex

import pytest
from support import GROUPS, SAMPLES

from dsdr_cli.render.plot import figure
from dsdr_cli.solvers import COMPARISON_METHODS, SUMMARY_METHODS

TEXT = "The ferry runs twice a day."


def topic(name, text=TEXT):
    return json.dumps({"id": name, "documents": [{"id": "d", "text": text}], "references": [TEXT]})


def test_the_samples_give_every_method_with_intervals_and_tests(dsdr):
    report = dsdr("evaluate", SAMPLES, "-w", 100, "-f", "json").json
    assert list(report["methods"]) == list(SUMMARY_METHODS)
    ours, chance = (report["methods"][name]["rouge-1"] for name in ("cover", "random"))
    assert ours["interval"][0] < ours["f"] < ours["interval"][1]
    assert ours["f"] > chance["f"]
    assert chance["p"] < 0.05
    each = [row["methods"]["cover"]["rouge-1"]["f"] for row in report["topics"]]
    assert sum(each) / 4 == pytest.approx(ours["f"])


def test_the_settings_line_and_more_jobs_repeat_the_run(dsdr):
    args = "-m lin -m random --lambda 2 --seed 5 -s 3 --no-stem --paper -f json".split()
    first = dsdr("evaluate", SAMPLES, *args).json
    again = shlex.split(first["settings"], comments=True)[1:]
    assert dsdr(*again, "-f", "json", "-j", 2).json["topics"] == first["topics"]


def test_a_failure_is_reported_and_counts_as_zero(dsdr, write):
    path = write("t.jsonl", f"{topic('good')}\n{topic('bad', 'It is.')}\n")
    result = dsdr("evaluate", path, "-m", "lin")
    assert result.code == 1
    assert "lin on bad" in result.out
    assert result.lines[2].split()[:2] == ["lin", "50.0"]


@pytest.mark.parametrize("line", ["{oops", "[]", '{"documents": ["a"]}', '{"documents": [{}]}'])
def test_a_malformed_topic_is_named_by_file_and_line(dsdr, write, line):
    write("t.jsonl", f"{topic('a')}\n\n{line}\n")
    result = dsdr("evaluate", "t.jsonl")
    assert (result.code, result.err[:24]) == (1, "dsdr: error: t.jsonl:3: ")


def test_ducs_layout_is_read_by_date(dsdr, write):
    def wire(text):
        return f"<DOC>\n<SLUG>Not this.</SLUG>\n<TEXT>\n<P>\n{text}\n</P>\n</TEXT></DOC>"

    write("docs/D0601A/APW19990707.0181", wire("A later report tells another story."))
    write("docs/D0601A/NYT19980101.0001", wire("The ferry &amp; bus run twice a day."))
    write("models/D0601.M.250.A.C", "The ferry and bus run twice a day.")
    write("models/D0602.M.250.A.C", "Another topic altogether.")
    report = dsdr("evaluate", "docs", "--references", "models", "-m", "lead", "-s", 1, "-f", "json")
    score = report.json["methods"]["lead"]["rouge-1"]
    assert (score["precision"], score["recall"]) == (1, 7 / 8)


def test_a_topic_folder_without_references_is_an_error(dsdr, write):
    for name in ("t/a/documents/1.txt", "t/a/references/1.txt", "t/b/documents/1.txt"):
        write(name, TEXT)
    assert "t/b: has no references" in dsdr("evaluate", "t").err


def test_other_tools_are_scored(dsdr, write):
    write("t.jsonl", topic("a"))
    write("rival/a.txt", "The ferry sank.")
    write("reference.txt", TEXT)
    beside = dsdr("evaluate", "t.jsonl", "-m", "lin", "--summaries", "rival", "-f", "json").json
    alone = dsdr("score", "-", "reference.txt", "-f", "json", stdin="The ferry sank.").json
    assert beside["methods"]["rival"]["rouge-1"]["f"] == alone["rouge-1"]["f"] == 4 / 9


def test_references_can_be_records(dsdr, write):
    write("r.csv", f'draft,final\nThe barge was late again.,"{TEXT}"\n')
    args = "score - r.csv --text-field final -f json".split()
    assert dsdr(*args, stdin="The ferry sank.").json["rouge-1"]["f"] == 4 / 9


def test_the_plot_sets_a_method_against_the_best_of_the_rest(dsdr, tmp_path):
    args = "-m lin -m lead -m lsa --against lead --plot f.png -f json".split()
    report = dsdr("evaluate", SAMPLES, *args).json
    assert (tmp_path / "f.png").read_bytes().startswith(b"\x89PNG")
    scores = {m: row["rouge-1"]["f"] for m, row in report["topics"][0]["methods"].items()}
    points = [tuple(p) for line in figure(report).axes[0].lines[:2] for p in line.get_xydata()]
    assert len(points) == 4
    assert (max(scores["lin"], scores["lsa"]), scores["lead"]) in points


def test_comparisons_are_scored_without_references(dsdr):
    methods = dsdr("evaluate", GROUPS, "--groups", "-f", "json").json["methods"]
    assert list(methods) == list(COMPARISON_METHODS)
    assert methods["dss"]["accuracy"] > 0.8
    assert methods["dss"]["groups_covered"] == 3
    assert "3 of 3" in dsdr("evaluate", GROUPS, "--groups", "-m", "dss").out


def test_references_go_only_to_their_own_topic(dsdr, write):
    for year, text in ((2023, TEXT), (2024, "A comet crossed the night sky.")):
        write(f"docs/report.{year}/a.txt", text)
        write(f"refs/report.{year}.txt", text)
    report = dsdr("evaluate", "docs", "--references", "refs", "-m", "lead", "-f", "json").json
    assert report["methods"]["lead"]["rouge-1"]["f"] == 1
