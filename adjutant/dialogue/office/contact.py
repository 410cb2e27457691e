"""The office's contact details and hours, in words."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from adjutant.dialogue.wording import Wording
from adjutant.office.details import Office
from adjutant.office.hours import Hours, Span

_FIELDS = ("name", "phone", "email", "address", "url")


@dataclass(frozen=True)
class Contact:
    """Words an office with the `contact_` and `hours_` entries of wording.yml."""

    say: Wording

    def details(self, office: Office, now: datetime) -> str:
        """A line for each thing that the clerk has set."""
        say, hours = self.say, office.hours
        lines = [say(f"contact_{field}", value=value) for field in _FIELDS if (value := getattr(office, field))]
        if hours.periods:
            lines.append(say("contact_hours", value=self._zoned(self._week(hours), hours)))
            if (opens := hours.next_open(now)) > now:
                lines.append(say("contact_closed", moment=self.moment(opens, hours)))
        if office.note:
            lines.append(say("contact_note", value=office.note))
        return "\n".join(lines)

    def moment(self, moment: datetime, hours: Hours) -> str:
        """A day and a time on the office's clock."""
        at = hours.local(moment)
        weekday = self.say["hours_weekdays"][at.weekday()]
        words = self.say("hours_moment", month=at.month, day=at.day, weekday=weekday, time=f"{at:%H:%M}")
        return self._zoned(words, hours)

    def _zoned(self, words: str, hours: Hours) -> str:
        usual = hours.time_zone == self.say("hours_usual_zone")
        return words if usual else self.say("hours_zone", time=words, zone=hours.time_zone)

    def _week(self, hours: Hours) -> str:
        alike: dict[tuple[Span, ...], list[int]] = {}
        for day in filter(hours.on, range(7)):
            alike.setdefault(hours.on(day), []).append(day)
        both = self.say("hours_and")
        return self.say("hours_between").join(
            f"{self._days(days)} {both.join(f'{opens:%H:%M}–{closes:%H:%M}' for opens, closes in spans)}"
            for spans, days in alike.items()
        )

    def _days(self, days: list[int]) -> str:
        say, names = self.say, self.say["hours_weekdays"]
        if len(days) == len(names):
            return say("hours_daily")
        words: list[str] = []
        for _, together in groupby(days, lambda day: day - days.index(day)):
            run = [names[day] for day in together]
            words += [say("hours_through", first=run[0], last=run[-1])] if len(run) > 2 else run
        return say("hours_and").join(words)
