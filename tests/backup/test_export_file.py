"""The export file's format."""

import hashlib
import io
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.backup.errors import BadExport
from bot.backup.export_file import MAX_LINE, Reader, Writer
from bot.store import Entry

VERSION_1 = (Path(__file__).parents[1] / "fixtures" / "export-v1.jsonl").read_bytes()
ENTRIES = [
    Entry("discord:1", "stats:7", '{"v":1,"id":"7","name":"Zoë","wins":3}'.encode()),
    Entry("discord:1", "stats:8", b'{"v":1,"id":"8","wins":5}'),
    Entry("discord:1", "game:torn", b'{"v":1,"id":"to\xff\n'),
    Entry("slack:T1", "removal:community", b'{"v":1,"id":"community","deadline":1800000000}'),
]
TEXT = st.text(list('a é🂡"\\{}:,\0\t\r\n\ufeff'))
LINES = VERSION_1.splitlines(keepends=True)


def written(entries):
    file = io.BytesIO()
    writer = Writer(file)
    for entry in entries:
        writer.add(entry)
    writer.finish()
    return file.getvalue()


def read(data):
    return list(Reader(io.BytesIO(data)))


def test_version_1_is_read_and_written_byte_for_byte():
    assert read(VERSION_1) == ENTRIES
    assert written(ENTRIES) == VERSION_1


def test_the_checksum_is_that_of_the_lines_before_it():
    assert hashlib.sha256(b"".join(LINES[:-1])).hexdigest().encode() in LINES[-1]


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(TEXT, st.binary() | TEXT.map(lambda text: f'"{text}"'.encode()))
@example("empty", b"")
@example("null", b"null")
@example("spaced", b" {} ")
@example("two lines", b"{\r}")
@example("a Unicode line break", '"\u2028\x85"'.encode())
@example("not UTF-8", b'"\xff"')
@example("two values", b'1,"key":"other"')
@example("deep", b"[" * 5000 + b"]" * 5000)
def test_any_bytes_survive(name, data):
    assert read(written([Entry(name, name, data)])) == [(name, name, data)]


@pytest.mark.parametrize(
    "saved",
    [
        VERSION_1.replace(b"\n", b"\r\n"),
        VERSION_1.replace(b"\n", b"\r"),
        VERSION_1.replace(b"\n", b" \n\n"),
        VERSION_1.rstrip(),
        VERSION_1.decode().encode("utf-8-sig"),
        VERSION_1.decode().replace("\n", "\r\n").encode("utf-16"),
        ("\ufeff" + VERSION_1.decode()).encode("utf-16-be"),
    ],
    ids=["CRLF", "CR", "spaces", "no last newline", "BOM", "UTF-16", "UTF-16 BE"],
)
def test_a_file_that_an_editor_saved_again_reads_the_same_on_each_pass(saved):
    reader = Reader(io.BytesIO(saved))
    assert list(reader) == list(reader) == ENTRIES


def test_a_file_cut_anywhere_is_refused():
    for length in range(len(VERSION_1) - 1):
        with pytest.raises(BadExport, match=r"cut short|does not begin"):
            read(VERSION_1[:length])


def test_a_file_with_any_one_byte_changed_is_refused():
    for at in range(len(VERSION_1)):
        with pytest.raises(BadExport):
            read(VERSION_1[:at] + bytes([VERSION_1[at] ^ 0x40]) + VERSION_1[at + 1 :])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (VERSION_1.replace(b'"version":1', b'"version":2,"more":true'), "version 2, from a newer warbot"),
        (VERSION_1.replace(b'"wins":5', b'"wins":6'), "checksum"),
        (b"".join(LINES[:1] + LINES[2:]), "holds 3 records, but should hold 4"),
        (VERSION_1 * 2, "Line 7 comes after the end"),
        (LINES[0] + b'{"community":"discord:1","key":"a"}\n', "Line 2 is damaged"),
        (LINES[0] + b"x" * (MAX_LINE + 1), "Line 2 is over the limit of 1,000,000"),
        (b"\x1f\x8b\x08\x00\xff\xfe", "unpacked"),
    ],
    ids=["newer", "edited", "line lost", "two joined", "no record", "long line", "gzip"],
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(BadExport, match=cause):
        read(data)


def test_the_longest_line_that_is_written_can_be_read():
    overhead = len(written([Entry("a:1", "k", b'""')]).splitlines()[1])
    longest = Entry("a:1", "k", b'"%s"' % (b"x" * (MAX_LINE - overhead)))
    assert read(written([longest])) == [longest]
    with pytest.raises(BadExport, match="kk of a:1 is over"):
        written([longest._replace(key="kk")])
