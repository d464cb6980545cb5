"""What a sheet shows: numbered lines, some of which lead somewhere."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from textual.content import Content
from textual.geometry import Size

from protclust.explore.models import Place
from protclust.tui.pictures.text import HEADING, MUTED, join, text, wrap


@dataclass(frozen=True)
class FindingLink:
    finding_id: str


def entry_link(accession: str) -> Place:
    return Place("entry", accession, accession, 1)


class Picture:
    """Lines are asked for only when they are visible, so a picture may be very large."""

    height = 0
    width = 0  # 0 if it never scrolls sideways
    pinned = 0  # lines at the top that do not scroll
    centre: int | None = None  # the line to start on, if not the first
    start = 0  # how far it is scrolled to the side at first
    stops: Sequence[int] = ()  # other such distances that are worth a jump

    def line(self, index: int, left: int, width: int) -> Content:
        """The part of a line that is visible when scrolled `left` cells to the side."""
        raise NotImplementedError

    def target(self, index: int) -> object | None:
        """What Enter opens on that line."""
        return None


@dataclass(frozen=True)
class Line:
    content: Content
    target: object | None = None


class Lines(Picture):
    """A picture that is drawn beforehand."""

    def __init__(self, lines: Iterable[Line | Content], pinned: int = 0, centre: int | None = None) -> None:
        self.lines = [line if isinstance(line, Line) else Line(line) for line in lines]
        self.height = len(self.lines)
        self.width = max((line.content.cell_length for line in self.lines), default=0)
        self.pinned, self.centre = pinned, centre

    def line(self, index: int, left: int, width: int) -> Content:
        content = self.lines[index].content
        return content[left:] if left else content

    def target(self, index: int) -> object | None:
        return self.lines[index].target


Block = list[Line | Content]
Drawing = Callable[[Size], Picture]  # called again when the room changes
BLANK = Content("")


def section(title: str, body: Iterable[Line | Content], remark: str = "") -> Block:
    """`body` under a heading and above a blank line; nothing if it is empty."""
    lines = list(body)
    return [join(text(title, HEADING), text(remark, MUTED), between="  "), *lines, BLANK] if lines else []


def leading(target: object, lines: list[Content]) -> Block:
    """`lines`, of which the first opens `target`."""
    return [Line(lines[0], target), *lines[1:]]


def message(words: str, style: str = MUTED) -> Drawing:
    return lambda size: Lines(line for part in words.splitlines() for line in wrap(text(part, style), size.width))


def choices(options: Mapping[str, object]) -> Drawing:
    return lambda size: Lines(Line(text(label), target) for label, target in options.items())
