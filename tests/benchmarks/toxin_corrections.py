"""Were the toxins that are flagged in the release of 2005 corrected more often than the rest, twenty years on?

python tests/benchmarks/toxin_corrections.py
"""

import tempfile
from pathlib import Path

import pyarrow as pa
from scipy.stats import fisher_exact

import protclust
from protclust.read import read_entries
from protclust.store import Database

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
LIKELY_ERROR = 0.2  # priority; declared fragments and explanations of biology lie below it
OLD_ENTRIES = """
SELECT accession, name, sequence, is_fragment, accession IN (
    SELECT accession FROM findings JOIN finding_entries USING (finding_id) WHERE role = 'subject' AND priority >= ?
) AS is_flagged
FROM proteins"""
CHANGES = {
    "newly marked as a fragment": lambda old, new: new["is_fragment"] and not old["is_fragment"],
    "sequence changed": lambda old, new: new["sequence"] != old["sequence"],
    "either": lambda old, new: new["is_fragment"] > old["is_fragment"] or new["sequence"] != old["sequence"],
    "renamed": lambda old, new: new["name"] != old["name"].removesuffix(" precursor"),
}


def main():
    batches = read_entries([DATA / "toxins_recent.tsv.gz"])
    recent = {entry["accession"]: entry for entry in pa.Table.from_batches(batches).to_pylist()}
    with tempfile.TemporaryDirectory() as folder:
        protclust.build(DATA / "toxins_2005.tsv.gz", path := Path(folder) / "toxins.duckdb")
        kept = [entry for entry in Database(path).query(OLD_ENTRIES, [LIKELY_ERROR]) if entry["accession"] in recent]
    for change, has_changed in CHANGES.items():
        flagged, rest = (
            [has_changed(old, recent[old["accession"]]) for old in kept if old["is_flagged"] == wanted]
            for wanted in (True, False)
        )
        p = fisher_exact([[sum(side), len(side) - sum(side)] for side in (flagged, rest)], "greater").pvalue
        print(f"{change:28} flagged {sum(flagged)}/{len(flagged)}, rest {sum(rest)}/{len(rest)}, p = {p:.2g}")


if __name__ == "__main__":
    main()
