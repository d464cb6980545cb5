"""The last line of a screen: as many of its keys as fit whole."""

from itertools import accumulate

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from protclust.tui.pictures.text import join, text

ALWAYS_SHOWN = ("help", "app.quit")


class KeyBar(Widget):
    """Textual's Footer would cut the last keys off, and it lays the screen out again at each change of focus."""

    ALLOW_SELECT = False

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        return join(*map(self._label, self._shown()))

    def on_click(self, event: events.Click) -> None:
        shown = self._shown()
        ends = accumulate(self._label(binding).cell_length for binding in shown)
        if clicked := next((binding for binding, end in zip(shown, ends, strict=True) if event.x < end), None):
            self.app.simulate_key(clicked.key)

    def _label(self, binding: Binding) -> Content:
        return join(text(f" {self.app.get_key_display(binding)} ", "bold $text-primary"), f"{binding.description} ")

    def _shown(self) -> list[Binding]:
        by_action: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show:
                by_action.setdefault(active.binding.action, active.binding)
        last = [by_action.pop(action) for action in ALWAYS_SHOWN if action in by_action]
        shown = list(by_action.values())
        while shown and sum(self._label(binding).cell_length for binding in shown + last) > self.size.width:
            shown.pop()
        return shown + last
