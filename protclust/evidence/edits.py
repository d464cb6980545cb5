"""What a finding would change in one entry, and the words for it that the UI and the reports share."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from protclust.text import NO_NAME, enumerated


class FieldChange(NamedTuple):
    field: str  # "Name", "EC" or "Fragment"
    old: str
    new: str
    request: str  # 'rename to "Malate dehydrogenase"'


@dataclass(frozen=True)
class Edit:
    """A row of the `edits` view. A new value of None leaves the field as it is."""

    accession: str
    name: str | None
    new_name: str | None
    ec_numbers: list[str]
    new_ec_numbers: list[str] | None
    is_fragment: bool
    new_is_fragment: bool | None

    @property
    def numbers_after(self) -> list[str]:
        return self.ec_numbers if self.new_ec_numbers is None else self.new_ec_numbers

    @cached_property
    def changes(self) -> list[FieldChange]:
        """The fields that would really differ afterwards."""
        found = []
        if self.new_name and self.new_name != self.name:
            found.append(FieldChange("Name", self.name or NO_NAME, self.new_name, f'rename to "{self.new_name}"'))
        if self.new_ec_numbers is not None and set(self.new_ec_numbers) != set(self.ec_numbers):
            old, new = (", ".join(numbers) or "none" for numbers in (self.ec_numbers, self.new_ec_numbers))
            found.append(FieldChange("EC", old, new, _ec_request(self.ec_numbers, self.new_ec_numbers)))
        if self.new_is_fragment is not None and self.new_is_fragment != self.is_fragment:
            marking = FieldChange("Fragment", "no", "yes", "mark as a fragment")
            unmarking = FieldChange("Fragment", "yes", "no", "remove the fragment flag")
            found.append(marking if self.new_is_fragment else unmarking)
        return found

    @property
    def request(self) -> str:
        """All changes in one phrase. Empty if there is none."""
        return "; ".join(change.request for change in self.changes)


def _ec_request(old: list[str], new: list[str]) -> str:
    removed = enumerated([number for number in old if number not in new])
    added = enumerated([number for number in new if number not in old])
    if removed and added:
        return f"replace EC {removed} with {added}"
    return f"remove EC {removed}" if removed else f"add EC {added}"
