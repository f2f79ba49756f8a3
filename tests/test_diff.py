import random
import textwrap

import pytest
from support import NOUNS, SAMPLES, VERBS

from dsdr_cli import compare, diff, read_documents

OLD, NEW = (SAMPLES / "versions" / f"hire-{year}.md" for year in (2025, 2026))
A = "The ferry leaves the north pier at dawn."
B = "Bicycles travel free on the lower deck."
C = "Dogs must stay on a lead throughout the crossing."


def told(result):
    return [(c.kind, c.old and c.old.text, c.new and c.new.text) for c in result.changes]


def test_what_matters_comes_first_and_the_cosmetic_last():
    changes = diff(read_documents(OLD), read_documents(NEW)).changes
    assert [c.affects for c in changes] == [
        ("figure",),
        ("obligation",),
        ("party",),
        ("clause",),
        (),
    ]
    assert [c.cosmetic for c in changes] == [False] * 4 + [True]
    first = changes[0]
    assert [first.new.text[a:b] for a, b in first.new_marks] == ["80"]
    assert (first.old.line, first.new.fields["section"]) == (5, "Booking")


def test_wrapping_list_markers_format_and_page_furniture_are_no_change(write):
    header = "Island Ferries Ltd\n\n"
    plain = f"{header}Rules\n\n1. {A}\n2. {B}\n\nPage 1 of 2\n"
    plain += f"\f{header}{textwrap.fill(C, 36)}\n\nPage 2 of 2"
    page = f"<h1>Rules</h1><ul><li>{A}<li>{B}</ul><p>{C}"
    assert told(diff(plain, read_documents(write("a.html", page)))) == []


@pytest.mark.parametrize(
    ("old", "new", "cosmetic"),
    [
        ("Send an e-mail, please.", "Send an Email please!", True),
        ("It costs 1,500 yen.", "It costs 1500 yen.", True),
        ("It costs 1.5 yen.", "It costs 15 yen.", False),
        ("Keep it at -5 degrees.", "Keep it at 5 degrees.", False),
        ("It costs $5 a day.", "It costs €5 a day.", False),
        ("It draws 5 mW at rest.", "It draws 5 MW at rest.", False),
        ("HULL (AP) — The port is shut today.", "RIGA (AP) — The port is shut today.", False),
    ],
)
def test_only_case_punctuation_and_spacing_are_cosmetic(old, new, cosmetic):
    (change,) = diff(f"{old} {A}", f"{new} {A}").changes
    assert (change.kind, change.cosmetic) == ("changed", cosmetic)


def test_a_split_or_a_join_is_one_change():
    joined = f"{A[:-1]}, and {B.lower()}"
    assert told(diff(f"{C} {joined}", f"{C} {A} {B}")) == [("changed", joined, f"{A} {B}")]
    assert told(diff(f"{A} {B} {C}", f"{joined} {C}")) == [("changed", f"{A} {B}", joined)]


def test_headings_cells_and_other_columns_are_compared(write):
    table = "# {}\n\n| item | fee |\n|---|---|\n| car | {} |\n| van | 30 |\n"
    old, new = (
        read_documents(write(f"{k}.md", table.format(*v)))
        for k, v in enumerate([("Fares", 20), ("New fares", 25)])
    )
    assert told(diff(old, new)) == [("changed", "20", "25"), ("changed", "Fares", "New fares")]
    old, new = (read_documents(write(f"{n}.csv", f"stars,text\n{n},{A}\n")) for n in (4, 5))
    assert told(diff(old, new)) == [("changed", "4", "5")]


def test_folders_are_paired_by_name(write, dsdr):
    for name, text in {
        "a/x.txt": A,
        "a/sub/y.txt": B,
        "a/gone.txt": C,
        "b/x.md": A,
        "b/sub/y.txt": B + " No.",
    }.items():
        write(name, text)
    changes = dsdr("diff", "a", "b", "-f", "json").json["changes"]
    assert [(c["kind"], (c["old"] or c["new"])["source"]) for c in changes] == [
        ("removed", "a/gone.txt"),
        ("added", "b/sub/y.txt"),
    ]


def test_a_budget_says_how_many_remain_and_the_exit_code_is_gits(dsdr):
    result = dsdr("diff", OLD, NEW, "-s", 2, "--exit-code")
    assert (result.code, len(result.lines)) == (1, 7)
    assert result.lines[-1] == "# 5 changes: 1 added, 3 changed, 1 cosmetic; 3 of them not shown"
    assert dsdr("diff", OLD, OLD, "--exit-code").code == dsdr("diff", OLD, NEW).code == 0
    assert dsdr("diff", OLD, "missing.txt", "--exit-code").code == 2


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_reports_mark_the_words_and_keep_text_as_text(write, dsdr, format):
    old, new = (write(f"{n}.txt", f"The <b>fee</b> for a car is {n} euros.") for n in (20, 25))
    out = dsdr("diff", old, new, "-f", format).out
    assert "<del>20</del>" in out
    assert "<ins>25</ins>" in out
    assert "<b>fee" not in out


def test_compare_points_to_diff():
    result = compare({"old": read_documents(OLD), "new": read_documents(NEW)})
    assert "dsdr diff" in result.warnings[-1]


@pytest.mark.parametrize("seed", range(40))
def test_every_planted_edit_is_reported_and_nothing_else(seed):
    draw = random.Random(seed)
    vocabulary = [f"{a}{b}" for a in NOUNS for b in VERBS]

    def sentence():
        return f"The {' '.join(draw.sample(vocabulary, draw.randint(6, 14)))}."

    old = [sentence() for _ in range(60)]
    new, expected = [[s] for s in old], []
    for k in draw.sample(range(0, 50, 4), 7):
        kind, words = draw.choice(["added", "removed", "changed", "moved"]), old[k].split()
        if kind == "added":
            new[k].append(sentence())
            expected.append((kind, None, new[k][-1]))
        elif kind == "changed":
            words[draw.randint(1, 5)] = "otter"
            new[k] = [" ".join(words)]
            expected.append((kind, old[k], new[k][0]))
        else:
            new[k] = []
            new[-1] += [old[k]] * (kind == "moved")
            expected.append((kind, old[k], old[k] if kind == "moved" else None))
    edited = textwrap.fill(" ".join(s for part in new for s in part), draw.randint(60, 100))
    assert sorted(told(diff(" ".join(old), edited)), key=str) == sorted(expected, key=str)
