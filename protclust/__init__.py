"""Find where protein names and protein sequences disagree. docs/api.md describes the public names."""

from importlib import import_module
from typing import Any

__version__ = "0.2.0"

# Loaded on first use, so that `protclust --help` does not wait for DuckDB and numba.
_PUBLIC = {
    "build": "pipeline",
    "update": "pipeline",
    "build_reference": "pipeline.swissprot",
    "apply": "correct",
    "Database": "store",
    "decide": "curation.decisions",
    "undo": "curation.decisions",
    "history": "curation.decisions",
    "export_decisions": "curation.decisions_file",
    "merge_decisions": "curation.decisions_merging",
    "Console": "console",
    "fetch": "download.queries",
    "read_entries": "read",
    "write_report": "report",
    "classify": "naming.classification",
    "explain": "evidence.explanation",
    "export": "exports",
    "Progress": "progress",
    "ProtclustError": "errors",
    "Settings": "settings",
}
__all__ = list(_PUBLIC)


def __getattr__(name: str) -> Any:
    if name not in _PUBLIC:
        raise AttributeError(f"module 'protclust' has no attribute {name!r}")
    return getattr(import_module(f"protclust.{_PUBLIC[name]}"), name)
