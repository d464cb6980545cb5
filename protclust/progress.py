"""How the library reports progress. Each interface draws it in its own way."""


class Progress:
    """Ignores everything; subclass it to draw."""

    def start(self, task: str, total: float | None = None) -> None:
        """A task begins, and the one before it is done."""

    def advance(self, amount: float = 1) -> None:
        """The current task has moved on by `amount` of its total."""

    def note(self, message: str) -> None:
        """Something that the user should know, such as an entry that was left out."""


SILENT = Progress()
