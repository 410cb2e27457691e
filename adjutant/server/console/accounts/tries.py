"""How often a password may be guessed."""

import math
import time
from collections.abc import Hashable

from adjutant.server.console.accounts.refusals import AccountError


class Tries:
    """At most so many wrong tries for each key in so many seconds. For the event loop's thread alone."""

    def __init__(self, most: int, seconds: int) -> None:
        self._most = most
        self._seconds = seconds
        self._times: dict[Hashable, list[float]] = {}

    def take(self, key: Hashable) -> None:
        """A try counts from before it is checked, or many sent at once would all be let through."""
        now = time.monotonic()
        recent = ((each, [t for t in times if t > now - self._seconds]) for each, times in self._times.items())
        self._times = {each: times for each, times in recent if times}
        times = self._times.setdefault(key, [])
        # Past the limit the right password is refused too, or the refusal would tell a guesser as much as a try.
        if len(times) >= self._most:
            wait = math.ceil(times[0] + self._seconds - now)
            english = f"There have been too many wrong tries. Wait {wait} s, and try again."
            raise AccountError(429, "too_many_tries", english, minutes=math.ceil(wait / 60))
        times.append(now)

    def give_back(self, key: Hashable) -> None:
        """The try was right. Earlier wrong ones still count, so one's own account buys no guesses at another's."""
        del self._times.get(key, [])[-1:]
