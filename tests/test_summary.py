import re

import pytest
from support import prose, texts

from dsdr_cli import BudgetError, InputError, UsageError, summarize

OURS = ["cover", "lin", "non"]
TUNNEL = "The hill tunnel was closed on Friday after a fire damaged its lighting and vents."
OTHERS = [
    "Buses will use the coast road until June.",
    "Engineers put the bill at two million.",
    "A lorry carrying straw started the blaze.",
]


def test_one_sentence_comes_back_at_any_ratio():
    assert texts(summarize(TUNNEL)) == texts(summarize(TUNNEL, ratio=0.01)) == [TUNNEL]


def test_an_input_within_the_budget_comes_back_whole():
    sentences = [TUNNEL, "But nobody was hurt.", "It was so.", OTHERS[0]]
    assert prose(" ".join([*sentences, TUNNEL])) == sentences


def test_a_sentence_that_does_not_fit_is_passed_over():
    assert texts(summarize(f"{TUNNEL} {OTHERS[0]}", words=10)) == [OTHERS[0]]


def test_too_small_a_budget_names_the_smallest_that_works():
    with pytest.raises(BudgetError, match="--words 8"):
        summarize(f"{TUNNEL} {OTHERS[0]}", words=7)


@pytest.mark.parametrize("documents", [[], "", ["  \n"], "It is what it is.", "... !!!"])
def test_nothing_to_summarize_is_an_error(documents):
    with pytest.raises(InputError, match="nothing to summarize"):
        summarize(documents)


@pytest.mark.parametrize(
    "options",
    [
        {"words": 0}, {"words": 2.5}, {"words": 5, "sentences": 1}, {"ratio": float("nan")},
        {"ratio": 2}, {"method": "best"}, {"method": "lin", "lambda_": 0}, {"gamma": 1},
        {"method": "non", "gamma": float("inf")}, {"method": "lead", "query": "x"},
        {"query": " "}, {"order": "up"}, {"word": 5}, {"seed": -1},
    ],
)  # fmt: skip
def test_bad_options_are_usage_errors(options):
    with pytest.raises(UsageError):
        summarize(TUNNEL, **options)


@pytest.mark.parametrize("method", OURS)
def test_copies_and_near_copies_are_stated_once(method):
    versions = [TUNNEL, TUNNEL, f"{TUNNEL[:-1]}, police said."]
    text = "\n\n".join(f"{a} {b}" for a, b in zip(versions, OTHERS, strict=True))
    found = texts(summarize(text, method=method, sentences=3))
    assert len(found) == 3
    assert sum("tunnel" in sentence for sentence in found) == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Dunmore", "Askew"), ("eBay", "Amazon"), ("raised", "cut"), ("raised", "never raised"),
        ("two", "one"), ("twenty", "twenty-one"), ("$5", "€5"), ("$5", "$1,5"), (" 3 ", " -3 "),
        ("million", "billion"), ("Dunmore and Ferris", "Ferris and Dunmore"), ("weeks", "years"),
    ],
)  # fmt: skip
def test_a_changed_particular_makes_another_fact(old, new):
    fact = (
        "The firm of Dunmore and Ferris raised its bid for two eBay depots and twenty lorries"
        " by $5 million at 3 degrees for six weeks."
    )
    changed = fact.replace(old, new)
    both = summarize([fact, changed])
    assert [sentence.also_in for sentence in both.sentences] == [(), ()]
    assert texts(summarize(changed, known=fact)) == [changed]


@pytest.mark.parametrize(
    ("known", "restated"),
    [
        ("The valley flood killed 12 sheep.", "Twelve sheep were killed by the valley flood."),
        ("The dyke is two metres high at the mill.", "At the mill the dyke is 2 metres high."),
        ("Twenty-five homes lost power on Monday.", "On Monday 25 homes lost power."),
    ],
)
def test_a_number_in_words_is_the_same_number(known, restated):
    assert summarize(restated, known=known).sentences == ()


def test_the_only_match_for_a_query_is_picked_even_if_it_leans():
    text = " ".join([*OTHERS, "However, the hospital moved its patients."])
    assert "hospital" in summarize(text, query="hospital", words=20).text


def test_a_mapping_is_not_documents():
    with pytest.raises(UsageError, match="not dict"):
        summarize({"name": TUNNEL})


@pytest.mark.parametrize("method", OURS)
def test_many_copies_of_a_document_do_not_drown_the_rest(method, flood):
    stray = (
        "The chess club elected a new treasurer at its annual meeting in the library. Members"
        " voted to buy twelve new boards and four clocks for the junior section. The spring"
        " tournament will have seven rounds and a prize for the best newcomer."
    )
    copies = [stray.replace("library", f"library annexe {k}") for k in range(30)]
    found = texts(summarize([*copies, *flood], method=method, words=100))
    assert sum("chess" in s or "boards" in s or "tournament" in s for s in found) == 0


@pytest.mark.parametrize("method", OURS)
def test_picks_stand_alone_and_open_on_the_subject(method, flood):
    result = summarize(flood, method=method)
    for sentence in texts(result):
        assert not re.match(r"(But|And|However|He|She|They|[A-Z]{4,})\b", sentence)
    assert re.search("Ellick|Harrowmere", result.sentences[0].text)
    for document in range(len(flood)):
        starts = [s.start for s in result.sentences if s.document == document]
        assert starts == sorted(starts)


def test_a_dependent_sentence_comes_only_after_the_one_it_leans_on():
    text = f"{TUNNEL} But the east bore stayed open to cars. Yes. She counted {'nine ' * 30}vans."
    assert texts(summarize(text, words=30)) == [TUNNEL, "But the east bore stayed open to cars."]


@pytest.mark.parametrize("method", OURS)
def test_a_query_steers_the_summary(method, flood):
    found = texts(summarize(flood, method=method, query="What happened to the hospital?", words=50))
    assert "hospital" in found[0].lower()


def test_a_query_finds_a_code():
    lines = "Gate 4 opens in 2040.\nGate 6 opens in 2052.\nThe K9 unit screens for H5N1."
    assert len(prose(lines)) == 3
    assert texts(summarize(lines, query="k9", sentences=1)) == ["The K9 unit screens for H5N1."]


def test_a_query_that_matches_nothing_is_reported(flood):
    result = summarize(flood, query="saxophone")
    assert "matches the query 'saxophone'" in result.warnings[0]
    assert texts(result) == texts(summarize(flood))


@pytest.mark.parametrize("method", OURS)
def test_known_facts_stay_out_and_changed_ones_come_in(method):
    known = f"{TUNNEL} {OTHERS[1]} Mayor Dunmore visited the tunnel crews."
    restated = "After a fire damaged its vents and lighting, the hill tunnel was closed on Friday."
    new = ["Engineers put the bill at five million.", "Mayor Askew visited the tunnel crews."]
    assert texts(summarize(" ".join([restated, *new]), known=known, method=method)) == new


def test_nothing_new_is_said(flood):
    result = summarize(flood[:2], known=flood)
    assert result.sentences == ()
    assert "nothing is new" in result.warnings[0]


def test_paper_lets_any_sentence_be_picked():
    text = f"Tunnel fire report\n\n{TUNNEL} But nobody was hurt."
    assert prose(text, paper=True)[0] == "Tunnel fire report"


def test_a_summary_section_counts_for_more_than_the_masthead_and_contacts():
    report = (
        "# Tunnel order\n\nThis notice is issued by the regional roads office for inspection."
        f"\n\n## Summary\n\n{TUNNEL}\n\n## Addresses\n\n"
        "Send comments to the regional roads office by fax on 555-010-2233. "
        "Deliver comments to the regional roads office before noon. "
        "The regional roads office posts all comments.\n\n"
        f"## Detail\n\n{' '.join(OTHERS)} The fire closed the hill tunnel for weeks."
    )
    assert texts(summarize(report, sentences=1)) == [TUNNEL]
    assert "fax" not in summarize(report, sentences=3).text


@pytest.mark.parametrize("method", OURS)
def test_a_repeated_footer_is_not_agreement(method, flood):
    footer = "Subscribe today for unlimited digital access to award-winning puzzles and podcasts."
    pages = [f"{document.text}\n\n{footer}" for document in flood]
    assert footer not in summarize(pages, method=method, words=150).text


def test_one_event_is_told_once():
    told = [
        "A jury found Victor Hale guilty of smuggling antique clocks on Tuesday.",
        "Victor Hale was convicted on Tuesday of smuggling antique clocks, a jury decided.",
    ]
    documents = [f"{a} {b}" for a, b in zip([*told, TUNNEL], OTHERS, strict=True)]
    assert summarize(documents, sentences=3).text.count("Hale") == 1


def test_paper_is_never_made_in_parts_and_parts_are_never_exact(flood):
    fewer, more = (summarize(flood, paper=True, sentences=n, evidence=False) for n in (60, 61))
    assert set(texts(fewer)) < set(texts(more))
    parted = summarize(flood, exact=True, sentences=61, evidence=False).parameters
    assert (parted["parts"], parted["exact"]) == (2, False)


def test_what_is_left_out_comes_with_something_to_read(flood):
    result = summarize(flood, words=60)
    left = result.left_out
    assert left.themes
    for theme, place in zip(left.themes, left.passages, strict=True):
        assert theme.split()[0][:4].lower() in place.text.lower()
        assert theme.lower() not in result.text.lower()
    assert [place.source for place in left.best] == list(left.documents)


def test_an_arabic_word_with_its_article_is_the_same_word():
    text = "وصل القطار إلى المدينة صباحا. أغلقت الشرطة الجسر القديم أمس."
    assert texts(summarize(text, query="جسر", sentences=1)) == [text.split(". ")[1]]


def test_two_accounts_that_share_only_common_words_are_one_event():
    told = [
        "Police in Dunmore arrested a driver on Tuesday after a wrong-way chase past shoppers.",
        "A driver was arrested in Dunmore on Tuesday, police confirmed, ending an afternoon alarm.",
    ]
    rest = ["Dunmore police questioned shopkeepers.", "Tuesday is market day in Dunmore."]
    more = ["The driver had borrowed a van.", "Nobody else was arrested by police."]
    documents = [" ".join(parts) for parts in zip(told, rest, more, strict=True)]
    assert len(set(told) & set(texts(summarize([*documents, TUNNEL], sentences=4)))) == 1
