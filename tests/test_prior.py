"""What makes one sentence likelier to be picked than another that says as much."""

from itertools import compress

import pytest
from support import texts

from dsdr_cli import Document, read_documents, summarize
from dsdr_cli.features.salience import aims, asides, salience
from dsdr_cli.match.sharing import footers
from dsdr_cli.pick.analysis import analyse
from dsdr_cli.pick.eligibility import judge
from dsdr_cli.text.build import build_corpus

REPORT = (
    "A storm closed the harbour on Monday. Ferries stayed in the harbour all day. Waves came over"
    " the harbour wall. Two ferries left their moorings. Crews worked through the storm. Power"
    " went off along the harbour road. Schools near the wall shut early. Crews cleared the road."
)
REVIEWS = [
    "Great kettle, and it boils quickly. I love its quiet hum.",
    "Awful kettle that leaks badly. The handle broke too.",
    "A sturdy kettle with a comfortable handle. Excellent value.",
]


def corpus_of(*documents):
    return build_corpus([Document(text) for text in documents])


def prior(sentence, documents=(REPORT,)):
    """Of a sentence that is added to the last document."""
    corpus = corpus_of(*documents[:-1], f"{documents[-1]} {sentence}")
    assert corpus.texts[-1] == sentence
    return judge(analyse(corpus), corpus.prose).prior[-1]


@pytest.mark.parametrize(
    ("unclear", "clear"),
    [
        ("Insurers will pay for these losses.", "Insurers will pay for sunken boats."),
        ("The changes will cost two million.", "The changes to the quay will cost two million."),
        ("Local insurers have therefore raised rates.", "Local insurers have raised rates."),
        ("Tides (Lund 2004) matter under rule (b).", "Tides matter under local rules."),
        ("The next section lists the repairs.", "Divers listed the repairs."),
    ],
)  # fmt: skip
def test_a_sentence_that_needs_its_document_is_less_likely(unclear, clear):
    assert prior(unclear) < prior(clear) == 1


def test_the_inputs_own_subject_needs_no_introduction():
    assert prior("The harbour will reopen on Friday.") == 1
    assert prior("The lid is excellent and sturdy.", REVIEWS) == 1


def test_only_among_reviews_does_a_verdict_count_for_more():
    story = "My sister ordered one for her birthday."
    assert prior(story, REVIEWS) < prior(story, [REPORT] * 3) == 1


def test_a_stated_aim_is_picked_from_the_middle_of_a_paper():
    aim = "In this paper we model how tides wear down the harbour wall."
    paper = f"{REPORT} {aim} Granite resists salt. Concrete cracks in frost. Timber rots in time."
    corpus = corpus_of(paper)
    assert [text for text, found in zip(corpus.texts, aims(corpus), strict=True) if found] == [aim]
    assert aim in texts(summarize(paper, sentences=3))
    unmarked = paper.replace("In this paper we", "Students")
    assert not any("tides" in text for text in texts(summarize(unmarked, sentences=3)))


def test_a_heading_within_a_paragraph_marks_only_that_as_procedure():
    rule, date = "Every ferry shall carry a radio.", "Radios are due from next May."
    corpus = corpus_of(f"{REPORT}\n\n(a) Effective Date.--{date}\n\n(b) In General.--{rule}")
    beside = dict(zip(corpus.texts, asides(corpus), strict=True))
    assert (beside[date], beside[rule]) == (True, False)


def test_the_next_items_summary_on_a_last_page_does_not_speak_for_the_file():
    ours, next_one = "The port will rebuild its wall.", "The airport will extend its runway."
    item = "## Summary\n\n{}\n\n## Detail\n\n{}\n\n"

    def leads(detail):
        corpus = corpus_of(item.format(ours, REPORT) + item.format(next_one, detail))
        found = dict(zip(corpus.texts, salience(corpus, corpus.prose, 5).lead, strict=True))
        return found[ours], found[next_one]

    assert leads(REPORT.replace("harbour", "airfield")) == pytest.approx((1, 1), abs=0.1)
    assert leads("Work starts in May.")[1] < 0.4


@pytest.mark.parametrize(("named", "leads"), [("Quay Wall Road", False), ("May June July", True)])
def test_a_table_of_the_documents_sections_is_no_summary(named, leads, tmp_path):
    rows = "".join(
        f"| {name} | Turn here to learn what we found on {name}. |\n" for name in named.split()
    )
    body = "".join(f"## {name}\n\n{REPORT}\n\n" for name in ("Quay", "Wall", "Road"))
    path = tmp_path / "report.md"
    path.write_text(f"{REPORT}\n\n## Summary\n\n| Part | Note |\n| --- | --- |\n{rows}\n{body}")
    corpus = build_corpus(list(read_documents(path)))
    first = next(k for k, text in enumerate(corpus.texts) if text.startswith("Turn here"))
    assert (salience(corpus, corpus.prose, 5).lead[first] > 0.9) == leads


def retells(first, second, documents):
    analysis = analyse(corpus_of(*documents))
    found = analysis.retold(analysis.corpus.texts.index(first))
    return second in [analysis.corpus.texts[k] for k in found]


def test_another_writer_retells_an_event_with_fewer_of_the_same_words():
    first = (
        "A jury in Leeds convicted the former mayor of fraud on Friday after a long public trial"
        " over harbour contracts."
    )
    second = (
        "Jurors deliberated nine hours before the mayor, aged sixty, was convicted of fraud in"
        " Leeds, court officials announced."
    )
    assert retells(first, second, [f"{first} {REPORT}", second])
    assert not retells(first, second, [f"{first} {second}", REPORT])


@pytest.mark.parametrize(
    ("other", "retold"),
    [
        ("The lid is wonderful.", True),
        ("The lid is awful.", False),
        ("The spout is wonderful.", False),
    ],
)
def test_a_verdict_is_retold_only_by_the_same_verdict_on_the_same_subject(other, retold):
    first = "An excellent lid covers the kettle."
    assert retells(first, other, [*REVIEWS, first, other]) == retold


@pytest.mark.parametrize("method", ["cover", "lin", "non"])
@pytest.mark.parametrize(
    "sides",
    [
        [
            "The new ferry is safe for cars in winter.",
            "The new ferry is not safe for cars in winter.",
        ],
        [
            "The port board approved the ferry plan in May.",
            "The port board rejected the ferry plan in May.",
        ],
        [
            "I back the new ferry route as it saves time.",
            "I oppose the new ferry route as it harms seals.",
        ],
        [
            "The ferry cabin seats and tables are excellent.",
            "Awful seats and tables in the ferry cabin.",
        ],
    ],
)
def test_the_opposite_is_no_retelling(sides, method):
    others = [
        "The library opens on Sundays.",
        "Rubbish went uncollected twice.",
        "Parks need benches.",
    ]
    assert not retells(*sides, [*sides, *others])
    assert set(sides) <= set(texts(summarize([*sides, *others], sentences=4, method=method)))


def test_two_pages_show_a_footer_and_one_of_its_lines_may_vary():
    fixed = [
        "Get headlines sent straight to your phone.",
        "Browse our puzzles, podcasts and recipes.",
    ]
    varied = [f"Enjoy lively {sport} debate every weekend." for sport in ("rugby", "tennis")]
    other = "A comet crossed the night sky. Astronomers measured its long tail."
    pages = [
        f"{story} {fixed[0]} {line} {fixed[1]}"
        for story, line in zip((REPORT, other), varied, strict=True)
    ]
    analysis = analyse(corpus_of(*pages))
    given = analysis.terms, analysis.copies.originals, analysis.copies.families()
    found = compress(analysis.corpus.texts, footers(*given, opinions=False))
    assert set(found) == {*fixed, *varied}
    assert not footers(*given, opinions=True).any()


@pytest.mark.parametrize("form", ["{0} {1} {own}", "{0} {own} {1}"])
def test_own_words_among_a_forms_last_lines_are_no_footer(form):
    fixed = "Please describe any other problem.", "Our support team answers within days."
    own = "Mice chewed the printer cables.", "Frost burst the garden pipes."
    stories = REPORT, "A comet crossed the night sky. Astronomers measured its long tail."
    pages = [f"{a} {form.format(*fixed, own=b)}" for a, b in zip(stories, own, strict=True)]
    analysis = analyse(corpus_of(*pages))
    found = footers(analysis.terms, analysis.copies.originals, analysis.copies.families(), False)
    assert set(own).isdisjoint(compress(analysis.corpus.texts, found))
