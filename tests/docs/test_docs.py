import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from protclust import Database
from protclust.cli import app
from tests.docs import commands_page, steps_page

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.S)


def test_the_command_reference_is_current():
    def facts(page):  # typer's releases lay out the same help differently
        return set(re.findall(r"^## .*|--[a-z-]+", page, re.M))

    page = commands_page.PAGE.read_text(encoding="utf-8")
    assert facts(page) == facts(commands_page.text()), "run: python -m tests.docs.commands_page"
    words = " ".join(page.split())
    for command in get_command(app).commands.values():
        for described in (command, *command.params):
            assert " ".join((getattr(described, "help", "") or "").replace("\b", "").split()) in words


def test_the_graph_of_steps_is_current():
    assert steps_page.PAGE.read_text(encoding="utf-8") == steps_page.text(), "run: python -m tests.docs.steps_page"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_tutorial_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in "".join(blocks("tutorial.md", "sh")).splitlines():
        result = CliRunner().invoke(app, shlex.split(line)[1:], catch_exceptions=False)
        assert result.exit_code == 0, (line, result.output)
    [first] = Database("protclust-demo.duckdb").query("FROM findings ORDER BY priority DESC LIMIT 1")
    assert "subunit H" in first["summary"] and first["kind"] == "misannotation"


def test_the_api_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(*blocks("api.md", "python"), {})
    assert "See the alignment." in Path("report.html").read_text(encoding="utf-8")


def test_help_loads_no_heavy_library():
    script = "import sys, protclust.cli; print(*{'duckdb', 'numba', 'numpy', 'pyarrow', 'textual'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


def test_the_version_is_the_changelogs_latest():
    latest = re.search(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.M)[1]
    assert CliRunner().invoke(app, ["--version"]).stdout == f"protclust {latest}\n"
