"""The errors that users can act on. Both interfaces print these without a traceback."""


class ProtclustError(Exception):
    """A fault in the input, the settings or the surroundings. The message names the cause and the remedy."""


class InputError(ProtclustError):
    """A fault in an input file, at a line where one is known."""

    def __init__(self, source: object, line: int | None, problem: str) -> None:
        super().__init__(f"{source}:{line}: {problem}" if line else f"{source}: {problem}")
