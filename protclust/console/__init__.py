"""Users' own SQL, for `protclust sql` and the UI: running it, keeping it from writing, and saving its rows."""

from protclust.console.guard import WouldWrite
from protclust.console.running import Cancelled, Console, Result
from protclust.console.schema import Column, Relation, examples

__all__ = ["Cancelled", "Column", "Console", "Relation", "Result", "WouldWrite", "examples"]
