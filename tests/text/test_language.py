import pytest
from support import texts

from dsdr_cli import Document, LimitError, summarize
from dsdr_cli.features.terms import Analyzer
from dsdr_cli.languages.language import named
from dsdr_cli.languages.scripts import count_words
from dsdr_cli.text import build

SAMPLES = {
    "de": "Die Brücke bleibt bis zum Sommer geschlossen. Die Stadt sucht Geld für die Reparatur.",
    "fr": "Le pont restera fermé jusqu'à l'été. La ville cherche de l'argent pour les travaux.",
    "ru": "Мост останется закрытым до самого лета. Город ищет деньги на ремонт этого моста.",
    "zh": "大桥将关闭到夏天。市政府正在为大桥的维修筹集资金。",
    "ja": "橋は夏まで閉鎖されます。市は橋の修理のための資金を探しています。",
    "ar": "سيبقى الجسر مغلقا حتى فصل الصيف. تبحث المدينة عن أموال لإصلاح الجسر القديم.",
    "hi": "पुल गर्मियों तक बंद रहेगा। शहर पुल की मरम्मत के लिए पैसे जुटा रहा है।",
}


@pytest.mark.parametrize("code", SAMPLES)
def test_the_language_is_detected_and_split(code):
    result = summarize(SAMPLES[code])
    assert (result.language, len(result.sentences), result.warnings) == (code, 2, ())


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("en", "The fires burned 4,000 B2 systems", ["fire", "burn", "4000", "b2", "system"]),
        ("German", "die Brücken und die Brücke", ["bruck", "bruck"]),
        ("hi", "मरम्मत के पुल", ["मरम्मत", "पुल"]),
        ("zh-CN", "大桥关闭", ["大桥", "桥关", "关闭"]),
        ("cy", "pontydd newydd", ["pontydd", "newydd"]),
        ("fr", "l'argent d'une cafe\u0301 café", ["argent", "caf", "caf"]),
    ],
)
def test_terms(language, text, words):
    assert Analyzer(named(language)).words(text) == words


@pytest.mark.parametrize(
    ("text", "count"), [("a b - c", 4), ("大桥关闭。", 5), ("用Python写 code", 4)]
)
def test_a_character_is_a_word_in_unspaced_scripts(text, count):
    assert count_words(text) == count


def test_thai_fits_its_budget():
    result = summarize(
        "สะพานจะปิดจนถึงฤดูร้อน เมืองกำลังหาเงินซ่อมสะพาน รถโดยสารจะใช้ถนนเลียบชายฝั่ง " * 9, words=100
    )
    assert result.language == "th"
    assert 0 < len("".join(result.text.split())) <= 100


def test_an_unserved_language_works_with_a_warning():
    result = summarize("Bydd y bont ar gau tan yr haf.", language="cy")
    assert texts(result) == ["Bydd y bont ar gau tan yr haf."]
    assert "no stop words or stemmer" in result.warnings[0]


def test_several_languages_get_a_warning():
    assert "several languages" in summarize([SAMPLES["de"], SAMPLES["ru"]]).warnings[0]


def test_too_many_sentences_are_refused(monkeypatch):
    monkeypatch.setattr(build, "MOST_SENTENCES", 5)
    with pytest.raises(LimitError, match="more than 5 sentences"):
        build.build_corpus([Document("Bees hum. " * 6)])


@pytest.mark.parametrize(
    ("language", "text", "kept"),
    [
        ("de", "das ist gut oder schlecht", 2),
        ("ru", "это и война и деньги", 2),
        ("ro", "apă și foc", 2),
        ("uk", "хліб і вода не на столі", 3),
        ("es", "el empleo es bueno", 2),
    ],
)
def test_stop_words_are_function_words_only(language, text, kept):
    assert len(Analyzer(named(language)).words(text)) == kept


def test_four_content_words_make_a_sentence_and_direction_marks_are_not_shown(dsdr):
    verdict = dsdr("extract", "--language", "ko", stdin="학생들은 도서관이 멀다고 불평했다.").out
    assert "\tok\t" in verdict
    assert "\\u" not in dsdr("summarize", stdin=f"\u202b{SAMPLES['ar']}\u202c").out
