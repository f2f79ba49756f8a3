import pytest
from support import texts

from dsdr_cli import summarize

SAME = [
    ("The jury cleared the captain on Friday.", "On Friday the captain was cleared by the jury."),
    ("Rents rose 6% in the city last year.", "Rents in the city rose six percent last year."),
    ("The pump doesn't restart after a power cut.", "After a power cut the pump does not restart."),
    ("Officials said the well is dry.", "The well is dry."),
    ("A gale felled 2,000 oaks in the park.", "About 2000 oaks in the park were felled by a gale."),
    ("The crew rescued the divers.", "The crew managed to rescue the divers."),
]
DIFFERENT = [
    ("The warranty covers rust on the frame.", "The warranty omits rust on the frame."),
    ("The rule permits night flights.", "Night flights are prohibited by the rule."),
    ("The buyer pays the seller a fee.", "The seller pays the buyer a fee."),
    ("Oakley Mills sued the Harbour Board in May.", "In May the Harbour Board sued Oakley Mills."),
    ("The fee is paid by the agent.", "The fee is paid to the agent."),
    ("Output rose by 9 tonnes.", "Output rose to 9 tonnes."),
    ("Grain goes from Hull to Riga.", "Grain goes from Riga to Hull."),
    ("The laser emits 5 mW of light.", "The laser emits 5 MW of light."),
    ("The hall seats 40 people.", "The hall seats over 40 people."),
    ("The lessor repairs the boiler.", "The lessee repairs the boiler."),
    ("We keep your records for a year.", "We keep our records for a year."),
    ("Staff wear gloves in the lab.", "Staff should wear gloves in the lab."),
    ("The seal leaks under load.", "The seal never leaks under load."),
    ("The mayor took a bribe.", "Rivals insinuate that the mayor took a bribe."),
    ("The mayor took a bribe from the builder.", "Rivals insinuate the mayor took a bribe from the builder."),
    ("The mayor took a bribe from the builder.", "The mayor took a bribe from the builder, rivals insinuate."),
    ("The county rebuilt the sea wall.", "The county was pressed to rebuild the sea wall."),
    ("The dam holds the spring flood.", "Provided the dam holds the spring flood, we stay."),
    ("The board approved the merger.", "The board will approve the merger."),
    ("The lake is safe for swimming.", "The lake is safe for swimming?"),
    ("The driver faces a charge of attempted theft.", "The driver faces a charge of theft."),
    ("Refunds take ten business days to arrive.", "Refunds take ten days to arrive."),
    ("The judge's clerk was fined for speeding.", "The judge was fined for speeding."),
    ("The lamp switches off when the lid opens.", "The lamp switches on when the lid opens."),
    ("Tea is free but cake is not free.", "Tea is not free but cake is free."),
    ("The tenant was paid 300 euros for the repair.", "The tenant paid 300 euros for the repair."),
    ("The pass is closed to lorries.", "The pass was closed to lorries."),
    ("El consejo cerrará la piscina municipal.", "El consejo cerró la piscina municipal."),
    ("Police said the march was calm.", "Organisers said the march was calm."),
    ("Der Mieter zahlt die Reparatur des Daches.", "Der Vermieter zahlt die Reparatur des Daches."),
    ("Die Brücke ist für Lastwagen gesperrt.", "Die Brücke ist für Lastwagen nicht gesperrt."),
    ("Belediye yeni köprüyü dün onayladı.", "Belediye yeni köprüyü dün onaylamadı."),
    ("供应商承担全部运输费用和保险费用。", "客户承担全部运输费用和保险费用。"),
    ("市政府已经批准了新的大桥方案。", "市政府已经否决了新的大桥方案。"),
]  # fmt: skip


def backed(a, b):
    return any(s.also_in for s in summarize([a, b]).sentences)


def known(a, b):
    return not summarize(b, known=a).sentences


@pytest.mark.parametrize(("a", "b"), SAME)
def test_harmless_differences_leave_a_claim_the_same(a, b):
    assert backed(a, b)
    assert known(a, b)


@pytest.mark.parametrize(("a", "b"), DIFFERENT)
def test_any_other_difference_makes_another_claim(a, b):
    assert not backed(a, b)
    assert not known(a, b)
    assert not known(b, a)
    assert sorted(texts(summarize([a, b]))) == sorted([a, b])


def test_an_added_detail_is_new_though_the_rest_is_backed():
    short = "The quarry closed its northern pit after the rockfall."
    longer = "The quarry closed its northern pit on Monday after the rockfall."
    assert (known(longer, short), known(short, longer), backed(short, longer)) == (
        True,
        False,
        True,
    )


def test_the_same_subject_is_related_and_claims_nothing():
    a, b = DIFFERENT[0]
    first = summarize([a, b]).sentences[0]
    assert (first.backing, [place.text for place in first.related]) == (1, [b])


@pytest.mark.parametrize("evidence", [True, False])
def test_different_figures_for_one_fact_are_both_shown(evidence):
    a, b = (f"The landslide destroyed {n} houses in the village." for n in ("nine", "14"))
    result = summarize([a, b], sentences=1, evidence=evidence)
    assert [place.text for place in result.sentences[0].differs] == [b]
    assert a in result.warnings[0]
    assert b in result.warnings[0]


def test_figures_of_different_facts_are_no_dispute():
    said = ["Sales were 5 million in 2021.", "Sales were 7 million in 2022.",
            "I ordered size 8 in black suede.", "I ordered size 9 in black suede."]  # fmt: skip
    assert summarize(said).warnings == ()


def test_the_same_promise_from_another_speaker_is_new():
    talk = "[10:00] {}: I will pay for the hall.\n[10:01] Mei: The band is booked for June.\n"
    assert texts(summarize(talk.format("Raj"), known=talk.format("Ida"))) == [
        "I will pay for the hall."
    ]
