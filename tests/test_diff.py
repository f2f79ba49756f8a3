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


@pytest.fixture
def changed(write):
    def run(old, new, suffixes=("md", "md")):
        a, b = write(f"old.{suffixes[0]}", old), write(f"new.{suffixes[1]}", new)
        return diff(read_documents(a), read_documents(b))

    return run


@pytest.mark.parametrize(
    ("files", "kinds", "code"),
    [
        ({"a/x/b.txt": A, "b/x/b.txt": f"{A} {B}", "b/y/b.txt": ""}, ["added"], 1),
        ({"a/x/b.txt": A, "b/x/b.txt": f"{A} {B}", "b/y/b.pdf": "%PDF-1.4 x"}, ["added"], 2),
        ({"a/b.txt": A, "a/c.txt": C, "b/b.txt": "", "b/c.txt": C}, ["removed"], 1),
        ({"a/b.txt": A, "b/b.txt": ""}, ["removed"], 1),
        ({"a/b.txt": A, "a/c.txt": C, "b/b.pdf": "%PDF-1.4 x", "b/c.txt": C}, [], 2),
        ({"a/uk/t.txt": A, "b/uk/t.txt": A, "b/us/t.txt": B}, ["added"], 1),
        ({"a/uk/t.txt": A, "b/uk/t.txt": A, "b/t.txt": B}, ["added"], 1),
    ],
)
def test_files_are_paired_whether_or_not_they_can_be_read(write, dsdr, files, kinds, code):
    for name, text in files.items():
        write(name, text)
    result = dsdr("diff", "a", "b", "-f", "json", "--exit-code")
    assert ([c["kind"] for c in result.json["changes"]], result.code) == (kinds, code)


def test_a_named_empty_file_is_an_empty_text(write, dsdr):
    full, empty = write("a.txt", A), write("b.txt", "\n")
    assert dsdr("diff", empty, full, "-f", "json").json["counts"]["added"] == 1
    assert dsdr("diff", full, empty, "--exit-code").code == 1
    assert dsdr("diff", empty, empty, "--exit-code").code == 0


def test_a_cell_belongs_to_its_row_and_column(changed):
    csv, head = ("csv", "csv"), "item,low,high,text\n"
    rows = f"Car,10,,{A}\nVan,20,,{B}\n"
    renamed = changed(head + rows, head.replace("low", "least") + rows, csv)
    assert told(renamed) == [("changed", "low", "least")]
    (shift,) = changed(head + rows, head + rows.replace("10,", ",10"), csv).changes
    assert (shift.old.fields["column"], shift.new.fields["column"]) == ("low", "high")
    table = "| item | low | high |\n|-|-|-|\n| Car | {} | {} |\n| Van | {} | |\n"
    (shift,) = changed(table.format("x", "", 2), table.format("", "x", 2)).changes
    assert shift.affects == ("column",)
    swap = changed(table.format(10, "", 20), table.format(20, "", 10))
    assert told(swap) == [("changed", "10", "20"), ("changed", "20", "10")]
    same = f"|item|low|high|text|\n|-|-|-|-|\n|Car|10||{A}|\n|Van|20||{B}|\n"
    assert told(changed(head + rows, same, ("csv", "md"))) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Give the calf .5 ml a day.", "Give the calf 5 ml a day."),
        ("The balance is -£70 today.", "The balance is £70 today."),
        ("Store the fish at –18 degrees.", "Store the fish at 18 degrees."),
        ("The result was 3,400 in May.", "The result was (3,400) in May."),
        ("Die Kiste wiegt 2,500 Tonnen und ist voll.", "Die Kiste wiegt 2500 Tonnen und ist voll."),
        ("1.5 Tonnes is the most we carry.", "1.6 Tonnes is the most we carry."),
    ],
)
def test_signs_and_points_belong_to_a_figure(old, new):
    (change,) = diff(old, new).changes
    assert change.affects == ("figure",)


@pytest.mark.parametrize("edit", [("!=", "="), ("    go", "go"), ("go()", "Go()")])
def test_code_is_compared_verbatim(changed, edit):
    text = f"{A}\n\n```\nif tide != 1:\n    go()\n```\n"
    changes = changed(text, text.replace(*edit)).changes
    assert changes
    assert all("code" in change.affects for change in changes)


def test_checkboxes_front_matter_and_mail_headers_are_compared(changed):
    (tick,) = changed(f"- [ ] {A}\n- [x] {B}", f"- [x] {A}\n- [X] {B}").changes
    assert (tick.affects, tick.new.fields["checkbox"]) == (("checkbox",), "ticked")
    page = "---\nvalid: {}\n---\n" + A
    result = changed(page.format(2030), page.format(2031))
    assert told(result) == [("changed", "valid: 2030", "valid: 2031")]
    assert result.documents[result.changes[0].new.document].text == "valid: 2031"
    assert told(changed(page.format(2030), A, ("md", "txt"))) == []
    mail = "From: a@example.org\nTo: {}@example.org\nSubject: Ferry\n\n" + A
    assert told(changed(mail.format("bo"), mail.format("cy"), ("eml", "eml"))) == [
        ("changed", "To: bo@example.org", "To: cy@example.org")
    ]


@pytest.mark.parametrize(
    "wrapped",
    [
        "Refunds are paid within 14 days (see rule\n3) and never later.",
        "The right to board is set out in Section\n12. It cannot be sold to anyone.",
        "1. Fares are due as we set out in rule\n7. They are final.\n2. Dogs are free",
    ],
)
def test_a_wrapped_number_is_no_list_marker(wrapped):
    assert told(diff(wrapped.replace("\n", " ", 1), wrapped)) == []


def test_renumbering_is_cosmetic():
    def numbered(*clauses):
        return "\n\n".join(f"1.{k} {clause}" for k, clause in enumerate(clauses, 1))

    result = diff(numbered(A, B), numbered(C, A, B))
    assert [(c.kind, c.cosmetic) for c in result.changes] == [
        ("added", False),
        ("changed", True),
        ("changed", True),
    ]


def test_a_replaced_word_outranks_an_added_one():
    text = "The {}ferry leaves at dawn. The fare {} a meal. Passes are billed {}."
    result = diff(text.format("", "includes", "monthly"), text.format("old ", "excludes", "yearly"))
    assert [c.new.text.split()[1] for c in result.changes] == ["fare", "are", "old"]


def test_a_move_to_another_section_outranks_one_within(changed):
    s = [f"The {noun} is kept beside the gate." for noun in NOUNS[:8]]

    def page(first, second):
        port, ship = (" ".join(s[k] for k in part) for part in (first, second))
        return f"# Port\n\n{port}\n\n# Ship\n\n{ship}"

    result = changed(page([0, 1, 2, 3, 4], [5, 6, 7]), page([1, 2, 3, 0], [5, 6, 7, 4]))
    assert told(result) == [("moved", s[4], s[4]), ("moved", s[0], s[0])]


def test_a_lone_number_is_a_page_number_only_if_it_rises_with_the_pages():
    paged = f"{A}\n\n1\n\f{B}\n\n{{}}\n\n2\n\f{C}\n\n3\n\f"
    assert told(diff(paged.format(40), paged.format(45))) == [("changed", "40", "45")]
    assert told(diff(paged.format(""), f"{A} {B} {C}")) == []
