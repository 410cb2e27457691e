"""Prometheus metrics. No label holds anything that a user wrote."""

from prometheus_client import Counter, Gauge, Histogram

TURNS = Counter("adjutant_turns", "Turns logged, by channel and kind of reply.", ["channel", "kind"])
REFUSALS = Counter("adjutant_refusals", "Messages that the gate answered itself, by reason.", ["reason"])
TURN_SECONDS = Histogram(
    "adjutant_turn_seconds",
    "From a message's arrival to its reply.",
    buckets=(0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20),
)
IN_HAND = Gauge("adjutant_conversations_in_hand", "Conversations with a message being answered.")
ACTION_RESTARTS = Counter("adjutant_action_server_restarts", "Times that the action server was started again.")
EXPORT_AGE = Gauge(
    "adjutant_ministry_export_age_seconds", "Age of the oldest export that a regulation is from, or NaN."
)
UPDATE_FAILURES = Gauge("adjutant_ministry_update_failures", "Updates from the Ministry since the last that succeeded.")
RECORDINGS = Counter("adjutant_recordings", "Recordings received: `heard`, or the reason why not.", ["outcome"])
RECORDINGS_IN_HAND = Gauge("adjutant_recordings_in_hand", "Recordings being heard or waiting to be.")
HEARING_SECONDS = Histogram(
    "adjutant_hearing_seconds", "From a recording's arrival to its text.", buckets=(0.5, 1, 2, 4, 8, 15, 30, 60)
)
RECOGNISER_UP = Gauge("adjutant_recogniser_up", "1 while the speech recogniser can hear.")
RECOGNISER_RESTARTS = Counter("adjutant_recogniser_restarts", "Times that the speech recogniser was started again.")
