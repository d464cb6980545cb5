"""Tells a file's format from its content."""

import re
from collections.abc import Callable, Iterator

from protclust.read.entry import Entry
from protclust.read.fasta import parse_fasta
from protclust.read.flat import parse_flat
from protclust.read.source import AGAIN, Source
from protclust.read.table import parse_table
from protclust.read.uniprot_json import parse_json
from protclust.read.uniprot_xml import parse_xml
from protclust.read.workbook import parse_workbook

_PREAMBLE = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|[#;][^\r\n]*[\r\n])*+")
_XML_PROLOG = rb"(?:<\?.*?\?>|<!--.*?-->|\s)*+"

_PARSERS: list[tuple[bytes, Callable[[Source], Iterator[Entry]]]] = [
    (rb">", parse_fasta),
    (rb"ID   ", parse_flat),
    (_XML_PROLOG + rb"<uniprot[\s>]", parse_xml),
    (rb'\{\s*"|\[\s*[{\[\]]', parse_json),
    (rb"PK\x03\x04", parse_workbook),
]
_REFUSALS = [
    (rb"\Z", "the file is empty."),
    (
        _XML_PROLOG + rb"(?i:<!doctype html|<html|<head|<body)",
        f"this is a web page, probably an error page, and holds no proteins. {AGAIN}",
    ),
    (_XML_PROLOG + rb"<!DOCTYPE", "the XML declares a DOCTYPE or entities, which UniProt's never does. Remove that."),
    (rb"<", "this XML is not UniProtKB's: its root element is not <uniprot>."),
    (rb"Error messages?[\r\n]", f"this is an error reply from UniProt, and holds no proteins. {AGAIN}"),
    (rb"LOCUS  ", "GenBank and GenPept files are not read. Give their proteins as FASTA."),
    (rb"\xd0\xcf\x11\xe0", "this is an old Excel or Word file. Save it as XLSX or TSV."),
    (rb".{257}ustar[ \0]", "this is a tar archive. Unpack it, and give the files in it."),
]


def parse(source: Source) -> Iterator[Entry]:
    start = _PREAMBLE.sub(b"", source.head, count=1)
    for pattern, parser in _PARSERS:
        if re.match(pattern, start, re.DOTALL):
            return parser(source)
    for pattern, problem in _REFUSALS:
        if re.match(pattern, start, re.DOTALL):
            raise source.error(None, problem)
    return parse_table(source)
