"""Tells a file's format from its content."""

import re
from collections.abc import Iterator

from protclust.read.entry import Entry
from protclust.read.fasta import parse_fasta
from protclust.read.source import Source
from protclust.read.table import parse_table

_PREAMBLE = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|[#;].*\n)*+")


def parse(source: Source) -> Iterator[Entry]:
    start = _PREAMBLE.sub(b"", source.head, count=1)
    if not start:
        raise source.error(None, "the file is empty.")
    if start.startswith(b">"):
        return parse_fasta(source)
    return parse_table(source)
