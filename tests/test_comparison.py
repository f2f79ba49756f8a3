import pytest
from support import SAMPLES, random_documents, texts

from dsdr_cli import InputError, compare, read_documents

SHARED = "The library opens at nine on weekdays. Members may borrow books for three weeks."


def test_keywords_are_readable_and_belong_to_their_group(responses):
    groups = compare(responses).groups
    assert "customers" in groups["shopkeepers"].keywords
    assert "children" in groups["residents"].keywords
    assert all(p.inside > p.outside for group in groups.values() for p in group.phrases)


def test_two_versions_give_what_changed():
    old, new = "Late returns cost 10 pence a day.", "Late returns cost 25 pence a day."
    groups = compare({"old": f"{SHARED} {old}", "new": f"{SHARED} {new}"}).groups
    assert (texts(groups["old"]), texts(groups["new"])) == ([old], [new])


def test_a_group_with_nothing_of_its_own_is_reported():
    result = compare({"old": SHARED, "new": f"{SHARED} A cafe now serves lunch upstairs."})
    assert result.warnings == ("group old says nothing that the others do not",)


@pytest.mark.parametrize("options", [{}, {"paper": True}, {"method": "center"}])
def test_identical_groups_are_reported(options):
    result = compare({"a": SHARED, "b": SHARED}, **options)
    assert "do not differ" in result.warnings[0]
    assert not any(group.sentences or group.keywords for group in result.groups.values())


def test_a_random_split_is_reported_and_a_real_one_is_not(responses):
    mixed = [document for group in responses.values() for document in group]
    assert "random split" in compare({"a": mixed[::2], "b": mixed[1::2]}).warnings[0]
    assert compare(responses).warnings == ()


def test_boilerplate_is_neither_picked_nor_a_keyword(responses):
    notice = "Copperfield Traders Guild accepts no liability for opinions expressed here."
    groups = {**responses, "shopkeepers": [f"{notice} {d.text}" for d in responses["shopkeepers"]]}
    group = compare(groups).groups["shopkeepers"]
    assert "Copperfield" not in " ".join([*texts(group), *group.keywords])


def test_common_ground_is_what_all_groups_say(responses):
    assert compare(responses).common is None
    assert "six months" in " ".join(s.text for s in compare(responses, common=True).common)


def test_a_query_steers_every_group(responses):
    groups = compare(responses, query="deliveries", sentences=1).groups
    assert "deliver" in texts(groups["shopkeepers"])[0].lower()


def test_very_unequal_groups_each_get_sentences():
    groups = {"many": random_documents(0, count=80), "one": "A comet crossed the night sky."}
    assert all(group.sentences for group in compare(groups).groups.values())


@pytest.mark.parametrize(
    ("groups", "cause"), [({"a": SHARED}, "two or more"), ({"a": SHARED, "b": []}, "group b")]
)
def test_one_group_or_an_empty_one_is_an_error(groups, cause):
    with pytest.raises(InputError, match=cause):
        compare(groups)


def test_each_group_keeps_its_version_of_a_sentence():
    lease = "The {} pays for water, heating, repairs and insurance throughout the whole year."
    groups = compare({who: lease.format(who) for who in ("tenant", "landlord")}).groups
    assert [group.keywords[0].split()[0] for group in groups.values()] == ["tenant", "landlord"]
    assert all(group.sentences for group in groups.values())


def test_a_difference_outside_the_prose_is_shown():
    groups = compare(
        {"old": f"{SHARED}\n\nFee: 9 euros", "new": f"{SHARED}\n\nFee: 12 euros"}
    ).groups
    assert texts(groups["new"]) == ["Fee: 12 euros"]


def test_two_identical_groups_among_three_are_reported():
    result = compare({"a": SHARED, "b": "A comet crossed the night sky.", "c": SHARED})
    assert "groups a and c do not differ from each other" in result.warnings


def test_a_closing_line_that_varies_only_in_a_number_is_boilerplate(responses):
    closing = "{} This note was prepared by Hale Consulting under contract {}."
    notes = [
        closing.format(d.text.split("\n\n")[1], k) for k, d in enumerate(responses["engineers"])
    ]
    group = compare({**responses, "engineers": notes}).groups["engineers"]
    assert "Hale" not in " ".join([*texts(group), *group.keywords])


def test_common_ground_shows_counterparts_or_is_empty(responses):
    for sentence in compare(responses, common=True).common:
        folders = {
            place.source.split("/")[-2]
            for place in (sentence, *sentence.also_in, *sentence.related)
        }
        assert len(folders) >= 2
    desks = {
        name: read_documents(SAMPLES / "topics" / name / "documents")
        for name in ("recall", "strike", "wreck")
    }
    assert compare(desks, common=True).common == ()


def test_a_short_sentence_that_both_groups_hold_is_common_ground():
    groups = {
        "a": f"The lift is broken. {SHARED}",
        "b": "The lift is broken. A comet crossed the sky.",
    }
    assert [sentence.text for sentence in compare(groups, common=True).common] == [
        "The lift is broken."
    ]


BAKERS = [
    "Bakers raised the price of bread again as flour grew dear.",
    "Flour mills cut deliveries to bakers after a poor wheat harvest.",
    "Bread sales fell in March, bakers told the flour board.",
    "Bakers will ask mills for cheaper flour to keep bread affordable.",
]
PILOTS = [
    "Pilots refused to fly from the airport until its runway is mended.",
    "A cracked runway closed the airport and left pilots idle.",
    "Airport staff joined pilots in a protest on the runway.",
    "Pilots will return to the airport once a second runway opens.",
]


def test_a_story_is_shown_by_its_first_sentence():
    def stories(leads, words):
        days = ("Monday", "Tuesday", "Friday", "Sunday")
        return [
            f"{lead} Talks resume on {day}. Nobody knows on {day} about {words}."
            for lead, day in zip(leads, days, strict=True)
        ]

    groups = {"food": stories(BAKERS, "bread flour"), "air": stories(PILOTS, "runway pilots")}
    found = compare(groups, sentences=2).groups
    assert set(texts(found["food"])) <= set(BAKERS)
    assert set(texts(found["air"])) <= set(PILOTS)


def test_a_letter_is_shown_by_its_point_and_not_by_its_writer(responses):
    for group in compare(responses, words=50).groups.values():
        assert not any(text.startswith(("I own", "I opened", "My wife")) for text in texts(group))


def test_a_speech_is_not_shown_by_its_anecdote():
    def speeches(points, subject):
        guests = ("Ada Quill", "Bo Marsh", "Cy Lantern", "Di Farrow")
        return [
            " ".join(f"Item {k} of the plan passed its review last spring." for k in range(130))
            + f" {point} Young {guest} knows all about {subject}."
            for point, guest in zip(points, guests, strict=True)
        ]

    fillers = {f"other {k}": random_documents(k, count=12) for k in range(3)}
    groups = {"food": speeches(BAKERS, "bakers, bread and flour"), "air": speeches(PILOTS, "it")}
    assert texts(compare(groups | fillers, sentences=1).groups["food"])[0] in BAKERS


def test_keywords_are_whole_names_and_never_vague_words():
    ours = [f"We really like {what} in New York City." for what in ("jazz", "tea", "art", "golf")]
    ours = [f"{text} {point}" for text, point in zip(ours, BAKERS, strict=True)]
    keywords = compare({"ours": ours, "theirs": PILOTS}).groups["ours"].keywords
    assert "New York City" in keywords
    assert not {"really", "like"} & set(" ".join(keywords).split())


def test_common_ground_is_found_even_if_the_groups_were_given_it():
    groups = {
        "a": "Parking near the station is too dear for commuters. The park needs benches.",
        "b": "Parking near the station is too dear for most commuters. The pool is cold.",
    }
    (sentence,) = compare(groups, common=True).common
    assert sentence.text.startswith("Parking")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The desk staff at the hotel were friendly.", "The desk staff at the hotel were rude."),
        ("Port Elm, May 7.", "Port Elm, May 7."),
    ],
)
def test_opposite_verdicts_and_bare_names_are_no_common_ground(first, second):
    groups = {
        "a": f"{first} Bakers raised the price of bread. Mills cut their deliveries of flour.",
        "b": f"{second} A comet crossed the night sky. Astronomers measured its long tail.",
    }
    assert compare(groups, common=True, sentences=1).common == ()


@pytest.mark.parametrize(
    ("first", "second", "common"),
    [
        ("We are the Royal Harbour Trust.", "They hope to join the Royal Harbour Trust.", False),
        ("Dockers will be balloted for strike action.", "Nurses were balloted for strike action.",
         False),
        ("Harbour dredging costs doubled.", "Harbour dredging costs have doubled again.", True),
    ],
)  # fmt: skip
def test_one_name_or_set_phrase_is_no_common_ground(first, second, common):
    groups = {
        "a": f"{first} Bakers raised the price of bread. Mills cut their deliveries of flour.",
        "b": f"{second} A comet crossed the night sky. Astronomers measured its long tail.",
    }
    assert bool(compare(groups, common=True, sentences=1).common) == common


def test_a_footer_of_a_few_pages_does_not_mark_their_group(flood):
    footer = "Subscribe today for unlimited digital access to award-winning puzzles and podcasts."
    pages = [document.text + f"\n\n{footer}" * (k < 2) for k, document in enumerate(flood)]
    river = compare({"river": pages, "pilots": PILOTS}, ratio=0.9).groups["river"]
    assert len(river.sentences) > 20
    assert footer not in [sentence.text for sentence in river.sentences]
