"""Writes docs/commands.md from the commands' own help: python -m tests.docs.commands_page"""

from pathlib import Path

from typer.main import get_command

from protclust.cli import app

PAGE = Path(__file__).resolve().parents[2] / "docs" / "commands.md"


def sections(command, name, parent=None):
    context = command.context_class(command, info_name=name, parent=parent, terminal_width=110, max_content_width=110)
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    for child_name, child in getattr(command, "commands", {}).items():
        yield from sections(child, child_name, context)


def text():
    return "\n".join(
        ["# Commands\n\nThis page is generated from `--help`.\n", *sections(get_command(app), "protclust")]
    )


if __name__ == "__main__":
    PAGE.write_text(text(), encoding="utf-8")
