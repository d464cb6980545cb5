"""The one scrolling widget: it shows a picture, with a cursor on the lines that lead somewhere."""

from collections.abc import Callable
from typing import Any, ClassVar

from textual import events
from textual.binding import BindingType
from textual.content import Content
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from protclust.tui.keys import key
from protclust.tui.pictures.picture import Drawing, Lines, Picture

GUTTER = 2  # holds the cursor's mark, which shows without colour too
SIDE_STEP = 20


class Sheet(ScrollView, can_focus=True):
    """Draws only the visible lines, so its speed does not depend on the picture's size."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"sheet--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        key("j,down", "step(1)", "Down"),
        key("k,up", "step(-1)", "Up"),
        key("h,left", "sideways(-1)", "Left"),
        key("l,right", "sideways(1)", "Right"),
        key("pagedown", "page(1)", "A page down"),
        key("pageup", "page(-1)", "A page up"),
        key("g,home", "edge(-1)", "To the top"),
        key("G,end", "edge(1)", "To the bottom"),
        key("enter", "open", "Open the line under the cursor"),
    ]
    clicks_to_open = 2
    always_marked = False  # the cursor shows even without the focus

    def __init__(self, opened: Callable[[Any], object], *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._opened = opened
        self._drawing: Drawing = lambda size: Lines([])
        self._room = Size(0, 0)
        self.picture: Picture = Lines([])
        self.cursor: int | None = None

    @property
    def target(self) -> object | None:
        return None if self.cursor is None else self.picture.target(self.cursor)

    def show(self, drawing: Drawing, *, keep_place: bool = False) -> None:
        self._drawing = drawing
        if not keep_place:
            self.cursor = None
            self.scroll_to(0, 0, animate=False, immediate=True)
        self._draw()
        if not keep_place and self.picture.start:
            self.scroll_to(x=self.picture.start, animate=False, immediate=True, force=True)
        if not keep_place and (centre := self.picture.centre):
            self.cursor = centre
            self.call_after_refresh(self.scroll_to, y=centre - self._rows // 2, animate=False)

    def move_to(self, line: int) -> None:
        """Put the cursor on a line, and bring that into view."""
        self.cursor = line
        top = min(max(self.scroll_offset.y, line - self._rows + 1), line - self.picture.pinned)
        self.scroll_to(y=top, animate=False, immediate=True, force=True)
        self.refresh()

    def pan(self, right: int, down: int) -> None:
        self.scroll_to(self.scroll_x + right * SIDE_STEP, self.scroll_y + down, animate=False, immediate=True)

    def leap(self, direction: int) -> None:
        """Scroll sideways to the picture's next stop, or round to its first."""
        stops = [max(0, min(stop, self.max_scroll_x)) for stop in self.picture.stops][::direction]
        ahead = [stop for stop in stops if (stop - self.scroll_offset.x) * direction > 0]
        if stops:
            self.scroll_to(x=(ahead or stops)[0], animate=False, immediate=True)

    def action_step(self, direction: int) -> None:
        """Go to the next line that leads somewhere if that is in view, and otherwise scroll towards it."""
        visible = self._visible()
        start = self.cursor if self.cursor in visible else visible.start - 1 if direction > 0 else visible.stop
        assert start is not None
        end = min(visible.stop + 1, self.picture.height) if direction > 0 else max(visible.start - 2, -1)
        line = self._first_target(range(start + direction, end, direction))
        if line is None:
            self.pan(0, direction)
        else:
            self.move_to(line)

    def action_sideways(self, direction: int) -> None:
        self.pan(direction, 0)

    def action_page(self, direction: int) -> None:
        self._jump(direction * max(self._rows - self.picture.pinned, 1))

    def action_edge(self, direction: int) -> None:
        self._jump(direction * self.picture.height)

    def action_open(self) -> object:
        return self._opened(self.target) if self.target is not None and self.cursor in self._visible() else None

    async def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        line = -1 if offset is None else self._line_at(offset.y)
        if 0 <= line < self.picture.height and self.picture.target(line) is not None:
            self.move_to(line)
            if event.chain >= self.clicks_to_open:
                await self.run_action("open")

    def on_resize(self) -> None:
        if self._room != self._free_room():
            self._draw()
            self.call_after_refresh(self._reveal_cursor)

    def _reveal_cursor(self) -> None:
        if self.always_marked and self.cursor is not None:
            Sheet.move_to(self, self.cursor)  # the cursor has not moved, so subclasses need not hear of it

    def render_line(self, y: int) -> Strip:
        index, width = self._line_at(y), self.scrollable_content_region.width
        is_current = index == self.cursor and (self.has_focus or self.always_marked)
        style = self.get_visual_style("sheet--cursor") if is_current else self.visual_style
        if index >= self.picture.height:
            return Strip.blank(width, style.rich_style)
        mark = Content.styled("▌ ", "$primary") if is_current else Content.blank(GUTTER)
        line = mark + self.picture.line(index, self.scroll_offset.x, width - GUTTER)
        return Strip(line.truncate(width).render_segments(style)).adjust_cell_length(width, style.rich_style)

    @property
    def _rows(self) -> int:
        return max(self.scrollable_content_region.height, 1)

    def _free_room(self) -> Size:
        # The scroll bar's column is always left free, so that its coming and going redraws nothing.
        return Size(max(self.size.width - GUTTER - 1, 20), self.size.height)

    def _draw(self) -> None:
        self._room = self._free_room()
        self.picture = self._drawing(self._room)
        overflows = self.picture.width > self._room.width
        self.virtual_size = Size(self.picture.width + GUTTER if overflows else 0, self.picture.height)
        if self.cursor is None or self.cursor >= self.picture.height or self.target is None:
            self.cursor = self._first_target(range(self.picture.height))
        self.refresh()

    def _line_at(self, y: int) -> int:
        return y if y < self.picture.pinned else y + self.scroll_offset.y

    def _visible(self) -> range:
        top = self.scroll_offset.y
        return range(top + self.picture.pinned, min(top + self._rows, self.picture.height))

    def _first_target(self, lines: range) -> int | None:
        return next((line for line in lines if self.picture.target(line) is not None), None)

    def _jump(self, distance: int) -> None:
        wanted = (self.cursor or 0) + distance
        self.pan(0, distance)
        leading = [line for line in self._visible() if self.picture.target(line) is not None]
        if leading:
            self.move_to(min(leading, key=lambda line: abs(line - wanted)))
