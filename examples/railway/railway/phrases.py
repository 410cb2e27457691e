"""Values, as the assistant words them."""

from datetime import date

from railway.clock import DAY, Window, clock_time
from railway.network import Ride, Sort
from railway.wording import WORDING, say

# A day's last trains are in by then.
END_OF_SERVICE = DAY + 4 * 60


def day_text(day: date) -> str:
    return say("date", day=day, weekday=WORDING["weekdays"][day.weekday()])


def time_text(minute: int) -> str:
    return say("next_day", time=clock_time(minute - DAY)) if minute >= DAY else clock_time(minute)


def duration_text(duration: int) -> str:
    hours, minutes = divmod(duration, 60)
    return say("hours_and_minutes" if hours else "minutes", hours=hours, minutes=minutes)


def ride_text(ride: Ride) -> str:
    """One line of a phone, which has room for the train's kind or for 隔日, but not for both."""
    departs, arrives = clock_time(ride.departs % DAY), clock_time(ride.arrives % DAY)
    key = "ride_next_day" if ride.departs >= DAY else "ride_overnight" if ride.arrives >= DAY else "ride"
    return say(key, number=ride.number, departs=departs, arrives=arrives, kind=WORDING["short_kinds"][ride.kind])


def stops_text(ride: Ride) -> str:
    return say("stops", stations="、".join(ride.via)) if ride.via else say("nonstop")


def value_text(name: str, value: str) -> str:
    if name.endswith("_date"):
        return day_text(date.fromisoformat(value))
    if name.endswith("_hour"):
        return _window_text(Window.parse(value))
    if name == "order_number" and value.startswith("#"):
        return say("train_number", number=value[1:])
    if name == "order_number":
        return str(WORDING["picks"][value]) if value.isalpha() else say("nth", number=value)
    if name == "train_type":
        return "、".join(map(_sort_text, Sort.listed(value)))
    return "、".join(WORDING[name][one] for one in value.split("/")) if name == "ticket_class" else value


def attribute_text(name: str, value: str) -> str:
    return str(WORDING["attributes"][name]).format(value_text(name, value))


def _sort_text(sort: Sort) -> str:
    if sort.is_station:
        return say("not_stopping" if sort.excluded else "stopping", station=sort.name)
    kind = str(WORDING["train_type"][sort.name])
    return say("not_kind", kind=kind) if sort.excluded else kind


def _window_text(window: Window) -> str:
    start, end = time_text(window.start or 0), time_text(window.end or 0)
    if window.end is None or window.end >= END_OF_SERVICE:
        return say("from_hour", start=start) if window.start else say("whole_day")
    return say("until_hour", end=end) if window.start is None else say("between_hours", start=start, end=end)
