"""E-mail, as mail programs write it."""

from base64 import encodebytes
from email.message import EmailMessage

import pytest
from support import prose

from dsdr_cli import ReadError, read_documents

ONE = "The glasshouse grew melons all through the winter."
TWO = "Frost cracked nine of its panes in January."
ACCENTS = "The crêperie reopens in June. Its “summer menu” costs €14."


def read(write, message):
    return prose(read_documents(write("a.eml", message.as_bytes())))


def mail(text, subject="Melons", subtype="plain"):
    message = EmailMessage()
    message["Subject"] = subject
    message.set_content(text, subtype)
    return message


@pytest.mark.parametrize(
    "tail",
    [
        "-- \nA. Grower sells the finest melons.",
        "On Monday, Ann wrote:\n> Did the melons survive the frost?",
        "-----Original Message-----\nFrom: Ann\n\nI hope that the melons survived.",
    ],
)
def test_mail_is_the_writers_own_words(write, tail):
    message = EmailMessage()
    message["Subject"] = "Re: the melons"
    message.set_content(f"Hi Ann,\n\n{ACCENTS}\n\n{tail}\n", charset="cp1252", cte="base64")
    message.add_attachment("An attached note about pears.", filename="note.txt")
    assert " ".join(prose(read_documents(write("a.eml", message.as_bytes())))) == ACCENTS


def test_mail_that_understates_its_charset_is_read(write):
    mail = f"Content-Type: text/plain; charset=us-ascii\n\n{ACCENTS}"
    assert read_documents(write("a.eml", mail))[0].text == ACCENTS


def test_text_after_an_inline_image_is_read(write):
    message = mail(ONE)
    message.add_attachment(b"PNG", "image", "png", disposition="inline")
    message.add_attachment(TWO, disposition="inline")
    assert read(write, message) == [ONE, TWO]


@pytest.mark.parametrize("plain", ["", "Open this message in a browser.", f"{ONE} {TWO}"])
def test_a_message_is_read_once_from_a_part_that_holds_it(write, plain):
    message = mail(plain)
    message.add_alternative(f"<p>{ONE}</p><p>{TWO}</p>", "html")
    message.get_payload(1).add_related(b"PNG", "image", "png")
    assert read(write, message) == [ONE, TWO]


@pytest.mark.parametrize(
    ("forwarded", "subtype"),
    [
        (f"__________\nFrom: Ann\nSent: Monday\nSubject: Frost\n\n{TWO}", "plain"),
        (f"-----Original Message-----\nFrom: Ann\n\n{TWO}", "plain"),
        (f"Begin forwarded message:\n\n> From: Ann\n>\n> {TWO}", "plain"),
        (f"---------- Forwarded message ---------\nFrom: Ann\n\n{TWO}", "plain"),
        (f'<blockquote type="cite"><p>Begin forwarded message:</p>{TWO}</blockquote>', "html"),
    ],
)
def test_a_forwarded_message_is_read(write, forwarded, subtype):
    own = f"{ONE}\n\nRegards,\nBo\n\n" if subtype == "plain" else f"<p>{ONE}</p>"
    assert read(write, mail(own + forwarded, "FW: Frost", subtype)) == [ONE, TWO]


def test_a_banner_is_no_prose_and_a_postscript_is(write):
    banner = "CAUTION: This email originated from outside the firm. Do not open its attachments."
    found = read(write, mail(f"{banner}\n\n{ONE}\n\nBest,\nAnn\n\nPS: {TWO}"))
    assert found == [ONE, f"PS: {TWO}"]


ANN = "Ann Lee <ann@farm.example>"
# What mail programs put above the message that is answered, with the prefix of their subjects.
THREADS = [
    ("RE:", "From: Ann Lee\nSent: Monday\nTo: Bo\nSubject: Melons"),
    ("Re:", f"From: {ANN}\nDate: Tuesday, 2 June 2026 at 14:05\nTo: Bo\nSubject: Melons"),
    ("AW:", "Von: Lee, Ann\nGesendet: Dienstag, 2. Juni 2026 14:05\nAn: Bo\nBetreff: Melons"),
    ("RE:", f"De : {ANN}\nEnvoyé : mardi 2 juin 2026 14:05\nÀ : Bo\nObjet : Melons"),
    ("SV:", f"Från: {ANN}\nSkickat: den 2 juni 2026 14:05\nTill: Bo\nÄmne: Melons"),
    ("VS:", f"Lähettäjä: {ANN}\nLähetetty: 2. kesäkuuta 2026 14.05\nVastaanottaja: Bo\nAihe: M"),
    ("R:", f"*Da:* {ANN}\n*Inviato:* 2 giugno 2026 14:05\n*A:* Bo;\nCy\n*Oggetto:* Melons"),
    ("RE:", f"От: {ANN}\nОтправлено: 2 июня 2026 г. 14:05\nКому: Bo\nТема: Melons"),
    ("回复：", f"发件人：{ANN}\n发送时间：2026年6月2日 14:05\n收件人：Bo\n主题：Melons"),
    ("RE:", f"보낸 사람: {ANN}\n보낸 날짜: 2026년 6월 2일 오후 2:05\n받는 사람: Bo\n제목: Melons"),
    ("Re:", "On 6/2/26 2:05 PM, Ann Lee wrote:"),
    ("Re:", "Am Di., 2. Juni 2026 um 14:05 Uhr schrieb Ann Lee <\nann@farm.example>:"),
    ("Re:", f"wt., 2 cze 2026 o 14:05 {ANN}\nnapisał(a):"),
    ("Re:", f"Em ter., 2 de jun. de 2026 às 14:05, {ANN} escreveu:"),
    ("Re:", f"2026年6月2日(火) 14:05 {ANN}:"),
    ("Re:", f"{ANN}, 2 Haz 2026 Sal, 14:05 tarihinde şunu yazdı:"),
]
LOOKALIKES = [
    "When: 2 June 2026 14:05\nWhere: The barn\nContact: ann@farm.example",
    "Host: Cy\nDate: 2 June 2026 14:05\nPlace: The barn",
    "Send these to ann@farm.example by 2 June 2026 at 14:05:",
    "On 2 June the inspector wrote:",
    "The plan for 2 June 2026 at 14:05 is this:",
]


def reply(text, prefix="Re:", to=ANN, subtype="plain"):
    message = mail(text, f"{prefix} Melons", subtype)
    message["To"] = to
    return message


@pytest.mark.parametrize(("prefix", "opening"), THREADS)
def test_a_thread_is_known_by_its_form(write, prefix, opening):
    lines = opening.replace("<", "&lt;").replace("\n", "<br>")
    markup = f"<p>{ONE}</p><div>{lines}</div><p>{TWO}</p>"
    for text, subtype in [(f"{ONE}\n\n{opening}\n\n{TWO}", "plain"), (markup, "html")]:
        message = reply(text, prefix, subtype=subtype)
        (document,) = read_documents(write("a.eml", message.as_bytes()))
        start, end, role = document.marks[-1]
        assert (document.text[start:end], role) == (f"{opening}\n\n{TWO}", "quoted reply")
        assert prose([document]) == [ONE]


@pytest.mark.parametrize("own", LOOKALIKES)
def test_the_writers_own_lists_open_no_thread(write, own):
    assert read(write, reply(f"{ONE}\n\n{own}\n\n{TWO}"))[-1] == TWO


def test_answers_below_a_quotation_are_read(write):
    quoted = f"Op 2 jun 2026 om 14:05 heeft {ANN} het volgende geschreven:\n> Did they grow well?"
    assert read(write, reply(f"{quoted}\n\n{ONE}\n\n> And the glass?\n\n{TWO}")) == [ONE, TWO]


def test_a_forward_in_any_language_goes_to_somebody_else(write):
    text = f"{ONE}\n\n{THREADS[4][1]}\n\n{TWO}"
    assert read(write, reply(text, "VB:", to="cy@farm.example"))[-1] == TWO


def test_enclosed_messages_are_read_without_their_threads(write):
    message = mail(ONE)
    message.add_attachment(reply(f"{TWO}\n\n{THREADS[0][1]}\n\nThe old words are left out here."))
    message.add_attachment(mail(ACCENTS))
    assert " ".join(read(write, message)) == f"{ONE} {TWO} {ACCENTS}"


def test_a_digests_parts_are_messages_even_if_encoded(write):
    packed = encodebytes(mail(TWO).as_bytes()).decode()
    digest = (
        f"Content-Type: multipart/digest; boundary=x\n\n--x\n\nSubject: Melons\n\n{ONE}\n"
        f"--x\nContent-Transfer-Encoding: base64\n\n{packed}\n--x--\n"
    )
    assert prose(read_documents(write("a.eml", digest))) == [ONE, TWO]


@pytest.mark.parametrize(
    ("option", "sent", "shown"),
    [
        ("; DelSp=Yes", "A glass \r\nhouse  \r\nstands.", "A glasshouse stands."),
        ("", "It came \n From afar. \n\nSo.", "It came From afar. \n\nSo."),
        ("", "> Is it \n> ripe? \nYes. \n-- \nBo", "> Is it ripe? \nYes. \n-- \nBo"),
    ],
)
def test_flowed_lines_are_joined(write, option, sent, shown):
    path = write("a.eml", f"Content-Type: text/plain; format=flowed{option}\n\n{sent}".encode())
    assert read_documents(path)[0].text == shown


@pytest.mark.parametrize(
    ("declared", "codec", "text"),
    [
        ("Windows-31J", "cp932", "①温室"),
        ("iso-2022-jp", "iso-2022-jp", "温室"),
        ("ks_c_5601-1987", "cp949", "똠방 온실"),
        ("windows-874", "cp874", "แตงโม"),
        ("iso-8859-8-i", "iso-8859-8", "מלון"),
        ("iso-8859-1", "cp1252", "“€14”"),
        ("iso-8859-1", "utf-8", "crêpe"),
        ("unknown-8bit", "utf-8", "crêpe"),
    ],
)
def test_charsets_go_by_many_names(write, declared, codec, text):
    data = text.encode(codec)
    subject = f"=?{declared}?b?{encodebytes(data).decode().strip()}?="
    head = f"Subject: {subject}\nContent-Type: text/plain; charset={declared}\n\n"
    assert read_documents(write("a.eml", head.encode() + data))[0].text == f"{text}\n\n{text}"


@pytest.mark.parametrize("transfer", ["8bit", "quoted-printable"])
def test_mail_saved_as_utf_16(write, transfer):
    message = EmailMessage()
    message.set_content(ACCENTS, charset="cp1252", cte=transfer)
    saved = message.as_bytes().decode("cp1252").encode("utf-16")
    assert read_documents(write("a.eml", saved))[0].text == ACCENTS


def test_only_attachments_that_could_hold_text_are_told(write):
    message = mail(ONE)
    message.add_attachment(b"%PDF", "application", "pdf", filename="crêpes.pdf")
    message.add_attachment(b"PNG", "image", "png", filename="logo.png", cid="<logo>")
    message.add_attachment(b"0", "application", "pkcs7-signature", filename="smime.p7s")
    (skipped,) = read_documents(write("a.eml", message.as_bytes())).skipped
    assert skipped.source.endswith("a.eml (attachment crêpes.pdf)")


def test_encrypted_mail_says_so(write):
    with pytest.raises(ReadError, match="is encrypted"):
        read_documents(write("a.eml", "Content-Type: application/pkcs7-mime\n\nMIAGCSqG"))
