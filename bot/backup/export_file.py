"""The export file: JSON lines of a header, one entry for each record, and a closing count and checksum."""

import io
import json
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from typing import BinaryIO, Literal

import msgspec

from bot.backup.errors import BadExport
from bot.store.interface import Entry

VERSION = 1
MAX_LINE = 1_000_000  # characters

_FORMAT: Literal["warbot-export"] = "warbot-export"
_ANOTHER_COPY = "Use another copy, or export again."


class _Header(msgspec.Struct):
    format: Literal["warbot-export"]
    version: int


class _Line(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    community: str
    key: str
    record: msgspec.Raw = msgspec.Raw()
    base64: bytes | None = None  # in place of `record`, for bytes that are not one line of JSON


class _Closing(msgspec.Struct, forbid_unknown_fields=True):
    records: int
    sha256: str


class Writer:
    def __init__(self, file: BinaryIO) -> None:
        self.count = 0
        self._file = file
        self._digest = sha256()
        self._write(msgspec.json.encode(_Header(_FORMAT, VERSION)))

    def add(self, entry: Entry) -> None:
        community, key, data = entry
        line = msgspec.json.encode(
            _Line(community, key, msgspec.Raw(data)) if _is_one_line(data) else _Line(community, key, base64=data)
        )
        if len(line) > MAX_LINE:
            raise BadExport(
                f"{key} of {community} is over {MAX_LINE:,} bytes as a line, which no sound record is, "
                "and could not be imported. Delete it from the store and export again."
            )
        self._write(line)
        self.count += 1

    def finish(self) -> None:
        self._write(msgspec.json.encode(_Closing(self.count, self._digest.hexdigest())))

    def _write(self, line: bytes) -> None:
        self._digest.update(line + b"\n")
        self._file.write(line + b"\n")


def _is_one_line(data: bytes) -> bool:
    try:
        return (
            b"\n" not in data
            and b"\r" not in data
            and bytes(msgspec.json.decode(data.decode(), type=msgspec.Raw)) == data
        )
    except (ValueError, RecursionError):
        return False


class Reader:
    """Each pass starts from the top. The entries can be trusted only once a pass has ended without `BadExport`."""

    def __init__(self, file: BinaryIO) -> None:
        self._text = io.TextIOWrapper(file, encoding=json.detect_encoding(file.read(4)), errors="replace")
        self.line_number = 0
        self.checksum = ""

    def __iter__(self) -> Iterator[Entry]:
        lines = self._lines()
        header = next(lines, b"")
        if (version := _version(header)) > VERSION:
            raise BadExport(f"The file is an export of version {version}, from a newer warbot. Upgrade warbot.")
        digest = sha256(header + b"\n")
        for count, line in enumerate(lines):
            part = self._parse(line)
            if isinstance(part, Entry):
                digest.update(line + b"\n")
                yield part
                continue
            if part.records != count:
                raise BadExport(f"The file holds {count:,} records, but should hold {part.records:,}. {_ANOTHER_COPY}")
            if part.sha256 != digest.hexdigest():
                raise BadExport(f"The file has changed since it was exported: its checksum is wrong. {_ANOTHER_COPY}")
            if next(lines, None):
                raise BadExport(f"Line {self.line_number:,} comes after the end of the export. {_ANOTHER_COPY}")
            self.checksum = part.sha256
            return
        raise BadExport(f"The file is cut short after line {self.line_number:,}. {_ANOTHER_COPY}")

    def is_export(self) -> bool:
        """Whether the file begins as an export of any version does."""
        try:
            return bool(_version(next(self._lines(), b"")))
        except BadExport:
            return False

    def _lines(self) -> Iterator[bytes]:
        """As they were written, whatever an editor has since done to the encoding and the space around them."""
        self._text.seek(0)
        self.line_number = 0
        while line := self._text.readline(MAX_LINE + 1):
            self.line_number += 1
            if len(line.removesuffix("\n")) > MAX_LINE:
                raise BadExport(
                    f"Line {self.line_number:,} is over the limit of {MAX_LINE:,} characters, "
                    f"so the file is damaged or is not an export. {_ANOTHER_COPY}"
                )
            if line := line.strip():
                yield line.encode()

    def _parse(self, line: bytes) -> Entry | _Closing:
        with suppress(ValueError, RecursionError):
            entry = msgspec.json.decode(line, type=_Line)
            if bool(entry.record) == (entry.base64 is None):
                return Entry(entry.community, entry.key, entry.base64 or bytes(entry.record))
        with suppress(ValueError, RecursionError):
            return msgspec.json.decode(line, type=_Closing)
        raise BadExport(f"Line {self.line_number:,} is damaged or cut short. {_ANOTHER_COPY}")


def _version(header: bytes) -> int:
    with suppress(ValueError, RecursionError):
        if (version := msgspec.json.decode(header, type=_Header).version) > 0:
            return version
    raise BadExport(
        "The file does not begin as an export does. Give one that `warbot export` wrote, unpacked and not reformatted."
    )
