"""Formats that hold one document."""

import random

import pytest
from support import pdf, prose, zipped

from dsdr_cli import DsdrError, ReadError, read_documents, summarize
from dsdr_cli.read import source
from dsdr_cli.read.registry import FORMATS, parse

ONE = "The glasshouse grew melons all through the winter."
TWO = "Frost cracked nine of its panes in January."
ACCENTS = "The crêperie reopens in June. Its “summer menu” costs €14."


def places(path, field):
    return [(s.text, getattr(s, field)) for s in summarize(read_documents(path)).sentences]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_usual_encoding_gives_the_same_text(write, encoding):
    assert read_documents(write("é b.TXT", ACCENTS.encode(encoding)))[0].text == ACCENTS


@pytest.mark.parametrize("encoding", ["mac-roman", "cp1252"])
def test_mac_roman_and_windows_1252_are_told_apart(write, encoding):
    german = "Die Brücke über den Fluß ist schön. Wir müssen später die Gebühren prüfen."
    for text in ("I don’t want you in the sun’s rays.", german):
        assert read_documents(write("a.txt", text.encode(encoding)))[0].text == text


def test_a_late_accent_is_seen(write):
    text = "Plain words fill this line.\n" * 10_000 + ACCENTS
    assert read_documents(write("a.txt", text.encode("cp1252")))[0].text == text


def test_encoding_overrides_and_a_wrong_one_is_named(write):
    path = write("a.txt", "Мост".encode("koi8-r"))
    assert read_documents(path, encoding="koi8-r")[0].text == "Мост"
    with pytest.raises(ReadError, match="not valid utf-8"):
        read_documents(path, encoding="utf-8")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_text_keeps_its_line_ends_and_lines(write, end):
    path = write("a.txt", f"{ONE}{end}{end}{TWO}")
    assert places(path, "line") == [(ONE, 1), (TWO, 3)]
    assert places(path, "start")[1] == (TWO, len(ONE) + 2 * len(end))


def test_markdown_gives_its_prose_without_markup(write):
    text = (
        "---\ntitle: Melons are grown here.\n---\n# Melons\n\n- [All the winter notes](#w)\n"
        "\nThe **glasshouse** grew [melons](http://a.example) all\nthrough the winter.\n"
        f"{TWO}\n\n```\nThis is code, not prose.\n```\n\n| bed | kg |\n|-|-|\n| east | 4 |\n"
    )
    assert places(write("a.md", text), "line") == [(ONE, 8), (TWO, 10)]


def docx(body, styles=""):
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    return zipped(
        {
            "word/document.xml": f"<w:document {space}><w:body>{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {space}>{styles}</w:styles>",
        }
    )


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_docx_drops_text_that_a_run_or_a_style_hides(write):
    style = '<w:style w:type="paragraph" w:styleId="Tip"><w:rPr><w:vanish/></w:rPr></w:style>'
    shown = run(TWO, '<w:vanish w:val="0"/>')
    body = (
        f"<w:p>{run(ONE[:15])}{run('[name the crop] ', '<w:vanish/>')}{run(ONE[15:])}</w:p>"
        f'<w:p><w:pPr><w:pStyle w:val="Tip"/></w:pPr>{run("Describe the damage. ")}{shown}</w:p>'
    )
    assert read_documents(write("a.docx", docx(body, style)))[0].text == f"{ONE}\n\n{TWO}"


def test_docx_joins_a_drop_capital_to_its_word(write):
    frame = '<w:pPr><w:framePr w:dropCap="drop" w:lines="3"/></w:pPr>'
    body = f"<w:p>{frame}{run(ONE[0])}</w:p><w:p><w:pPr/>{run(ONE[1:])}</w:p>"
    assert read_documents(write("a.docx", docx(body)))[0].text == ONE


def test_docx_keeps_insertions_and_prose_in_tables(write):
    body = (
        '<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>Melons grow.</w:t></w:r></w:p>'
        f"<w:p><w:del><w:r><w:delText>Gone now.</w:delText></w:r></w:del><w:ins><w:r><w:t>{ONE}"
        "</w:t></w:r></w:ins></w:p><w:tbl><w:tr><w:tc><w:p><w:r><w:t>14 kg</w:t></w:r></w:p></w:tc>"
        f"<w:tc><w:p><w:r><w:t>{TWO}</w:t></w:r></w:p></w:tc></w:tr></w:tbl>"
    )
    assert places(write("a.docx", docx(body)), "paragraph") == [(ONE, 2), (TWO, 4)]


def test_an_archive_that_unpacks_too_large_is_refused(write, monkeypatch):
    monkeypatch.setattr(source, "MOST_BYTES", 5000)
    with pytest.raises(ReadError, match="once unpacked"):
        read_documents(write("a.docx", docx(" " * 6000)))


def test_epub_follows_its_spine(write):
    items = "".join(
        f'<item id="{n}" href="{n}%20x.xhtml" media-type="application/xhtml+xml"/>' for n in "ab"
    )
    book = {
        "META-INF/container.xml": '<container><rootfile full-path="o/p.opf"/></container>',
        "o/p.opf": f'<package>{items}<itemref idref="b"/><itemref idref="a"/></package>',
        "o/a x.xhtml": f"<html><body><p>{TWO}</p></body></html>",
        "o/b x.xhtml": f'<?xml version="1.0" encoding="utf-8"?><html><h1>I</h1><p>{ONE}</p></html>',
    }
    assert prose(read_documents(write("a.epub", zipped(book)))) == [ONE, TWO]


def test_subtitles_join_cues_and_keep_lines(write):
    cues = (
        "1\n00:00:01,000 --> 00:00:02,000\nThe glasshouse grew <i>melons</i>\n\n"
        f"2\n00:00:02,000 --> 00:00:04,000\nall through the winter.\n[MUSIC] {TWO}\n"
    )
    assert places(write("a.srt", cues), "line") == [(ONE, 3), (TWO, 8)]


def test_rolling_captions_are_said_once(write):
    cues = [
        "we grew",
        "we grew\nmelons<00:01.5><c> here</c>",
        "melons here",
        "melons here all winter",
    ]
    text = "WEBVTT\n\n" + "".join(f"00:01.000 --> 00:02.000\n{cue}\n\n" for cue in cues)
    assert read_documents(write("a.vtt", text))[0].text == "we grew melons here all winter"


@pytest.mark.parametrize("format", FORMATS)
def test_any_bytes_give_a_summary_or_one_of_our_errors(format):
    draw = random.Random(format)
    seeds = [
        pdf([[(72, 700, 10, ONE)]]), docx(f"<w:p><w:r><w:t>{ONE}</w:t></w:r></w:p>"),
        f'id,text\n1,"{ONE}"\n'.encode(), f'{{"text": "{ONE}"}}\n'.encode(),
        f"<DOC><TEXT><p>{ONE}</p></TEXT>".encode(), f"1\n00:01.0 --> 00:02.0\n{ONE}".encode(),
        f"Subject: a\n\n{ONE}".encode(), draw.randbytes(200),
    ]  # fmt: skip
    read = 0
    for original in seeds * 5:
        data = bytearray(original)
        for _ in range(draw.randrange(3)):
            data[draw.randrange(len(data))] = draw.randrange(256)
        try:
            documents = parse(source.Source("a", bytes(data)), format)
            sentences = summarize(documents, language="en").sentences
        except DsdrError:
            continue
        read += 1
        for s in sentences:
            assert s.text == " ".join(documents[s.document].text[s.start : s.end].split())
    assert read or format in ("epub", "pptx", "odt", "rtf", "msg", "xlsx", "xls", "ods")  # no seed


def test_what_a_reader_does_not_see_is_not_read(write):
    page = (
        "<p hidden>You have reached your limit.</p><p>The fee is <s>five</s> ten pounds a"
        " month.<sup>1</sup> The tank holds 10<sup>6</sup> litres.</p>"
    )
    expected = ["The fee is ten pounds a month.", "The tank holds 10⁶ litres."]
    assert prose(read_documents(write("a.html", page))) == expected


def test_markdown_keeps_html_blocks_and_what_follows_references(write):
    text = (
        f"<div><p>{ONE}</p></div>\n\n## References\n\nGlass, 2004.\n\n## Later\n\nIt shut in 2020."
    )
    assert prose(read_documents(write("a.md", text))) == [ONE, "It shut in 2020."]


def test_a_minus_sign_in_a_caption_is_no_new_speaker(write):
    cue = "1\n00:00:01,000 --> 00:00:02,000\nTonight it will fall to\n-5 degrees.\n"
    assert read_documents(write("a.srt", cue))[0].text == "Tonight it will fall to -5 degrees."


@pytest.mark.parametrize(
    "content",
    [
        f"id,Review Text\n1,{ONE}\n2,{TWO}\n",
        f'"text"\t"stars"\r\n{ONE}\t1\r\n{TWO}\t2\r\n',
        f'{{"text": "{ONE}"}}\n{{"text": "{TWO}"}}\n',
        f'[\n  {{\n    "text": "{ONE} {TWO}"\n  }}\n]',
        f"From: Ann\nSubject: Melons\n and frost\nMIME-Version: 1.0\n\n{ONE} {TWO}",
        f"Melons, text\n\n{ONE} {TWO}",
    ],
)
def test_piped_input_is_known_by_its_opening(dsdr, content):
    assert dsdr("summarize", stdin=content).lines == [ONE, TWO]
