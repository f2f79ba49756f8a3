"""What version 0.1.0 offered stays on offer. More may be added; nothing here may go.

released/interrupted.jsonl was written by that version from released/jobs.jsonl, with the options
in STORED, and cut short in its fourth line. Never regenerate it.
"""

import json
from importlib import import_module
from pathlib import Path

import pytest
from support import FLOOD, GROUPS, SAMPLES

import dsdr_cli
from dsdr_cli import Budget, Document, compare, read_documents, summarize

RELEASED = Path(__file__).parent / "released"
STORED = ("--words", 15, "--order", "rank", "--language", "en")
HOMES = {
    "errors": "BudgetError DsdrError InputError LimitError ReadError UsageError",
    "model": "Budget Comparison Document Group Place Sentence Summary",
    "version": "__version__",
    "summary": "summarize",
    "comparison": "compare",
    "read": "read_documents",
}

PLACE = "text source start end line page record paragraph document"
SENTENCE = f"{PLACE} rank score backing also_in"
RESULT = "method parameters language budget query warnings skipped"
SUMMARY = f"{RESULT} sentences words input_words coverage left_out"
LEFT_OUT = "themes documents count"
GROUP = "name size words sentences phrases keywords coverage"
PHRASE = "text score inside outside"

OUTPUT = "-f --format -o --output"
BUDGET = "-w --words -s --sentences --ratio --paper"
READING = "--language --encoding --input-format --text-field --lines --include --exclude --strict"
PICKING = f"{BUDGET} {READING} -q --query --order"
SHOWING = f"{PICKING} {OUTPUT} --cite"
TUNING = "-m --method --seed --exact --lambda --gamma --solver -j --jobs"
SCORING = "--stem --no-stem --split --no-split"
FLAGS = {
    "summarize": f"{SHOWING} -m --method --known --exact --seed",
    "lin": f"{SHOWING} --known --lambda",
    "non": f"{SHOWING} --known --gamma --solver",
    "compare": f"{SHOWING} -m --method --group-by --common --seed",
    "dss": f"{SHOWING} --group-by --common --alpha --lambda",
    "batch": f"{PICKING} {TUNING} -o --output --known --resume --scheduler",
    "extract": f"{READING} {OUTPUT} --text",
    "score": f"{SCORING} {OUTPUT} --encoding --text-field",
    "evaluate": f"{BUDGET} {READING} {OUTPUT} {TUNING} {SCORING} --alpha --against --references"
    " --summaries --plot --queries --no-queries --groups --group-by",
}


def missing(names, offered):
    return set(names.split()) - set(offered)


@pytest.mark.parametrize("module", HOMES)
def test_names_are_exported_and_stay_in_their_modules(module):
    assert not missing(HOMES[module], dsdr_cli.__all__)
    for name in HOMES[module].split():
        assert getattr(import_module(f"dsdr_cli.{module}"), name) is getattr(dsdr_cli, name)


def test_errors_are_caught_by_the_same_clauses(tmp_path):
    for name in ("BudgetError", "LimitError", "ReadError"):
        assert issubclass(getattr(dsdr_cli, name), dsdr_cli.InputError)
    assert issubclass(dsdr_cli.InputError, dsdr_cli.DsdrError)
    assert {dsdr_cli.DsdrError, ValueError} <= set(dsdr_cli.UsageError.__mro__)
    with pytest.raises(dsdr_cli.ReadError) as caught:
        read_documents(tmp_path / "absent.txt")
    assert str(caught.value) == f"{caught.value.source}: {caught.value.reason}"


def test_values_take_their_arguments_in_the_same_order():
    given = {"text": "Hello.", "source": "a.csv", "record": 2, "group": "east"}
    given |= {"lines": ((0, 3),), "pages": (0,), "marks": ()}
    document = Document(*given.values())
    assert document == Document(**given)
    assert {name: getattr(document, name) for name in given} == given
    assert (document.name, document.page_at(1)) == ("a.csv (record 2)", 1)
    assert Budget(None, 3, None) == Budget(sentences=3)


def test_a_summary_keeps_its_attributes(flood):
    summary = summarize(
        documents=flood[1:], known=flood[:1], query="river", words=60, order="rank",
        language="en", lines=False, evidence=True, curve=True,
    )  # fmt: skip
    assert not missing(f"{SUMMARY} documents curve text", dir(summary))
    assert not missing(f"{SENTENCE} citation", dir(summary.sentences[0]))
    assert not missing(LEFT_OUT, dir(summary.left_out))
    assert (summary.query, summary.budget) == ("river", Budget(words=60))
    assert [s.rank for s in summary.sentences] == list(range(1, len(summary.sentences) + 1))
    assert summary.curve


def test_a_comparison_keeps_its_attributes(responses):
    result = compare(
        groups=responses, common=True, evidence=True, sentences=1, query="traffic", order="rank",
        language="en", lines=False, alpha=0.5, lambda_=0.01,
    )  # fmt: skip
    assert not missing(f"{RESULT} documents groups common", dir(result))
    assert not missing(GROUP, dir(result.groups["engineers"]))
    assert not missing(PHRASE, dir(result.groups["engineers"].phrases[0]))
    assert {"alpha": 0.5, "lambda": 0.01}.items() <= result.parameters.items()


@pytest.mark.parametrize(
    "options",
    [
        {"method": "cover", "exact": True},
        {"method": "lin", "lambda_": 0.5, "paper": True},
        {"method": "non", "gamma": 0.1, "solver": "multiplicative"},
        *({"method": m, "seed": 1} for m in "random lead lsa clusterhits snmf lexrank".split()),
    ],
    ids=lambda options: options["method"],
)
def test_summary_methods_keep_their_names_and_keywords(flood, options):
    summary = summarize(flood[:2], ratio=0.2, **options)
    assert (summary.method, summary.budget) == (options["method"], Budget(ratio=0.2))
    assert summary.sentences


@pytest.mark.parametrize("method", "dss nmf1 kmeans lsa leadbase center nmf2 random".split())
def test_comparison_methods_keep_their_names(responses, method):
    result = compare(responses, method=method, words=60, seed=1, paper=False)
    assert (result.method, list(result.groups)) == (method, list(responses))


def test_reading_keeps_its_keywords(write):
    path = write("in/kept.dat", "note,side\nThe café shut.,east\n".encode("cp1252"))
    write("in/other.dat", "note,side\nThe inn opened.,west\n")
    documents = read_documents(
        path.parent, encoding="cp1252", input_format="csv", text_field="note", group_by="side",
        include=["*.dat"], exclude=["other*"], strict=True,
    )  # fmt: skip
    assert [(d.text, d.group, d.record) for d in documents] == [("The café shut.", "east", 1)]
    assert documents.skipped == ()


@pytest.mark.parametrize("command", FLAGS)
def test_commands_keep_their_flags(dsdr, command):
    lines = dsdr(command, "--help").out.splitlines()
    # Only the left column counts: a description may name a flag that has gone.
    column = " ".join(line.split("  ")[1] for line in lines if line.startswith("  -"))
    assert not missing(FLAGS[command], column.replace(",", " ").split())


def test_a_summary_keeps_its_json_and_its_plain_lines(dsdr):
    result = dsdr("summarize", FLOOD, "-w", 80, "-f", "json").json
    assert not missing(f"schema version {SUMMARY}", result)
    assert not missing(SENTENCE, result["sentences"][0])
    assert not missing(PLACE, next(p for s in result["sentences"] for p in s["also_in"]))
    assert not missing(LEFT_OUT, result["left_out"])
    assert result["budget"] == {"words": 80}
    assert dsdr("summarize", FLOOD, "-w", 80).lines == [s["text"] for s in result["sentences"]]


def test_a_comparison_keeps_its_json(dsdr):
    result = dsdr("compare", GROUPS, "--common", "-f", "json").json
    assert not missing(f"schema version {RESULT} words groups common", result)
    group = result["groups"][0]
    assert not missing(GROUP, group)
    assert not missing(SENTENCE, group["sentences"][0])
    assert not missing(PHRASE, group["phrases"][0])


def test_extract_score_and_evaluate_keep_their_json(dsdr):
    extracted = dsdr("extract", FLOOD, "-f", "json").json
    assert not missing("schema version language documents sentences", extracted)
    assert not missing("source record text", extracted["documents"][0])
    assert not missing(f"{PLACE} candidate reason", extracted["sentences"][0])
    measures = "rouge-1 rouge-2 rouge-3 rouge-l rouge-su4"
    references = FLOOD.parent / "references"
    scored = dsdr("score", references / "a.txt", references / "b.txt", "-f", "json").json
    assert not missing(f"schema version {measures}", scored)
    assert not missing("precision recall f", scored["rouge-1"])
    evaluated = dsdr("evaluate", SAMPLES, "-m", "lead", "-f", "json").json
    assert not missing("schema version settings against methods", evaluated)
    assert not missing(f"{measures} seconds_per_topic failed", evaluated["methods"]["lead"])
    assert not missing("precision recall f interval p", evaluated["methods"]["lead"]["rouge-1"])


@pytest.mark.parametrize(
    ("code", "args"),
    [
        (0, ["--version"]),
        (0, ["summarize", FLOOD, "-q", "xylophone"]),
        (1, ["summarize", "absent.txt"]),
        (1, ["summarize", FLOOD, "-w", 1]),
        (2, ["summarize", FLOOD, "-w", 50, "--ratio", 0.5]),
        (2, ["summarize", FLOOD, "--no-such-flag"]),
    ],
)
def test_exit_codes_keep_their_meaning(dsdr, code, args):
    outcome = dsdr(*args)
    assert (outcome.code, bool(outcome.out)) == (code, code == 0)


def test_a_stored_batch_resumes_where_it_was_cut_short(dsdr, write):
    stored = (RELEASED / "interrupted.jsonl").read_bytes()
    whole, _, cut = stored.rpartition(b"\n")
    assert cut
    output = write("out.jsonl", stored)
    outcome = dsdr("batch", RELEASED / "jobs.jsonl", *STORED, "-o", output, "--resume")
    assert outcome.code == 1
    assert "1 of 5" in outcome.err  # the stored failure still counts
    assert output.read_bytes().startswith(whole + b"\n")
    lines = [json.loads(line) for line in output.read_bytes().splitlines()]
    assert [line["id"] for line in lines] == ["orchard", "blank", 7, "choir", "library"]
    for line in lines[3:]:
        assert line["sentences"]
        assert line.keys() >= lines[0].keys()


def test_a_stored_batch_is_left_alone_under_other_options(dsdr, write):
    stored = (RELEASED / "interrupted.jsonl").read_bytes()
    output = write("out.jsonl", stored)
    outcome = dsdr("batch", RELEASED / "jobs.jsonl", "-w", 40, "-o", output, "--resume")
    assert (outcome.code, output.read_bytes()) == (1, stored)
    assert "options" in outcome.err
