"""The last stage of a build: gather evidence, run each detector, and publish the findings."""

from protclust.steps import Workspace, sql_names


def run(workspace: Workspace) -> None:
    """Write `detected_findings`, `finding_entries`, `finding_neighbours` and `family_names`. CLAN must have run."""
    workspace.progress.start("Looking for discrepancies")
    workspace.run("public/clan_plain", *(f"detect/{step}" for step in _EVIDENCE))
    workspace.run("detect/proposals", *sql_names("detectors"))
    workspace.run("detect/publish")


_EVIDENCE = ("vocabulary", "phrases", "names", "family_names", "claims", "neighbours")
