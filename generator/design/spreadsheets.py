"""What card lists and translators' sheets have in common."""

import io
import re
from typing import TYPE_CHECKING

from generator.design.decoding import MEGABYTE
from generator.errors import PrintplayError
from generator.messages import Message

if TYPE_CHECKING:
    from zipfile import ZipFile

LARGEST_UNPACKED_MB = 50
#: What Excel, Google Sheets and LibreOffice show, and save as text, for a formula that fails.
FORMULA_ERROR = re.compile(r"#(NAME\?|N/A|(VALUE|REF|DIV/0|NUM|NULL|ERROR|SPILL|CALC)!)|Err:5\d\d")


def archive_of(workbook: bytes, file: str) -> "ZipFile":
    from zipfile import ZipFile

    archive = ZipFile(io.BytesIO(workbook))
    if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED_MB * MEGABYTE:
        raise PrintplayError(Message("design.unpacks_too_large", file=file, limit=LARGEST_UNPACKED_MB))
    return archive
