"""Outlook's MSG files, and mailboxes."""

import random
import struct

import pytest
from compressed_rtf import compress
from support import prose

from dsdr_cli import ReadError
from dsdr_cli.read.registry import parse
from dsdr_cli.read.source import Source

ONE = "The glasshouse grew melons all through the winter."
TWO = "Its “summer menu” costs €14 at the crêperie."
END, FREE = 0xFFFFFFFE, 0xFFFFFFFF


def compound(tree):
    """A compound file (MS-CFB) of nested dicts, whose streams are all under 4,096 bytes."""
    entries, small, chains = [], bytearray(), []

    def chain(table, count):
        table += [*range(len(table) + 1, len(table) + count), END]
        return len(table) - count

    def add(name, content, kind=1):
        entry = {"name": name, "kind": kind, "next": FREE, "child": FREE, "at": END, "size": 0}
        entries.append(entry)
        if isinstance(content, bytes):
            count = len(content) // 64 + 1
            entry.update(kind=2, at=chain(chains, count), size=len(content))
            small.extend(content.ljust(64 * count, b"\0"))
            return entry
        last, link = entry, "child"
        for item in content.items():
            last[link] = len(entries)
            last, link = add(*item), "next"
        return entry

    def words(numbers):
        return struct.pack(f"<{len(numbers)}I", *numbers)

    add("Root Entry", tree, 5).update(at=0, size=len(small))
    folder = b"".join(
        struct.pack(
            "<64sHBB3I36xIQ", e["name"].encode("utf-16-le"), 2 * len(e["name"]) + 2, e["kind"], 1,
            FREE, e["next"], e["child"], e["at"], e["size"],
        )
        for e in entries
    )  # fmt: skip
    table, body, starts = [], b"", []
    for data in (bytes(small), folder, words(chains)):
        count = -(-len(data) // 512)
        starts.append(chain(table, count))
        body += data.ljust(512 * count, b"\0")
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H6x", 62, 3, 0xFFFE, 9, 6)
    header += words([0, 1, starts[1], 0, 4096, starts[2], count, END, 0, len(table)])
    return header.ljust(512, b"\xff") + body + words([*table, 0xFFFFFFFD]).ljust(512, b"\xff")


def item(properties, offset=8, **storages):
    """Properties by their tags in MS-OXPROPS: an id, then a type."""
    listed, streams = bytes(offset), {}
    for tag, value in properties.items():
        listed += struct.pack("<IIQ", tag, 6, value if isinstance(value, int) else len(value))
        if not isinstance(value, int):
            streams[f"__substg1.0_{tag:08X}"] = (
                value.encode("utf-16-le") if isinstance(value, str) else value
            )
    return {"__properties_version1.0": listed, **streams, **storages}


def msg(properties, *attachments):
    storages = {f"__attach_version1.0_#{k:08X}": found for k, found in enumerate(attachments)}
    storages["__recip_version1.0_#00000000"] = item({0x3001001F: "Bo", 0x39FE001F: "b@a.example"})
    return compound(item(properties, 32, **storages))


def test_outlook_fields_and_thread():
    found = parse(Source("a.msg", msg({
        0x0037001F: "RE: Melons",
        0x0C1A001F: "Ann",
        0x0C1F001F: "/O=FARM/CN=ANN",
        0x5D01001F: "a@a.example",
        0x00390040: (1_780_401_600 + 11_644_473_600) * 10**7,
        0x1000001F: f"{ONE}\r\n\r\nFrom: Bo\r\nSent: Monday\r\n\r\n{TWO}\0",
    })))  # fmt: skip
    assert prose(found) == [ONE]
    assert found[0].fields == {
        "From": "Ann <a@a.example>", "To": "Bo <b@a.example>", "Subject": "RE: Melons",
        "title": "RE: Melons", "date": "2026-06-02",
    }  # fmt: skip


RTF = rb"Its \'93summer menu\'94 costs \'8014 at the cr\'eaperie."
BODIES = [
    {0x1000001E: TWO.encode("cp1252"), 0x3FFD0003: 1252, 0x3FDE0003: 65001},
    {0x10130102: f"<p>{TWO}</p>".encode("cp1252"), 0x3FDE0003: 28591},
    {0x1013001F: f"<p>{TWO}</p>", 0x1000001F: " "},
    {0x10090102: compress(rb"{\rtf1\ansi\ansicpg1252 %s\par}" % RTF)},
    {
        0x10090102: compress(
            rb"{\rtf1\ansi\fromhtml1 {\*\htmltag64 <p>}\htmlrtf {\htmlrtf0 %s"
            rb"\htmlrtf\par}\htmlrtf0 {\*\htmltag72 </p>}}" % RTF
        )
    },
]


@pytest.mark.parametrize("body", BODIES)
def test_outlook_bodies_of_each_kind(body):
    assert parse(Source("a.msg", msg(body)))[0].text == TWO


def test_outlook_enclosures_are_read_and_other_attachments_told():
    enclosed = item({}, **{"__substg1.0_3701000D": item({0x1000001F: TWO}, 24)})
    logo = item({0x3707001F: "logo.png", 0x3712001F: "logo"})
    data = msg({0x1000001F: ONE}, enclosed, logo, item({0x3707001F: "plan.pdf"}))
    found = parse(Source("a.msg", data))
    assert prose(found) == [ONE, TWO]
    assert [skip.source for skip in found.skipped] == ["a.msg (attachment plan.pdf)"]


def test_a_signed_outlook_message_is_read_from_its_attachment():
    signed = f"Content-Type: multipart/signed; boundary=x\n\n--x\n\n{ONE}\n--x--\n".encode()
    data = msg({}, item({0x370E001F: "multipart/signed", 0x37010102: signed}))
    assert parse(Source("a.msg", data))[0].text == ONE


def test_other_files_named_msg_are_refused():
    with pytest.raises(ReadError, match="not an Outlook message"):
        parse(Source("a.msg", ONE.encode()))


SEPARATOR = "From ann@a.example Tue Jun  2 14:05:00 2026\n"
MAILBOX = (
    f"{SEPARATOR}From: Ann\nTo: Bo\nSubject: Melons\nDate: 2 Jun 2026 14:05 +0200\n\n"
    f">From May on.\n>>From you.\n\nFrom June on.\n\n"
    f"{SEPARATOR}Content-Type: multipart/mixed; boundary=lost\n\n{ONE}\n\n"
    f"{SEPARATOR}Content-Type: text/plain; charset=utf-8\n\n{TWO}\n"
)


@pytest.mark.parametrize(("end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-16")])
def test_each_message_of_a_mailbox_is_a_record(end, encoding):
    first, last = found = parse(Source("a.mbox", MAILBOX.replace("\n", end).encode(encoding)))
    assert first.text == "Melons\n\nFrom May on.\n>From you.\n\nFrom June on."
    assert first.fields == {
        "From": "Ann", "To": "Bo", "Subject": "Melons", "title": "Melons", "date": "2026-06-02",
    }  # fmt: skip
    assert (last.text, last.source, last.record, last.lines) == (TWO, "a.mbox", 3, ((0, 17),))
    assert [skip.source for skip in found.skipped] == ["a.mbox (record 2)"]


def test_text_is_no_mailbox():
    with pytest.raises(ReadError, match="no mail headers"):
        parse(Source("a.mbox", ONE.encode()))


@pytest.mark.parametrize("suffix", ["msg", "mbox", "eml"])
def test_any_bytes_give_documents_or_our_error(suffix):
    chance, outcomes = random.Random(0), set()
    for _ in range(150):
        data = bytearray(msg(chance.choice(BODIES)) if suffix == "msg" else MAILBOX.encode())
        for _ in range(chance.choice([1, 3, 60])):
            at, size = chance.randrange(len(data)), chance.randint(1, 8)
            data[at : at + size] = chance.randbytes(size)
        try:
            found = parse(Source(f"a.{suffix}", bytes(data[: chance.choice([None, None, 30])])))
        except ReadError:
            outcomes.add("refused")
        else:
            assert all(d.text.encode() and str(d.fields).encode() for d in found)
            assert all(0 <= a < b <= len(d.text) for d in found for a, b, _ in d.marks)
            outcomes.add("read")
    assert outcomes == {"read", "refused"}
