"""Word, PowerPoint, ODT and RTF files give the words that their reader sees."""

import io
import random
import zipfile

import pytest
from support import zipped

from dsdr_cli import DsdrError, ReadError, read_documents, summarize
from dsdr_cli.read.formats import plain
from dsdr_cli.read.registry import parse
from dsdr_cli.read.source import Source

ONE = "The orchard gave nine tons of pears this year."
TWO = "Hail spoiled a third of the late plums in August."
SPACES = " ".join(
    f'xmlns:{name}="urn:{name}:1"' for name in "w m mc a p r text style office table".split()
)


def read(data, name="a"):
    return parse(Source(name, data))


def roles(document):
    return [(document.text[mark.start : mark.end], mark.role) for mark in document.marks]


def docx(body, styles="", notes=""):
    return zipped(
        {
            "word/document.xml": f"<w:document {SPACES}><w:body>{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {SPACES}>{styles}</w:styles>",
            "word/footnotes.xml": f"<w:footnotes {SPACES}>{notes}</w:footnotes>",
        }
    )


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def step(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def math(kind, before="", **parts):
    inside = "".join(f"<m:{k}><m:r><m:t>{v}</m:t></m:r></m:{k}>" for k, v in parts.items())
    return f"<m:oMath><m:r><m:t>{before}</m:t></m:r><m:{kind}>{inside}</m:{kind}></m:oMath>"


SIGN = r'SYMBOL 177 \f "Symbol" \s 12'
WORD = [
    (f'<w:fldSimple w:instr="DATE">{run("3 June")}</w:fldSimple>', "3 June"),
    (
        step("begin") + step("begin") + step("separate") + run("code") + step("end")
        + step("separate") + run("six") + step("end"),
        "six",
    ),
    (f"<w:smartTag><w:bdo><w:novel>{run('Oslo')}</w:novel></w:bdo></w:smartTag>", "Oslo"),
    (f"<w:ruby><w:rt>{run('なし')}</w:rt><w:rubyBase>{run('梨')}</w:rubyBase></w:ruby>", "梨"),
    (step("begin") + f"<w:r><w:instrText>{SIGN}</w:instrText></w:r>" + step("end"), "±"),
    (run("8 ") + run("m", '<w:rFonts w:ascii="Symbol"/>') + run("l"), "8 µl"),
    ('<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>' + run("4"), "≥4"),
    (run("one") + '<w:r><w:br w:type="page"/></w:r>' + run("two"), "one two"),
    (run("70", "<w:dstrike/>") + run("80"), "80"),
    (f"<w:moveFrom>{run('old')}</w:moveFrom><w:moveTo>{run('new')}</w:moveTo>", "new"),
    (run("10") + run("-3", '<w:vertAlign w:val="superscript"/>'), "10⁻³"),
    (run("10") + run("4", '<w:position w:val="8"/>'), "10⁴"),
    (run("2") + run("nd", '<w:vertAlign w:val="superscript"/>'), "2nd"),
    (run("2") + math("f", num="3", den="4"), "2 3/4"),
    (math("f", "y=", num="a+b", den="2"), "y=(a+b)/2"),
    (math("sSup", e="r", sup="2"), "r²"),
    (math("sSup", e="2", sup="0.5"), "2^0.5"),
    (math("rad", deg="", e="n-1"), "√(n-1)"),
]  # fmt: skip


@pytest.mark.parametrize(("markup", "seen"), WORD)
def test_word_gives_what_is_seen(markup, seen):
    found = read(docx(f"<w:p>{run('Use ')}{markup}{run(' here.')}</w:p>"))
    assert (found[0].text, found.skipped) == (f"Use {seen} here.", ())


def test_word_styles_inherit_even_in_a_loop():
    styles = (
        '<w:style w:styleId="A"><w:basedOn w:val="B"/><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="B"><w:basedOn w:val="A"/></w:style>'
        '<w:style w:styleId="C"><w:basedOn w:val="A"/></w:style>'
        '<w:style w:styleId="D"><w:basedOn w:val="Heading2"/></w:style>'
    )
    body = "".join(f'<w:p><w:pPr><w:pStyle w:val="{s}"/></w:pPr>{run(s)}</w:p>' for s in "CD")
    (document,) = read(docx(body, styles))
    assert (document.text, document.levels) == ("D", ((0, 2),))


def test_word_reads_a_box_once_and_joins_at_a_deleted_paragraph_mark():
    box = f"<w:pict><w:txbxContent><w:p>{run(TWO)}</w:p></w:txbxContent></w:pict>"
    body = (
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run(ONE[:12])}</w:p><w:p><w:r>"
        f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
        f"</mc:AlternateContent></w:r>{run(ONE[12:])}"
        '<w:r><w:footnoteReference w:id="2"/></w:r></w:p>'
    )
    notes = "".join(f'<w:footnote w:id="{n}"><w:p>{run(n)}</w:p></w:footnote>' for n in "12")
    (document,) = read(docx(body, notes=notes))
    assert (document.text, roles(document)) == (f"{ONE}\n\n{TWO}\n\n2", [("2", "footnote")])


@pytest.mark.parametrize(
    ("markup", "told"),
    [
        ("<w:object/>", "embedded object"),
        ("<w:drawing><w:inline/></w:drawing>", "picture"),
        ('<w:sym w:font="Webdings" w:char="F061"/>', "symbol font"),
        ("<w:novel>words</w:novel>", "unknown element, novel"),
    ],
)
def test_what_word_shows_and_is_not_read_is_told(markup, told):
    found = read(docx(f"<w:p>{run('Use ')}<w:r>{markup}</w:r>{run(' here.')}</w:p>"))
    assert told in found.skipped[0].reason


def shape(text, kind="body", hidden=0):
    return (
        f'<p:sp><p:nvSpPr><p:cNvPr hidden="{hidden}"/><p:nvPr><p:ph type="{kind}"/></p:nvPr>'
        f"</p:nvSpPr><p:txBody><a:p><a:r><a:t>{text}</a:t></a:r></a:p></p:txBody></p:sp>"
    )


def links(**targets):
    rows = (f'<Relationship Id="{k}" Type="x/{k}" Target="{v}"/>' for k, v in targets.items())
    return f"<Relationships>{''.join(rows)}</Relationships>"


def pptx():
    cell = "<p:graphicFrame><a:tc><a:p><a:r><a:t>9 t</a:t></a:r></a:p></a:tc></p:graphicFrame>"
    last = f"<p:grpSp>{shape(ONE[:-1])}</p:grpSp>{shape('Pears', 'title')}{cell}"
    last += shape("Draft", hidden=1) + shape("4", "sldNum") + shape("Farm Ltd", "ftr")
    slides = {"d": shape("Harvest", "ctrTitle"), "c": shape("Fruit", "ctrTitle")}
    slides |= {"b": shape("Not shown"), "a": last}
    order = "".join(f'<p:sldId id="1" r:id="{name}"/>' for name in slides)
    return zipped(
        {
            "ppt/presentation.xml": f"<p:all {SPACES}><p:sldIdLst>{order}</p:sldIdLst></p:all>",
            "ppt/_rels/presentation.xml.rels": links(**{n: f"s/{n}.xml" for n in slides}),
            "ppt/s/_rels/a.xml.rels": links(notesSlide="../n.xml"),
            "ppt/n.xml": f"<p:notes {SPACES}>{shape(TWO)}{shape('4', 'sldNum')}</p:notes>",
        }
        | {
            f"ppt/s/{name}.xml": f'<p:sld {SPACES} show="{int(name != "b")}">{shapes}</p:sld>'
            for name, shapes in slides.items()
        }
    )


def test_slides_are_read_in_order_with_notes_and_cited_by_number():
    documents = read(pptx(), "a.pptx")
    assert documents[0].text.split("\n\n") == ["Harvest", "Fruit", "Pears", ONE[:-1], "9 t", TWO]
    assert [level for _, level in documents[0].levels] == [1, 2]
    assert documents[0].fields["title"] == "Harvest"
    picks = [(s.text, s.citation) for s in summarize(documents).sentences]
    assert picks == [(ONE[:-1], "a.pptx (slide 4)"), (TWO, "a.pptx (slide 4)")]


def odt(body):
    looks = {"H": 'display="none"', "S": 'text-line-through-style="solid"'}
    looks |= {"U": 'text-position="super 58%"', "G": 'font-name="Symbol"'}
    styles = "".join(
        f'<style:style style:name="{name}" style:family="text">'
        f"<style:text-properties style:{look}/></style:style>"
        for name, look in looks.items()
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": f'<office:all {SPACES} xmlns:draw="urn:drawing:1">'
            f"<office:styles>{styles}</office:styles>"
            f"<office:body><office:text>{body}</office:text></office:body></office:all>",
            "F/content.xml": "<math><semantics><mfrac><mn>3</mn><mn>4</mn></mfrac>"
            "<annotation>3 over 4</annotation></semantics></math>",
        }
    )


def span(style, text):
    return f'<text:span text:style-name="{style}">{text}</text:span>'


WRITER = (
    '<text:tracked-changes><text:changed-region text:id="c"><text:deletion><text:p>Gone</text:p>'
    "</text:deletion></text:changed-region></text:tracked-changes>"
    '<text:h text:outline-level="2">Dose</text:h>'
    f"<text:p>Use{span('H', ' secret')}<text:s/>{span('S', '70')}10{span('U', '3')} "
    f"{span('G', 'm')}l"
    '<text:change-start text:change-id="c"/> daily<text:change-end text:change-id="c"/>'
    "<office:annotation><text:p>Sure?</text:p></office:annotation><text:note><text:note-citation>1"
    "</text:note-citation><text:note-body><text:p>Note</text:p></text:note-body></text:note> or "
    '<draw:frame><draw:object href="./F"/></draw:frame>.</text:p>'
    '<text:section text:display="none"><text:p>Unseen</text:p></text:section>'
    "<text:list><text:list-item><text:p>Shake</text:p></text:list-item></text:list>"
    "<table:table><table:table-cell><text:p>9 t</text:p></table:table-cell></table:table>"
)
RICH = (
    rb"{\rtf1\ansi\deff0{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}{\f2\fcharset204 Arial;}"
    rb"{\f3\fcharset128 Mincho;}}{\stylesheet{Normal;}{\s2 heading 2;}}{\info{\author Ann}}"
    rb"{\header Farm Ltd\par}\pard\s2 Dose\par\pard Use{\v  secret} {\strike 70}10{\super 3} "
    rb"{\f1 m}l"
    rb"{\deleted  daily}{\*\annotation Sure?}{\super\chftn{\*\footnote\chftn Note}} "
    rb'{\field{\*\fldinst HYPERLINK "x"}{\fldrslt or}} {\mmath{\*\moMath{\mf{\mfPr{\mctrlPr}}'
    rb"{\mnum{\mr\mscr0 3}}{\mden{\mr 4}}}}{\mmathPict{\pict\bin2 }}}}}.\par"
    rb"{\listtext 1.\tab}\ls1 Shake\par\pard\intbl 9 t\cell\row\pard %s}"
)


@pytest.mark.parametrize("data", [odt(WRITER), RICH % b""], ids=["odt", "rtf"])
def test_odt_and_rtf_give_what_is_seen(data):
    found = read(data)
    assert found[0].text == "Dose\n\nUse 10³ µl or 3/4.\n\nShake\n\n9 t\n\nNote"
    assert [role for _, role in roles(found[0])] == ["heading", "item", "table", "footnote"]
    assert (found[0].levels, found.skipped) == (((0, 2),), ())


def test_rtf_follows_each_font_s_code_page_and_unicode():
    text = rb"caf\'e9 {\f2 \'f1\'e0\'e4} {\f3 \'83\\} \u-10179?\u-8704? {\uc2\u26792\'97\'9c} \{a\}"
    assert "\n\ncafé сад ソ 😀 梨 {a}\n\n" in read(RICH % text)[0].text


def test_rtf_shows_the_sign_of_a_symbol_field():
    field = rb'5 {\field{\*\fldinst SYMBOL 109 \\f "Symbol" \\s 12}{\fldrslt\f1\fs24}}g'
    assert "\n5 µg\n" in read(RICH % field)[0].text


def test_an_rtf_that_is_cut_short_is_told():
    assert "cut short" in read(rb"{\rtf1 Half of a").skipped[0].reason


@pytest.mark.parametrize("name", ["a", "a.doc", "a.txt", "a.docx", "a.zip"])
def test_content_outranks_a_wrong_suffix(write, name):
    for data in (docx(f"<w:p>{run(ONE)}</w:p>"), odt(f"<text:p>{ONE}</text:p>"), pptx()):
        assert ONE[:-1] in read_documents(write(name, data))[0].text
    assert read_documents(write(name, rf"{{\rtf1 {ONE}}}"))[0].text == ONE


@pytest.mark.parametrize(
    ("name", "data", "advice"),
    [
        ("a.tex", ONE.encode(), "pandoc"),
        ("a.adoc", ONE.encode(), "pandoc"),
        ("a", b"% draft\n\\documentclass{book}\nPears grow.", "pandoc"),
        ("README", b"Pears\n=====\n\n.. note:: They grow.", "pandoc"),
        ("a.doc", b"\xd0\xcf\x11\xe0" + bytes(99), "save it as DOCX"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16le"), "password"),
    ],
)
def test_what_is_not_read_is_refused_with_a_way_out(write, name, data, advice):
    with pytest.raises(ReadError, match=advice):
        read_documents(write(name, data))


def test_a_panic_is_our_error_and_an_interrupt_is_not(monkeypatch):
    panic = type("PanicException", (BaseException,), {})
    for raised, expected in ((panic, ReadError), (KeyboardInterrupt, KeyboardInterrupt)):

        def fail(source, raised=raised):
            raise raised

        monkeypatch.setattr(plain, "read", fail)
        with pytest.raises(expected):
            read(ONE.encode())


def damaged(data, draw):
    """Damage inside a member, as that of the zip itself seldom reaches a reader."""
    if data.startswith(b"PK") and draw.random() < 0.8:
        archive = zipfile.ZipFile(io.BytesIO(data))
        members = {name: archive.read(name) for name in archive.namelist()}
        name = draw.choice(sorted(members))
        return zipped(members | {name: damaged(members[name], draw)})
    at = draw.randrange(len(data))
    return data[:at] + draw.choice([b"", b"x", draw.randbytes(2)]) + data[at + draw.randrange(4) :]


@pytest.mark.parametrize("format", ["docx", "pptx", "odt", "rtf"])
def test_any_bytes_give_documents_or_one_of_our_errors(format):
    draw = random.Random(format)
    word = docx("".join(f"<w:p>{markup}</w:p>" for markup, _ in WORD))
    whole = {"docx": word, "pptx": pptx(), "odt": odt(WRITER), "rtf": RICH % b""}[format]
    outcomes = set()
    for data in [draw.randbytes(99), *(damaged(whole, draw) for _ in range(200))]:
        try:
            (document,) = parse(Source("a", data), draw.choice([format, None]))
        except DsdrError as error:
            outcomes.add("refused" if "\n" not in str(error) else str(error))
        else:
            outcomes.add("read")
            assert all(0 <= m.start < m.end <= len(document.text) for m in document.marks)
    assert outcomes == {"read", "refused"}
