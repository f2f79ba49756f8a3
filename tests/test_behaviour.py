"""What a reader expects to be picked, whichever weights and solvers do the picking.

Each input has one sensible answer, and a rival that wins once one idea is taken out.
"""

from itertools import product
from random import Random

from dsdr_cli import compare, summarize


def picked(documents, **options):
    return [sentence.text for sentence in summarize(documents, **options).sentences]


def telling(groups, name):
    """The one sentence that sets a group apart."""
    (sentence,) = compare(groups, sentences=1, language="en").groups[name].sentences
    return sentence.text


def fresh_words():
    """Made-up words that never recur, for details that only one writer gives."""
    syllables = [c + v for c, v in product("bdfgklmnprtvz", "aou")]
    words = ["".join(parts) + "k" for parts in product(syllables, repeat=3)]
    Random(0).shuffle(words)
    return iter(words)


def remark(subject, words):
    return f"The {subject} was by the {next(words)} with a {next(words)} and a {next(words)}."


BRIDGE = [
    "The harbour bridge closed on Friday because inspectors found cracked girders.",
    "Buses must detour through Oakfield while the harbour bridge stays closed.",
    "Engineers want the harbour bridge closed until welding ends in October.",
    "Traders lost half their customers after the harbour bridge closed.",
    "With the harbour bridge closed, ambulances need twenty minutes longer.",
    "The council will lend ferries to commuters while the harbour bridge is closed.",
]
ASIDES = [
    "A retired dentist grew giant purple turnips behind her tiny thatched cottage.",
    "Local chess champions bought matching yellow scarves at a charity jumble sale.",
    "A stray tabby kitten slept inside the bakery's warm wicker laundry basket.",
    "Amateur astronomers photographed faint green comets above frozen barley fields.",
]


def test_the_shared_story_is_found_among_thousands_of_stray_remarks():
    words = fresh_words()
    strays = [remark(next(words), words) for _ in range(12_000)]
    documents = [*strays[:6000], *BRIDGE, *strays[6000:]]
    assert picked(documents, sentences=1, language="en", evidence=False)[0] in BRIDGE


def test_more_on_the_main_story_beats_an_aside_full_of_unused_words():
    assert set(picked([*ASIDES, *BRIDGE], sentences=3)) <= set(BRIDGE)


def test_a_query_finds_the_answer_beside_the_sentence_that_names_its_subject():
    answer = "Winter rain leaked into the wooden bellows and rotted their leather seams."
    report = f"The chapel organ has fallen silent. {answer}"
    documents = [*ASIDES[:2], report, *ASIDES[2:]]
    assert answer in picked(documents, query="chapel organ", sentences=2)


def test_news_beats_a_better_attested_story_that_was_read_before():
    known = ["The old harbour bridge is closed to heavy traffic."]
    retold = [
        "Drivers grumbled yesterday about finding the old harbour bridge closed.",
        "Everyone in town keeps talking about having the old harbour bridge closed.",
        "Our photographer strolled along and saw the old harbour bridge closed.",
        "Readers wrote plenty of letters about seeing the old harbour bridge closed.",
        "Painted signs remind passing visitors of the old harbour bridge closed ahead.",
    ]
    news = [
        "The village primary school flooded when a boiler pipe burst overnight.",
        "Pupils were sent home after the village primary school flooded.",
        "Insurers expect a large claim because the village primary school flooded.",
        "Lessons moved to the library once the village primary school flooded.",
    ]
    assert picked([*retold, *news], sentences=1)[0] in retold
    assert picked([*retold, *news], known=known, sentences=1)[0] in news


def test_a_lone_article_is_summed_up_by_its_opening_and_not_by_a_late_detail():
    article = [
        "The Marlow glass factory will shut in June with the loss of ninety jobs.",
        "Managers blamed the price of gas for the decision.",
        "Orders from brewers have fallen for three years.",
        "Union officials will meet the owners next week.",
        "The mayor called the news a heavy blow.",
        "Most workers at the glass factory live within a mile.",
        "A buyer withdrew from talks in the spring.",
        "Apprentices may finish their training at a college.",
        "The furnaces will take a month to cool.",
        "The site has been in use since the railway came.",
        "Nobody has applied to build on the land.",
        "A museum has asked for the oldest moulds.",
        "Visitors can still use the staff car park on Sundays.",
        "A footpath runs along the eastern fence.",
        "Swifts nest under the roof each summer.",
        "The staff car park has a new ticket machine beside the north gate.",
        "A hedge was planted there last autumn.",
        "Cyclists have a shed of their own.",
        "Coins for the ticket machine are sold at the north gate.",
    ]
    assert picked([" ".join(article)], sentences=1) == article[:1]


def test_what_a_whole_group_mentions_beats_what_part_of_it_harps_on():
    words = fresh_words()

    def review(point, hobby=None):
        hobby = hobby or f"{next(words)} {next(words)}"
        return " ".join(remark(subject, words) for subject in [point, *[hobby] * 8])

    unhappy = [review("broken lift", hobby) for hobby in ["noisy parrot"] * 8 + [None] * 4]
    happy = [review("lovely garden") for _ in range(12)]
    assert "broken lift" in telling({"unhappy": unhappy, "happy": happy}, "unhappy")


def test_a_huge_group_does_not_hide_how_two_small_ones_differ():
    """Next to the city the bus marks the coast, but everyone in the hills mentions it too."""
    words = fresh_words()
    coast = ["slow bus"] * 12 + ["sea wall"] * 11 + [next(words) for _ in range(8)]
    groups = {
        "city": [remark(next(words), words) for _ in range(400)],
        "coast": [remark(subject, words) for subject in coast],
        "hills": [
            f"{remark('sheep farm gate', words)} {remark('slow bus', words)}" for _ in range(12)
        ],
    }
    assert "sea wall" in telling(groups, "coast")
