import gzip
import hashlib
from http.server import BaseHTTPRequestHandler

import pytest
from typer.testing import CliRunner

from protclust.cli import app
from protclust.download.reference_files import download_reference
from protclust.errors import ProtclustError
from protclust.read import release_of
from protclust.store import Database

FOLDER = "/uniprot/current_release/knowledgebase/complete"
SWISSPROT = f"{FOLDER}/uniprot_sprot.dat.gz"
ENZYME = b"ID   1.1.1.2\nDE   test dehydrogenase.\n//\n"
METALINK = """<?xml version="1.0" encoding="UTF-8"?>
<metalink xmlns="http://www.metalinker.org/" version="3.0"><version>{}</version><files>
<file name="uniprot_sprot.fasta.gz"><verification><hash type="md5">0</hash></verification></file>
<file name="uniprot_sprot.dat.gz"><size>1</size><verification><hash type="md5">{}</hash></verification></file>
</files></metalink>"""


class Handler(BaseHTTPRequestHandler):
    """Serves `server.files`. `server.faults` lists for a path what goes wrong with its next requests."""

    def do_GET(self):
        body, faults = self.server.files.get(self.path), self.server.faults.get(self.path)
        fault = faults.pop(0) if faults else None
        tag = f'"{hash(body)}"'
        is_ranged = self.headers["Range"] and self.headers["If-Range"] == tag and fault != "no ranges"
        start = int(self.headers["Range"][6:-1]) if is_ranged else 0
        self.server.requests.append((self.path, start))
        if body is None or fault == 503 or start >= len(body):
            return self.send_error(404 if body is None else fault or 416)
        body = {"damaged": body[::-1], "web page": b"<html>Down</html>"}.get(fault, body)[start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", tag)
        self.end_headers()
        self.wfile.write(body[:20] if fault == "cut" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(serve, sample):
    def publish(release):
        packed = gzip.compress(sample("entry.dat").replace("P00001", f"P{release[-2:]}001").encode())
        metalink = METALINK.format(release, hashlib.md5(packed).hexdigest()).encode()
        server.files = {SWISSPROT: packed, f"{FOLDER}/RELEASE.metalink": metalink, "/enzyme.dat": ENZYME}

    server = serve(Handler)
    server.publish = publish
    publish("2030_01")
    return server


@pytest.fixture
def download(server, tmp_path, notes):
    """Downloads, checks the files, and returns the offsets from which Swiss-Prot was asked for."""

    def run():
        server.requests.clear()
        proteins, enzymes = download_reference(tmp_path, f"{server.url}/uniprot/", f"{server.url}/enzyme.dat", notes)
        assert (proteins.read_bytes(), enzymes.read_bytes()) == (server.files[SWISSPROT], ENZYME)
        assert not list(tmp_path.glob("*.part*"))
        return [start for path, start in server.requests if path == SWISSPROT]

    return run


@pytest.mark.parametrize(
    ("faults", "offsets"),
    [
        (["cut"] * 10, list(range(0, 201, 20))),
        (["cut", 503], [0, 20, 20]),
        (["cut", "no ranges"], [0, 0]),
        (["damaged"], [0, 0]),
        (["web page"], [0, 0]),
    ],
)
def test_a_passing_fault_costs_little(server, download, faults, offsets):
    server.faults = {
        SWISSPROT: faults.copy(),
        "/enzyme.dat": ["cut", "web page"],
        f"{FOLDER}/RELEASE.metalink": ["cut"],
    }
    assert download() == offsets


@pytest.mark.parametrize(("release", "offsets"), [("2030_01", [20]), ("2030_02", [0])])
def test_a_stopped_download_resumes_within_its_release(server, download, tmp_path, release, offsets):
    server.faults = {SWISSPROT: ["cut"] + [503] * 8}
    with pytest.raises(ProtclustError, match="resume"):
        download()
    assert not (tmp_path / "uniprot_sprot.dat.gz").exists()
    if release != "2030_01":
        server.publish(release)
    assert download() == offsets
    assert release_of([tmp_path / "uniprot_sprot.dat.gz"]) == release


def test_only_a_new_release_is_downloaded_again(server, download):
    assert (download(), download()) == ([0], [])
    server.publish("2030_02")
    assert download() == [0]


def test_a_wrong_address_is_named(server, download):
    del server.files["/enzyme.dat"]
    with pytest.raises(ProtclustError, match=r"/enzyme.dat refused the request \(404\)"):
        download()


def test_one_command_makes_the_reference(server, tmp_path, demo_db):
    command = ["reference", "--uniprot", f"{server.url}/uniprot", "--enzyme", f"{server.url}/enzyme.dat", "--db"]
    assert "was not made by" in str(CliRunner().invoke(app, [*command, str(demo_db)]).exception)
    assert not server.requests
    for release in ("2030_01", "2030_02"):
        server.publish(release)
        assert f"1 entry of Swiss-Prot {release}" in CliRunner().invoke(app, [*command, str(tmp_path / "r.db")]).stderr
    assert Database(tmp_path / "r.db").query("SELECT name FROM enzymes") == [{"name": "test dehydrogenase"}]
