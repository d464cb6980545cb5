import gzip
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from typer.testing import CliRunner

from protclust.cli import app
from protclust.download import web
from protclust.download.queries import fetch
from protclust.errors import ProtclustError
from protclust.read import read_entries, release_of

ACCESSIONS = [f"P{number:05}" for number in range(7)]
PAGE = 3
QUERY = 'name:"a & b" AND ec:1.1.*'


class Handler(BaseHTTPRequestHandler):
    """Serves three pages. `server.faults` maps the number of a request to what goes wrong with it."""

    def do_GET(self):
        query = {key: value for key, [value] in parse_qs(urlsplit(self.path).query).items()}
        self.server.requests.append(query)
        fault = self.server.faults.get(len(self.server.requests))
        if isinstance(fault, int):
            return self.reply(fault, b'{"messages": ["No such field"]}', {"Retry-After": "7"} if fault == 429 else {})
        if fault == "new release":
            self.server.release = "2030_02"
        start = int(query.get("cursor", 0))
        accessions = ACCESSIONS[start : start + PAGE][fault == "short" :]
        body = self.page(accessions, query["format"]).encode()
        headers = {
            "X-UniProt-Release": self.server.release,
            "X-Total-Results": 0 if fault == "none" else len(ACCESSIONS),
        }
        if start + PAGE < len(ACCESSIONS) and fault != "no link":
            # Another spelling of this same server stands for a foreign one.
            host = "localhost" if fault == "other host" else "127.0.0.1"
            following = urlencode(query | {"cursor": start + PAGE})
            link = f"http://{host}:{self.server.server_port}/uniprotkb/search?{following}"
            headers["Link"] = f'<{link}>; rel="next"'
        if fault == "cut":
            body, headers["Content-Length"] = body[:-10], len(body)
        elif fault == "cut quietly":
            body = body[:-2]
        elif fault == "error text":
            body += b"\nError encountered when streaming data. Please try again later.\n"
        elif fault == "web page":
            body = b"<html>Down for maintenance</html>\n"
        else:
            body, headers["Content-Encoding"] = gzip.compress(body), "gzip"
        self.reply(200, body, headers)

    def page(self, accessions, format):
        if format == "tsv":
            rows = (f"{name}\t\t\n" if name in self.server.deleted else f"{name}\t4\tMKLV\n" for name in accessions)
            return "Entry\tLength\tSequence\n" + "".join(rows)
        accessions = [name for name in accessions if name not in self.server.deleted]
        return "".join(f"ID   X Reviewed; 4 AA.\nAC   {name};\nSQ   SEQUENCE\n     MKLV\n//\n" for name in accessions)

    def reply(self, status, body, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(serve):
    server = serve(Handler)
    server.release, server.deleted = "2030_01", []
    return server


def accessions_of(path):
    return [accession for batch in read_entries([path]) for accession in batch["accession"].to_pylist()]


@pytest.mark.parametrize("name", ["out.dat.gz", "out.tsv"])
def test_pages_are_joined_and_the_release_recorded(server, tmp_path, name):
    result = CliRunner().invoke(app, ["fetch", QUERY, "-o", str(tmp_path / name), "--service", server.url])
    assert "7 entries of release 2030_01" in result.stderr
    assert [request["query"] for request in server.requests] == [QUERY] * 3
    assert accessions_of(tmp_path / name) == ACCESSIONS
    assert (tmp_path / name).read_bytes().count(b"Entry\t") == name.endswith(".tsv")
    assert sorted(path.name for path in tmp_path.iterdir()) == [name, f"{name}.release.json"]
    assert release_of([tmp_path / name, "-"]) == "2030_01"
    (tmp_path / name).write_text("something else")
    assert release_of([tmp_path / name]) is None


@pytest.mark.parametrize("name", ["out.dat", "out.tsv"])
@pytest.mark.parametrize("request_number", [2, 3])
@pytest.mark.parametrize("fault", [429, 500, 502, 503, 504, "cut", "cut quietly", "error text", "web page", "short"])
def test_a_passing_fault_costs_nothing(server, tmp_path, fault, request_number, name):
    server.faults = {request_number: fault}
    fetch(QUERY, tmp_path / name, service=server.url)
    assert accessions_of(tmp_path / name) == ACCESSIONS
    assert fault != 429 or server.waits == [7]


def test_a_release_that_changes_starts_the_download_again(server, tmp_path):
    server.faults = {2: "new release"}
    assert fetch(QUERY, tmp_path / "out.dat", service=server.url).release == "2030_02"
    assert [request.get("cursor") for request in server.requests] == [None, "3", None, "3", "6"]


@pytest.mark.parametrize(("then", "cursors"), [(None, ["6"]), (400, ["6", None, "3", "6"])])
def test_a_stopped_download_leaves_no_output_and_resumes(server, tmp_path, then, cursors):
    server.faults = dict.fromkeys(range(3, 99), 503)
    with pytest.raises(ProtclustError, match=r"status 503.*resume"):
        fetch(QUERY, tmp_path / "out.dat", service=server.url)
    assert not (tmp_path / "out.dat").exists() and server.waits == list(web.WAITS)
    server.requests, server.faults = [], {1: then}
    fetch(QUERY, tmp_path / "out.dat", service=server.url)
    assert [request.get("cursor") for request in server.requests] == cursors
    assert accessions_of(tmp_path / "out.dat") == ACCESSIONS


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (400, "No such field"),
        ("none", "No entry"),
        ("no link", "announced 7 entries, but sent 3"),
        ("other host", "leads away"),
    ],
)
def test_a_lasting_fault_leaves_nothing(server, tmp_path, fault, message):
    server.faults = dict.fromkeys(range(99), fault)
    with pytest.raises(ProtclustError, match=message):
        fetch(QUERY, tmp_path / "out.dat", service=server.url)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["out.dat", "out.tsv"])
@pytest.mark.parametrize("deleted", [ACCESSIONS[1:2], ACCESSIONS[:3], ACCESSIONS[6:]])
@pytest.mark.parametrize("faults", [{}, {2: "short"}])
def test_deleted_entries_are_told_from_lost_ones(server, tmp_path, notes, name, deleted, faults):
    server.deleted, server.faults = deleted, faults
    assert fetch(QUERY, tmp_path / name, notes, service=server.url).entries == 7 - len(deleted)
    assert accessions_of(tmp_path / name) == [accession for accession in ACCESSIONS if accession not in deleted]
    assert f"deleted {len(deleted)} of the query's entries, such as {deleted[0]}" in notes[-1]


def test_a_query_for_deleted_entries_alone_says_so(server, tmp_path):
    server.deleted = ACCESSIONS
    with pytest.raises(ProtclustError, match="only entries that UniProt has deleted"):
        fetch(QUERY, tmp_path / "out.dat", service=server.url)
    assert list(tmp_path.iterdir()) == []


def test_an_existing_file_is_never_replaced(server, tmp_path):
    (tmp_path / "out.dat").write_text("last year's release")
    with pytest.raises(ProtclustError, match="exists"):
        fetch(QUERY, tmp_path / "out.dat", service=server.url)
    assert (tmp_path / "out.dat").read_text() == "last year's release" and not server.requests
