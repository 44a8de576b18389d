"""Whose turn it is, among those who have come up to one host. The host answers each of them."""

from collections import deque


class Turns:
    def __init__(self, host: str) -> None:
        self.host = host
        self.holder = ""
        self.last_guest = ""
        """Who has, or last had, the turn."""
        self.lines_said = 0
        self._guests: deque[str] = deque()

    @property
    def is_deserted(self) -> bool:
        return bool(self.last_guest) and not self._guests

    def join(self, name: str) -> None:
        if name != self.host:
            self._guests.appendleft(name)  # Next, having said nothing yet.
            if not self.holder:
                self.pass_on()

    def leave(self, name: str) -> None:
        if name in self._guests:
            self._guests.remove(name)
        if name == self.holder or not self._guests:
            self.holder = self.host if self._guests else ""

    def pass_on(self) -> None:
        if self.holder not in ("", self.host):
            self.holder = self.host
        elif self._guests:
            self.holder = self.last_guest = self._guests[0]
            self._guests.rotate(-1)

    def next_line(self) -> int:
        """Counts for all, so that nobody repeats the one before."""
        self.lines_said += 1
        return self.lines_said - 1
