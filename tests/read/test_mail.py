"""E-mail, as mail programs write it."""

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


def test_a_mailbox_is_refused(write):
    with pytest.raises(ReadError, match="save its messages as EML"):
        read_documents(write("a.mbox", f"From ann Mon Jun  1 2026\nSubject: Melons\n\n{ONE}"))
