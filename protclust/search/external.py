"""Runs DIAMOND or MMseqs2 in place of the built-in engine."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa

from protclust.errors import ProtclustError
from protclust.settings import Settings


def engine_version(engine: str) -> str:
    return f"{engine} {_call([engine, 'version']).split()[-1]}"


def search_externally(representatives: pa.Table, settings: Settings, max_evalue: float, out: Path) -> None:
    """Write BLAST's twelve columns to `out`, with `seq_id`s as names and no cap on hits."""
    with TemporaryDirectory(dir=out.parent) as folder:
        with Path(folder, "in.fasta").open("w") as fasta:
            for seq_id, sequence in zip(representatives["seq_id"], representatives["sequence"], strict=True):
                fasta.write(f">{seq_id}\n{sequence}\n")
        shared = f"--threads {settings.threads} -e {max_evalue}"
        commands = {
            "diamond": [
                f"diamond makedb --in in.fasta -d db --threads {settings.threads}",
                f"diamond blastp -q in.fasta -d db -o out.tsv --sensitive -k 0 {shared}"
                f" --block-size {min(2, settings.memory / 12e9)}",
            ],
            "mmseqs": [
                f"mmseqs easy-search in.fasta in.fasta out.tsv tmp -s 7.5 --dbtype 1 -a {shared}"
                f" --max-seqs {max(len(representatives), 300)}"
            ],
        }
        for command in commands[settings.engine]:
            _call(command.split(), folder)
        Path(folder, "out.tsv").replace(out)


def _call(command: list[str], folder: str | None = None) -> str:
    program = shutil.which(command[0])
    if program is None:
        raise ProtclustError(f"--engine {command[0]} needs that program on PATH. Install it, or leave the option out.")
    done = subprocess.run(
        [Path(program).absolute(), *command[1:]], cwd=folder, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        last_words = (done.stderr.strip() or done.stdout.strip()).rpartition("\n")[2]
        raise ProtclustError(f"{command[0]} failed with status {done.returncode}: {last_words}")
    return done.stdout
