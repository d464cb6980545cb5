"""Lists what a release promises to programs. Before a release: python -m tests.store.released_interface"""

import inspect
import json
import re
from pathlib import Path

from typer.main import get_command

import protclust
from protclust import evaluate, explore
from protclust.cli import app

STORED = Path(__file__).parents[2] / "fixtures" / "stored"


def options(command=None, path="protclust"):
    """Each command's options."""
    command = command or get_command(app)
    found = {path: " ".join(name for param in command.params for name in (*param.opts, *param.secondary_opts))}
    for name, below in getattr(command, "commands", {}).items():
        found |= options(below, f"{path} {name}")
    return found


def parameters():
    """Those of each public function, and of Settings, in their order."""
    named = ((module, name) for module in (protclust, explore, evaluate) for name in module.__all__)
    return {
        f"{module.__name__}.{name}": " ".join(inspect.signature(value).parameters)
        for module, name in named
        if inspect.isfunction(value := getattr(module, name)) or name == "Settings"
    }


def queries():
    pages = sorted((Path(protclust.__file__).parents[1] / "docs").glob("*.md"))
    blocks = (block for page in pages for block in re.findall(r"```sql\n(.*?)```", page.read_text("utf-8"), re.S))
    return [" ".join(query.split()) for block in blocks for query in block.split(";\n") if query.strip()]


if __name__ == "__main__":
    promised = {"options": options(), "parameters": parameters(), "queries": queries()}
    (STORED / f"interface-{protclust.__version__}.json").write_text(json.dumps(promised, indent=1) + "\n")
