"""Looking a workbook's archive over before openpyxl does, since a small one can cost it minutes and gigabytes."""

import io
import re
import zipfile
from copy import copy

from openpyxl.reader.excel import ExcelReader

from rules.engine.problems import Refusal

from .grids import MOST_UNPACKED_MEGABYTES, not_a_table

MOST_TAGS = 500_000
"""A cell takes from one to three."""
MOST_MERGES = 10_000
TOO_MANY_CELLS = (
    "The workbook has too many cells, counting empty ones that are formatted. Copy the table into a new one"
)


def check_archive(data: bytes) -> None:
    archive = zipfile.ZipFile(io.BytesIO(data))
    names = archive.namelist()
    if "content.xml" in names:
        raise not_a_table("an OpenDocument file (.ods)")
    if not any(name.startswith("xl/") and name.endswith("workbook.xml") for name in names):
        raise not_a_table("not an .xlsx workbook")
    if sum(each.file_size for each in archive.infolist()) > MOST_UNPACKED_MEGABYTES * 2**20:
        raise Refusal(f"A workbook can unpack to {MOST_UNPACKED_MEGABYTES} MB at most. Copy the table into a new one")
    # Without its zeros, UTF-16 can be searched like the rest.
    xml = b"".join(_unpacked(archive, each) for each in archive.infolist()).replace(b"\0", b"")
    if xml.count(b"<") > MOST_TAGS:
        raise Refusal(TOO_MANY_CELLS)
    if len(re.findall(rb"mergeCell\s", xml)) > MOST_MERGES:
        raise Refusal(f"A workbook can have {MOST_MERGES:,} merged ranges at most. Copy the table into a new one")
    # No spreadsheet program does either, and each would multiply the work past what was just counted.
    if b"<!ENTITY" in xml or _repeats_a_sheet(data):
        raise not_a_table("a damaged workbook")


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Asks for one byte more than the stated size. A plain `read` would unpack all of a member whose size is a lie."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise not_a_table("a damaged workbook")
    probe = copy(member)
    probe.file_size += 1
    with archive.open(probe) as file:
        content = file.read(probe.file_size)
    if len(content) != member.file_size:
        raise not_a_table("a damaged workbook")
    return content


def _repeats_a_sheet(data: bytes) -> bool:
    reader = ExcelReader(io.BytesIO(data), read_only=True)
    reader.read_manifest()
    reader.read_workbook()
    parts = [link.target for _, link in reader.parser.find_sheets()]
    return len(set(parts)) < len(parts)
