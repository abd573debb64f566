"""Takes the metadata out of a JPEG without decoding it, so that a file of the right size loses nothing."""

import re

_START, _END = b"\xff\xd8", b"\xff\xd9"
#: Says that three channels are YCbCr, and nothing else.
_JFIF = b"\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"
#: Baseline, extended and progressive, with Huffman codes: the kinds that every reader knows.
_FRAMES = (0xC0, 0xC1, 0xC2)
_TABLES = (0xC4, 0xDB, 0xDD)
_SCAN, _ADOBE = 0xDA, 0xEE
_METADATA = (*range(0xE0, 0xF0), 0xFE)
_ADOBE_YCBCR = b"\x01"
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")


def bare_jpeg(data: bytes) -> bytes | None:
    """The tables and scans of a grey or YCbCr file. `None` for a kind that some readers get wrong."""
    kept, at = [_START, _JFIF], len(_START)
    while marker := _MARKER.search(data, at):
        if marker[0] == _END:
            # What follows may be a second picture or a film, with metadata of its own.
            return b"".join([*kept, _END])
        kind, body = marker[0][1], marker.end() + 2
        at = marker.end() + int.from_bytes(data[marker.end() : body])
        if kind == _SCAN and (following := _MARKER.search(data, at)):
            at = following.start()
        if kind in _FRAMES:
            channels = data[body + 6 : at : 3]
            if len(channels) != 1 and channels != b"\x01\x02\x03":
                return None
        elif kind == _ADOBE and data[body + 11 : at] != _ADOBE_YCBCR:
            return None
        elif kind in _METADATA:
            continue
        elif kind not in (*_TABLES, _SCAN):
            return None
        kept.append(data[marker.start() : at])
    return None
