import subprocess
import sys

import protclust


def test_the_cases_of_the_clan_paper_are_explained(shared_data, tmp_path):
    protclust.build(shared_data / "casebook.tsv.gz", tmp_path / "casebook.duckdb")
    scorer = shared_data.parent / "tools" / "casebook.py"
    result = subprocess.run([sys.executable, scorer, tmp_path / "casebook.duckdb"], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
