"""Cuts a flat file into entries, and entries into sections by their line codes.

Most lines are references and features that nobody asks for, so numpy finds the sections and Python never sees a line.
"""

from collections import defaultdict
from collections.abc import Generator, Iterator

import numpy as np

from protclust.read.source import AGAIN, Source, shown

Sections = dict[str, str]  # for each code, its lines, whole

_CODES = ("", "ID", "//", "SQ", "AC", "DE", "GN", "OS", "OC", "OX", "RX", "CC", "DR", "PE", "FT")
_ID, _END, _SEQUENCE = 1, 2, 3
_KINDS = np.zeros((128, 128), np.uint8)  # by a line's first two characters; 0 for lines that are not read
for _kind, _code in enumerate(_CODES[1:], 1):
    _KINDS[ord(_code[0]), ord(_code[1])] = _kind


def flat_entries(source: Source) -> Iterator[tuple[int, Sections]]:
    """Each entry's first line and sections. "SQ" includes the sequence."""
    line, rest = 1, ""
    while more := source.read(line, rest):
        rest += more
        if (end := rest.rfind("\n//") + 3) >= 3:
            line += yield from _entries(source, line, rest[:end])
            rest = rest[end:]
    if rest.strip():
        line += rest.count("\n", 0, len(rest) - len(rest.lstrip()))
        source.refuse_stream_error(line, rest)
        raise source.error(line, f"the last entry has no closing '//', so the file is cut short. {AGAIN}")


def _entries(source: Source, first_line: int, text: str) -> Generator[tuple[int, Sections], None, int]:
    """The entries in `text`, which ends with the last one's "//". Returns how many lines it has moved on."""
    characters = np.frombuffer(text.encode("ascii", "replace"), np.uint8)  # one byte for each character
    starts = np.concatenate([[0], np.flatnonzero(characters == ord("\n")) + 1])
    kinds = _KINDS[characters[starts], characters[starts + 1]]
    runs = np.flatnonzero(np.diff(kinds, prepend=0))
    ends = np.append(starts[runs[1:]], len(text))
    wanted = kinds[runs] > 0
    runs, ends = runs[wanted], ends[wanted]

    sections: defaultdict[str, list[str]] = defaultdict(list)
    line = gap = sequence = 0
    for kind, index, start, end in zip(
        *(part.tolist() for part in (kinds[runs], runs, starts[runs], ends)), strict=True
    ):
        if not sections:
            if kind != _ID or text[gap:start].strip():
                stray = text[gap:end].lstrip()
                raise source.error(
                    first_line + text.count("\n", 0, end - len(stray)), f"expected an ID line, found {shown(stray)}."
                )
            line, sequence, sections["ID"] = first_line + index, 0, [text[start:end]]
        elif kind == _END:
            if sequence:
                sections["SQ"] = [text[sequence:start]]
            yield line, {code: "".join(pieces) for code, pieces in sections.items()}
            sections.clear()
            gap = start + 2
        elif kind == _ID:
            raise source.error(line, f"this entry runs into the next, without a closing '//'. {AGAIN}")
        elif kind == _SEQUENCE:
            sequence = sequence or start
        else:
            sections[_CODES[kind]].append(text[start:end])
    return len(starts) - 1
