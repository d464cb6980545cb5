"""Stores a database of the present format in fixtures/: `python -m tests.store.stored_format`.

Run it once for each new format. The files of released formats must never change.
"""

import gzip
import tempfile
from pathlib import Path

from protclust import Console, decide, export_decisions
from protclust.curation.decisions_file import FORMAT
from protclust.store.format import current_version
from tests import releases

FOLDER = Path(__file__).parents[2] / "fixtures" / "stored"


def main():
    with tempfile.TemporaryDirectory() as folder:
        db = releases.first_database(Path(folder) / "stored.duckdb")
        confirmed, dismissed, reported = releases.ids(db, "flag0", "flag1", "flag2")
        edits = {"note": "See the paper.", "suggested_name": "Lactate dehydrogenase", "excluded": ["P10001"]}
        decide(db, confirmed, "confirmed", curator="first curator", **edits)
        decide(db, dismissed, "dismissed", curator="second curator")
        for status in ("confirmed", "reported"):
            decide(db, reported, status, curator="first curator")
        Console(db).run("CREATE TABLE watched AS SELECT 'P10000' AS accession", write=True)
        FOLDER.mkdir(exist_ok=True)
        export_decisions(db, FOLDER / f"decisions-{FORMAT}.jsonl")
        (FOLDER / f"format-{current_version()}.duckdb.gz").write_bytes(gzip.compress(db.path.read_bytes(), mtime=0))


if __name__ == "__main__":
    main()
